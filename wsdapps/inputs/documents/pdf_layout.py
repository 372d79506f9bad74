"""A PDF knows only where its lines stand. This finds the paragraphs, headings, lists, tables and verse in them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from wsdapps.inputs.documents.blocks import ENDS_SENTENCE, GAP, Block, Kind

# Lengths are in font sizes.
OTHER_SIZE = 1.12  # the ratio at which two fonts differ
PARAGRAPH_SPACE = 1.2  # times the usual distance between lines
INDENT = 0.7
WIDEST_VERSE = 28
LETTER_WIDTH = 0.6  # a generous one
MOST_STRETCHES = 100  # on a page; more is a map or a chart
_ITEM = re.compile(r"(?:[•◦▪‣●○■*]|\d{1,3}[.)]|[a-z]\))\s|(?:[-–]|\d{1,2}(?:\.\d{1,2})+\.?)\t")
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*+(?:(?i:pag\w*\.?)\s*+)?(?:\d{1,4}(?:\s*+(?:/|of|din)\s*+\d++)?|[ivxl]{1,6})[-–—\s]*+"
)


class Line(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of its baseline, upwards
    size: float


class _Placed(NamedTuple):
    line: Line
    indent: float  # from the left of its column
    is_wrapped: bool  # the next line's first word would not have fitted on it
    drop: float | None  # down to the next line; none at the foot of a column


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Leaves out page numbers, and what stands apart at the top or foot of page after page."""
    body = _body_size(pages)
    margins = [[line for line in _apart(page) if _could_be_head(line, body)] for page in pages]
    counts = Counter(key for number, lines in enumerate(margins) for line in lines for key in _keys(line, number))
    repeats = 2 if len(pages) < 6 else 3
    kept = []
    for number, (page, lines) in enumerate(zip(pages, margins, strict=True)):
        heads = {line for line in lines if any(counts[key] >= repeats for key in _keys(line, number))}
        heads.update(line for line in lines if _PAGE_NUMBER.fullmatch(line.text) and _is_numbered(line, number))
        kept.append([line for line in page if line not in heads])
    return kept


def _is_numbered(line: Line, page: int) -> bool:
    """A lone 1989 at the foot of page 2 is a date, unless the other pages count on from it."""
    figure = re.search(r"\d+", line.text)
    return not figure or int(figure[0]) <= page + 1


def _apart(page: list[Line]) -> Iterator[Line]:
    """Up to two lines at the top and at the foot, if a space parts them from the rest."""
    ordered = sorted(page, key=lambda line: line.y)
    found = set(ordered if len(ordered) == 1 else ())
    for lines in (ordered, ordered[::-1]):
        for count, (line, inner) in enumerate(pairwise(lines[:3]), 1):
            if abs(line.y - inner.y) > 1.7 * max(line.size, inner.size):
                found.update(lines[:count])
                break
    return iter(found)


def _keys(line: Line, page: int) -> Iterator[tuple[int, int | str]]:
    """What a running head shares with those of other pages: its height, and its words or its count of pages."""
    height = round(line.y / 4)
    if line.text.count("\t") < 2:  # more is a table's header
        yield height, line.text
    # The number stands by itself. In "Lesson 2" at the top of the second page, it does not.
    first, *others = re.split(r"\t| [-–—|•·] ", line.text)
    for part in {first, *others[-1:]}:
        if _PAGE_NUMBER.fullmatch(part) and (figure := re.search(r"\d+", part)):
            yield height, int(figure[0]) - page


def _could_be_head(line: Line, body: float) -> bool:
    is_small_print = line.size * OTHER_SIZE < body
    return is_small_print or (line.size < OTHER_SIZE * body and not ENDS_SENTENCE.search(line.text))


def _body_size(pages: list[list[Line]]) -> float:
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1.0)


def blocks_of(pages: list[list[Line]]) -> Iterator[Block]:
    body = _body_size(pages)
    lines = list(_in_reading_order(pages, body))
    drops = Counter(round(line.drop, 1) for line in lines if line.is_wrapped and line.drop)
    closest = min((line.drop for line in lines if line.drop and line.drop > 0.9), default=1.2)
    leading = max(drops, key=drops.__getitem__, default=min(closest, 1.8))
    held: list[_Placed] = []
    parts: list[str] = []
    for placed, following in zip(lines, [*lines[1:], None], strict=True):
        held.append(placed)
        joint = _joint(held, following, leading) if following else "gap"
        parts.append(placed.line.text)
        if joint in ("block", "gap"):
            yield _block(held, parts, body)
            yield from [GAP] * (joint == "gap")
            held, parts = [], []
        else:  # only the dictionary can tell a broken word from a hyphen that belongs, so that break stays
            parts.append("\n" if re.search(r"\w[-\xad]\Z", placed.line.text[-2:]) else joint)


