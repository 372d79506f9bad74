"""Which way inference runs at a place in a sentence.

In an upward context a word may give way to a more general one (a poodle slept: a dog slept). Negation,
*few*, *without*, *if* and the noun phrase of *every* turn that round (no dogs slept: no poodles slept),
and *exactly three* or *most* allow neither. There is no parser: where a sentence is not plain, the answer is None.
"""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from wsdapps.entailment.units import NEGATIONS, Unit

UP, DOWN, FLAT = 1, -1, 0
NEGATIVE = NEGATIONS | frozenset("cannot few hardly rarely seldom scarcely barely".split())
AVERSE = frozenset("refuse fail avoid lack forbid prohibit ban prevent".split())  # as verbs
UNIVERSAL = frozenset("every all each everyone everybody everything".split())
CONDITIONAL = frozenset("if whenever".split())
RELATIVE = frozenset("who whom which that whose".split())
# They govern inference too, in ways that turn on more than word order shows.
OPAQUE = frozenset("only unless except until than whether why how too".split())
OPERATORS = NEGATIVE | AVERSE | UNIVERSAL | CONDITIONAL | OPAQUE
ENDS_CLAUSE = frozenset(", ; : -- — but because although though while whereas so".split())


class Polarity(NamedTuple):
    direction: int
    operator: Unit | None  # the nearest word that set it


def is_operator(unit: Unit) -> bool:
    return unit.lemma in OPERATORS or unit.form in ("cannot", "most")


def polarity_at(units: list[Unit], place: int) -> Polarity | None:
    direction, nearest = UP, None
    for at, unit in enumerate(units):
        turn, start, end = _reach(units, at)
        if start <= place < end and at != place:
            if turn is None or _is_embedded(units[at + 1 : place]):
                return None
            direction, nearest = direction * turn, unit
    return Polarity(direction, nearest)


def _reach(units: list[Unit], at: int) -> tuple[int | None, int, int]:
    """What the word at `at` does to inference, and from where to where."""
    unit, before = units[at], units[at - 1] if at else None
    previous, following = before.form if before else "", units[at + 1].form if at + 1 < len(units) else ""
    if unit.form == "only" and at + 1 < len(units) and units[at + 1].quantity:
        return FLAT, at, _clause_end(units, at)
    if unit.quantity:
        is_count = not (before and before.tag in ("NOUN", "AUX"))
        if unit.quantity.bound == "exactly":
            return FLAT, at, _clause_end(units, at)
        if unit.quantity.low == -inf and is_count and not unit.form.startswith("before"):
            return DOWN, at, _clause_end(units, at)
    elif unit.lemma in OPAQUE:
        return None, at, _clause_end(units, at)
    elif unit.lemma in AVERSE and (unit.tag == "VERB" or following == "of"):
        if unit.lemma not in ("refuse", "fail") or following == "to":  # he failed a test, the engine failed
            return DOWN, at, _phrase_end(units, at)
    elif unit.lemma in NEGATIVE or unit.form == "cannot":
        if unit.lemma == "few" and before and (before.tag in ("DET", "ADJ", "PRON") or previous == "a"):
            return UP, 0, 0  # a few, the last few
        if unit.lemma == "without" or (before and before.tag == "ADP") or _is_in_relative(units, at):
            return DOWN, at, _phrase_end(units, at, verbs=unit.lemma in ("not", "never"))
        return DOWN, at - bool(before and before.tag == "VERB" and unit.lemma != "not"), _clause_end(units, at)
    elif unit.lemma in UNIVERSAL and previous != "at" and following != "other":
        is_floating = before is not None and before.tag in ("NOUN", "PRON", "AUX") and unit.lemma != "every"
        if not is_floating or following == "the":
            # Past the verb, what follows the noun may as well go with the verb: he plays every day with friends.
            end, is_subject = _phrase_end(units, at), not any(map(is_verb, units[:at]))
            loose = (n for n in range(at + 2, end) if units[n].tag in ("ADP", "ADV") and not is_subject)
            return DOWN, at, next(loose, end)
    elif (previous, unit.form) == ("at", "most"):
        return DOWN, at, _clause_end(units, at)
    elif unit.form == "most" and at == 0:
        return FLAT, at, _phrase_end(units, at)
    elif unit.lemma in CONDITIONAL:
        return DOWN if previous not in ("as", "even", "only") else None, at, _clause_end(units, at)
    return UP, 0, 0


def _clause_end(units: list[Unit], at: int) -> int:
    for place in range(at + 1, len(units)):
        unit, ahead = units[place], units[place + 1 : place + 4]
        if unit.form in ENDS_CLAUSE and not (unit.form == "so" and ahead and ahead[0].tag in ("ADJ", "ADV")):
            return place
        if unit.form == "and" and any(other.lemma in NEGATIVE for other in ahead):  # no tests and no homework
            return place
        if unit.form == "and" and any(map(is_finite, ahead)) and any(map(is_verb, units[max(at - 2, 0) : place])):
            return place
    return len(units)


def _phrase_end(units: list[Unit], at: int, verbs: bool = False) -> int:
    """Where the phrase that opens here ends: at the first verb that is not its own, or a relative clause's."""
    end = _clause_end(units, at)
    for place in range(at + 1, end):
        unit = units[place]
        if unit.lemma in RELATIVE and unit.tag != "DET":
            verbs = True
        elif is_finite(unit) and units[place - 1].form != "to":
            if not verbs and not (unit.tag == "VERB" and any(map(is_finite, units[place + 1 : place + 2]))):
                return place
            verbs = verbs and unit.tag == "AUX" and any(u.tag == "VERB" for u in units[place + 1 : place + 3])
    return end


def _is_in_relative(units: list[Unit], at: int) -> bool:
    return any(unit.lemma in RELATIVE and unit.tag != "DET" for unit in units[max(at - 2, 1) : at])


def _is_embedded(between: list[Unit]) -> bool:
    """He did not know that a poodle barked: the clause stands, whatever is said of it."""
    return any(
        verb.tag in ("VERB", "ADJ") and word.form in ("that", "what", "when", "where") and word.tag != "DET"
        for verb, word in pairwise(between)
    )


def is_verb(unit: Unit) -> bool:
    return unit.tag in ("VERB", "AUX")


def is_finite(unit: Unit) -> bool:
    return is_verb(unit) and not unit.form.endswith("ing")
