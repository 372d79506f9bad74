"""Gives each small word of a line the index of a source word. The others have theirs from their cue."""

from collections.abc import Sequence

from wsdapps.core.results import EnglishWord, TranslatedWord
from wsdapps.translation.sheet import NOWHERE, Option, Sheet
from wsdapps.translation.small_words import AUXILIARIES, FAMILY_OF

NEAR = 3  # cues
VERBAL = frozenset([*" ".join(AUXILIARIES).split(), *"I you he she it we they let used there".split()])
NOMINAL = frozenset("the a of my your his its our their".split())
TRAILING = frozenset(", - 's me him us them".split())


def traced(line: Sequence[Option], sheet: Sheet, words: Sequence[TranslatedWord]) -> list[EnglishWord]:
    cues = [option.cue for option in line]
    _match_glosses(line, sheet, cues)
    sources = [sheet.cues[cue].word if cue != NOWHERE else NOWHERE for cue in cues]
    first = next(cue.word for cue in sheet.cues if cue.word != NOWHERE and words[cue.word].pos != "PUNCT")
    return [
        EnglishWord(option.text, source if source != NOWHERE else _served(place, option.text, sources, words, first))
        for place, (option, source) in enumerate(zip(line, sources, strict=True))
    ]


def _match_glosses(line: Sequence[Option], sheet: Sheet, cues: list[int]) -> None:
    """A small word that is a form of a gloss near its neighbours' comes from that gloss. The nearest pairs go first."""
    spare = [(n, FAMILY_OF.get(cue.text.lower())) for n, cue in enumerate(sheet.cues) if cue.word != NOWHERE]
    pairs = []
    for place, option in enumerate(line):
        if option.cue == NOWHERE:
            before = next(
                (cue + place - at for at in range(place, -1, -1) if (cue := cues[at]) >= 0), spare[0][0] + place
            )
            after = next((cue + place - at for at in range(place, len(line)) if (cue := cues[at]) >= 0), before)
            pairs += [
                (abs(cue - before) + abs(cue - after), place, cue)
                for cue, family in spare
                if family is FAMILY_OF[option.text.lower()] and min(abs(cue - before), abs(cue - after)) <= NEAR
            ]
    for _, place, cue in sorted(pairs):
        if cues[place] == NOWHERE and cue not in cues:
            cues[place] = cue


def _served(place: int, text: str, sources: list[int], words: Sequence[TranslatedWord], first: int) -> int:
    """A subject or auxiliary serves the verb ahead, an article the noun ahead, an object or comma the word before."""
    ahead, behind = (
        [source for source in side if source != NOWHERE and words[source].pos != "PUNCT"][:4]
        for side in (sources[place:], sources[:place][::-1])
    )
    if text in TRAILING:
        return [*behind, *ahead, first][0]
    tags = ("VERB", "AUX") if text in VERBAL else ("NOUN", "PROPN") if text in NOMINAL else ()
    return [*(source for source in ahead if words[source].pos in tags), *ahead, *behind, first][0]
