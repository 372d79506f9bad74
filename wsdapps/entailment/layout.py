"""Finds a text's paragraphs, headings, list items and table rows, in plain text or Markdown. It knows no language."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from wsdapps.entailment.excerpts import Excerpt, excerpt, joined
from wsdapps.entailment.verdict import Span

Kind = Literal["prose", "heading", "item", "row"]

LINE = re.compile(r"[^\n\r\x85\u2028\u2029\f]*+(?:\r\n|.|\Z)", re.DOTALL)
MARK = re.compile(
    r"\s*+(?:>\s*+)*+(?:(?P<heading>#{1,6})|(?P<item>[-*+•◦▪‣–]|\d{1,3}(?:\.\d{1,2}){0,4}[.)]|\(?(?:[A-Za-z]|[ivx]{2,4}|\d{1,3})\)"
    r"|[a-z]\.|\[\d{1,3}\]))?(?(heading)\s++|(?(item)\s++))"
)
FIELD = re.compile(r"\**[A-Z][\w -]{0,20}:\**\s")  # Subject: chairs
CELL = re.compile(r"[^|\t]+")
ENDS_SENTENCE = re.compile(r"[.!?…][\"'”’»)\]*_]*+(?:\s?\[[^][]{1,20}\])*+$")
LONGEST_HEADING = 14  # words
WRAPPED = range(28, 121)  # the widths at which text gets broken into lines


class Block(NamedTuple):
    kind: Kind
    words: Excerpt  # without list marks; a row's cells come with their column's name
    span: Span
    header: Span | None = None  # the table header or the list's opening that `words` draws on


class _Line(NamedTuple):
    kind: Kind
    start: int  # after its mark
    end: int
    opens_paragraph: bool = False


def blocks(text: str) -> Iterator[Block]:
    lines = [line for paragraph in _paragraphs(text) for line in _unwrapped(text, paragraph)]
    columns: list[Excerpt] = []
    header: Span | None = None
    opening: Excerpt | None = None
    edge = _Line("heading", 0, 0)
    for before, line, following in zip([edge, *lines], lines, [*lines[1:], edge], strict=False):
        words = excerpt(text, line.start, line.end)
        if not any(map(str.isalnum, words.text)):
            continue
        if line.opens_paragraph or line.kind != "row":
            columns, header = [], None
        if line.kind == "row":
            cells = [excerpt(text, *cell.span()) for cell in CELL.finditer(text, line.start, line.end)]
            is_header = not columns and following.kind == "row" and _is_header(text, cells, following)
            if not is_header or any(map(str.isdigit, words.text)):  # it may yet be a row like the others
                yield Block("row", _row(columns, cells), words.span(), header if len(cells) == len(columns) else None)
            if is_header:
                columns, header = cells, words.span()
            continue
        if line.kind == "item" and opening and words.text[0].islower():  # it ends the sentence that opens its list
            yield Block("item", joined([opening.followed_by(" "), words]), words.span(), opening.span())
            continue
        if line.kind != "item":
            opening = words if words.text.endswith(":") and len(words.text) < 200 else None
            if opening and following.kind == "item" and text[following.start].islower():
                continue
        is_heading = (
            line.kind == "heading" or words.text.endswith(":") or _looks_like_heading(text, before, line, following)
        )
        yield Block("heading" if is_heading else line.kind, words, words.span())


def _paragraphs(text: str) -> Iterator[list[_Line]]:
    paragraph: list[_Line] = []
    for match in LINE.finditer(text):
        content = match[0].rstrip()
        if content and (mark := MARK.match(content)):
            is_row = content.count("|") > 1 or "\t" in content[mark.end() :]
            kind: Kind = "heading" if mark["heading"] else "item" if mark["item"] else "row" if is_row else "prose"
            paragraph.append(_Line(kind, match.start() + mark.end(), match.start() + len(content), not paragraph))
        elif paragraph:
            yield paragraph
            paragraph = []


def _unwrapped(text: str, paragraph: list[_Line]) -> list[_Line]:
    """Joins the lines that were broken only for want of room."""
    width = max(line.end - line.start for line in paragraph)
    is_wrapped = width in WRAPPED and any(ENDS_SENTENCE.search(text, line.start, line.end) for line in paragraph)
    lines = paragraph[:1]
    for before, line in pairwise(paragraph):
        last, rest = text[before.start : before.end], text[line.start : line.end]
        was_full = is_wrapped and len(last) + 1 + len(rest.split(" ", 1)[0]) > 0.9 * width
        runs_on = rest[:1].islower() or last.endswith((",", "-")) or (was_full and not FIELD.match(rest))
        # A number that ends a sentence may come to open a line, where it looks like a list's mark.
        is_figure = was_full and before.kind == "prose" and last[-1].isalpha() and _is_late_number(text, before, line)
        if lines[-1].kind in ("prose", "item") and ((line.kind == "prose" and runs_on) or is_figure):
            lines[-1] = lines[-1]._replace(end=line.end)
        else:
            lines.append(line)
    return lines


def _is_late_number(text: str, before: _Line, line: _Line) -> bool:
    return bool(re.fullmatch(r"\s+(?!1\.)\d+\.\s+", text[before.end : line.start]))


def _looks_like_heading(text: str, before: _Line, line: _Line, following: _Line) -> bool:
    """A short line that is no sentence. With no blank line above, it could as well be a caption or a menu's entry."""
    words = text[line.start : line.end]
    if ENDS_SENTENCE.search(words) or FIELD.match(words) or following.kind == "heading":
        return False
    if line.kind == following.kind == "item":
        return False
    if line.opens_paragraph:
        return len(words.split()) <= LONGEST_HEADING
    return len(words.split()) <= 4 and all(ENDS_SENTENCE.search(text, n.start, n.end) for n in (before, following))


def _is_header(text: str, cells: list[Excerpt], following: _Line) -> bool:
    is_ruled = not any(map(str.isalnum, text[following.start : following.end]))
    return (
        is_ruled
        or (
            2 < len(cells) == len(CELL.findall(text, following.start, following.end))  # two may be a name and its value
            and not any(ENDS_SENTENCE.search(cell.text) for cell in cells)
            and not cells[0].text[:1].isdigit()
        )
    )


def _row(columns: list[Excerpt], cells: list[Excerpt]) -> Excerpt:
    """Team Support: Budget = $25,000, Lead = Alex"""
    names = columns if len(columns) == len(cells) else [None] * len(cells)
    parts: list[Excerpt] = []
    for name, cell in zip(names, cells, strict=True):
        if cell.text:
            named = joined([name.followed_by(" = " if parts else " "), cell]) if name and name.text else cell
            parts.append(named.followed_by(", " if parts else ": "))
    return joined(parts).part(0, -2)
