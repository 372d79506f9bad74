"""Many files to a folder of results, here or on an executor, resuming where an earlier run stopped.

The output folder keeps a hidden folder with drafts and, for each finished file, a fingerprint of its
input and settings. A file is done again unless its fingerprint still holds and its result is there.
"""

import hashlib
from collections.abc import Iterator
from concurrent.futures import Executor, as_completed
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from wsdapps.core.errors import WsdappsError
from wsdapps.corpus.jobs import Job
from wsdapps.inputs.reading import read_bytes
from wsdapps.outputs.writers import SUFFIXES, whole_file

STATE = ".wsdapps"


class Task(NamedTuple):
    source: Path
    name: str  # its path within the corpus
    target: Path
    state: Path


class Outcome(NamedTuple):
    skipped: bool = False
    error: str | None = None


def plan(sources: list[Path], folder: Path, format: str) -> list[Task]:
    """A task for each file. Folders are searched whole, hidden files aside, and their shape is kept."""
    folder = folder.resolve()
    tasks: dict[str, Task] = {}
    for source in sources:
        if source.resolve() == folder:
            raise WsdappsError(f"{source} cannot be both input and output; choose another --output.")
        found = (
            [(p, p.relative_to(source)) for p in sorted(source.rglob("*")) if p.is_file()] if source.is_dir() else None
        )
        for path, relative in [(source, Path(source.name))] if found is None else found:
            is_output = folder.is_relative_to(source.resolve()) and path.resolve().is_relative_to(folder)
            if found is not None and (is_output or any(part.startswith(".") for part in relative.parts)):
                continue
            name = relative.as_posix()
            task = Task(path.resolve(), name, folder / (name + SUFFIXES.get(format, f".{format}")), folder / STATE)
            if tasks.setdefault(name, task) != task:
                raise WsdappsError(
                    f"{path} and {tasks[name].source} would share one result file; give the folder that holds both."
                )
    if clashes := {task.source for task in tasks.values()} & {task.target for task in tasks.values()}:
        raise WsdappsError(f"A result would overwrite the input {min(clashes)}; choose another --output.")
    return list(tasks.values())


def run(job: Job, tasks: list[Task], executor: Executor | None) -> Iterator[tuple[Task, Outcome]]:
    """Outcomes as they come. A bad file stops no other."""
    for state in {task.state for task in tasks}:
        state.mkdir(parents=True, exist_ok=True)
        for draft in state.glob(".*.draft"):  # left by a run that was killed
            draft.unlink()
    if executor is None:
        yield from ((task, run_task(job, task)) for task in tasks)
        return
    # Largest first, so that no worker is left with a big file at the end.
    by_size = sorted(tasks, key=lambda task: -task.source.stat().st_size if task.source.exists() else 0)
    futures = {executor.submit(run_task, job, task): task for task in by_size}
    for future in as_completed(futures):
        error = future.exception()
        yield (
            futures[future],
            Outcome(error=f"{futures[future].name}: its worker failed ({error!r}).") if error else future.result(),
        )


def run_task(job: Job, task: Task) -> Outcome:
    try:
        # The glossary and the wordnet count by content, like the input.
        files = [
            task.source,
            *(Path(name) for key in ("glossary", "wordnet") if (name := job.analyser.settings.get(key))),
        ]
        digests = [
            hashlib.sha256(read_bytes(path)).hexdigest() for path in files if path.is_file() or path is task.source
        ]
        fingerprint = "\n".join([_version(), repr(job), *digests]).encode("utf-8", "replace")
        record = task.state / hashlib.sha256(bytes(task.target.relative_to(task.state.parent))).hexdigest()
        if task.target.exists() and record.exists() and record.read_bytes() == fingerprint:
            return Outcome(skipped=True)
        record.unlink(missing_ok=True)
        task.target.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(task.target, task.state) as output:
            job.run([task.source], output, name=task.name)
        record.write_bytes(fingerprint)
    except (WsdappsError, OSError) as error:
        return Outcome(error=str(error))
    return Outcome()


@cache
def _version() -> str:
    return version("wsdapps")
