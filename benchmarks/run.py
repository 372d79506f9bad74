"""Times wsdapps beside its peers, on one core and in one run: `python benchmarks/run.py DATA`.

The peers are installed in .peers/, apart from the project. docs/benchmarks.md says what DATA holds.
"""

import argparse
import gzip
import json
import os
import random
import re
import subprocess
import sys
import tarfile
import tempfile
import time
import xml.etree.ElementTree as ET
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.wordnet import builtin_wordnet

HERE = Path(__file__).resolve().parent
PEERS = HERE.parent / ".peers"
PACKAGES = ["nltk==3.10.*", "pywsd==1.3.*", "torch==2.13.0", "transformers"]
MILLION, PAGE = 1_000_000, 400
METHODS = ["context", "first", "lesk", "lesk-simple", "lesk-extended", "chad", "cvi:1", "cvi:2", "cvi:3"]
TABLES = {
    "english": ["nltk", "pywsd", *(f"disambiguate:{method}" for method in METHODS)],
    "romanian": [f"translate:{method}" for method in METHODS],
    "pairs": [
        "transformers:1",
        "transformers:16",
        "entail:model",
        "entail:combined",
        "entail:alignment",
        "entail:synsets",
    ],
}


class Finished(NamedTuple):
    output: str
    wall: float
    processor: float
    megabytes: int


def install_peers(data: Path) -> None:
    if not (PEERS / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([PEERS / "bin/pip", "install", "--quiet", *PACKAGES], check=True)
        with tarfile.open(data / "peers/nltk_data.tar.xz") as archive:
            archive.extractall(PEERS, filter="data")
        add = (
            "import sys, wn; wn.config.data_directory = sys.prefix + '/wn'; wn.add(sys.argv[1], progress_handler=None)"
        )
        subprocess.run([PEERS / "bin/python", "-c", add, data / "peers/wordnet-3.0.lmf.xml.xz"], check=True)
        (PEERS / "ready").touch()


def corpora(data: Path) -> dict[str, list[str]]:
    """Running text first and dictionary definitions to make up the million, with no sentence twice."""
    wordnet, dictionary = builtin_wordnet(), builtin_dictionary()
    with gzip.open(data / "senses/train/semcor.data.xml.gz") as file:
        tokens = (" ".join(token.text or "" for token in sentence) for sentence in ET.parse(file).iter("sentence"))
        english = [re.sub(r" (?=[,.;:?!]|'\w|n't)", "", re.sub("`` | ''", '"', sentence)) for sentence in tokens]
    files = sorted((data / "translation/train").glob("*.gz"))
    rows = [
        line.split("\t") for path in files for line in gzip.decompress(path.read_bytes()).decode().split("\n") if line
    ]
    definitions = (dictionary.definition(f"i{ili}") for ili in wordnet.ilis.tolist())
    pairs = [
        line
        for path in sorted((data / "entailment/test").glob("*.jsonl"))
        for line in path.read_text("utf-8").split("\n")[:700]
        if line
    ]
    random.Random(0).shuffle(pairs)
    return {
        "english": list(
            dict.fromkeys(
                english + [row[1] for row in rows] + [f"{text.capitalize()}." for text in wordnet.definitions]
            )
        ),
        "romanian": list(
            dict.fromkeys([row[0] for row in rows] + [f"{text[0].upper()}{text[1:]}." for text in definitions if text])
        ),
        "pairs": pairs,
    }


def write_input(path: Path, kind: str, items: list[str], size: int) -> Path:
    """The first `size` words, to the end of a sentence, or that many pairs."""
    parts, total = [], 0
    for number, item in enumerate(items, 1):
        parts.append(item + "\n" * (1 + (kind != "pairs" and number % 8 == 0)))
        total += 1 if kind == "pairs" else len(item.split())
        if total >= size:
            break
    path.write_text("".join(parts), encoding="utf-8")
    return path


def execute(command: list[str | Path]) -> Finished:
    began = time.perf_counter()
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"},
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return Finished(output, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def library(system: str, path: Path, seconds: float) -> list[str | Path]:
    python = PEERS / "bin/python" if system.startswith(("nltk", "pywsd", "transformers")) else sys.executable
    return [python, HERE / "measure.py", system, path, str(seconds)]


def command(system: str, path: Path) -> list[str | Path] | None:
    name, method, height = (*system.split(":"), "", "")[:3]
    if name not in ("disambiguate", "translate", "entail") or method == "model":
        return None
    options = ["--pairs"] * (name == "entail") + [str(path), "--method", method] + ["--height", height] * bool(height)
    return [Path(sys.executable).with_name("wsdapps"), name, *options, "--format", "jsonl", "--output", os.devnull]


def row(system: str, kind: str, items: list[str], folder: Path, seconds: float) -> list[str]:
    cells = [system]
    for size in (1, 20 if kind == "pairs" else PAGE):
        path = write_input(folder / "small", kind, items, size)
        whole = min(
            execute(command(system, path) or library(system, path, 1e9)).wall for _ in range(2 if size == 1 else 1)
        )
        inside = json.loads(execute(library(system, path, 1e9)).output)[1]
        cells += [f"{whole:.2f}", f"{1000 * inside:,.1f}"]
    done, spent = json.loads(
        execute(library(system, write_input(folder / "large", kind, items, MILLION), seconds)).output
    )
    cells += [f"{done:,}", f"{done / spent:,.0f}"]
    if call := command(system, write_input(folder / "large", kind, items, done)):
        finished = execute(call)
        return [*cells, f"{done / finished.processor:,.0f}", str(finished.megabytes)]
    return [*cells, "", ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seconds", type=float, default=300, help="cut each system's large run short after this long")
    parser.add_argument("--only", default="", help="a regular expression that picks systems")
    arguments = parser.parse_args()
    install_peers(arguments.data)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    headings = ["system", "one: process s", "one: library ms", "page: process s", "page: library ms"]
    headings += ["large: done", "large: library /s", "large: command /s", "peak MB"]
    # Read in another process: a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as reader:
        texts = reader.submit(corpora, arguments.data).result()
    with tempfile.TemporaryDirectory() as folder:
        for kind, items in texts.items():
            print(f"\n{kind}\n\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
            for system in filter(re.compile(arguments.only).search, TABLES[kind]):
                print(f"| {' | '.join(row(system, kind, items, Path(folder), arguments.seconds))} |", flush=True)


if __name__ == "__main__":
    main()