def _in_reading_order(pages: list[list[Line]], body: float) -> Iterator[_Placed]:
    """Footnotes wait for the end of the sentence that they would interrupt."""
    notes: list[_Placed] = []
    for page, following in pairwise([*map(_top_first, filter(None, pages)), []]):
        end = len(page)
        while end and page[end - 1].size * OTHER_SIZE < body:
            end -= 1
        end = end or len(page)
        for placed in _placed(page[:end], following[:1]):
            yield placed
            if notes and ENDS_SENTENCE.search(placed.line.text):
                yield from notes
                notes = []
        notes += _placed(page[end:], [])
        if ENDS_SENTENCE.search(page[end - 1].text):
            yield from notes
            notes = []
    yield from notes


def _top_first(page: list[Line]) -> list[Line]:
    """The order of drawing keeps columns apart, so it stands, unless a stretch lies right above an earlier one."""
    cuts = [place for place, (line, following) in enumerate(pairwise(page), 1) if following.y > line.y + line.size]
    if len(cuts) > MOST_STRETCHES:
        return page
    ordered: list[list[Line]] = []
    for start, end in pairwise([0, *cuts, len(page)]):
        stretch = page[start:end]
        below = (place for place, other in enumerate(ordered) if _is_above(stretch, other))
        ordered.insert(next(below, len(ordered)), stretch)
    return [line for stretch in ordered for line in stretch]


def _is_above(upper: list[Line], lower: list[Line]) -> bool:
    return upper[-1].y > lower[0].y and any(line.left < lower[0].right and lower[0].left < line.right for line in upper)


def _placed(lines: list[Line], after: list[Line]) -> Iterator[_Placed]:
    for place, (line, following) in enumerate(zip(lines, [*lines[1:], *after, None], strict=False)):
        near = lines[max(place - 8, 0) : place + 9]
        column = [other for other in near if abs(other.left - line.left) < 4 * line.size] or [line]
        left, right = min(other.left for other in column), max(other.right for other in column)
        drop = (line.y - following.y) / line.size if following and place + 1 < len(lines) else 0
        is_wrapped = False
        if following:
            room = (right - line.right) / line.size - LETTER_WIDTH * (len(following.text.split()[0]) + 1)
            is_justified = sum(abs(other.right - line.right) < 0.1 * line.size for other in column) > 2
            # A poem's longest line is full too. In a narrow column, prose shows by lines that begin in small letters.
            is_narrow_prose = 3 * sum(other.text[0].islower() for other in column) > len(column) and not (
                2 * sum(not other.text[-1].isalnum() for other in column) > len(column)
            )
            is_wrapped = room < 0 and (is_justified or is_narrow_prose or right - left > WIDEST_VERSE * line.size)
        yield _Placed(line, (line.left - left) / line.size, is_wrapped, drop if drop > 0 else None)


def _joint(held: list[_Placed], following: _Placed, leading: float) -> Literal[" ", "\n", "block", "gap"]:
    """What comes between the lines so far and the next."""
    last, text, next_text = held[-1], held[-1].line.text, following.line.text
    sizes = last.line.size, following.line.size
    if max(sizes) > OTHER_SIZE * min(sizes):
        return "gap"
    has_ended = bool(ENDS_SENTENCE.search(text)) or text.endswith((":", ";"))
    is_item = _ITEM.match(next_text) and (has_ended or not last.is_wrapped or _ITEM.match(held[0].line.text))
    if is_item or _is_row(text) or _is_row(next_text):
        is_next_row = _is_row(text) and _is_row(next_text) and (last.drop or 0) < 3 * leading
        return "block" if is_item or is_next_row else "gap"
    if not has_ended and next_text[0].islower() and (last.is_wrapped or last.drop is None):
        return " " if last.is_wrapped else "\n"
    if last.drop and last.drop > PARAGRAPH_SPACE * leading:
        return "gap"
    if last.is_wrapped:
        is_indented = following.indent > last.indent + INDENT and not _ITEM.match(held[0].line.text)
        return "gap" if has_ended and (is_indented or next_text[0] in "—–-") else " "
    is_prose = following.is_wrapped or any(placed.is_wrapped for placed in held)
    return "gap" if (is_prose and not next_text[0].islower()) or _ITEM.match(held[0].line.text) else "\n"


def _is_row(text: str) -> bool:
    marker = _ITEM.match(text)
    return "\t" in text[marker.end() if marker else 0 :]


def _block(held: list[_Placed], parts: list[str], body: float) -> Block:
    first = held[0].line
    kind: Kind = "paragraph"
    if first.size > OTHER_SIZE * body and len(held) <= 3 and first.text.count("\t") < 2:
        return Block("heading", "".join(parts).replace("\t", " "))
    if _is_row(first.text):
        kind = "row"
    elif _ITEM.match(first.text):
        kind, parts[0] = "item", parts[0].replace("\t", " ")
    elif not any(placed.is_wrapped for placed in held):  # verse keeps its indentation
        margin = min(placed.line.left for placed in held)
        parts[::2] = [" " * min(round(2 * (p.line.left - margin) / p.line.size), 16) + p.line.text for p in held]
    return Block(kind, "".join(parts))
