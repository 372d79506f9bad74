"""Reads one claim against a text: gathers its passages, and hears the links, logic and the model on them."""

from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

from numpy.typing import NDArray

from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.entailment import relations as r
from wsdapps.entailment.alignment import Alignment, align
from wsdapps.entailment.gathering import Index
from wsdapps.entailment.layout import ENDS_SENTENCE
from wsdapps.entailment.logic import Proof, prove
from wsdapps.entailment.scope import UP, polarity_at
from wsdapps.entailment.statements import Statement, with_names
from wsdapps.entailment.units import Unit, read_units

if TYPE_CHECKING:
    from wsdapps.models.pair_model import PairModel

HEDGES = frozenset(
    """allege claim accuse suspect believe speculate rumor rumour hope plan intend expect propose threaten promise
    want consider try may might could if unless whether allegedly reportedly supposedly perhaps possibly
    deny doubt almost""".split()
)


class Reading(NamedTuple):
    claim: Statement
    passages: list[Statement]  # best first
    alignment: Alignment
    evidence: int  # the passage that bears most
    words: list[Unit]  # of that passage
    proofs: list[Proof | None]  # from each passage alone
    absent: list[Unit]  # the claim's names and numbers that the text has nowhere
    is_unrelated: bool  # no statement of several has to do with the claim, so the passage is just the first
    logits: NDArray[Any] | None = None

    @property
    def hedge(self) -> Unit | None:
        """A word by which the evidence only alleges, expects or allows what follows, where the claim has none."""
        linked = {match.unit for match in self.alignment.matches.values()}
        if any(lemma in HEDGES for lemma, _ in self.claim.terms):
            return None
        for place, unit in enumerate(self.words):
            is_hedge = unit.lemma in HEDGES and unit not in linked and not unit.is_name and unit.tag != "NOUN"
            if (
                is_hedge
                and 2 * len(linked.intersection(self.words[place:])) >= len(linked.intersection(self.words)) > 0
            ):
                return unit
        return None

    @property
    def proof(self) -> Proof | None:
        """Logic reads one sentence, so it abstains where another has a say."""
        proof, sentence = self.proofs[self.evidence], self.passages[self.evidence].english
        is_alone = all(match.unit.sentence is sentence for match in self.alignment.matches.values())
        return proof if proof and is_alone and all(not p or p.label == proof.label for p in self.proofs) else None


def read(claim: Statement, index: Index, disambiguator: Disambiguator, model: "PairModel | None") -> Reading:
    relations = r.relations_of(disambiguator.wordnet)
    [words] = read_units([claim.english], disambiguator)
    numbers = index.gather(words)
    passages = [index.statements[number] for number in numbers]
    units = read_units([passage.english for passage in passages], disambiguator)
    alignment = align(units, words, relations)
    proofs = [prove(passage, words, relations) for passage in units]
    links = Counter(id(match.unit.sentence) for match in alignment.matches.values())
    evidence = max(range(len(passages)), key=lambda n: (not passages[n].is_heading, links[id(passages[n].english)]))
    absent = [unit for unit in alignment.unlinked if (unit.is_name or unit.quantity) and not index.mentions(unit)]
    is_unrelated = not alignment.matches and len(index.statements) > 1
    reading = Reading(claim, passages, alignment, evidence, units[evidence], proofs, absent, is_unrelated)
    if model is None:
        return reading
    premise = as_premise([index.statements[number] for number in sorted(numbers)], claim.english.text)
    # The model is good at what a number counts and poor at arithmetic, so it is spared the arithmetic.
    if restated := _implied_quantities(words, alignment):
        logits = model.logits(premise, _restated(claim.english.text, restated, alignment))
        if logits.argmax() == 0:
            return reading._replace(logits=logits)
    return reading._replace(logits=model.logits(premise, claim.english.text))


def as_premise(passages: list[Statement], claim: str) -> str:
    *others, last = with_names([passage.english.text for passage in passages], claim)
    closed = [text if ENDS_SENTENCE.search(text) or text.endswith((":", ";", ",")) else f"{text}." for text in others]
    return " ".join([*closed, last])


def _implied_quantities(claim: list[Unit], alignment: Alignment) -> list[Unit]:
    """Those that follow from the text's, but are worded otherwise."""
    found = []
    for unit in alignment.having(r.SAME, r.GENERAL):
        there, related = alignment.matches[unit]
        if there.quantity and there.form != unit.form:
            is_value = there.quantity.bound in ("", "exactly", "about", "nearly")
            if related.name == r.SAME or (is_value and polarity_at(claim, claim.index(unit)) == (UP, None)):
                found.append(unit)
    return found


def _restated(claim: str, quantities: list[Unit], alignment: Alignment) -> str:
    for unit in reversed(quantities):
        claim = claim[: unit.start] + alignment.matches[unit].unit.text + claim[unit.end :]
    return claim
