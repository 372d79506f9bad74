"""Romanian to English, word by word."""

from bisect import bisect
from os import PathLike

from wsdapps.core.lattice import WORDNET_POS, Candidate, Decision, Lattice, Slot
from wsdapps.core.options import Measure, MethodName
from wsdapps.core.results import Sense, TranslatedAlternative, TranslatedSentence, TranslatedWord
from wsdapps.core.spelling import LINE_BREAK
from wsdapps.disambiguation.analysis import Analyser, Entry, entries
from wsdapps.disambiguation.presenter import presenter_for
from wsdapps.inputs.glossaries import GlossarySource, read_glossary
from wsdapps.languages.romanian import OPENERS, Romanian, romanian_for
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.other_wordnets import load_wordnet, pinned
from wsdapps.methods.registry import make_method
from wsdapps.translation.clause import Item
from wsdapps.translation.english_line import english_words, joined
from wsdapps.translation.glossary import glossary_for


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
        self._show = presenter_for(self.language, _alternative).show
        self._glossary = glossary_for(glossary, self.language) if glossary is not None else None

    def sentence(self, lattice: Lattice, decisions: list[Decision], line: int) -> TranslatedSentence:
        if self._glossary:
            decisions = self._glossary.applied(lattice, decisions)
        found = list(entries(decisions))
        words = tuple([self._word(lattice, entry) for entry in found])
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

    def _word(self, lattice: Lattice, entry: Entry) -> TranslatedWord:
        first, last, decision, part_of = entry
        start, end = lattice.starts[first], lattice.ends[last]
        chosen = decision.candidate
        sense, alternatives = self._show(decision)
        return TranslatedWord(
            lattice.text[start - lattice.start : end - lattice.start],
            start,
            end,
            chosen.lemma,
            chosen.tag,
            sense,
            decision.confidence,
            decision.source,
            alternatives,
            part_of,
            chosen.gloss,
        )

    def _item(self, slot: Slot, chosen: Candidate, word: TranslatedWord, index: int) -> Item:
        spelling = (
            slot.spellings.get((chosen.lemma.split(" ")[0], chosen.tag)) or slot.form.lower().strip("-") or slot.form
        )
        pos = self.wordnet.pos(chosen.synset) if chosen.synset >= 0 else WORDNET_POS.get(chosen.tag, "")
        text = word.text if chosen.kind == "punctuation" else slot.form
        grammar = tuple(chosen.grammar.split())
        return Item(index, text, spelling, chosen.lemma, chosen.tag, chosen.kind, chosen.gloss or "", pos, grammar)


def _alternative(candidate: Candidate, sense: Sense | None, confidence: float) -> TranslatedAlternative:
    return TranslatedAlternative(candidate.lemma, candidate.tag, sense, confidence, candidate.gloss)
