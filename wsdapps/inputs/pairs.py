"""Reads entailment pairs from JSON, JSON Lines, CSV, TSV and RTE XML."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs.reading import LINE_END, ending_of, name_of, read_text
from wsdapps.inputs.tables import parse_table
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
    where: str = ""  # its file and line, for messages


def read_pairs(path: Path, encoding: str | None = None) -> list[Pair]:
    """All of them, so that a bad line is found before any result is written."""
    name = name_of(path)
    if ending_of(path) == ".xml":
        elements = list(parse_xml(path, encoding).iter("pair"))
        if not elements:
            raise WsdappsError(f"{name} is not RTE XML: it needs <pair> elements with <t> and <h>.")
        return [
            pair_from(pair.attrib | {child.tag: "".join(child.itertext()) for child in pair}, f"{name}, pair {number}")
            for number, pair in enumerate(elements, 1)
        ]
    content = read_text(path, "english", encoding)
    is_json = ending_of(path) in (".jsonl", ".json", ".ndjson") or content.lstrip().startswith("{")
    if re.match(r"\s*\[\s*\{", content):
        unit, records = "pair", _array_records(content, name)
    else:
        unit, records = "line", (_json_records if is_json else _table_records)(content, name)
    if pairs := [pair_from(record, f"{name}, {unit} {number}") for number, record in records]:
        return pairs
    raise WsdappsError(f"{name} holds no pairs; each needs a text and a hypothesis.")


def _array_records(content: str, name: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    try:
        return enumerate(msgspec.json.decode(content, type=list[dict[str, Any]]), 1)
    except (msgspec.DecodeError, RecursionError) as error:
        raise WsdappsError(f"{name} is not a JSON array of objects ({error}); mend it, or write one a line.") from None


def _json_records(content: str, name: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for number, line in enumerate(LINE_END.split(content), 1):
        if line.strip():
            try:
                yield number, msgspec.json.decode(line, type=dict[str, Any])
            except (msgspec.DecodeError, RecursionError):
                raise WsdappsError(
                    f'{name}, line {number}: expected one JSON object, like {{"text": "…", "hypothesis": "…"}}.'
                ) from None


def _table_records(content: str, name: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    heading, _, rows = parse_table(content, name, _columns)
    if rows and not heading:
        raise WsdappsError(
            f"{name}, line {rows[0].line}: expected a heading row with the columns text (or premise) and hypothesis."
        )
    return ((line, dict(zip(heading, cells, strict=True))) for line, cells in rows)


def _columns(cells: list[str]) -> tuple[int, ...] | None:
    names = list(map(_plain, cells))
    found = [[names.index(name) for name in COLUMNS[role] if name in names] for role in ("text", "hypothesis")]
    return tuple(places[0] for places in found) if all(found) else None


def _plain(column: object) -> str:
    return re.sub(r"[\W_]", "", str(column).lower())


def pair_from(record: Mapping[str, Any], where: str) -> Pair:
    """The pair in a record whose keys are any of the names in `COLUMNS`."""
    by_name = {_plain(column): value for column, value in record.items()}
    found: dict[str, Any] = {
        role: next((by_name[name] for name in names if name in by_name), None) for role, names in COLUMNS.items()
    }
    for role in ("text", "hypothesis"):
        if not (isinstance(found[role], str) and any(map(str.isalnum, found[role]))):
            raise WsdappsError(
                f"{where}: the {role} is missing or has no words; each pair needs a text and a hypothesis."
            )
    label = None if found["label"] is None else str(found["label"])
    return Pair(found["text"].strip(), found["hypothesis"].strip(), found["id"], label, where)
