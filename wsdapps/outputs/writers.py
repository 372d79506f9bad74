"""Each format's writer."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TextIO

from wsdapps.outputs.common import Layout, Text

Writer = Callable[[Iterable[Text], TextIO, Layout], None]
SUFFIXES = {"rich": ".txt", "text": ".txt", "anki": ".anki.txt", "latex": ".tex", "key": ".key.txt"}
_MODULES = {"rich": "terminal", "html": "page", "anki": "cards", "latex": "latex", "conllu": "conllu"}


def writer(format: str) -> Writer:
    """Imported on demand: a pipeline that wants JSON does not wait for rich to load."""
    write: Writer = getattr(import_module(f"wsdapps.outputs.{_MODULES.get(format, 'exports')}"), f"write_{format}")
    return write
