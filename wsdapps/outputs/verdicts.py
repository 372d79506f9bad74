"""Writes entailment verdicts."""

import csv
from collections.abc import Iterable, Iterator
from typing import TextIO

import msgspec
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from wsdapps.core.results import Sense
from wsdapps.entailment.verdict import LABELS, Link, Span, Verdict
from wsdapps.inputs.pairs import Pair
from wsdapps.outputs.common import one_line
from wsdapps.outputs.exports import cell, json_line
from wsdapps.outputs.terminal import console_on
from wsdapps.outputs.verdict_page import DECIDERS, marked_runs, percent, write_page

COLOURS = {"entailment": "green", "neutral": "yellow", "contradiction": "red"}
STATUS = {"supported": ("✓", "green"), "unsupported": ("?", "yellow"), "clash": ("✗", "red")}
Results = Iterable[tuple[Pair, Verdict]]


def write_verdicts(results: Results, output: TextIO, format: str) -> set[str]:
    """Returns the labels that occurred."""
    labels: set[str] = set()

    def noted() -> Iterator[tuple[Pair, Verdict]]:
        for pair, verdict in results:
            labels.add(verdict.label)
            yield pair, verdict

    {"jsonl": _jsonl, "csv": _csv, "text": _text, "html": write_page, "rich": _rich}[format](noted(), output)
    return labels


def _name(pair: Pair) -> str:
    return "" if pair.id is None else str(pair.id)


def _jsonl(results: Results, output: TextIO) -> None:
    for pair, verdict in results:
        output.write(json_line(verdict if pair.id is None else {"id": pair.id, **msgspec.structs.asdict(verdict)}))


def _csv(results: Results, output: TextIO) -> None:
    rows = csv.writer(output)
    output.write("\ufeff")
    rows.writerow([*"id text hypothesis label confidence coverage decided_by reason evidence".split(), *LABELS])
    for pair, verdict in results:
        texts = map(cell, (_name(pair), pair.text, pair.hypothesis, verdict.label))
        why = map(cell, (verdict.decided_by, verdict.reason, verdict.evidence.text))
        rows.writerow([*texts, verdict.confidence, verdict.coverage, *why, *verdict.probabilities.values()])


def _text(results: Results, output: TextIO) -> None:
    for pair, verdict in results:
        name = one_line(_name(pair))
        output.write(f"{name}\t" * bool(name) + verdict.label + "\n")


def _rich(results: Results, output: TextIO) -> None:
    console = console_on(output)
    for number, (pair, verdict) in enumerate(results):
        if number or _name(pair):
            console.rule(Text(one_line(_name(pair))), align="left", style="dim")
        show_verdict(verdict, console)


def show_verdict(verdict: Verdict, console: Console, *, brief: bool = False) -> None:
    heading = (verdict.label.upper(), f"bold {COLOURS[verdict.label]}")
    decider = (f"  decided by {DECIDERS[verdict.decided_by]}", "dim")
    console.print(Text.assemble(heading, f"  {percent(verdict.confidence)}", decider))
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="dim", no_wrap=True)
    facts.add_column(overflow="fold")
    if verdict.sentences:
        facts.add_row("Why", Text(one_line(verdict.reason)))
        console.print(facts)
        for sentence in verdict.sentences:
            console.print()
            show_verdict(sentence, console, brief=True)
        return
    in_text = [(link.text_word, link.status) for link in verdict.alignment]
    facts.add_row("Hypothesis", _marked(verdict.hypothesis, [(link.word, link.status) for link in verdict.alignment]))
    facts.add_row("Why", Text(one_line(verdict.reason)))
    facts.add_row("Text", _marked(verdict.evidence, in_text))
    if verdict.conflicting:
        facts.add_row("But also", _marked(verdict.conflicting, []))
    others = [passage for passage in verdict.passages if passage not in (verdict.evidence, verdict.conflicting)]
    for number, passage in enumerate(others):
        facts.add_row("" if number else "Read with", _marked(passage, in_text), style="dim")
    console.print(facts)
    if links := [link for link in verdict.alignment if not (brief and link.relation in ("same", "none"))]:
        console.print(Padding(_links(links), (0 if brief else 1, 0, 0, 0), expand=False))


def _links(links: list[Link]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for _ in range(3):
        table.add_column(overflow="fold")
    for link in links:
        relation = Text(
            link.relation if link.text_word else "only in the hypothesis" if link.note else "no match found"
        )
        table.add_row(
            Text(*STATUS[link.status]), _word(link.word, link.sense), relation, _word(link.text_word, link.text_sense)
        )
    return table


def _word(span: Span | None, sense: Sense | None) -> Text:
    return Text.assemble(
        (one_line(span.text) if span else "", "bold"), (f" {one_line(sense.tag)}" if sense else "", "cyan")
    )


def _marked(whole: Span, parts: Iterable[tuple[Span | None, str]]) -> Text:
    # The brackets keep the spaces at both ends.
    runs = marked_runs(whole, parts)
    return Text.assemble(*((one_line(f"<{run}>")[1:-1], STATUS[status][1] if status else "") for run, status in runs))
