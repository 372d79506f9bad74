"""SubRip and WebVTT subtitles. Each line of a cue is a line of the text."""

import html
import re

import pysubs2

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs.documents.blocks import ENDS_SENTENCE, Cue, Extract
from wsdapps.inputs.reading import LINE_END

LONGEST_PAUSE = 2000  # milliseconds, within a sentence
MOST_CUES = 6  # to a sentence; automatic captions have neither stops nor capitals
_STAMP = r"(?:(\d{1,2}):)?(\d{1,2}:\d{1,2})[.,](\d{1,3})"
_TIMING = re.compile(rf"\s*+{_STAMP}\s*+--?>\s*+{_STAMP}(?!\d)")
_MEANT_AS_TIMING = re.compile(r"\s*+\d++:\d++(?::\d++[.,]\d*+\s*+(?:-|\Z)|[\d:.,]*+\s*+-++\s*+>)|.*-->\s*+\d++:")
_TAG = re.compile(r"<rt>[^<>]*+|</?[A-Za-z][^<>]*+>|<[\d:.]++>")
_ASIDE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|\Z)")


def read_subtitles(text: str, name: str) -> Extract:
    """A blank line parts two cues, unless a sentence runs on from one to the next."""
    events = pysubs2.SSAFile.from_string(_as_subrip(text, name), format_="srt", keep_html_tags=True).events
    lines: list[str] = []
    cues: list[Cue] = []
    run = 0
    for event in events:
        own = [line for row in html.unescape(event.plaintext).splitlines() if (line := " ".join(row.split()))]
        if own and lines:
            runs_on = event.start - cues[-1].end <= LONGEST_PAUSE and _runs_on(lines[-1], own[0])
            run = (run + 1) % MOST_CUES if runs_on else 0
            lines += [""] * (run == 0)
        cues.append(Cue(event.start, event.end, range(len(lines) + 1, len(lines) + len(own) + 1)))
        lines += own
    return Extract("".join(line + "\n" for line in lines), cues=tuple(cues))


def _runs_on(last: str, first: str) -> bool:
    if last.endswith(("...", "…")):
        return first.lstrip(".… ")[:1].islower()
    return not ENDS_SENTENCE.search(last) and (first[0].islower() or (last[-1] == "," and first[0].isalnum()))


def _as_subrip(text: str, name: str) -> str:
    """pysubs2 takes all that lies between two timings for speech, so comments, cue names and tags must go first."""
    lines = LINE_END.split(text.replace("\ufeff", "").rstrip("\x1a"))
    is_vtt = text.lstrip().startswith("WEBVTT")
    kept: list[str] = []
    is_aside = False
    for number, (before, line, after) in enumerate(zip(["", *lines], lines, [*lines[1:], ""], strict=False), 1):
        if timing := _TIMING.match(line):
            stamps = [f"{hours or 0}:{rest},{part}" for hours, rest, part in (timing.groups()[:3], timing.groups()[3:])]
            kept += ["", "0", " --> ".join(stamps)]
            is_aside = False
            continue
        if is_vtt and not before.strip():
            is_aside = bool(_ASIDE.match(line))
        names_cue = _TIMING.match(after) and (line.strip().isdigit() or (is_vtt and not before))
        if is_aside or names_cue or not line.strip():
            continue
        if _MEANT_AS_TIMING.match(line) or not (kept or line.strip().isdigit()):
            raise WsdappsError(f"{name}, line {number}: expected a timing, like 00:01:02,000 --> 00:01:04,500.")
        kept.append(_TAG.sub("", line))
    # It also takes a number on a cue's last line for the next one's, so the last cue gets one too.
    return "\n".join([*kept, "", "0"])
