"""Times wsdapps beside its peers, on one core and in one run: `python benchmarks/run.py DATA`.

The peers are installed in .peers/, apart from the project. docs/benchmarks.md says what DATA holds.
"""

import argparse
import json
import re
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from inputs import write_input, write_inputs
from processes import HERE, WSDAPPS, Command, command, execute, install_peers, library

METHODS = ["context", "first", "lesk", "lesk-simple", "lesk-extended", "chad", "cvi:1", "cvi:2", "cvi:3"]
SYSTEMS = {
    "english": ["nltk", "pywsd", *(f"disambiguate:{method}" for method in METHODS)],
    "romanian": ["translate:context", *(f"glosses:{method}" for method in METHODS)],
    "pairs": ["transformers:1", "transformers:16"]
    + [f"entail:{method}" for method in ("model", "combined", "alignment", "synsets")],
}
SIZES = ["one: process s", "one: library ms", "page: process s", "page: library ms"]
SIZES += ["large: done", "large: library /s", "large: command /s", "peak MB"]

# Its column headings, and for each row's name the job that gives its cells.
Table = tuple[list[str], dict[str, Callable[[], list[str]]]]


def by_size(system: str, folder: Path, seconds: float) -> list[str]:
    cells = []
    for path, repeats in ((folder / "one", 3), (folder / "page", 1)):
        whole = min(execute(command(system, path) or library(system, path)).wall for _ in range(repeats))
        inside = json.loads(execute(library(system, path)).output)[1]
        cells += [f"{whole:.2f}", f"{1000 * inside:,.1f}"]
    done, spent = json.loads(execute(library(system, folder / "million", seconds)).output)
    cells += [f"{done:,}", f"{done / spent:,.0f}"]
    with (folder / "million").open(encoding="utf-8") as lines:
        call = command(system, write_input(folder / "done", lines, done))
    if call is None:
        return [*cells, "", ""]
    finished = execute(call)
    return [*cells, f"{done / finished.processor:,.0f}", str(finished.megabytes)]


def beside(checkout: Path, system: str, folder: Path, seconds: float) -> list[str]:
    """The library of this checkout and of another, at once on one core, so that a busy machine slows both alike."""
    ours = library(system, folder / "million", seconds)
    # Before 0.3.0, the glosses could not be had without the line.
    theirs = [checkout / ".venv/bin/python", checkout / "benchmarks/measure.py", system.replace("glosses", "translate")]
    with ThreadPoolExecutor() as pool:
        runs = [json.loads(finished.output) for finished in pool.map(execute, [ours, [*theirs, *ours[3:]]])]
    here, there = (done / spent for done, spent in runs)
    return [f"{here:,.0f}", f"{there:,.0f}", f"{here / there:.2f}"]


def cost(call: Command, repeats: int = 1, cores: int = 1) -> list[str]:
    finished = min((execute(call, cores) for _ in range(repeats)), key=lambda finished: finished.wall)
    return [f"{finished.wall:.2f}", str(finished.megabytes)]


def with_workers(folder: Path, workers: int) -> list[str]:
    output = tempfile.mkdtemp(dir=folder)
    call = [WSDAPPS, "translate", folder / "books", "--format", "jsonl", "--output", output, "--workers", str(workers)]
    return cost(call, cores=workers)


def tables(folder: Path, seconds: float, other: Path | None) -> dict[str, Table]:
    ours = [(kind, system) for kind in ("english", "romanian") for system in SYSTEMS[kind] if ":" in system]
    compared = {system: partial(beside, other, system, folder / kind, seconds) for kind, system in ours if other}
    start_up: dict[str, Command] = {
        "nltk, first sentence": library("nltk", folder / "english/one"),
        "translate poem.ro": [WSDAPPS, "translate", HERE.parent / "corpora/poem.ro"],
        "--help": [WSDAPPS, "--help"],
        "import wsdapps": [sys.executable, "-c", "import wsdapps"],
    }
    long_work = {
        f"{app} {name}": partial(cost, command(f"{app}:context", folder / kind / name))
        for app, kind in (("disambiguate", "english"), ("translate", "romanian"))
        for name in ("book", "million", "unpunctuated", "long-word", "ambiguous")
    }
    return {
        **{
            kind: (SIZES, {system: partial(by_size, system, folder / kind, seconds) for system in systems})
            for kind, systems in SYSTEMS.items()
        },
        "beside": (["words/s", "the other's", "ratio"], compared),
        "start-up": (["s", "peak MB"], {name: partial(cost, call, 5) for name, call in start_up.items()}),
        "long work": (["s", "peak MB"], long_work),
        "workers": (["s", "peak MB"], {str(count): partial(with_workers, folder, count) for count in (1, 2)}),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seconds", type=float, default=300, help="cut each system's large run short after this long")
    parser.add_argument("--only", default="", help="a regular expression that picks rows, each named TABLE/ROW")
    parser.add_argument("--beside", type=Path, help="an installed checkout of another release, to compare with")
    arguments = parser.parse_args()
    install_peers(arguments.data)
    with tempfile.TemporaryDirectory() as folder:
        # Written by another process: a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as writer:
            writer.submit(write_inputs, arguments.data, Path(folder)).result()
        for title, (headings, rows) in tables(Path(folder), arguments.seconds, arguments.beside).items():
            if names := [name for name in rows if re.search(arguments.only, f"{title}/{name}")]:
                print(f"\n| {' | '.join([title, *headings])} |\n|---|{'--:|' * len(headings)}")
                for name in names:
                    print(f"| {' | '.join([name, *rows[name]()])} |", flush=True)


if __name__ == "__main__":
    main()
