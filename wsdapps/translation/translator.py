"""Romanian to English, word by word."""

from bisect import bisect
from collections.abc import Iterable
from functools import cache
from os import PathLike

from wsdapps.core.lattice import WORDNET_POS, Candidate, Decision, Lattice, Slot
from wsdapps.core.options import Measure, MethodName
from wsdapps.core.results import TranslatedSentence, TranslatedWord
from wsdapps.core.spelling import LINE_BREAK
from wsdapps.disambiguation.analysis import Analyser, entries
from wsdapps.inputs.glossaries import GlossarySource, read_glossary
from wsdapps.languages.romanian import OPENERS, Romanian, romanian_for
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.other_wordnets import load_wordnet, pinned
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.methods.registry import make_method
from wsdapps.translation.clause import Item
from wsdapps.translation.english_line import english_words, joined
from wsdapps.translation.glossary import glossary_for
from wsdapps.translation.words import translated_words


class Translator(Analyser[TranslatedSentence]):
    """Call it on a Romanian text. One object serves any number of threads."""

    language: Romanian

    def __init__(
        self,
        method: MethodName = "context",
        *,
        measure: Measure | None = None,
        height: int | None = None,
        glossary: GlossarySource | None = None,
        wordnet: str | PathLike[str] | None = None,
    ) -> None:
        glossary, wordnet = None if glossary is None else read_glossary(glossary), pinned(wordnet)
        self.settings = dict(method=method, measure=measure, height=height, glossary=glossary, wordnet=wordnet)
        self.wordnet = load_wordnet(wordnet)
        self.language = romanian_for(self.wordnet, builtin_dictionary())
        self.method = make_method(method, self.language, measure, height)
        self._glossary = glossary_for(glossary, self.language) if glossary is not None else None

    def prepared(self, lattices: Iterable[Lattice]) -> Iterable[Lattice]:
        """Grammar comes from the encoder, also under the methods that do not ask it."""
        if self.method.needs_tags:
            lattices = (lattice for batch, _ in self.language.reader.read(lattices) for lattice in batch)
        return super().prepared(lattices)

    def sentence(self, lattice: Lattice, decisions: list[Decision], line: int) -> TranslatedSentence:
        if self._glossary:
            decisions = self._glossary.applied(lattice, decisions)
        found = list(entries(decisions))
        words = translated_words(self.language, lattice, decisions)
        breaks = [lattice.start + match.start() for match in LINE_BREAK.finditer(lattice.text)]
        lines = [bisect(breaks, word.start) for word in words]
        capitals = [False] * (len(breaks) + 1)
        items: list[Item] = []
        for index, ((first, _, decision, part_of), word) in enumerate(zip(found, words, strict=True)):
            opens_line = index == 0 or lines[index] > lines[index - 1]
            capitals[lines[index]] |= opens_line and word.text[0].isupper()
            if part_of is None:
                item = self._item(lattice.untagged[first], decision.candidate, word, index)
                item.opens_line = opens_line
                item.titled = item.text.istitle() and not opens_line and words[index - 1].text not in OPENERS
                items.append(item)
        english = english_words(items, self.language.dictionary)
        end = lattice.start + len(lattice.text)
        return TranslatedSentence(
            lattice.text, lattice.start, end, line, words, joined(english, lines, capitals), tuple(english)
        )

    def _item(self, slot: Slot, chosen: Candidate, word: TranslatedWord, index: int) -> Item:
        spelling = word.spelling.lower().split(" ")[0].strip("-") or slot.form
        pos = self.wordnet.pos(chosen.synset) if chosen.synset >= 0 else WORDNET_POS.get(chosen.tag, "")
        text = word.text if chosen.kind == "punctuation" else slot.form
        grammar = _roles().get((spelling, chosen.lemma, chosen.tag), ())
        return Item(index, text, spelling, chosen.lemma, chosen.tag, chosen.kind, chosen.gloss or "", pos, grammar)


@cache
def _roles() -> dict[tuple[str, ...], tuple[str, ...]]:
    """By spelling, lemma and tag: what the rules of the English line need to know about a function word."""
    rows = read_table(LEXICONS / "romanian-function-words.tsv")
    return {(form.strip("-"), *row[1:3]): tuple(row[5].strip("-").split()) for row in rows for form in row[0].split()}
