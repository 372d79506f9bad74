"""Verdicts beside their text, with the evidence marked: one HTML file with no script."""

import base64
import hashlib
import html
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import groupby
from typing import TextIO

from wsdapps.core.spelling import LINE_BREAK
from wsdapps.entailment.verdict import Label, Span, Verdict
from wsdapps.inputs.pairs import Pair
from wsdapps.outputs.common import printable

DECIDERS = {
    "logic": "logic",
    "logic and model": "logic; the model agrees",
    "model": "the model",
    "alignment": "the weight of the word links",
    "synsets": "synset overlap",
    "sentences": "its sentences",
}
OUTCOMES: dict[Label, str] = {"entailment": "Supported", "neutral": "Not settled", "contradiction": "Contradicted"}
HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-{style_hash}'">
<title>Claims checked against a text</title>
<style>{style}</style>
<h1>Claims checked against a text</h1>
"""


def percent(share: float) -> str:
    """Never 100%, which no verdict is."""
    return f"{min(share, 0.99):.0%}"


def marked_runs(whole: Span, parts: Iterable[tuple[Span | None, str]]) -> Iterator[tuple[str, str]]:
    """All of `whole` in runs, each with the status of the part that it is, or with none."""
    inside = {
        (part.start, part.end): status for part, status in parts if part and whole.start <= part.start < whole.end
    }
    done = 0
    for (start, end), status in sorted(inside.items()):
        if start - whole.start >= done:
            yield whole.text[done : start - whole.start], ""
            yield whole.text[start - whole.start : (done := end - whole.start)], status
    yield whole.text[done:], ""


def write_page(results: Iterable[tuple[Pair, Verdict]], output: TextIO) -> None:
    style = files(__package__).joinpath("verdict_page.css").read_text("utf-8")
    output.write(
        HEAD.format(style=style, style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode())
    )
    count = 0
    for text, group in groupby(results, lambda result: result[0].text):
        named = [(pair.id, claim) for pair, verdict in group for claim in verdict.sentences or [verdict]]
        claims = {number: claim for number, (_, claim) in enumerate(named, count + 1)}
        tally = Counter(claim.label for claim in claims.values())
        summary = ", ".join(f"{tally[label]} {outcome.lower()}" for label, outcome in OUTCOMES.items() if tally[label])
        cards = "".join(_card(number, claim, name, count) for number, (name, claim) in enumerate(named, count + 1))
        source = "".join(_source(text, claims, count))
        output.write(f'<section><div class="claims"><h2>Claims: {summary}</h2>\n{cards}</div>\n')
        output.write(f'<div class="source" tabindex="0"><h2>Text</h2><p>{source}</p></div></section>\n')
        count += len(claims)
    output.write("</html>\n")


def _card(number: int, claim: Verdict, name: object, section: int) -> str:
    def quotation(passage: Span, title: str) -> str:
        words = _marked(passage, [(link.text_word, link.status) for link in claim.alignment])
        return f'<blockquote>{words} <a href="#t{section}-{passage.start}">{title}</a></blockquote>'

    parts = [
        f'<article id="c{number}" class="{claim.label}"><h3>{number}. {OUTCOMES[claim.label]} <small>{claim.label}, '
        f"{percent(claim.confidence)}{'' if name is None else f', id {_escaped(str(name))}'}</small></h3>",
        f'<p class="claim">{_marked(claim.hypothesis, [(link.word, link.status) for link in claim.alignment])}</p>',
        quotation(claim.evidence, "in the text"),
        quotation(claim.conflicting, "says the opposite") if claim.conflicting else "",
        f'<p class="why">Decided by {DECIDERS[claim.decided_by]}: {_escaped(claim.reason)}.</p>',
    ]
    if others := [passage for passage in claim.passages if passage not in (claim.evidence, claim.conflicting)]:
        more = "".join(quotation(passage, "in the text") for passage in others)
        parts.append(f"<details><summary>Read with {len(others)} more</summary>{more}</details>")
    return "".join(parts) + "</article>\n"


def _source(text: str, claims: dict[int, Verdict], section: int) -> Iterator[str]:
    """The whole text. Evidence has its verdict's colour and its claim's number; other passages can be linked to."""
    ends: dict[int, int] = {}
    bearing: dict[int, list[int]] = {}
    for number, claim in claims.items():
        for passage in (*claim.passages, claim.evidence):
            ends[passage.start] = max(passage.end, ends.get(passage.start, 0))
        bearing.setdefault(claim.evidence.start, []).append(number)
    starts, done = sorted(ends), 0
    for start, following in zip(starts, [*starts[1:], len(text)], strict=True):
        numbers, end = bearing.get(start, []), min(ends[start], following)
        labels = " ".join(sorted({claims[number].label for number in numbers}))
        tag = "mark" if numbers else "span"
        yield _escaped(text[done:start])
        yield f'<{tag} id="t{section}-{start}" class="{labels}">{_escaped(text[start:end])}</{tag}>'
        for number in numbers:
            # The style sheet shows the number, so that it is not copied with the text.
            label = claims[number].label
            title = f"Claim {number}: {OUTCOMES[label]}"
            yield f'<a class="back {label}" href="#c{number}" data-number="{number}" aria-label="{title}"></a>'
        done = end
    yield _escaped(text[done:])


def _marked(whole: Span, parts: Iterable[tuple[Span | None, str]]) -> str:
    runs = marked_runs(whole, parts)
    return "".join(f'<b class="{status}">{_escaped(run)}</b>' if status else _escaped(run) for run, status in runs)


def _escaped(text: str) -> str:
    return html.escape(printable(LINE_BREAK.sub("\n", text)))
