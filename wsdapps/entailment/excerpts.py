"""Text as it is read, with the place in the source that each of its characters comes from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdapps.core.spelling import clean
from wsdapps.entailment.verdict import Span

# What a reader's eye passes over, or reads as something else. Bounded repeats keep matching linear.
TYPOGRAPHY = re.compile(
    r"""
    (?P<hyphen>(?<=[^\W\d_])[-‐\u00ad][ \t]*+(?:\r\n?|\n)[ \t]*+(?=[^\W\d_]))           # a word broken at a line end
  | [ ]?\[(?:\^?\d{1,3}(?:[,–-][ ]?\d{1,3}){0,9}|citation[ ]needed)\](?!\()             # [1], [2, 3], [^4]
  | (?<=[^\W\d][.,;:!?])[⁰¹²³⁴-⁹]++
  | !?\[(?=[^][\n]{1,200}\]\([^\s()]{1,500}\)) | \]\([^\s()]{1,500}\)                   # a link, but for its words
  | (?<![\w*`])(?:\\?[*_`]){1,3}(?=[\w"“$£€]) | (?<=[^\s*_`\\])(?:\\?[*_`]){1,3}(?![\w*`])  # emphasis
  | (?P<space>\s{2,}+|[^\S ])
  | (?P<date>\b\d{4}-(?:0[1-9]|1[0-2])-[0-3]\d\b)
  | (?P<letter>[^\W\d_][\u0300-\u036f]++|[\u00ad\u200c\u200d\u2060’ʼ‐‑ﬀ-ﬄ])
  | [\u200b\ufeff]
    """,
    re.VERBOSE,
)
MONTHS = "January February March April May June July August September October November December".split()


class Excerpt(NamedTuple):
    text: str  # on one line
    origins: NDArray[np.int32]  # for each character, its start and end in the source
    source: str

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """The stretch of the source that `text[start:end]` stands for."""
        origins = self.origins[start:end]
        first, last = int(origins[:, 0].min()), int(origins[:, 1].max())
        return Span(self.source[first:last], first, last)

    def part(self, start: int, end: int) -> "Excerpt":
        return Excerpt(self.text[start:end], self.origins[start:end], self.source)

    def followed_by(self, mark: str) -> "Excerpt":
        return joined([self, standing_for(mark, self.source, *self.origins[-1])])


def standing_for(text: str, source: str, start: int, end: int) -> Excerpt:
    """Words that take the place of `source[start:end]` as a whole."""
    return Excerpt(text, np.full((len(text), 2), (start, end), np.int32), source)


def joined(parts: Iterable[Excerpt]) -> Excerpt:
    texts, origins, sources = zip(*parts, strict=True)
    return Excerpt("".join(texts), np.concatenate(origins), sources[0])


def excerpt(source: str, start: int, end: int) -> Excerpt:
    """A stretch of the source without its typography."""

    def verbatim(start: int, end: int) -> Excerpt:
        places = np.arange(start, end + 1, dtype=np.int32)
        return Excerpt(source[start:end], np.stack([places[:-1], places[1:]], 1), source)

    parts: list[Excerpt] = []
    for match in TYPOGRAPHY.finditer(source, start, end):
        parts += verbatim(start, match.start()), standing_for(_read_as(match), source, *match.span())
        start = match.end()
    whole = joined([*parts, verbatim(start, end)])
    return whole.part(len(whole.text) - len(whole.text.lstrip()), len(whole.text.rstrip()))


def _read_as(match: re.Match[str]) -> str:
    if match["date"]:
        year, month, day = map(int, match[0].split("-"))
        return f"{day} {MONTHS[month - 1]} {year}"
    if match["hyphen"]:
        return "-" * match.string[match.end()].isupper()  # Anglo-Saxon
    return " " if match["space"] else clean(match[0]) if match["letter"] else ""
