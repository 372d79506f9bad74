"""The reading page: one HTML file that needs nothing else.

The text and its glosses are plain markup, so they can be read, searched and printed with no script. A gloss is
drawn from an attribute, which keeps it out of a selection and a search. What the cards say is in `page_facts`.
"""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import chain, pairwise
from pathlib import PurePath
from string import Template
from typing import TextIO

from wsdapps.outputs.common import (
    CONTINUED,
    MARKS,
    MEANINGS,
    NO_GLOSS,
    Layout,
    Text,
    headword,
    one_line,
    printable,
    standing,
)
from wsdapps.outputs.lines import Cell, Line, Piece, source_lines
from wsdapps.outputs.page_facts import Facts

WHOLE = 4000  # words; a longer page opens by chapter, and a longer chapter in parts
SHORTEST_CHAPTER = 60  # words; less is a title page or a table of contents, and goes with what follows
LONGEST_UNBROKEN = 24  # characters; a gloss binds its word to one row, and a phone's row holds few more
LONGEST_GLOSS = 36
DEEPEST_INDENT = 16
_NUMBER = r"(?:[IVXLC]{1,8}|\d{1,3})\b"
_HEADING = re.compile(
    rf"{_NUMBER}\.?$|[IVXLC]{{1,8}}\. .*[^.]$|(?i:capitolul|chapter)\b(?!.*[a-z][.,]$)|(?i:prolog|epilog)\w*\.?$"
    rf"|(?i:cap\.|partea|cartea|actul|cântul|part|book|act) (?:a )?(?:{_NUMBER}|(?i:întâi|[^\W\d]{{2,9}}a\.?$))"
)
# What shows in the markup that a mark is used, its class, a sample, and its meaning.
_LEGEND = [(f"class={kind}", kind, f"word{MARKS[kind]}", MEANINGS[kind]) for kind in MARKS] + [
    (f'data-g="{NO_GLOSS}', "plain", NO_GLOSS, "no English word"),
    (f'data-g="{CONTINUED}', "content", CONTINUED, "rest of a phrase"),
    ("class=plain", "plain", "grey", "for small words"),
    ('class="english doubtful', "doubtful", "line ?", "doubtful English, partly glosses in a row"),
]


@dataclass
class Chapter:
    title: str
    words: int = 0
    markup: list[str] = field(default_factory=list)


