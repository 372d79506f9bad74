"""Glossed Romanian as lattices, each word beside its gloss."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from training.common import ROOT, corpus
from wsdapps.core.lattice import Lattice
from wsdapps.core.spelling import clean
from wsdapps.evaluation.glossed import MARKED
from wsdapps.lexicon.tables import read_table


class Span(NamedTuple):
    start: int
    end: int
    gloss: str  # empty for none
    mark: str  # a verb's tense or mood, person and number: imp2s
    is_phrase: bool


class Item(NamedTuple):
    text: str
    spans: list[Span]
    english: str


def glossed_items() -> Iterator[Item]:
    for path in [corpus("translation/glossed/train.tsv"), *sorted((ROOT / "corpora" / "glossed").glob("*.tsv"))]:
        yield from read_glossed(path)


def read_glossed(path: Path) -> Iterator[Item]:
    for _, marked, english in read_table(path):
        yield Item(*_parsed(clean(marked).replace(" / ", "\n")), english.replace(" / ", " "))


def _parsed(marked: str) -> tuple[str, list[Span]]:
    text, spans, done = "", [], 0
    for match in MARKED.finditer(marked):
        text, done = text + marked[done : match.start()], match.end()
        words, (gloss, _, mark) = match["idiom"] or match["word"], match["glosses"].partition("|")
        gloss = {"-": "", "an": "a", "any more": "anymore"}.get(gloss, gloss)
        spans.append(Span(len(text), len(text) + len(words), gloss, mark, bool(match["idiom"])))
        text += words
    return text + marked[done:], spans


def located(lattice: Lattice, spans: list[Span]) -> list[tuple[Span, range]]:
    """Each span with its tokens, unless it shares one with another span."""
    edges = list(zip(lattice.starts, lattice.ends, strict=True))
    edges = [(end, end) if lattice.text[start:end] in "'." else (start, end) for start, end in edges]
    found = [[n for n, (start, end) in enumerate(edges) if start < span.end and end > span.start] for span in spans]
    taken = [n for tokens in found for n in tokens]
    return [
        (span, range(tokens[0], tokens[-1] + 1))
        for span, tokens in zip(spans, found, strict=True)
        if tokens and all(taken.count(n) == 1 for n in tokens)
    ]
