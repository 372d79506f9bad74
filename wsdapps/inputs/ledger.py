"""Every file that one run of the command reads, so that no result replaces it.

Readers note what they open. A file counts by its identity, so a link, another spelling of its path or a
redirected standard input is the same file. Outside `one_run`, as in a library call, nothing is kept.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

STANDARD_INPUT = Path("-")
_files: ContextVar[set[tuple[int, int]]] = ContextVar("files")


@contextmanager
def one_run() -> Iterator[None]:
    token = _files.set(set())
    try:
        yield
    finally:
        _files.reset(token)


def note(path: Path) -> None:
    if found := identity(path):
        _files.get(set()).add(found)


def is_read(path: Path) -> bool:
    return identity(path) in _files.get(set())


def identity(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(0 if path == STANDARD_INPUT else path)
    except OSError:
        return None
    return status.st_dev, status.st_ino