def write_html(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    facts, chapters, names = Facts(layout.known), list[Chapter](), []
    for text in texts:
        names.append(PurePath(text.name).name)  # a page gets shared, and its reader has no business with the folders
        lines = source_lines(facts.noting(text.sentences), text.source, len(facts.entries))
        chapters += _chapters(lines, names[-1], text.headings, layout)
    style, script = _asset("page.css"), _asset("study.js") + _asset("page.js")
    head, foot = (
        Template(part).substitute(
            title=_escaped(", ".join(names[:3]) + ", …" * (len(names) > 3)),
            legend=_legend(chapters),
            style=style,
            script=script,
            style_hash=_hash(style),
            script_hash=_hash(script),
            language=facts.language,
            facts=facts.packed() if "$facts" in part else "",
        )
        for part in _asset("page.html").split("$text")
    )
    output.write(head)
    by_chapter = sum(chapter.words for chapter in chapters) > WHOLE and len(chapters) > 1
    for number, chapter in enumerate(chapters):
        summary = f'<details name="chapter"{" open" * (number == 0)}><summary>{_escaped(chapter.title)}</summary>'
        output.writelines([summary * by_chapter, *chapter.markup, "</details>\n" * by_chapter])
    output.write(foot)


def _chapters(lines: Iterable[Line], name: str, headings: frozenset[int], layout: Layout) -> Iterator[Chapter]:
    """Headings part a text; where they are far apart, paragraphs do, and failing those, lines."""
    prefix, title, part, reached = f"{name}: " * layout.several, "", 1, 0
    chapter = Chapter(name, markup=[f"<h2>{_escaped(name)}</h2>\n"] * layout.several)
    for line, following in pairwise(chain(lines, [None])):
        assert line
        stands_alone = (line.opens_paragraph or not chapter.words) and following and following.number > line.number
        looks_like_one = bool(stands_alone and len(line.cells) < 20 and _HEADING.match(line.text))
        is_heading = line.number in headings if headings else looks_like_one
        if (is_heading and line.number > reached) or chapter.words > WHOLE * (1 if line.opens_paragraph else 1.25):
            title, part = (line.text, 1) if is_heading else (title, part + 1)
            if chapter.words >= SHORTEST_CHAPTER:
                yield chapter
                chapter = Chapter("")
            opening = " ".join(line.text[:50].split(" ")[:5])
            chapter.title = prefix + (title if is_heading else f"{title} ({part}) {opening}…".strip())
        reached = line.number
        chapter.words += sum(cell.word.source != "punctuation" for cell in line.cells)
        chapter.markup.append(_line(line, is_heading, layout))
    yield chapter


def _legend(chapters: list[Chapter]) -> str:
    return "".join(
        f'<li><i class="{kind}">{sample}</i> {meaning}'
        for sign, kind, sample, meaning in _LEGEND
        if any(sign in markup for chapter in chapters for markup in chapter.markup)
    )


def _line(line: Line, is_heading: bool, layout: Layout) -> str:
    margin = f'<span class="indent">{" " * min(line.indent, DEEPEST_INDENT)}</span>' * (line.indent > 0)
    glossed = [cell for cell in line.cells if cell.gloss]
    implied = {cell.word.start for before, cell in pairwise(glossed) if cell.entry == before.entry + 1}
    words = "".join(" " * column[0].spaced + _column(column, implied, layout) for column in line.columns()).lstrip()
    pieces = "".join(
        html.escape(printable(text), quote=False) if entry is None else f"<a data-w={entry}>{_escaped(text)}</a>"
        for text, entry in _joined(line.pieces)
    ).strip()
    classes = '"english doubtful"' if line.doubtful else "english"
    english = f"<div lang=en class={classes}>{margin}{pieces}</div>" * bool(pieces)
    role = " role=heading aria-level=2" * is_heading
    return f"{'<br>' * line.opens_paragraph}<div class=line{role}><div>{margin}{words}</div>{english}</div>\n"


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Neighbours that come from one word light up as one: of the children."""
    joined: list[Piece] = []
    for piece in pieces:
        if piece.entry is not None and len(joined) > 1 and (joined[-2].entry, joined[-1]) == (piece.entry, (" ", None)):
            piece = Piece(joined.pop(-2).text + joined.pop().text + piece.text, piece.entry)
        joined.append(piece)
    return joined


def _column(cells: list[Cell], implied: set[int], layout: Layout) -> str:
    """The words that start at an `implied` offset need no number: the script counts on from the word before."""
    words, glosses = "", ""
    for cell in cells:
        text = _escaped(cell.text)
        if not cell.gloss:
            words += text
            continue
        kind = standing(cell.word)
        classes = " ".join([kind] * (kind != "content") + ["known"] * (headword(cell.word) in layout.known))
        gloss = cell.marked_gloss
        if len(gloss) > LONGEST_GLOSS:  # the card has all of it
            gloss = gloss[: LONGEST_GLOSS - 2] + "…" + MARKS.get(kind, "")
        words += f"<b{f' data-w={cell.entry}' * (cell.word.start not in implied)}>{text}</b>"
        glosses += f"<i data-g={_quoted(gloss)}{f' class={_quoted(classes)}' * bool(classes)}></i>"
    is_address = any(len(run) > LONGEST_UNBROKEN for cell in cells for run in cell.text.split())
    return f"<ruby>{words}<rt>{glosses}</ruby>" if glosses and not is_address else words


def _quoted(value: str) -> str:
    """An attribute's value. Plain letters need no quotation marks, which a novel would have by the million."""
    return value if value.isalpha() else f'"{html.escape(value)}"'


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _escaped(text: str) -> str:
    return html.escape(one_line(text), quote=False)


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
