"""Each format's writer, and files that appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TextIO

from wsdapps.core.errors import WsdappsError
from wsdapps.outputs.common import Layout, Text

Writer = Callable[[Iterable[Text], TextIO, Layout], None]
SUFFIXES = {"rich": ".txt", "text": ".txt", "anki": ".anki.txt", "key": ".key.txt"}
_MODULES = {"rich": "terminal", "html": "page"}


def writer(format: str) -> Writer:
    """Imported on demand: a pipeline that wants JSON does not wait for rich to load."""
    write: Writer = getattr(import_module(f"wsdapps.outputs.{_MODULES.get(format, 'exports')}"), f"write_{format}")
    return write


@contextmanager
def whole_file(path: Path, drafts: Path | None = None) -> Iterator[TextIO]:
    """Writes a draft, and renames it to `path` only if all went well."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with _opened(path, path, "w") as stream:
            yield stream
        return
    path = path.resolve()
    draft = (drafts or path.parent) / f".{secrets.token_hex(8)}.draft"
    try:
        with _opened(draft, path, "x") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _opened(path: Path, shown: Path, mode: str) -> TextIO:
    try:
        return open(path, mode, encoding="utf-8", newline="")  # type: ignore[return-value]
    except OSError as error:
        raise WsdappsError(f"Cannot write {shown}: {error.strerror}. Choose another --output.") from None
