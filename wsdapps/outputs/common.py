"""What all writers share: their input, the one rule for doubt, and keeping users' text harmless."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wsdapps.core.results import (
    Alternative,
    Sense,
    Sentence,
    TranslatedAlternative,
    TranslatedSentence,
    TranslatedWord,
    Word,
)
from wsdapps.core.spelling import clean

DOUBTFUL = 0.5  # a confidence below this is pointed out
UNSURE_SENSE = 0.5  # the same for the sense under a gloss
LIKELY_ALTERNATIVE = 0.03
# Marks carry the same news as colours, for paper, terminals and readers without colour.
MARKS = {"doubtful": "?", "unknown": "*", "name": "°"}
MEANINGS = {"doubtful": "doubtful", "unknown": "not in the dictionary, copied", "name": "a name, copied"}
NO_GLOSS, CONTINUED = "·", "…"
_UNMEASURED = {
    "unknown": "not in the dictionary",
    "name": "copied as written",
    "number": "",
    "glossary": "from your glossary",
}
# A published method's confidence is only the choice's prior.
_GROUNDS = {
    "prior": "of its uses; the commonest",
    "overlap": "of its uses; chosen by overlap",
    "activation": "of its uses; chosen by activation",
}
# Control codes, and the marks that reorder what follows them on a screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Text(NamedTuple):
    """One input, being analysed."""

    name: str
    sentences: Iterable[Sentence]
    source: str = ""  # the text itself, for what lies between its sentences
    headings: frozenset[int] = frozenset()  # the lines, counted from 1, that a document marks as headings


class Layout(NamedTuple):
    several: bool = False  # more than one input goes to this output
    senses: bool = False
    known: frozenset[str] = frozenset()  # the `headword`s that the reader knows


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
        return choice.gloss or "no English word"
    return choice.sense.tag if choice.sense else f"{choice.lemma} ({choice.pos.lower()})"


def headword(word: Word) -> str:
    """What a reader knows when she knows this word."""
    return " ".join(clean(word.lemma).lower().split())


def is_annotated(word: Word) -> bool:
    """Whether a view has anything to say about it. Only a translation says something about small words."""
    if isinstance(word, TranslatedWord):
        return word.source != "punctuation"
    return word.sense is not None or word.source == "unknown"


def standing(word: Word) -> str:
    """How every view marks a word: unknown, name, doubtful, content or plain."""
    if word.source in ("unknown", "name"):
        return word.source
    if word.confidence < DOUBTFUL and is_annotated(word):
        return "doubtful"
    return "content" if word.sense or word.source not in ("function", "number", "punctuation", "skipped") else "plain"


def certainty(word: Word) -> str:
    """How far to trust a choice, and what made it, in plain words."""
    if word.source in _UNMEASURED:
        return _UNMEASURED[word.source]
    return (
        "doubtful: " * (standing(word) == "doubtful")
        + f"{percent(word.confidence)}% {_GROUNDS.get(word.source, 'sure')}"
    )


def has_unsure_sense(word: Word) -> bool:
    """The gloss may well be right, and the definition under it not."""
    return isinstance(word, TranslatedWord) and word.sense is not None and word.sense_confidence < UNSURE_SENSE


def has_doubtful_line(sentence: Sentence) -> bool:
    return isinstance(sentence, TranslatedSentence) and sentence.doubtful


def rivals(word: Word) -> list[Alternative]:
    """The alternatives worth a reader's time: likely enough, and not the choice or each other over again."""
    found: dict[str, Alternative] = {}
    for rival in word.alternatives:
        if rival.confidence >= LIKELY_ALTERNATIVE and label(rival).lower() != label(word).lower():
            found.setdefault(label(rival).lower(), rival)
    return list(found.values())


def percent(confidence: float) -> int:
    """Rounded down, so that a doubtful word never shows the mark's own figure."""
    return int(100 * confidence + 1e-9)


def definition_of(sense: Sense | None) -> str:
    """A few of WordNet's definitions end in "e.g.", which led to an example or stood for "for example"."""
    if sense is None:
        return ""
    return re.sub(r" e\.g\.$", ", for example", re.sub(r"(?:[;,] | \()e\.g\.$", "", sense.definition))
