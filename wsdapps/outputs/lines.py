"""Regroups sentences by the lines of their source, for the views that keep a poem's shape."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wsdapps.core.results import Sentence, TranslatedSentence, TranslatedWord, Word
from wsdapps.core.spelling import LINE_BREAK
from wsdapps.outputs.common import (
    CONTINUED,
    MARKS,
    NO_GLOSS,
    has_doubtful_line,
    is_annotated,
    label,
    one_line,
    standing,
)

VERSE = 70  # characters; sentences that share a line this short stay together
LONGEST_COLUMN = 12  # cells; a longer run without a space may be parted
_STRETCH = re.compile(r"[^\r\n\x85\u2028\u2029\f]+")


class Cell(NamedTuple):
    """A word, or as much of it as stands on one line."""

    text: str
    word: Word
    entry: int  # the word's number in the text; the parts of one entry share it
    continues: bool  # an earlier cell has this entry's gloss
    spaced: bool  # from the cell before it

    @property
    def gloss(self) -> str:
        """What stands under it."""
        if not is_annotated(self.word):
            return ""
        if self.continues:
            return CONTINUED
        has_label = self.word.gloss if isinstance(self.word, TranslatedWord) else self.word.sense
        return one_line(label(self.word)) if has_label else NO_GLOSS

    @property
    def marked_gloss(self) -> str:
        return self.gloss + MARKS.get(standing(self.word), "") * (not self.continues)


class Piece(NamedTuple):
    """A stretch of the English line, and the entry that it comes from."""

    text: str
    entry: int | None


class Line(NamedTuple):
    """A line of the source, or the part of a long line that one sentence takes."""

    number: int
    cells: list[Cell]
    pieces: list[Piece]
    doubtful: bool  # its English is
    opens_paragraph: bool = False
    indent: int = 0

    @property
    def is_translated(self) -> bool:
        return isinstance(self.cells[0].word, TranslatedWord)

    @property
    def text(self) -> str:
        return "".join(" " * cell.spaced + cell.text for cell in self.cells).strip()

    @property
    def english(self) -> str:
        return one_line("".join(piece.text for piece in self.pieces))

    def columns(self) -> list[list[Cell]]:
        """Cells that touch share a column, so that punctuation and clitics stay with their word."""
        columns: list[list[Cell]] = []
        for cell in self.cells:
            if cell.spaced or not columns or len(columns[-1]) >= LONGEST_COLUMN:
                columns.append([])
            columns[-1].append(cell)
        return columns


def source_lines(sentences: Iterable[Sentence], source: str = "", counted: int = 0) -> Iterator[Line]:
    """`counted` is the number of the first entry."""
    indents = [_indent(row) for row in LINE_BREAK.split(source)]
    held: Line | None = None
    for sentence in sentences:
        for line in _lines(sentence, counted):
            if held and held.number == line.number and line.cells[-1].word.end - held.cells[0].word.start <= VERSE:
                held = _merged(held, line, "\t" in source[held.cells[-1].word.end : line.cells[0].word.start])
                continue
            if held:
                yield held
            reached = held.number if held else line.number - 1
            indent = indents[line.number - 1] if reached < line.number <= len(indents) else 0
            held = line._replace(opens_paragraph=line.number > reached + 1, indent=indent)
        counted += len(sentence.words)
    if held:
        yield held


def _merged(first: Line, second: Line, tabbed: bool) -> Line:
    """A tab between them parts the cells of a table's row, and shows as a bar."""
    bar = Cell("|", replace(first.cells[-1].word, source="punctuation", sense=None), -1, False, True)
    gap = Piece(" | " if tabbed and first.pieces else " ", None)
    cells, pieces = [*first.cells, *[bar] * tabbed, *second.cells], [*first.pieces, gap, *second.pieces]
    return first._replace(cells=cells, pieces=pieces, doubtful=first.doubtful or second.doubtful)


def _indent(row: str) -> int:
    return len(row[: len(row) - len(row.lstrip())].expandtabs(4))


def _lines(sentence: Sentence, counted: int) -> Iterator[Line]:
    entries = [counted + (place if word.part_of is None else word.part_of) for place, word in enumerate(sentence.words)]
    by_line: dict[int, list[Cell]] = {}
    line = end = 0
    for word, entry in zip(sentence.words, entries, strict=True):
        continues = word.part_of is not None
        for stretch in _STRETCH.finditer(sentence.text, word.start - sentence.start, word.end - sentence.start):
            line += len(LINE_BREAK.findall(sentence.text, end, stretch.start()))
            spaced, end = stretch.start() > end or not by_line, stretch.end()
            by_line.setdefault(line, []).append(Cell(one_line(stretch[0]), word, entry, continues, spaced))
            continues = True
    english = _english(sentence, entries) if isinstance(sentence, TranslatedSentence) else []
    taken, last, doubtful = 0, line, has_doubtful_line(sentence)
    for line, cells in by_line.items():
        rows, taken = english[taken : None if line == last else line + 1], line + 1
        yield Line(sentence.line + line, cells, [piece for row in rows for piece in row], doubtful)


def _english(sentence: TranslatedSentence, entries: list[int]) -> list[list[Piece]]:
    rows: list[list[Piece]] = [[]]
    for text, source in english_pieces(sentence):
        entry = None if source is None else entries[source]
        first, *later = text.split("\n")
        rows[-1].append(Piece(first, entry))
        rows += [[Piece(" " + part, entry)] for part in later]
    return rows


def english_pieces(sentence: TranslatedSentence) -> Iterator[tuple[str, int | None]]:
    """The whole translation, cut at its words. Each comes with its source's index; spaces and marks have none."""
    text, end = sentence.translation, 0
    lowered = text.replace("İ", "I").lower()  # the one letter that grows in lower case
    for word in sentence.english:
        # Capitals and quotation marks may have changed on the way, and spaces came between.
        start = lowered.find(word.text.lower(), end, end + len(word.text) + VERSE)
        if start >= 0 and any(map(str.isalnum, word.text)):
            yield text[end:start], None
            yield text[start : (end := start + len(word.text))], word.word
    yield text[end:], None
