"""What every reader gives: plain text, laid out as a careful typist would, and what that cannot show."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

Kind = Literal["paragraph", "heading", "item", "row", "gap"]

LONGEST_VERSE = 70  # characters
SHORTEST_STANZA = 3  # lines
EMPTY_CELL = "—"
ENDS_SENTENCE = re.compile(r"[.!?…][\"'”’»)\]]*+[⁰¹²³⁴-⁹]*+\Z")
SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


class Cue(NamedTuple):
    """One subtitle."""

    start: int  # milliseconds
    end: int
    lines: range  # of the text, counted from 1


class Extract(NamedTuple):
    text: str
    headings: frozenset[int] = frozenset()  # the lines that are, counted from 1
    cues: tuple[Cue, ...] = ()


class Block(NamedTuple):
    kind: Kind
    text: str


GAP = Block("gap", "")  # ends a stanza, a list or a table


def laid_out(blocks: Iterable[Block]) -> Extract:
    """A blank line parts blocks, except the items of one list and the rows of one table."""
    parts: list[str] = []
    headings: set[int] = set()
    line, before = 1, GAP
    for block in _with_stanzas(blocks):
        if block.text:
            space = "" if not parts else "\n" if block.kind == before.kind in ("item", "row") else "\n\n"
            first = line + len(space)
            line = first + block.text.count("\n")
            headings.update(range(first, line + 1) if block.kind == "heading" else ())
            parts += space, block.text
        before = block
    return Extract("".join(parts) + "\n" * bool(parts), frozenset(headings))


def _with_stanzas(blocks: Iterable[Block]) -> Iterator[Block]:
    """Poems are often set with a paragraph for each line. What gives them away is lines that end in a comma."""
    for is_short, group in groupby(blocks, _could_be_verse):
        run = list(group)
        if is_short and len(run) >= SHORTEST_STANZA and any(block.text.endswith((",", ";")) for block in run):
            yield Block("paragraph", "\n".join(block.text for block in run))
        else:
            yield from run


def _could_be_verse(block: Block) -> bool:
    return block.kind == "paragraph" and len(block.text) <= LONGEST_VERSE and "\n" not in block.text
