"""SubRip subtitles in two languages."""

from collections.abc import Iterable
from typing import TextIO

from wsdapps.core.results import Sentence
from wsdapps.inputs.documents.blocks import Extract
from wsdapps.outputs.common import one_line

# Players obey <tags>, {overrides} and \N, and SubRip has no way to escape them. Look-alikes show and do nothing.
_LOOK_ALIKES = str.maketrans("<>{}\\", "‹›｛｝＼")


def write_srt(source: Extract, sentences: Iterable[Sentence], output: TextIO) -> None:
    """Each cue with its timing, its own lines, and under them their English in italics."""
    english: dict[int, list[str]] = {}
    for sentence in sentences:
        for line, row in enumerate(str(sentence).split("\n"), sentence.line):
            english.setdefault(line, []).append(row)
    lines = ["", *source.text.split("\n")]
    for number, cue in enumerate([cue for cue in source.cues if cue.lines], 1):
        translated = [_harmless(" ".join(english.get(line, ()))) for line in cue.lines]
        rows = [_harmless(lines[line]) for line in cue.lines] + [f"<i>{row}</i>" for row in translated if row]
        print(number, f"{_stamp(cue.start)} --> {_stamp(cue.end)}", *rows, "", sep="\n", file=output)


def _harmless(text: str) -> str:
    return one_line(text).translate(_LOOK_ALIKES)


def _stamp(milliseconds: int) -> str:
    seconds = milliseconds // 1000
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},{milliseconds % 1000:03}"
