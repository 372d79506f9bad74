"""Reads entailment pairs from JSON Lines, CSV, TSV and RTE XML."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs.reading import name_of, read_text, spreadsheet_rows
from wsdapps.inputs.tagged import parse_xml

COLUMNS = {
    "text": ["text", "premise", "sentence1", "sentencea", "text1", "t", "context"],
    "hypothesis": ["hypothesis", "sentence2", "sentenceb", "text2", "h", "claim"],
    "id": ["id", "pairid", "idx", "index", "uid"],
    "label": ["goldlabel", "label", "entailmentjudgment", "entailmentlabel", "entailment", "value"],
}


class Pair(NamedTuple):
    text: str
    hypothesis: str
    id: Any = None
    label: str | None = None


def read_pairs(path: Path, encoding: str | None = None) -> list[Pair]:
    """All of them, so that a bad line is found before any result is written."""
    name = name_of(path)
    if path.suffix.lower() == ".xml":
        elements = list(parse_xml(path, encoding).iter("pair"))
        if not elements:
            raise WsdappsError(f"{name} is not RTE XML: it needs <pair> elements with <t> and <h>.")
        return [
            _pair(pair.attrib | {child.tag: "".join(child.itertext()) for child in pair}, f"{name}, pair {number}")
            for number, pair in enumerate(elements, 1)
        ]
    content = read_text(path, "english", encoding)
    is_json = path.suffix.lower() in (".jsonl", ".json", ".ndjson") or content.lstrip().startswith("{")
    records = _json_records(content, name) if is_json else _table_records(content, name)
    return [_pair(record, f"{name}, line {line}") for line, record in records]


def _json_records(content: str, name: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for number, line in enumerate(re.split(r"\r\n?|\n", content), 1):
        if line.strip():
            try:
                yield number, msgspec.json.decode(line, type=dict[str, Any])
            except (msgspec.DecodeError, RecursionError):
                raise WsdappsError(
                    f'{name}, line {number}: expected one JSON object, like {{"text": "…", "hypothesis": "…"}}.'
                ) from None


def _table_records(content: str, name: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    rows = spreadsheet_rows(content, name)
    # Whatever stands above the heading row is a title.
    for place, (_, heading) in enumerate(rows[:10]):
        names = set(map(_plain, heading))
        if names.intersection(COLUMNS["text"]) and names.intersection(COLUMNS["hypothesis"]):
            width = max(number for number, cell in enumerate(heading, 1) if cell)
            for line, cells in rows[place + 1 :]:
                if any(cells[width:]):
                    raise WsdappsError(
                        f"{name}, line {line}: more cells than headings; quote the cells that hold a separator."
                    )
                if cells != heading:
                    yield line, dict(zip(heading, cells, strict=False))
            return
    if rows:
        raise WsdappsError(
            f"{name}, line {rows[0][0]}: expected a heading row with the columns text (or premise) and hypothesis."
        )


def _plain(column: str) -> str:
    return re.sub(r"[\W_]", "", column.lower())


def _pair(record: Mapping[str, Any], where: str) -> Pair:
    by_name = {_plain(column): value for column, value in record.items()}
    found = {role: next((by_name[name] for name in names if name in by_name), None) for role, names in COLUMNS.items()}
    text, hypothesis = found["text"], found["hypothesis"]
    if not (isinstance(text, str) and text.strip()):
        raise WsdappsError(f"{where}: the text is missing or empty; each pair needs a text and a hypothesis.")
    if not (isinstance(hypothesis, str) and hypothesis.strip()):
        raise WsdappsError(f"{where}: the hypothesis is missing or empty; each pair needs a text and a hypothesis.")
    return Pair(text.strip(), hypothesis.strip(), found["id"], None if found["label"] is None else str(found["label"]))
