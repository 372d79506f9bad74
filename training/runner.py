"""Turns a step into a task of doit, which runs it when the content of its inputs has changed."""

import ast
import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from doit import get_var
from doit.exceptions import TaskFailed
from doit.task import Task
from doit.tools import config_changed

from training.common import INPUTS_VARIABLE, ROOT, corpus

CORPUS = "<data>/"


class Step(NamedTuple):
    """Files are patterns, from the repository's root or, after `CORPUS`, from the folder of training data."""

    name: str
    about: str
    command: str  # a module under training/, and its arguments
    makes: Sequence[str]
    reads: Sequence[str] = ()  # besides the module, and all that it imports from training/
    packages: Sequence[str] = ()  # those that it takes data from
    # Read as they stand: a change in one does not outdate the step, and the step never has one made.
    # Each encoder labels text for the other, so otherwise they would retrain each other for ever.
    consults: Sequence[str] = ()
    on_request: bool = False  # it runs only when it is named, or is among the `after` of a step that is
    after: Sequence[str] = ()
    option: str = ""  # NAME=VALUE on the command line gives the module --NAME VALUE


def files(patterns: Iterable[str]) -> list[Path]:
    """A pattern that matches nothing stays, to be made or to be reported as missing."""
    found = []
    for pattern in patterns:
        folder, pattern = corpus("") if pattern.startswith(CORPUS) else ROOT, pattern.removeprefix(CORPUS)
        found += sorted(folder.glob(pattern)) or [folder / pattern]
    return found


def inputs(step: Step) -> list[Path]:
    code, waiting = set(), ["training." + step.command.split()[0]]
    while waiting:
        path = ROOT / f"{waiting.pop().replace('.', '/')}.py"
        if path.exists() and path not in code:
            code.add(path)
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("training"):
                    waiting += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return sorted(code.union(files(step.reads)))


def digest(paths: Iterable[Path], settings: str = "") -> str:
    return hashlib.sha256(b"".join([settings.encode(), *map(_hashed, paths)])).hexdigest()


def _hashed(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def task(step: Step) -> Task:
    sources, products = inputs(step), files(step.makes)
    settings = " ".join([step.command, *(f"{name}=={version(name)}" for name in step.packages)])
    chosen = get_var(step.option) if step.option else None

    def run() -> dict[str, Any] | TaskFailed:
        if missing := [path for path in sources if not path.exists()]:
            return TaskFailed(f"{missing[0]} is missing; docs/training.md lists the data.")
        module, *arguments = step.command.split()
        arguments += [f"--{step.option}={chosen}"] if chosen else []
        # A process of its own, so that it loads what the steps before it have just made.
        # The hash seed fixes the order of sets, and so the same inputs give the same bytes.
        variables = {INPUTS_VARIABLE: digest(sources, f"{settings} {chosen}"), "PYTHONHASHSEED": "0"}
        command = [sys.executable, "-m", f"training.{module}", *arguments]
        if status := subprocess.run(command, cwd=ROOT, env=os.environ | variables).returncode:
            return TaskFailed(f"training.{module} ended with status {status}.")
        return {"option": chosen}

    def is_made(values: dict[str, Any]) -> bool:
        """Leaving the option out keeps what was made with it."""
        return all(map(Path.exists, products)) and chosen in (None, values.get("option"))

    return Task(
        step.name,
        [run],
        file_dep=sources,
        # doit would make a target for any step that reads it.
        targets=[] if step.on_request else products,
        task_dep=list(step.after),
        uptodate=[config_changed(settings), lambda task, values: is_made(values)],
        doc=step.about,
    )
