"""One call for one text. Options are those of the class behind each, and loaded data is shared between calls."""

from typing import Any

from wsdapps.core.options import EntailmentMethod, MethodName
from wsdapps.core.results import Document, Sentence, TranslatedSentence
from wsdapps.disambiguation.analysis import TextOrFile
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.entailment.checker import EntailmentChecker
from wsdapps.entailment.verdict import Verdict
from wsdapps.translation.translator import Translator


def translate(
    text: TextOrFile, method: MethodName = "context", *, lines: bool = False, **options: Any
) -> Document[TranslatedSentence]:
    """Romanian to English, word by word. `str()` of the result is the English line."""
    return Translator(method, **options)(text, lines=lines)


def disambiguate(
    text: TextOrFile, method: MethodName = "context", *, lines: bool = False, **options: Any
) -> Document[Sentence]:
    """The WordNet sense of each word of an English text."""
    return Disambiguator(method, **options)(text, lines=lines)


def entail(text: TextOrFile, hypothesis: TextOrFile, method: EntailmentMethod = "combined", **options: Any) -> Verdict:
    """Whether the text entails the hypothesis, and why."""
    return EntailmentChecker(method, **options)(text, hypothesis)
