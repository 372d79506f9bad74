"""Links each word of the hypothesis to the word of the text that bears on it."""

from collections import defaultdict
from typing import NamedTuple

from wsdapps.entailment import relations as r
from wsdapps.entailment.units import Unit

STRENGTH = {
    r.SAME: 10,
    r.OTHER_SENSE: 9,
    r.SYNONYM: 8,
    r.CONVERSE: 6,
    r.GENERAL: 6,
    r.DERIVED: 6,
    r.ENTAILED: 5,
    r.ANTONYM: 5,
}
STRENGTH |= {r.SPECIFIC: 4, r.OTHER_NUMBER: 3, r.SIBLING: 2}
# These would link nearly anything in a long text, so they need the words around them to agree.
NEEDS_CONTEXT = (r.SIBLING, r.OTHER_NUMBER)


class Match(NamedTuple):
    unit: Unit  # of the text
    relation: str


class Alignment(NamedTuple):
    matches: dict[Unit, Match]  # by the hypothesis's unit
    used: set[Unit]  # the text's units that some word of the hypothesis accounts for
    replaced: list[tuple[Unit, Unit]]  # unrelated words of the text and the hypothesis that stand in the same place


def align(text: list[Unit], hypothesis: list[Unit], relations: r.Relations) -> Alignment:
    ours, theirs = [unit for unit in text if unit.counts], [unit for unit in hypothesis if unit.counts]
    found = {
        (i, j): name
        for j, h in enumerate(theirs)
        for i, t in enumerate(ours)
        if (name := relations.between(t, h)) != r.NONE
    }
    equal = {pair for pair, name in found.items() if STRENGTH[name] >= STRENGTH[r.GENERAL]} | {
        (-1, -1),
        (len(ours), len(theirs)),
    }

    def agreement(i: int, j: int) -> float:
        return sum(((i + step, j + step) in equal) / abs(step) for step in (-2, -1, 1, 2))

    def rank(pair: tuple[int, int]) -> tuple[float, int]:
        t, h = ours[pair[0]], theirs[pair[1]]
        return -(STRENGTH[found[pair]] + 0.6 * agreement(*pair) + 0.2 * (t.polarity == h.polarity)), abs(
            pair[0] - pair[1]
        )

    matches: dict[Unit, Match] = {}
    used: set[Unit] = set()
    for i, j in sorted(found, key=rank):
        t, h, name = ours[i], theirs[j], found[i, j]
        # In the same surroundings, or inside a compound, a difference of sense is the disambiguator's noise.
        if name == r.OTHER_SENSE and (agreement(i, j) >= 1.5 or _is_modifier(ours, i) or _is_modifier(theirs, j)):
            name = r.SAME
        if h not in matches and t not in used and (name not in NEEDS_CONTEXT or agreement(i, j) >= 1):
            matches[h] = Match(t, name)
            used.add(t)
    for i, j in found:  # a word that the hypothesis repeats
        if found[i, j] == r.SAME:
            matches.setdefault(theirs[j], Match(ours[i], r.SAME))
    _match_phrases(matches, used, ours, theirs)

    replaced = []
    place_of = {unit: place for place, unit in enumerate(ours)}
    for j, h in enumerate(theirs):
        if h not in matches:
            anchors = [
                (-1 if k < 0 else len(ours))
                if not 0 <= k < len(theirs)
                else place_of[matches[theirs[k]].unit]
                if theirs[k] in matches
                else None
                for k in (j - 1, j + 1)
            ]
            if anchors[0] is not None and anchors[1] == anchors[0] + 2 and (t := ours[anchors[0] + 1]) not in used:
                if (name := relations.in_any_sense(t, h)) == r.NONE:
                    replaced.append((t, h))
                else:
                    matches[h] = Match(t, name)
                    used.add(t)
    return Alignment(matches, used, replaced)


def _is_modifier(units: list[Unit], place: int) -> bool:
    return place + 1 < len(units) and units[place + 1].phrase == units[place].phrase


def _match_phrases(matches: dict[Unit, Match], used: set[Unit], ours: list[Unit], theirs: list[Unit]) -> None:
    """A link made through a multiword entry's sense holds for all its words: shut down, close. So does an acronym's."""
    our_phrases, their_phrases = defaultdict[int, list[Unit]](list), defaultdict[int, list[Unit]](list)
    for units, phrases in ((ours, our_phrases), (theirs, their_phrases)):
        for unit in units:
            phrases[unit.phrase if unit.phrase >= 0 else id(unit)].append(unit)
    for h, match in list(matches.items()):
        whole = match.relation not in (r.SAME, r.OTHER_SENSE) or (
            bool(h.synsets) and h.synsets[:1] == match.unit.synsets[:1]
        )
        if whole:
            used.update(our_phrases.get(match.unit.phrase, ()))
            for other in their_phrases.get(h.phrase, ()):
                matches.setdefault(other, match)
    for short_side, long_side in ((theirs, ours), (ours, theirs)):
        initials = "".join(unit.form[0] if unit.span.text.istitle() else " " for unit in long_side)
        for unit in short_side:
            letters = unit.form.replace(".", "")
            if len(letters) > 1 and unit.span.text.isupper() and (start := initials.find(letters)) >= 0:
                for other in long_side[start : start + len(letters)]:
                    t, h = (other, unit) if short_side is theirs else (unit, other)
                    matches.setdefault(h, Match(t, r.SYNONYM))
                    used.add(t)
