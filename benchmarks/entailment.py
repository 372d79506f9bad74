"""The figures of docs/entailment.md: `python benchmarks/entailment.py DATA natural`, or claims, entailment, speed.

DATA holds natural/, claims/ and entailment/, each with a fit/ and a test/ folder of JSON Lines.
"""

import argparse
import json
import resource
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from measure import transformers_model

from wsdapps import EntailmentChecker, Verdict
from wsdapps.entailment.gathering import Index
from wsdapps.entailment.verdict import LABELS
from wsdapps.evaluation.entailment import accepted
from wsdapps.inputs.pairs import Pair, read_pairs

SURE = 0.9


def sample(path: Path, size: int) -> list[Pair]:
    pairs = read_pairs(path)
    return pairs[:: max(1, len(pairs) // size)]


def model_label(verdict: Verdict) -> str:
    return max((part.model or part.label for part in verdict.sentences or [verdict]), key=LABELS.index)


def accuracy(checker: EntailmentChecker, paths: list[Path], size: int, *, by_label: bool) -> None:
    """With `by_label`, each label of a set weighs the same. RTE 1 to 3 count as one set in the mean."""
    scores: dict[str, list[list[float]]] = defaultdict(list)
    sure, total = [], 0
    print("| Set | Pairs | Verdict | The model's label |\n|---|--:|--:|--:|")
    for path in paths:
        marks: dict[object, list[list[bool]]] = defaultdict(list)
        for pair in (pairs := sample(path, size)):
            verdict = checker(pair.text, pair.hypothesis)
            right = [label in accepted(pair) for label in (verdict.label, model_label(verdict))]
            marks[by_label and pair.label].append(right)
            sure += right[:1] * (verdict.confidence >= SURE)
        row = [100 * mean(mean(mark[column] for mark in group) for group in marks.values()) for column in (0, 1)]
        scores[path.stem.rstrip("123")].append(row)
        total += len(pairs)
        print(f"| {path.stem} | {len(pairs)} | {row[0]:.1f} | {row[1]:.1f} |", flush=True)
    means = [mean(mean(row[column] for row in rows) for rows in scores.values()) for column in (0, 1)]
    print(f"| Mean | | {means[0]:.1f} | {means[1]:.1f} |")
    print(
        f"{len(sure) / total:.1%} of the verdicts have {SURE} or more, and {mean(sure or [0]):.1%} of those are right"
    )


def by_stems_alone() -> None:
    wanted = Index._wanted
    Index._wanted = lambda index, unit: ((key, worth) for key, worth in wanted(index, unit) if worth == 1)


def seconds(work: Callable[[], Any]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def speed(checker: EntailmentChecker, data: Path) -> None:
    """In processor time on one core. The peer takes turns with us, so that both meet the same load."""
    model: Any = checker.model
    checker("Birds sang for 2 hours.", "Birds made a sound.")
    pages = read_pairs(data / "claims/fit/wice.jsonl")
    count = next(n for n in range(len(pages)) if sum(len(page.text.split()) for page in pages[:n]) >= 50_000)
    text, claims = "\n\n".join(page.text for page in pages[:count]), [page.hypothesis for page in pages[:20]]
    calls, logits = [], model.logits
    model.logits = lambda *pair: calls.append(pair) or logits(*pair)
    whole = seconds(lambda: [checker(text, claim) for claim in claims])
    del model.logits
    indexing, reading = seconds(lambda: checker.index(text)), seconds(lambda: [logits(*pair) for pair in calls])
    print(
        f"20 claims on {len(text.split()):,} words: {whole:.1f} s; indexing {indexing:.1f} s, the model {reading:.1f} s"
    )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")

    peer = transformers_model("1")

    def by_peer(text: str, hypothesis: str) -> None:
        list(peer(json.dumps({"text": text, "hypothesis": hypothesis})))

    by_peer("Birds sang.", "Birds made a sound.")
    pairs = [
        pair[:2] for name in ("natural/fit/wiki", "entailment/fit/rte3") for pair in sample(data / f"{name}.jsonl", 30)
    ]
    for name, chosen in (("short pairs", pairs), ("gathered passages", calls)):
        times = [[seconds(partial(system, *pair)) for system in (checker, by_peer)] for pair in chosen]
        ours, theirs = (1000 * mean(column) for column in zip(*times, strict=True))
        print(f"{name}: a whole verdict {ours:.0f} ms, transformers {theirs:.0f} ms: {theirs / ours:.1f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("task", choices=["natural", "claims", "entailment", "speed"])
    parser.add_argument("--split", choices=["fit", "test"], default="test")
    parser.add_argument("--sample", type=int, default=800, help="about this many pairs of each set")
    parser.add_argument("--method", default="combined")
    parser.add_argument("--stems", action="store_true", help="gather passages without synsets")
    arguments = parser.parse_args()
    if arguments.stems:
        by_stems_alone()
    checker = EntailmentChecker(arguments.method)
    if arguments.task == "speed":
        speed(checker, arguments.data)
    else:
        paths = sorted((arguments.data / arguments.task / arguments.split).glob("*.jsonl"))
        accuracy(checker, paths, arguments.sample, by_label=arguments.task == "claims")


if __name__ == "__main__":
    main()
