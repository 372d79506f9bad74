"""What the entailment checker returns."""

from typing import Literal

from msgspec import Struct

from wsdapps.core.results import Sense

Label = Literal["entailment", "neutral", "contradiction"]
LABELS: tuple[Label, ...] = ("entailment", "neutral", "contradiction")


class Span(Struct, frozen=True):
    """A stretch of the text or the hypothesis. `source[start:end] == text`."""

    text: str
    start: int
    end: int


class Link(Struct, frozen=True):
    """A word of the hypothesis, and the word of the text that bears on it."""

    word: Span
    sense: Sense | None
    relation: str  # of the hypothesis's word to the text's; "none" without a link
    text_word: Span | None
    text_sense: Sense | None
    status: Literal["supported", "unsupported", "clash"]
    note: str | None  # why the link counts as it does, where that is not plain


class Verdict(Struct, frozen=True):
    label: Label
    confidence: float  # the label's probability
    probabilities: dict[Label, float]
    coverage: float  # the share of the hypothesis's words that the text supports
    alignment: tuple[Link, ...]
    hypothesis: Span
    evidence: Span  # the part of the text that bears most on the hypothesis
    passages: tuple[Span, ...]  # all that the verdict rests on, in the text's order
    decided_by: str
    reason: str
    logic: Label | None = None  # what logic alone says, where it can say
    model: Label | None = None  # what the sentence-pair model alone says
    conflicting: Span | None = None  # a passage that says the opposite
    sentences: tuple["Verdict", ...] = ()  # one for each, if the hypothesis has several

    def __hash__(self) -> int:
        return hash((self.label, self.hypothesis, self.passages))

    def __str__(self) -> str:
        return self.label
