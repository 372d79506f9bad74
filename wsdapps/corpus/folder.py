"""Many files to a folder of results, here or on an executor, resuming where an earlier run stopped.

A file is done again unless its record still holds and its result is there. Nothing is replaced but what the
record says was written for that same input.
"""

import hashlib
import os
from collections.abc import Iterator
from concurrent.futures import Executor, as_completed
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from wsdapps.core.errors import WsdappsError
from wsdapps.corpus import records
from wsdapps.corpus.jobs import Job
from wsdapps.corpus.records import STATE, Record, digest_of
from wsdapps.inputs import ledger
from wsdapps.inputs.reading import read_bytes
from wsdapps.outputs.files import whole_file
from wsdapps.outputs.writers import SUFFIXES


class Task(NamedTuple):
    source: Path
    name: str  # its path within the corpus
    target: Path
    folder: Path


class Outcome(NamedTuple):
    skipped: bool = False
    error: str | None = None


def plan(sources: list[Path], folder: Path, format: str) -> list[Task]:
    """A task for each file. Folders are searched whole, hidden files aside, and their shape is kept."""
    folder = _real(folder)
    tasks: dict[str, Task] = {}
    for source in sources:
        if _real(source) == folder:
            raise WsdappsError(f"{source} cannot be both input and output; choose another --output.")
        for path in _files(source, {folder}):
            name = source.name if path == source else path.relative_to(source).as_posix()
            # A link keeps its own name, whose ending says how the file is read.
            place = _real(path.parent) / path.name
            task = Task(place, name, folder / (name + SUFFIXES.get(format, f".{format}")), folder)
            if tasks.setdefault(name, task) != task:
                raise WsdappsError(
                    f"{path} and {tasks[name].source} would share one result file; give the folder that holds both."
                )
            ledger.note(path)
    # Workers keep no ledger, so this is checked for them.
    if clashes := [task.target for task in tasks.values() if ledger.is_read(task.target)]:
        raise WsdappsError(f"A result would overwrite the input {min(clashes)}; choose another --output.")
    return list(tasks.values())


def _files(path: Path, barred: set[Path]) -> Iterator[Path]:
    """Links are followed, but not back up. A folder that cannot be listed is given as it is, to be reported."""
    try:
        names = sorted(os.listdir(path))
    except OSError:
        yield path
        return
    barred = barred | {_real(path)}
    for name in names:
        # Word hides a lock file, ~$a.docx, beside a document that is open.
        if not name.startswith((".", "~$")) and _real(path / name) not in barred:
            yield from _files(path / name, barred)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def run(job: Job, tasks: list[Task], executor: Executor | None) -> Iterator[tuple[Task, Outcome]]:
    """Outcomes as they come. A bad file stops no other."""
    for state in {task.folder / STATE for task in tasks}:
        state.mkdir(parents=True, exist_ok=True)
        for draft in state.glob(".*.draft"):  # left by a run that was killed
            draft.unlink()
    if executor is None:
        yield from ((task, run_task(job, task)) for task in tasks)
        return
    # Largest first, so that no worker is left with a big file at the end.
    by_size = sorted(tasks, key=lambda task: -os.path.getsize(task.source) if os.path.exists(task.source) else 0)
    futures = {executor.submit(run_task, job, task): task for task in by_size}
    for future in as_completed(futures):
        task = futures[future]
        try:
            yield task, future.result()
        except ModuleNotFoundError as error:
            yield task, Outcome(error=f"{task.name}: its worker has no {error.name}; install this wsdapps there.")
        except Exception as error:  # whatever a worker, or its death, raises
            yield task, Outcome(error=f"{task.name}: its worker failed ({error!r}).")


def run_task(job: Job, task: Task) -> Outcome:
    try:
        wanted = _wanted(job, task)
        present = digest_of(task.target) if task.target.is_file() else ""
        if os.path.lexists(task.target) and _is_done(task, wanted, present):
            return Outcome(skipped=True)

        def record(draft: Path) -> None:
            records.save(replace(wanted, result=digest_of(draft), earlier_result=present), task.target, task.folder)

        task.target.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(task.target, task.folder / STATE, record) as output:
            job.run([task.source], output, name=task.name)
    except (WsdappsError, OSError) as error:
        return Outcome(error=str(error))
    return Outcome()


def _wanted(job: Job, task: Task) -> Record:
    if task.source.is_dir():
        raise WsdappsError(f"Cannot list the folder {task.source}; check its permissions.")
    if task.source.exists() and not task.source.is_file():
        raise WsdappsError(f"{task.source} is a pipe or a device; a folder of results needs files as input.")
    source = ascii(os.path.relpath(task.source, task.folder))
    return Record(source, hashlib.sha256(read_bytes(task.source)).hexdigest(), f"{_version()} {job!a}")


def _is_done(task: Task, wanted: Record, present: str) -> bool:
    """Whether the file at the task's target is up to date. If it is not, and is not ours to replace, this fails."""
    found = records.load(task.target, task.folder, wanted) if present else None
    remedy = "move it away, or choose another --output"
    if found is None:
        raise WsdappsError(f"{task.target} exists, and no run into this folder wrote it; {remedy}.")
    if not found.is_for(wanted):
        raise WsdappsError(f"{task.target} is the result of another input than {task.source}; {remedy}.")
    was_cut_short = present == found.earlier_result != found.result
    if (found.input, found.settings) == (wanted.input, wanted.settings) and not was_cut_short:
        return True
    if present not in (found.result, found.earlier_result):
        raise WsdappsError(f"{task.target} has been edited since it was written; {remedy}.")
    return False


@cache
def _version() -> str:
    return version("wsdapps")
