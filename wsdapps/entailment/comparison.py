"""One passage of the text against one sentence of the hypothesis, and the verdict that explains it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

from wsdapps.core.results import Sentence
from wsdapps.entailment.alignment import Alignment, align
from wsdapps.entailment.logic import Proof, prove
from wsdapps.entailment.quantities import with_quantities
from wsdapps.entailment.relations import NONE, Relations
from wsdapps.entailment.roles import assign_roles
from wsdapps.entailment.scope import mark_scopes
from wsdapps.entailment.scoring import MINOR, Features, alignment_features
from wsdapps.entailment.units import Unit, units_of
from wsdapps.entailment.verdict import LABELS, Label, Link, Span, Verdict
from wsdapps.languages.english import English


class Passage(NamedTuple):
    """Units count their offsets from `offset`, which is where the analysed string starts in its source."""

    sentences: list[Sentence]
    units: list[Unit]
    offset: int = 0

    def placed(self, part: Span | Sentence) -> Span:
        return Span(part.text, part.start + self.offset, part.end + self.offset)


def read_passage(sentences: Iterable[Sentence], english: English, offset: int = 0) -> Passage:
    passage = Passage(list(sentences), [], offset)
    for number, sentence in enumerate(passage.sentences):
        units = with_quantities(units_of(sentence, english), sentence.text, sentence.start)
        for place, unit in enumerate(units, len(passage.units)):
            unit.place, unit.sentence = place, number
        assign_roles(units)
        mark_scopes(units)
        passage.units.extend(units)
    return passage


class Comparison(NamedTuple):
    text: Passage
    hypothesis: Passage
    alignment: Alignment
    proof: Proof
    features: Features
    model: Label | None = None

    def verdict(self, label: Label, probabilities: NDArray[Any]) -> Verdict:
        links = tuple(self._links())
        coverage = sum(link.status == "supported" for link in links) / (len(links) or 1)
        decided_by, reason = self._reason(label, coverage)
        confidence = round(float(probabilities[LABELS.index(label)]), 4)
        hypothesis = self.hypothesis.placed(self.hypothesis.sentences[0])
        return Verdict(
            label,
            confidence,
            round(coverage, 4),
            links,
            hypothesis,
            self.evidence,
            decided_by,
            reason,
            self.proof.label,
            self.model,
        )

    @property
    def evidence(self) -> Span:
        """The sentence with the most links."""
        links = Counter(match.unit.sentence for match in self.alignment.matches.values())
        return self.text.placed(self.text.sentences[max(sorted(links), key=links.__getitem__, default=0)])

    def _reason(self, label: Label, coverage: float) -> tuple[str, str]:
        """A source is credited only if it gives this very label on its own."""
        if self.proof.label == label:
            return "logic and model" if self.model == label else "logic", self.proof.reason
        doubt = f"logic alone says {self.proof.label}: {self.proof.reason}" if self.proof.label else self.proof.reason
        if self.model == label:
            return "model", f"the sentence-pair model reads it so; {doubt}"
        return "alignment", f"the text supports {coverage:.0%} of the hypothesis's words; {doubt}"

    def _links(self) -> Iterable[Link]:
        findings = {finding.unit: finding for finding in reversed(self.proof.findings)}
        for unit in self.hypothesis.units:
            match, finding = self.alignment.matches.get(unit), findings.get(unit)
            if not unit.counts or (unit.kind in MINOR and not finding):
                continue
            status: Literal["supported", "unsupported", "clash"] = "supported"
            if finding:
                status = "clash" if finding.kind in ("clash", "negation") else "unsupported"
            relation, other = (match.relation, match.unit) if match else (NONE, None)
            note = finding.note if finding else self.proof.allowed.get(unit)
            there, sense = (self.text.placed(other.span), other.sense) if other else (None, None)
            yield Link(self.hypothesis.placed(unit.span), unit.sense, relation, there, sense, status, note)


def compare(text: Passage, hypothesis: Passage, relations: Relations) -> Comparison:
    alignment = align(text.units, hypothesis.units, relations)
    proof = prove(text.units, hypothesis.units, alignment)
    return Comparison(
        text,
        hypothesis,
        alignment,
        proof,
        alignment_features(text.units, hypothesis.units, alignment, proof, relations),
    )
