"""Users' files as text."""

import csv
import io
import re
import sys
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import ledger

LARGEST_FILE = 200_000_000  # bytes; War and Peace has 3 million
ENCODINGS = {"romanian": ["utf_8", "utf_16", "cp1250"], "english": ["utf_8", "utf_16", "cp1252"]}
STANDARD_INPUT = Path("-")


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise WsdappsError(f"{path} is a folder; name a file in it.")
    if path == STANDARD_INPUT and sys.stdin is None:
        raise WsdappsError("Standard input is closed; give a file.")
    ledger.note(path)
    try:
        if path == STANDARD_INPUT:
            content = sys.stdin.buffer.read(LARGEST_FILE + 1)
        elif path.stat().st_size <= LARGEST_FILE:
            with path.open("rb") as file:
                content = file.read(path.stat().st_size + 1 if path.is_file() else LARGEST_FILE + 1)
        else:
            content = None
    except OSError as error:
        raise WsdappsError(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from None
    if content is None or len(content) > LARGEST_FILE:
        raise WsdappsError(
            f"{name_of(path)} is over {LARGEST_FILE // 10**6} MB; split it into smaller files and give their folder."
        )
    return content


def read_text(path: Path, language: str, encoding: str | None = None) -> str:
    content = read_bytes(path)
    try:
        text = content.decode(encoding) if encoding else _first_that_fits(content, ENCODINGS[language])
    except LookupError:
        raise WsdappsError(f"Unknown encoding {encoding!r}; try utf-8, utf-16 or windows-1250.") from None
    except UnicodeError:
        raise WsdappsError(f"{name_of(path)} is not in {encoding}; give another --encoding, or none.") from None
    if text is None or "\0" in (text := str(text)) or text.startswith("%PDF-"):
        raise WsdappsError(f"{name_of(path)} is not plain text; save it as UTF-8 text, or name its --encoding.")
    return text.removeprefix("\ufeff")


def _first_that_fits(content: bytes, encodings: list[str]) -> CharsetMatch | None:
    """The detector's own ranking is not used: it takes verse and escape codes for noise, and short UTF-8 for cp1250."""
    matches = from_bytes(content, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    return min(matches, key=lambda match: encodings.index(match.encoding), default=None)


def spreadsheet_rows(text: str, name: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each after its line number. The separator is a tab, a semicolon or a comma."""
    csv.field_size_limit(LARGEST_FILE)

    def parse(source: str, separator: str, quoted: bool = True) -> list[tuple[int, list[str]]]:
        reader = csv.reader(
            io.StringIO(source, newline=""),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            strict=True,
            skipinitialspace=separator != "\t",
        )
        rows, line = [], 1
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]) and not (line == 1 and cells[0].startswith("sep=")):
                    rows.append((line, cells))
                line = reader.line_num + 1
        except csv.Error:
            if separator == "\t" and quoted:  # benchmarks write quotes in TSV as they come
                return parse(source, separator, quoted=False)
            raise WsdappsError(
                f"{name}, line {line}: a quoted cell is not closed properly; check its quotation marks."
            ) from None
        return rows

    # The separator is the one that splits most of the first lines; tabs and semicolons are rarer in text than commas.
    first_lines = re.sub(r'(?m)(?:^|(?<=[,;\t]))"[^"]*(?:""[^"]*)*"', "", text[:20_000]).splitlines()[:50]
    return parse(text, max("\t;,", key=lambda mark: sum(mark in line for line in first_lines)))
