"""A user's glossary, from a table or a mapping, as the rows that settings carry."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from wsdapps.core.errors import WsdappsError
from wsdapps.core.spelling import bare, clean
from wsdapps.inputs.reading import LINE_END, name_of, read_text
from wsdapps.inputs.tables import SEPARATORS, language_columns, parse_table

FACT_HEADINGS = ("sense", "sense key", "key", "pos", "part of speech", "tag", "pos or sense", "parte de vorbire")
MOST_CHARACTERS = 200  # in one cell


class GlossaryRow(NamedTuple):
    place: str  # for messages: "line 3"
    romanian: str
    english: str
    fact: str  # a part of speech, a sense key or tag, or nothing


@dataclass(frozen=True, repr=False)
class GlossaryRows:
    """Pickled and compared by content, so that it is the same glossary in any folder and on any machine."""

    name: str
    rows: tuple[GlossaryRow, ...]

    def __repr__(self) -> str:
        return f"<glossary {hashlib.sha256(ascii([row[1:] for row in self.rows]).encode()).hexdigest()[:16]}>"


GlossarySource = str | PathLike[str] | Mapping[str, str | Sequence[str]] | GlossaryRows


def read_glossary(source: GlossarySource) -> GlossaryRows:
    if isinstance(source, GlossaryRows):
        return source
    if isinstance(source, Mapping):
        name, found = "The glossary", _from_mapping(source)
    elif isinstance(source, str | PathLike):
        name, found = name_of(Path(source)), _from_table(Path(source))
    else:
        raise WsdappsError(f"Expected the glossary as a path or a mapping, not {type(source).__name__}.")
    return GlossaryRows(name, tuple(_row(name, place, cells) for place, cells in found))


def _from_mapping(terms: Mapping[str, str | Sequence[str]]) -> Iterator[tuple[str, list[str]]]:
    for term, value in terms.items():
        yield f"entry {term!r}", [term, *value] if isinstance(value, tuple | list) else [term, value]  # type: ignore[list-item]


def _from_table(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Under a heading row, columns go by name and others are the user's notes."""
    heading, columns, rows = parse_table(read_text(path, "romanian"), name_of(path), language_columns, has_notes=True)
    names = [bare(clean(cell)).lower().replace("_", " ") for cell in heading]
    facts = [names.index(name) for name in FACT_HEADINGS if name in names]
    for line, cells in rows:
        if heading:
            cells = [*(cells[column] for column in columns), next(filter(None, (cells[fact] for fact in facts)), "")]
        elif line == rows[0].line and any(cell.lower() in FACT_HEADINGS for cell in cells[2:]):
            raise WsdappsError(f"{name_of(path)}, line {line}: the heading row needs the columns Romanian and English.")
        yield f"line {line}", cells


def _row(name: str, place: str, cells: list[str]) -> GlossaryRow:
    if all(isinstance(cell, str) for cell in cells):
        if any(LINE_END.search(cell) and any(mark in cell for mark in SEPARATORS) for cell in cells):
            raise WsdappsError(f"{name}, {place}: a quoted cell runs on into the next rows; check its quotation marks.")
        romanian, english, fact, *extra = (
            *(" ".join(clean(cell).replace("\u200b", "").replace("\ufeff", "").split()) for cell in cells),
            "",
            "",
        )
        if not romanian.isprintable():
            raise WsdappsError(f"{name}, {place}: the term {romanian!r} has hidden characters; type it again.")
        if romanian and english and not any(extra) and len(romanian + english) <= 2 * MOST_CHARACTERS:
            return GlossaryRow(place, romanian, english, fact)
    raise WsdappsError(
        f"{name}, {place}: a row needs a Romanian term, its English, and at most a part of speech or sense key."
    )
