"""The lessons as numbers: each distinct cue and option is stored once."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple


class Lesson(NamedTuple):
    origin: str
    cues: Sequence[int]
    options: Sequence[int]
    owners: Sequence[int]  # each option's cue, or -1 for a word that the sheet did not offer
    choices: Sequence[int]


class Course:
    def __init__(self) -> None:
        self.cues: dict[tuple[str, tuple[str, ...]], int] = {}  # a word and its marks
        self.options: dict[tuple[str, str], int] = {}  # a word and its form
        self.lessons: list[Lesson] = []

    def add(
        self,
        origin: str,
        cues: list[tuple[str, tuple[str, ...]]],
        options: list[tuple[str, str, int]],
        choices: list[int],
    ) -> None:
        self.lessons.append(
            Lesson(
                origin,
                array("i", [self.cues.setdefault(cue, len(self.cues)) for cue in cues]),
                array("i", [self.options.setdefault(option[:2], len(self.options)) for option in options]),
                array("b", [option[2] for option in options]),
                array("h", choices),
            )
        )
