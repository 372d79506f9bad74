"""The one reader of users' CSV and TSV: glossaries, pairs and evaluation data. A row is used or refused by its line."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from wsdapps.core.errors import WsdappsError
from wsdapps.core.spelling import bare, clean
from wsdapps.inputs.reading import LARGEST_FILE, LINE_END

SEPARATORS = "\t;,"
HEADING_WITHIN = 10  # rows; those above a heading are its title
LANGUAGE_NAMES = ("ro ron rum romanian romana romanesc romaneste", "en eng english engleza englezesc englezeste")
_QUOTED_CELL = re.compile(r'(?m)(?:^|(?<=[,;\t]))"[^"]*(?:""[^"]*)*"')

# Given a row, the places of the columns that every record needs, if it is the heading.
Columns = Callable[[list[str]], tuple[int, ...] | None]


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    heading: list[str]  # empty if there is none; otherwise every row is as wide as it
    columns: tuple[int, ...]
    rows: list[Row]


def parse_table(text: str, name: str, columns_of: Columns, *, has_notes: bool = False) -> Table:
    """The rows that hold anything. The separator is a tab, a semicolon or a comma.

    With `has_notes`, the last columns may be under empty headings; otherwise cells there are taken to have spilt over.
    """
    csv.field_size_limit(LARGEST_FILE)
    separator = _separator(text, columns_of)
    rows = _parsed(text, name, separator)
    for place, (line, heading) in enumerate(rows[:HEADING_WITHIN]):
        if columns := columns_of(heading):
            for title in rows[:place]:
                if _is_record(title.cells, columns):
                    raise WsdappsError(f"{name}, line {title.line}: this row stands above the headings; move it down.")
            if twice := [heading[column] for column in columns if heading.count(heading[column]) > 1]:
                raise WsdappsError(f"{name}, line {line}: two columns are named {twice[0]}; rename one.")
            width = max(place for place, cell in enumerate(heading, 1) if cell or has_notes)
            body = [_fitted(row, heading, width, name) for row in rows[place + 1 :] if row.cells != heading]
            return Table(heading, columns, body)
    return Table([], (), rows)


def language_columns(cells: list[str]) -> tuple[int, ...] | None:
    """Where Romanian and English stand under headings such as ro, en-US or "Romanian term". The shortest wins."""
    words = [re.findall("[a-z]+", bare(clean(cell)).lower()) for cell in cells]
    places = []
    for names in map(str.split, LANGUAGE_NAMES):
        named = [place for place, cell in enumerate(words) if len(cell) <= 3 and any(word in names for word in cell)]
        if not named:
            return None
        places.append(min(named, key=lambda place: len(words[place])))
    return tuple(places) if places[0] != places[1] else None


def _separator(text: str, columns_of: Columns) -> str:
    """The one that gives a heading, or else the one that splits most lines as a separator would."""
    lines = [line for line in LINE_END.split(text[:20_000]) if line.strip()]
    for line in lines[:HEADING_WITHIN]:
        for mark in SEPARATORS:
            if line.lower().strip(" \"'") == f"sep={mark}" or columns_of([c.strip(' "') for c in line.split(mark)]):
                return mark
    lines = list(islice(filter(None, LINE_END.split(_QUOTED_CELL.sub("_", text[:20_000]))), 50))
    if 2 * sum("\t" in line.strip() for line in lines) >= max(len(lines), 1):
        return "\t"

    def likelihood(mark: str) -> tuple[int, ...]:
        # Within a cell a space follows the mark, as in "copil,kid; youngster"; and a term comes before such lists.
        found = [line for line in lines if mark in line]
        return len(found), sum(f"{mark} " not in line for line in found), -sum(line.index(mark) for line in found)

    return max(SEPARATORS, key=likelihood)


def _parsed(text: str, name: str, separator: str) -> list[Row]:
    try:
        return list(_rows(text, separator, csv.QUOTE_MINIMAL))
    except _BadQuotes as error:
        if separator != "\t":
            raise WsdappsError(
                f"{name}, line {error.args[0]}: a quoted cell is not closed properly; check its quotation marks."
            ) from None
        # Spreadsheets quote cells in TSV, but benchmarks and people write quotation marks as they come.
        return list(_rows(text, separator, csv.QUOTE_NONE))


class _BadQuotes(Exception):
    pass


def _rows(text: str, separator: str, quoting: int) -> Iterator[Row]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, strict=True, skipinitialspace=separator != "\t")  # type: ignore[arg-type]
    done = width = 0
    try:
        for cells in reader:
            spanned = [line for line in lines[done : reader.line_num] if line.strip()]
            if separator == "\t" and len(spanned) > 1 and _are_rows(spanned, cells, width):
                raise _BadQuotes(done + 1)
            cells = [cell.strip() for cell in cells]
            if any(cells) and not (done == 0 and cells[0].lower().startswith("sep=")):
                yield Row(done + 1, cells)
                width = len(cells)
            done = reader.line_num
    except csv.Error:
        raise _BadQuotes(done + 1) from None


def _are_rows(lines: list[str], cells: list[str], width: int) -> bool:
    """Whether lines that quotation marks have joined into one row of TSV are really a row each."""
    holds_rows = any("\t" in cell and LINE_END.search(cell) for cell in cells)
    return holds_rows or all(line.count("\t") >= max(width - 1, 1) for line in lines)


def _is_record(cells: list[str], columns: tuple[int, ...]) -> bool:
    """A title fills one cell, or is a label and its value (Date:, 4 May)."""
    fills_columns = all(column < len(cells) and any(map(str.isalpha, cells[column])) for column in columns)
    return fills_columns and not cells[0].endswith(":") and not cells[0].startswith("#")


def _fitted(row: Row, heading: list[str], width: int, name: str) -> Row:
    if any(row.cells[width:]):
        raise WsdappsError(
            f"{name}, line {row.line}: more cells than headings; "
            "quote the cells that hold a separator, or give each column a heading."
        )
    return Row(row.line, (row.cells + [""] * len(heading))[: len(heading)])
