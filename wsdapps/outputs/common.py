"""What all writers share: their input, and keeping users' text harmless."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wsdapps.core.results import Alternative, Sentence, TranslatedAlternative, TranslatedWord, Word

DOUBTFUL = 0.5  # a confidence below this is pointed out
# Control codes, and the marks that reorder what follows them on a screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Text(NamedTuple):
    """One input, being analysed."""

    name: str
    sentences: Iterable[Sentence]


class Layout(NamedTuple):
    several: bool = False  # more than one input goes to this output
    senses: bool = False


def printable(text: str) -> str:
    """Control codes written out (\\x1b), so that they show and do nothing."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def gloss_of(word: Word | Alternative) -> str:
    return (word.gloss or "") if isinstance(word, TranslatedWord | TranslatedAlternative) else ""


def label(choice: Word | Alternative) -> str:
    """The shortest name for a choice: its English word, or its sense's tag."""
    if isinstance(choice, TranslatedWord | TranslatedAlternative):
        return choice.gloss or "–"
    return choice.sense.tag if choice.sense else f"{choice.lemma} ({choice.pos.lower()})"


def standing(word: Word) -> str:
    """How a view should mark a word: unknown, name, doubtful, content or plain."""
    if word.source in ("unknown", "name"):
        return word.source
    if word.sense is None and word.source != "glossary":
        return "plain"
    return "doubtful" if word.confidence < DOUBTFUL else "content"
