"""The file of words that a reader knows: a list as she types it, a spreadsheet, or the page's download."""

import re
from functools import partial
from pathlib import Path

from wsdapps.core.errors import WsdappsError
from wsdapps.core.spelling import clean
from wsdapps.inputs.reading import read_text
from wsdapps.inputs.tables import language_columns, parse_table

LONGEST_ENTRY = 12  # words
_COMMENT = re.compile(r"(?<![^\r\n])#[^\r\n]*")
# A list marker, emphasis, a remark in brackets, or a translation after a dash.
_ASIDE = re.compile(r"^(?:[-*•]|\d+[.)])\s+|\*|\([^()]*\)|(?:\s[-–—]\s|[=:]\s).*")


def read_known(path: Path, language: str) -> list[str]:
    """Its entries, in lower case."""
    _, columns, rows = parse_table(_COMMENT.sub("", read_text(path, language)), str(path), partial(_column, language))
    widths = {len(row.cells) for row in rows}
    is_run_on = len(rows) == 1 or (len(widths) > 1 and max(widths) > 3)  # casă, masă, copil, ...
    wanted = slice(columns[0], columns[0] + 1) if columns else slice(None if is_run_on else 1)
    entries = []
    for line, cells in rows:
        for cell in cells[wanted]:
            words = _ASIDE.sub("", clean(cell)).lower().split()
            if len(words) > LONGEST_ENTRY or "</" in cell:
                raise WsdappsError(f"{path}, line {line}: this is no word or phrase; --known takes one to a line.")
            entries.append(" ".join(words))
    return [entry for entry in entries if entry]


def _column(language: str, cells: list[str]) -> tuple[int, ...] | None:
    """In a heading row: the lemmas of our own CSV, or a glossary's side in this language."""
    if len(cells) > 1 and "lemma" in (names := [cell.lower() for cell in cells]):
        return (names.index("lemma"),)
    sides = language_columns(cells)
    return sides and (sides[language == "english"],)
