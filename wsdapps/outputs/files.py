"""What a run may write over, and files that appear whole or not at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TextIO

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import ledger

MOST_LINKS = 40  # as many as the system follows


def opened_for_results(path: Path) -> AbstractContextManager[TextIO]:
    """Streams and devices are written to, wherever they lead. Only a plain file is replaced."""
    if (descriptor := _descriptor(path)) is not None:
        return _opened(descriptor, path, "w")
    if path.exists() and not path.is_file():
        return _opened(path, path, "a")
    return whole_file(path)


def check_replaceable(path: Path) -> None:
    if ledger.is_read(path):
        raise WsdappsError(f"{path} is also an input; choose another --output.")
    # Renaming asks only for the folder's permission, so the file's own is checked here.
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise WsdappsError(f"{path} is read-only; choose another --output, or make it writable.")


@contextmanager
def whole_file(
    path: Path, drafts: Path | None = None, when_ready: Callable[[Path], None] = lambda draft: None
) -> Iterator[TextIO]:
    """Writes a draft, shows it to `when_ready`, and renames it to `path` only if all went well."""
    check_replaceable(path)
    real = Path(os.path.realpath(path))
    draft = (drafts or real.parent) / f".{secrets.token_hex(8)}.draft"
    try:
        with _opened(draft, path, "x") as stream:
            if real.exists():
                shutil.copymode(real, draft)
            yield stream
        check_replaceable(path)  # the run has read more files since
        when_ready(draft)
        os.replace(draft, real)
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _descriptor(path: Path) -> int | None:
    """The open stream that a name such as /dev/stdout or /dev/fd/3 stands for."""
    for _ in range(MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    raise WsdappsError(f"{path} is a link that leads round in a circle; choose another --output.")


def _opened(file: Path | int, shown: Path, mode: str) -> TextIO:
    try:
        return open(file, mode, encoding="utf-8", newline="", closefd=isinstance(file, Path))  # type: ignore[return-value]
    except OSError as error:
        raise WsdappsError(f"Cannot write {shown}: {error.strerror}. Choose another --output.") from None
