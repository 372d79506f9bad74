"""Links each word of the claim to the word of the passages that bears on it."""

from itertools import pairwise
from typing import NamedTuple

from wsdapps.entailment import relations as r
from wsdapps.entailment.scope import AVERSE
from wsdapps.entailment.units import NEGATIONS, Unit

STRENGTH = {r.SAME: 10, r.OTHER_SENSE: 9, r.SYNONYM: 8, r.DERIVED: 7, r.GENERAL: 6, r.ENTAILED: 5, r.ANTONYM: 5}
STRENGTH |= {r.CONVERSE: 6, r.SPECIFIC: 4, r.OTHER_NUMBER: 3, r.SIBLING: 2}
# These would link nearly anything in a long passage, so they need the words around them to agree.
NEEDS_CONTEXT = (r.SIBLING, r.OTHER_NUMBER, r.SPECIFIC)
REACH = 3  # content words after a negation that it is taken to deny


class Match(NamedTuple):
    unit: Unit  # of the text
    related: r.Related


class Alignment(NamedTuple):
    words: list[Unit]  # the claim's content words
    matches: dict[Unit, Match]
    # Unlinked words, each with an unlinked word of the text in its place: they may be a paraphrase or a clash.
    replaced: dict[Unit, Unit]
    denied: Unit | None  # a linked word that only one side negates

    def having(self, *relations: str) -> list[Unit]:
        return [unit for unit in self.words if unit in self.matches and self.matches[unit].related.name in relations]

    @property
    def doubts(self) -> int:
        """How many words could be to blame for a contradiction."""
        return len(self.having(*r.CLASHES)) + len(self.unlinked) + bool(self.denied)

    @property
    def is_crossed(self) -> bool:
        """Whether two linked words of one sentence stand the other way round in the claim."""
        there = [self.matches[unit].unit for unit in self.words if unit in self.matches]
        return any(one.sentence is other.sentence and one.start > other.start for one, other in pairwise(there))

    @property
    def unlinked(self) -> list[Unit]:
        return [unit for unit in self.words if unit not in self.matches]


def align(passages: list[list[Unit]], claim: list[Unit], relations: r.Relations) -> Alignment:
    """`passages` come best first, and the first wins a tie."""
    ours = [unit for passage in passages for unit in passage if unit.is_content]
    theirs = [unit for unit in claim if unit.is_content]
    found = {
        (i, j): related
        for j, h in enumerate(theirs)
        for i, t in enumerate(ours)
        if (related := relations.between(t, h))
    }
    equal = {pair for pair, related in found.items() if STRENGTH[related.name] >= STRENGTH[r.GENERAL]}
    shared: dict[int, set[int]] = {}  # for each passage, the claim's words that it has
    for i, j in equal:
        shared.setdefault(id(ours[i].sentence), set()).add(j)
    equal |= {(-1, -1), (len(ours), len(theirs))}

    def agreement(i: int, j: int) -> float:
        return sum(((i + step, j + step) in equal) / abs(step) for step in (-2, -1, 1, 2))

    def company(i: int, j: int) -> float:
        return len(shared.get(id(ours[i].sentence), set()) - {j}) / len(theirs)

    def rank(pair: tuple[int, int]) -> float:
        return -(STRENGTH[found[pair].name] + 0.8 * agreement(*pair) + 4 * company(*pair))

    places: dict[int, int] = {}
    matches: dict[Unit, Match] = {}
    for i, j in sorted(found, key=rank):
        related = found[i, j]
        # In the same surroundings, a difference of sense is the disambiguator's noise.
        if related.name == r.OTHER_SENSE and agreement(i, j) >= 1:
            related = related._replace(name=r.SAME)
        is_free = i not in places.values() or related.name == r.SAME
        is_backed = agreement(i, j) >= 1 if related.name in NEEDS_CONTEXT else True
        is_near = STRENGTH[related.name] > STRENGTH[r.GENERAL] or company(i, j) > 0 or len(passages) == 1
        if j not in places and is_free and is_backed and is_near:
            places[j], matches[theirs[j]] = i, Match(ours[i], related)
    _match_wholes(matches, ours, theirs)

    replaced = {}
    used = {match.unit for match in matches.values()}
    anchors = places | {-1: -1, len(theirs): len(ours)}
    for j, h in enumerate(theirs):
        beside = [anchors[j + step] - step for step in (-1, 1) if j + step in anchors]
        rivals = [ours[i] for i in beside if 0 <= i < len(ours) and ours[i] not in used]
        if h in matches or not rivals or bool(rivals[0].quantity) != bool(h.quantity):
            continue
        is_enclosed = rivals == rivals[:1] * 2
        if is_enclosed and (loose := relations.in_any_sense(rivals[:1], [h])):
            matches[h] = Match(rivals[0], loose)
        elif is_enclosed or any(t.tag == h.tag != "NOUN" or relations.in_one_field(t, h) for t in rivals):
            replaced[h] = rivals[0]
    return Alignment(theirs, matches, replaced, _denied(passages, claim, matches))


def _match_wholes(matches: dict[Unit, Match], ours: list[Unit], theirs: list[Unit]) -> None:
    """An acronym stands for all its words."""
    for short_side, long_side in ((theirs, ours), (ours, theirs)):
        initials = "".join(unit.text[0] if unit.text.istitle() else " " for unit in long_side)
        for unit in short_side:
            letters = unit.text.replace(".", "")
            if len(letters) > 1 and letters.isupper() and (start := initials.find(letters)) >= 0:
                for other in long_side[start : start + len(letters)]:
                    t, h = (other, unit) if short_side is theirs else (unit, other)
                    matches.setdefault(h, Match(t, r.Related(r.SYNONYM)))


def _denied(passages: list[list[Unit]], claim: list[Unit], matches: dict[Unit, Match]) -> Unit | None:
    ours, theirs = {unit for passage in passages for unit in _negated(passage)}, _negated(claim)
    in_text = [h for h in claim if h in matches and matches[h].unit in ours]
    in_claim = [h for h in theirs if h in matches]
    if in_text and (theirs or any(matches[h].related.name == r.ANTONYM for h in in_text)):
        return None  # no milk left, not any milk; not open, closed
    return (in_text or in_claim)[0] if bool(in_text) != bool(in_claim) else None


def _negated(units: list[Unit]) -> list[Unit]:
    found, left = [], 0
    for unit in units:
        if unit.lemma in NEGATIONS or unit.form == "cannot" or (unit.lemma in AVERSE and unit.tag == "VERB"):
            left = REACH
        elif unit.tag in ("PUNCT", "CCONJ", "SCONJ") and unit.form not in ("or", "-"):
            left = 0
        elif left and unit.is_content:
            found.append(unit)
            left -= 1
    return found
