"""The tables that `evaluate` prints, as plain data."""

import html
from collections.abc import Iterator
from typing import get_args

from wsdapps.core.options import Measure, WordClass
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.evaluation.senses import (
    Benchmark,
    answers,
    calibration_error,
    f1,
    paper_rows,
    raw_answers,
    running_precision,
)
from wsdapps.outputs.listings import Report


def sense_scores(disambiguator: Disambiguator, benchmarks: list[Benchmark], raw: bool = False) -> Report:
    rows = []
    for benchmark in benchmarks:
        found = list((raw_answers if raw else answers)(disambiguator, benchmark))
        row = {"data": benchmark.name, "words": len(found), "F1": f1(found)}
        for tag in ("NOUN", "VERB", "ADJ", "ADV"):
            of_tag = [answer for answer in found if answer.pos == tag]
            row[tag.lower()] = f1(of_tag) if of_tag else None
        row["calibration error"] = calibration_error([a.confidence for a in found], [a.right for a in found])
        rows.append(row)
    return Report("Senses, from raw text" if raw else "Senses", repr(disambiguator), rows)


def chad_tables(benchmark: Benchmark, wordnet: str | None) -> Iterator[Report]:
    """Tables 1 and 2 of Tătar et al., and the one for verbs that they describe."""
    for pos in reversed(get_args(WordClass)):
        systems = {
            measure: Disambiguator("chad", measure=measure, pos=pos, wordnet=wordnet) for measure in get_args(Measure)
        }
        systems["first sense"] = Disambiguator("first", pos=pos, wordnet=wordnet)
        found = {name: list(answers(system, benchmark)) for name, system in systems.items()}
        rows = []
        for file in [*dict.fromkeys(text.name for text in benchmark.texts), None]:
            chosen = {name: [a for a in results if file in (None, a.text)] for name, results in found.items()}
            rows.append(
                {"file": file or "all", "words": len(chosen["dice"])}
                | {name: f1(part) for name, part in chosen.items()}
            )
        yield Report(f"CHAD's precision on {benchmark.name}: {pos}", f"method=chad pos={pos}", rows)


def lesk_cvi_tables(benchmark: Benchmark, wordnet: str | None) -> Iterator[Report]:
    """Tables One and Two of Sutcliffe and Slater. As there, Lesk gets no credit for an isolated word."""
    for tagging in (False, True):
        rows = []
        for height in (None, 1, 2, 3):
            system = Disambiguator("cvi" if height else "lesk", height=height, tagging=tagging, wordnet=wordnet)
            counts = paper_rows(list(answers(system, benchmark)))
            words, ambiguous, isolated = counts["content words"], counts["ambiguous"], counts["isolated"]
            right = counts["non-isolated correct"] + counts["isolated correct"] * bool(height)
            rows.append(
                {
                    "method": f"CVI-{height}" if height else "Lesk",
                    "content words": words,
                    "ambiguous": ambiguous,
                    "correct": (right + counts["unambiguous correct"]) / words,
                    "ambiguous correct": right / (ambiguous or 1),
                    "isolated": isolated / (ambiguous or 1),
                    "non-isolated correct": counts["non-isolated correct"] / (ambiguous - isolated or 1),
                }
            )
        yield Report(
            f"Lesk and CVI on {benchmark.name}: {'tagged' if tagging else 'not tagged'}", f"tagging={tagging}", rows
        )


def precision_plot(disambiguator: Disambiguator, benchmark: Benchmark) -> str:
    """Figure 3 of Tătar et al. as SVG: precision after each word of the first text, beside the first sense's."""
    first_text = benchmark._replace(texts=benchmark.texts[:1])
    settings = disambiguator.settings
    baseline = Disambiguator("first", pos=settings["pos"], wordnet=settings["wordnet"])
    parts = []
    for tick in range(0, 101, 20):
        y = 330 - 3 * tick
        parts.append(
            f'<path d="M50 {y}H630" stroke="#ddd"/><text x="44" y="{y + 4}" text-anchor="end">{tick / 100}</text>'
        )
    for place, (system, colour) in enumerate([(baseline, "#999"), (disambiguator, "#0b5f80")]):
        curve = running_precision(list(answers(system, first_text))) or [0]
        points = " ".join(
            f"{50 + 580 * word / len(curve):.1f},{330 - 300 * share:.1f}" for word, share in enumerate(curve)
        )
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.5"/>')
        parts.append(
            f'<text x="520" y="{240 + 18 * place}" fill="{colour}">{system.settings["method"]} {curve[-1]:.3f}</text>'
        )
    title = html.escape(f"Running precision on {first_text.texts[0].name} ({settings['pos']})")
    parts.append(f'<text x="50" y="18">{title}</text><text x="50" y="350">word 1</text>')
    parts.append(f'<text x="630" y="350" text-anchor="end">word {len(curve)}</text>')
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 650 360" font-family="sans-serif" font-size="13">'
    return "\n".join([opening, '<rect width="650" height="360" fill="#fff"/>', *parts, "</svg>\n"])
