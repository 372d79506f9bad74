"""The tables of `evaluate` and `senses`."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple, TextIO

from rich import box
from rich.table import Table
from rich.text import Text

from wsdapps.disambiguation.lookup import Meaning
from wsdapps.outputs.common import one_line
from wsdapps.outputs.exports import json_line
from wsdapps.outputs.terminal import console_on

LANGUAGES = {"en": "English", "ro": "Romanian"}


class Report(NamedTuple):
    """Floats are shares from 0 to 1. `settings` says what produced them."""

    title: str
    settings: str
    rows: list[dict[str, Any]]


def write_reports(reports: Iterable[Report], output: TextIO, format: str) -> None:
    for title, settings, rows in reports:
        if format == "jsonl":
            output.writelines(json_line({"report": title, "settings": settings} | row) for row in rows)
            continue
        table = Table(
            title=one_line(title),
            caption=one_line(settings),
            box=box.SIMPLE_HEAD,
            title_justify="left",
            caption_justify="left",
        )
        for column, value in rows[0].items():
            table.add_column(column, justify="left" if isinstance(value, str) else "right", overflow="fold")
        for row in rows:
            table.add_row(*map(_shown, row.values()))
        console_on(output).print(table, "")


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1%}"
    return "–" if value is None else one_line(str(value))


def write_meanings(meanings: Iterable[Meaning], output: TextIO, format: str) -> None:
    if format == "jsonl":
        output.writelines(map(json_line, meanings))
        return
    for language, group in groupby(meanings, lambda meaning: meaning.language):
        table = Table(title=LANGUAGES[language], title_justify="left", box=None, show_header=False)
        for style in ("bold", "cyan", "dim", ""):
            table.add_column(style=style, overflow="fold")
        for meaning in group:
            table.add_row(*_meaning_cells(meaning))
        console_on(output).print(table)


def _meaning_cells(meaning: Meaning) -> tuple[str, str, str, Text]:
    sense, romanian = meaning.sense, meaning.romanian_definition
    translation = f"{meaning.lemma} ({meaning.pos.lower()}) → {meaning.gloss}"
    name = translation if meaning.gloss or not sense else ", ".join(sense.lemmas)
    ids = f"{one_line(sense.tag)}\n{one_line(sense.synset)}" if sense else ""
    definition = Text.assemble(one_line(sense.definition) if sense else "", (f"\n{romanian}" * bool(romanian), "dim"))
    return one_line(name), ids, f"{meaning.prior:.0%}", definition
