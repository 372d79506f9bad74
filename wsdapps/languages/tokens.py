"""Splits text into sentences and tokens, keeping each token's place in the text as it was written."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from wsdapps.core.spelling import INVISIBLE

Pieces = tuple[tuple[int, int, str], ...]  # start, end and normalised form of each token in a run of text
Tokens = tuple[list[int], list[int], list[str]]

LETTER = rf"[\w\u0300-\u036f{INVISIBLE}]"
HYPHENS = "-‐‑"
BLANK_LINE = re.compile(r"(?>\r\n|[\n\r\x85\u2028])[^\S\n\r]*+[\n\r\x85\u2028]|[\f\u2029]")
LINE = re.compile(r"([^\n\r]*)(?:\r\n|\n|\r|\Z)")
TERMINATORS = frozenset(".!?…")


def token_pattern(abbreviations: str, extra: str = "(?!)") -> re.Pattern[str]:
    """Every character that shows lands in some token. Bounded repeats keep matching linear."""
    return re.compile(
        rf"""(?=\S)(
        [^\W\d_]++(?=[ ,\n]) | ,                               # most tokens: a quick way out
      | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]]          # address
      | \w[\w.+-]{{0,63}}+@\w[\w-]*+(?:\.\w[\w-]*+)+           # e-mail
      | \d++(?:[.,:/]\d++)+                                    # 1,234.5 or 12:30
      | (?:[^\W\d_]\.){{2,8}}(?!\w)                            # U.S.
      | (?:(?i:{"|".join(abbreviations.split())})|[A-HJ-Z])\.(?!\.)
      | {extra}
      | \w{LETTER}*+(?:[{HYPHENS}'’ʼ]\w{LETTER}*+)*+
      | [.!?…]++ | --++ | `` | ''
      | \x1b\[[0-9;]{{0,20}}[A-Za-z]                           # a terminal's colour code
      | [^\s\u200b\ufeff{INVISIBLE}](?:[\u0300-\u036f\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[^\s\w])*+
        )""",
        re.VERBOSE,
    )


def tokenize(text: str, pattern: re.Pattern[str], split: Callable[[str], Pieces], start: int, end: int) -> Tokens:
    """`split` gives no pieces for a run that is one token as it stands, as one of plain letters always is."""
    parts = pattern.split(text[start:end])
    bounds, runs = list(accumulate(map(len, parts), initial=start)), parts[1::2]
    run_starts, run_ends = bounds[1:-1:2], bounds[2::2]
    starts, ends, forms, done = [], [], [], 0
    for number, run in enumerate(runs):
        if not (run.isalpha() and run.isascii()) and (pieces := split(run)):
            starts += run_starts[done:number] + [run_starts[number] + piece[0] for piece in pieces]
            ends += run_ends[done:number] + [run_starts[number] + piece[1] for piece in pieces]
            forms += runs[done:number] + [piece[2] for piece in pieces]
            done = number + 1
    return starts + run_starts[done:], ends + run_ends[done:], forms + runs[done:]


def sentence_spans(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """A sentence ends at a blank line, or at a full stop and its closing quotes when no small letter follows."""
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        if boundary["stop"] and not _ends_sentence(text, boundary, pattern):
            continue
        end = boundary.end() if boundary["stop"] else boundary.start()
        yield start, end
        start = boundary.end()
    yield start, len(text)


_BOUNDARY = re.compile(
    # The lookahead spares most characters the alternatives.
    rf"(?=[.!?…\n\r\x85\u2028\f\u2029])(?:(?<![.!?…])(?P<stop>[.!?…]++)[\"'”’»)\]]*+(?=\s)|{BLANK_LINE.pattern})"
)
_NEXT_LETTER = re.compile(r"[\s\-–—]*+(.?)")


def _ends_sentence(text: str, boundary: re.Match[str], pattern: re.Pattern[str]) -> bool:
    following = _NEXT_LETTER.match(text, boundary.end())
    if following and following[1].islower():
        return False
    stop = boundary.end("stop")
    run = text[max(0, stop - 20) : stop].rsplit(maxsplit=1)[-1]
    # An abbreviation takes its full stop into its own token.
    return pattern.findall(run)[-1][0] in TERMINATORS


def lines(text: str) -> Iterator[str]:
    return (match[1] for match in LINE.finditer(text) if match[0])
