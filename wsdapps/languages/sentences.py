"""Finds where sentences end: at blank lines, list items and table cells, and at stops that no abbreviation owns."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
MARKER = r"\d{1,3}(?:\.\d{1,2}){0,4}[.)]|\(?(?:[A-Za-z]|[ivx]{2,4}|\d{1,3})\)|[a-h]\."
TERMINATORS = frozenset(".!?…")
SHORT_ITEM = 50  # characters; a longer one may have been wrapped

_BREAKS = "\n\r\x85\u2028\u2029\f"
_LINE = re.compile(rf"([^{_BREAKS}]*+)(\r\n|[{_BREAKS}]|\Z)")
_MARKED = re.compile(rf"[ \t]*+(?:({MARKER})|([-*+•◦▪‣●]|#{{1,6}})|([–—]))[^\S{_BREAKS}]++(?=\S)")
_FIRST_MARKER = re.compile(r"\(?(?:1|[aAi])[.)]")
_STOP = re.compile(rf"([.!?…](?<![.!?…]{{2}})[.!?…]*+)(?:[\"'”’»)\]*_{RAISED}]|\[\d{{1,3}}\])*+(?=\s)")
_NEXT_LETTER = re.compile(r"[\s\-–—*_]*+(.?)")
_CELL = re.compile(r"[^\t]+")


def sentence_spans(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """A full stop and its closing quotes end a sentence when no small letter follows. `pattern` finds tokens."""
    for start, end in _blocks(text):
        marker = opening_marker(text, start, end)
        for stop in _STOP.finditer(text, marker.end() if marker else start, end):
            if _ends_sentence(text, stop, end, pattern):
                yield start, stop.end()
                start = stop.end()
        yield start, end


def opening_marker(text: str, start: int, end: int) -> re.Match[str] | None:
    """The 1. or a) of a list item, if one opens a line at `start`."""
    marked = (start == 0 or text[start - 1] in _BREAKS) and _MARKED.match(text, start, end)
    return marked if marked and marked[1] else None


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """The stretches that no sentence leaves. A line break alone does not end one: verse and prose are wrapped."""
    start, before, in_list, was_item = 0, "", False, False
    for line, following in pairwise(chain(_LINE.finditer(text), [None])):
        assert line is not None
        words = line[1].strip()
        marked = _MARKED.match(text, *line.span(1))
        is_item = marked is not None and _opens_item(marked, before, in_list)
        is_row = _has_cells(words) and (_has_cells(before) or (following is not None and _has_cells(following[1])))
        follows_item = was_item and len(before) < SHORT_ITEM and before[-1] != "," and line[1][:1].isupper()
        if is_item or is_row or follows_item or not words:
            yield start, line.start()
            start = line.start()
        if is_row:
            yield from (cell.span() for cell in _CELL.finditer(text, *line.span(1)))
            start = line.end()
        elif line[2] in ("\f", "\u2029"):
            yield start, line.end()
            start = line.end()
        # Speech opens with a dash too, and in verse it runs on over capitals.
        was_item = is_item and not (words[0] in "-–—" and words[1:].lstrip()[0].isupper())
        before, in_list = words, bool(words) and (in_list or is_item)


def _opens_item(marked: re.Match[str], before: str, in_list: bool) -> bool:
    """Wrapping may bring a dash, or the number that ends a sentence, to the start of a line."""
    marker, bullet, _ = marked.groups()
    if bullet or not before or before[-1] in ":;":
        return True
    if marker:
        return in_list or not (before[-1].isalpha() or before[-1] == ",") or bool(_FIRST_MARKER.fullmatch(marker))
    return marked.string[marked.end()].isupper() or before[0] in "–—"


def _has_cells(line: str) -> bool:
    if "\t" not in line:
        return False
    marked = _MARKED.match(line)
    return "\t" in line[marked.end() if marked and not line.startswith("—\t") else 0 :].strip()


def _ends_sentence(text: str, stop: re.Match[str], end: int, pattern: re.Pattern[str]) -> bool:
    following = _NEXT_LETTER.match(text, stop.end(), end)
    if following and following[1].islower():
        return False
    last = stop.end(1)
    start = last - len(text[max(0, last - 20) : last].rsplit(maxsplit=1)[-1])
    # An abbreviation takes its full stop into its own token, if what follows lets it.
    tokens = pattern.finditer(text, start, min(end, stop.end() + 60))
    return next(token for token in tokens if token.end() >= last)[0][0] in TERMINATORS
