"""Writes entailment verdicts."""

import csv
from collections.abc import Iterable
from typing import TextIO

import msgspec
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from wsdapps.core.results import Sense
from wsdapps.entailment.verdict import Span, Verdict
from wsdapps.inputs.pairs import Pair
from wsdapps.outputs.common import one_line
from wsdapps.outputs.exports import cell, json_line
from wsdapps.outputs.terminal import console_on

COLOURS = {"entailment": "green", "neutral": "yellow", "contradiction": "red"}
STATUS = {"supported": ("✓", "green"), "unsupported": ("?", "yellow"), "clash": ("✗", "red")}
DECIDERS = {
    "logic": "logic",
    "logic and model": "logic; the model agrees",
    "model": "the model",
    "alignment": "the weight of the word links",
}
DECIDERS |= {"synsets": "synset overlap", "search": "the search of the text", "sentences": "its sentences"}


def write_verdicts(results: Iterable[tuple[Pair, Verdict]], output: TextIO, format: str) -> set[str]:
    """Returns the labels that occurred."""
    labels: set[str] = set()
    rows, console = csv.writer(output), console_on(output)
    if format == "csv":
        output.write("\ufeff")
        rows.writerow("id text hypothesis label confidence coverage decided_by reason".split())
    for pair, verdict in results:
        name = "" if pair.id is None else str(pair.id)
        if format == "jsonl":
            output.write(json_line(verdict if pair.id is None else {"id": pair.id, **msgspec.structs.asdict(verdict)}))
        elif format == "csv":
            texts = map(cell, (name, pair.text, pair.hypothesis, verdict.label))
            rows.writerow([*texts, verdict.confidence, verdict.coverage, verdict.decided_by, cell(verdict.reason)])
        elif format == "text":
            output.write(f"{one_line(name)}\t" * bool(name) + verdict.label + "\n")
        else:
            if name or labels:
                console.rule(Text(one_line(name)), align="left", style="dim")
            show_verdict(verdict, console)
        labels.add(verdict.label)
    return labels


def show_verdict(verdict: Verdict, console: Console) -> None:
    heading = (verdict.label.upper(), f"bold {COLOURS[verdict.label]}")
    console.print(
        Text.assemble(heading, f"  {verdict.confidence:.0%}", (f"  decided by {DECIDERS[verdict.decided_by]}", "dim"))
    )
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="dim", no_wrap=True)
    facts.add_column(overflow="fold")
    facts.add_row("Why", one_line(verdict.reason))
    if verdict.sentences:
        console.print(facts)
        for sentence in verdict.sentences:
            console.print()
            show_verdict(sentence, console)
        return
    facts.add_row("Text", _marked(verdict.evidence, [(link.text_word, link.status) for link in verdict.alignment]))
    facts.add_row("Hypothesis", _marked(verdict.hypothesis, [(link.word, link.status) for link in verdict.alignment]))
    if verdict.conflicting:
        facts.add_row("But also", one_line(verdict.conflicting.text))
    links = Table.grid(padding=(0, 2))
    links.add_column(no_wrap=True)
    for _ in range(3):
        links.add_column(overflow="fold")
    for link in verdict.alignment:
        relation = Text.assemble(
            link.relation,
            (
                f"\n{one_line(link.note)}" if link.note and link.text_word and link.note not in verdict.reason else "",
                "dim",
            ),
        )
        if link.text_word is None:
            relation = Text(
                one_line(link.note) if link.note and link.status == "supported" else "not in the text", "dim"
            )
        links.add_row(
            Text(*STATUS[link.status]), _word(link.word, link.sense), relation, _word(link.text_word, link.text_sense)
        )
    console.print(facts, Padding(links, (1, 0, 0, 0), expand=False))


def _word(span: Span | None, sense: Sense | None) -> Text:
    return Text.assemble(
        (one_line(span.text) if span else "", "bold"), (f" {one_line(sense.tag)}" if sense else "", "cyan")
    )


def _marked(whole: Span, parts: list[tuple[Span | None, str]]) -> Text:
    text, end = Text(), 0
    inside = {
        (part.start - whole.start, part.end - whole.start): status
        for part, status in parts
        if part and whole.start <= part.start < whole.end
    }
    for (start, stop), status in [*sorted(inside.items()), ((len(whole.text),) * 2, "supported")]:
        if start >= end:
            text.append(one_line(f"<{whole.text[end:start]}>")[1:-1])  # the brackets keep the spaces at both ends
            text.append(one_line(whole.text[start:stop]), STATUS[status][1])
            end = stop
    return text
