"""Beam search for the likeliest line among those that a sheet allows."""

from typing import NamedTuple

import numpy as np

from wsdapps.models.writer import Writer
from wsdapps.translation.sheet import NOWHERE, Option, Sheet
from wsdapps.translation.small_words import PARTICLES, PREPOSITIONS, SMALL_WORDS

BEAM = 3
MARGIN = 6.0  # a line this far behind the best is given up; like all costs here, in nats
LOST_CONTENT, LOST_GRAMMAR = 4.0, 1.0  # the cost of leaving a word out
PROGRESS = 0.5  # paid for each content word as it is written, so that a line that will lose one falls behind early
STRANGER = 2.0  # the cost of a subject that nothing points to
UNCALLED = 2.0  # and of a preposition that no gloss has
CONTRACTION = 0.7  # paid for "don't" and "I'm": the lessons spell them out more often than people do
# A word that is left over LAG cues behind, or in an earlier line of verse, has this cost at every option after it.
LAG, LAGGING = 4, 1.0
SMALL_OPTIONS = [Option(word, "small", NOWHERE, 0, 0, 0) for word in SMALL_WORDS]


class Line(NamedTuple):
    score: float
    parent: int  # its place in the beam before its last word
    choices: tuple[int, ...]
    used: int
    lost: int


def best_line(sheet: Sheet, writer: Writer) -> list[Option] | None:
    """The words of the line, or None if none was found that has all that is required and most of the content."""
    options = [
        small._replace(uses=sheet.pronouns[small.text]) if small.text in sheet.pronouns else small
        for small in SMALL_OPTIONS
    ] + sheet.options
    counted = sheet.content | sheet.required
    rewards = np.array([PROGRESS * bool(o.cue >= 0 and counted >> o.cue & 1) for o in options], np.float32)
    rewards[[SMALL_WORDS.index(pronoun) for pronoun in sheet.unlikely]] -= STRANGER
    rewards += [CONTRACTION * (option.text in ("n't", "'m", "'re", "'ll")) for option in options]
    glossed = {cue.text for cue in sheet.cues}
    rewards[[SMALL_WORDS.index(word) for word in PREPOSITIONS - glossed]] -= UNCALLED
    end = len(sheet.cues) - 1
    closing = sheet.walls & (3 << end >> 1)  # after a closing mark there is nothing left to choose
    draft = writer.read([cue[:2] for cue in sheet.cues], [option[:3] for option in sheet.options])
    beam, scores = [Line(0.0, 0, (), 0, 0)], draft.first()
    best: Line | None = None
    for _ in range(2 * len(sheet.cues) + 8):
        totals = scores + rewards + np.array([[line.score] for line in beam], np.float32)
        grown = _grown(beam, totals, options, sheet)
        for line in grown:
            if line.used & closing and _is_whole(line, sheet) and (best is None or line.score > best.score):
                best = line
        beam = [
            line
            for line in grown
            if not line.used & closing
            and (best is None or line.score + PROGRESS * (counted & ~line.used).bit_count() > best.score)
        ][:BEAM]
        if not beam:
            break
        scores = draft.next([line.parent for line in beam], [line.choices[-1] for line in beam])
    return [options[choice] for choice in best.choices if options[choice].text] if best else None


def _grown(beam: list[Line], totals: np.ndarray, options: list[Option], sheet: Sheet) -> list[Line]:
    """The best lines that are one word longer, best first."""
    grown: list[Line] = []
    flat, whole, floor = totals.ravel(), 0, -np.inf
    for place in map(int, np.argsort(-flat, kind="stable")):
        score = float(flat[place])
        if score < floor or whole == BEAM:
            break
        parent, choice = divmod(place, len(options))
        line, option = beam[parent], options[choice]
        if line.used & option.barred_by or option.needs & ~line.used:
            continue
        is_wall = option.cue >= 0 and sheet.walls >> option.cue & 1
        if line.choices and not _may_follow(options[line.choices[-1]], option, bool(is_wall), sheet):
            continue
        lost = option.uses & ~line.used & ~(1 << option.cue) if is_wall else 0
        score -= LOST_CONTENT * (lost & sheet.content).bit_count() + LOST_GRAMMAR * (lost & sheet.grammar).bit_count()
        left = (sheet.content | sheet.required) & ~(line.used | option.uses)
        reached = max([0, option.cue - LAG, *(verse for verse in sheet.verses if verse <= option.cue)])
        score -= LAGGING * (left & ((1 << reached) - 1)).bit_count()
        grown.append(Line(score, parent, (*line.choices, choice), line.used | option.uses, line.lost | lost))
        if not lost & sheet.content:
            whole += 1
            floor = max(floor, score - MARGIN)
    return sorted((line for line in grown if line.score >= floor), reverse=True)


def _may_follow(last: Option, option: Option, is_wall: bool, sheet: Sheet) -> bool:
    if last.cue in sheet.joined:
        return option.cue == last.cue + 1
    # At the end of a clause a preposition is a verb's particle, and one that no gloss has changes the verb: come in.
    return not (is_wall and last.text in PARTICLES and all(cue.text != last.text for cue in sheet.cues))


def _is_whole(line: Line, sheet: Sheet) -> bool:
    """A line may do without one content word in four."""
    return 4 * (line.lost & sheet.content).bit_count() <= sheet.content.bit_count()
