"""Romanian to English, word by word."""

from collections.abc import Iterable, Iterator
from os import PathLike

from msgspec.structs import replace

from wsdapps.core.lattice import Decision, Lattice
from wsdapps.core.options import Measure, MethodName
from wsdapps.core.results import TranslatedSentence
from wsdapps.core.spelling import LINE_BREAK
from wsdapps.disambiguation.analysis import Analyser, TextOrFile, text_of
from wsdapps.inputs.glossaries import GlossarySource, read_glossary
from wsdapps.languages.romanian import Romanian, romanian_for
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.other_wordnets import load_wordnet, pinned
from wsdapps.methods.registry import make_method
from wsdapps.translation.glossary import glossary_for
from wsdapps.translation.line import with_glosses, with_lines
from wsdapps.translation.typesetting import BLANKS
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
        glosses_only: bool = False,
    ) -> None:
        glossary, wordnet = None if glossary is None else read_glossary(glossary), pinned(wordnet)
        self.settings = dict(method=method, measure=measure, height=height, glossary=glossary, wordnet=wordnet)
        self.settings["glosses_only"] = glosses_only or None
        self.wordnet = load_wordnet(wordnet)
        self.language = romanian_for(self.wordnet, builtin_dictionary())
        self.method = make_method(method, self.language, measure, height)
        self._glossary = glossary_for(glossary, self.language) if glossary is not None else None

    def prepared(self, lattices: Iterable[Lattice]) -> Iterable[Lattice]:
        """Grammar comes from the encoder, also under the methods that do not ask it."""
        if self.method.needs_tags:
            lattices = (lattice for batch, _ in self.language.reader.read(lattices) for lattice in batch)
        return super().prepared(lattices)

    def sentences(self, text: TextOrFile, *, lines: bool = False) -> Iterator[TranslatedSentence]:
        text = text_of(text, self.language.name)
        glossed = (_indented(found, found.text if lines else text) for found in super().sentences(text, lines=lines))
        return map(with_glosses, glossed) if self.settings["glosses_only"] else with_lines(glossed, alone=lines)

    def sentence(self, lattice: Lattice, decisions: list[Decision], line: int) -> TranslatedSentence:
        """Still without its English, for which the sentences before it count too."""
        if self._glossary:
            decisions = self._glossary.applied(lattice, decisions)
        words = translated_words(self.language, lattice, decisions)
        return TranslatedSentence(lattice.text, lattice.start, lattice.start + len(lattice.text), line, words, "", ())


def _indented(sentence: TranslatedSentence, text: str) -> TranslatedSentence:
    """With the space before it, if it opens a line of `text` or a column of a table."""
    first = start = sentence.words[0].start if sentence.words else 0
    while start and text[start - 1] in BLANKS:
        start -= 1
    space, opens_line = text[start:first], not start or LINE_BREAK.match(text, start - 1)
    return replace(sentence, indent=space) if space and (opens_line or "\t" in space) else sentence
