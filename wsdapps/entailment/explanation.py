"""Turns a reading and its probabilities into a verdict. What is not known to be true is left unsaid."""

from collections.abc import Iterator
from typing import Any, Literal

from numpy.typing import NDArray

from wsdapps.entailment import relations as r
from wsdapps.entailment.alignment import Match
from wsdapps.entailment.logic import Proof, quoted
from wsdapps.entailment.reading import Reading
from wsdapps.entailment.units import Unit
from wsdapps.entailment.verdict import LABELS, Label, Link, Span, Verdict
from wsdapps.lexicon.wordnet import Wordnet

Status = Literal["supported", "unsupported", "clash"]
OPPOSITE = {"entailment": "contradiction", "contradiction": "entailment"}
WORDINGS = {
    r.SAME: "{} is the same as {}",
    r.SYNONYM: "{} stands for {}",
    r.GENERAL: "{} takes in {}",
    r.ENTAILED: "{} follows from {}",
}
MOST_NAMED = 3  # words in one reason


def explain(reading: Reading, probabilities: NDArray[Any], wordnet: Wordnet) -> Verdict:
    label = LABELS[probabilities.argmax()]
    model = None if reading.logits is None else LABELS[reading.logits.argmax()]
    proof = reading.proof
    agreeing = proof if proof and proof.label == label else None
    judged = list(_judged(reading, label, agreeing))
    if agreeing:
        decided_by, reason = "logic and model" if model == label else "logic", agreeing.reason
    else:
        decided_by, reason = "model" if model == label else "alignment", _reason(reading, label, judged)
    spans = {span for passage in reading.passages for span in (passage.span, passage.header) if span}
    others = zip(reading.passages, reading.proofs, strict=True)
    supported = sum(status == "supported" for _, _, status, _ in judged)
    return Verdict(
        label,
        round(float(probabilities.max()), 4),
        by_label(probabilities),
        round(supported / (len(reading.alignment.words) or 1), 4),
        tuple(_link(*item, wordnet) for item in judged),
        reading.claim.span,
        reading.passages[_evidence(reading, label)].span,
        in_order(spans),
        decided_by,
        reason,
        proof.label if proof else None,
        model,
        next((passage.span for passage, other in others if other and other.label == OPPOSITE.get(label)), None),
    )


def by_label(probabilities: NDArray[Any]) -> dict[Label, float]:
    return {label: round(float(share), 4) for label, share in zip(LABELS, probabilities, strict=True)}


def in_order(spans: set[Span]) -> tuple[Span, ...]:
    return tuple(sorted(spans, key=lambda span: (span.start, span.end)))


def _evidence(reading: Reading, label: Label) -> int:
    """A passage that gives the verdict alone, or else the one with the most links."""
    return next((n for n, proof in enumerate(reading.proofs) if proof and proof.label == label), reading.evidence)


Judged = tuple[Unit, Match | None, Status, str | None]


def _judged(reading: Reading, label: Label, proof: Proof | None) -> Iterator[Judged]:
    """A word is left out where WordNet and the verdict disagree about it, since WordNet misses most paraphrases."""
    alignment = reading.alignment
    steps = {unit: step for step in (proof.steps if proof else ()) for unit in step.new}
    doubts = alignment.doubts
    for unit in alignment.words:
        match = alignment.matches.get(unit)
        name = match.related.name if match else None
        if step := steps.get(unit):
            status: Status = {"entailment": "supported", "neutral": "unsupported"}.get(step.label, "clash")  # type: ignore[assignment]
            yield unit, Match(step.old[-1], step.related) if step.old else None, status, step.note
        elif unit is alignment.denied and label == "contradiction" and (proof or doubts == 1):
            yield unit, match, "clash", "only one side denies it"
        elif name in r.CLASHES:
            # Words under one parent often mean the same; they clash only if nothing else explains the verdict.
            if label == "contradiction" and (name != r.SIBLING or doubts == 1):
                yield unit, match, "clash", None
            elif label == "neutral" and name == r.OTHER_NUMBER:
                yield unit, match, "unsupported", None
        elif name in (r.SPECIFIC, r.OTHER_SENSE):
            if label == "neutral":
                yield unit, match, "unsupported", None
        elif match and (name != r.CONVERSE or label == "entailment"):
            yield unit, match, "supported", None
        elif not match and label == "neutral" and (unit.is_name or unit.quantity or unit not in alignment.replaced):
            yield unit, None, "unsupported", None


def _link(unit: Unit, match: Match | None, status: Status, note: str | None, wordnet: Wordnet) -> Link:
    if match is None:
        return Link(unit.span, wordnet.sense(unit.senses[0]) if unit.senses else None, r.NONE, None, None, status, note)
    name, *senses = match.related
    there, here = (None if sense is None else wordnet.sense(sense) for sense in senses)
    return Link(unit.span, here, name, match.unit.span, there, status, note)


def _reason(reading: Reading, label: Label, judged: list[Judged]) -> str:
    subject = "the passage" if len(reading.passages) == 1 else "the passages"
    verb = {"entailment": "support", "neutral": "do not settle", "contradiction": "contradict"}[label]
    if len(reading.passages) == 1:
        verb = "does not settle" if label == "neutral" else f"{verb}s"
    details = []
    for unit, match, status, note in judged:
        if match is None:
            continue
        here, there, name = quoted([unit]), quoted([match.unit]), match.related.name
        if (
            label == "entailment"
            and name in WORDINGS
            and (name != r.SAME or unit.quantity)
            and unit.form.rstrip("s") != match.unit.form.rstrip("s")
        ):
            details.append(WORDINGS[name].format(here, there))
        elif status == "clash" and note:
            details.append(f"only one side denies {here}")
        elif status != "supported":
            details.append(
                f"the text has {there} where the hypothesis has {here}" + " in another sense" * (name == r.OTHER_SENSE)
            )
    if label == "contradiction" and reading.alignment.doubts == 1:
        for unit, other in reading.alignment.replaced.items():
            if unit.is_name and other.is_name:  # other words may be a paraphrase, or count something else
                details.append(f"the text has {quoted([other])} where the hypothesis has {quoted([unit])}")
    if label == "neutral" and reading.hedge:
        details.insert(0, f"the text qualifies its words with {quoted([reading.hedge])}")
    if missing := [unit for unit, match, _, _ in judged if match is None]:
        missing.sort(key=lambda unit: not (unit.is_name or unit.quantity))
        details.append(f"no match was found for {', '.join(quoted([unit]) for unit in missing[:MOST_NAMED])}")
    return "; ".join([f"{subject} {verb} it", *list(dict.fromkeys(details))[:MOST_NAMED]])
