"""Opens the wordnet that a user names, compiling it into their cache the first time."""

import hashlib
import shutil
from collections.abc import Callable
from functools import cache
from os import PathLike
from pathlib import Path

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import ledger
from wsdapps.lexicon.source import WordnetSource
from wsdapps.lexicon.tables import FORMAT_VERSION
from wsdapps.lexicon.wordnet import Wordnet, builtin_wordnet


def load_wordnet(name: str | PathLike[str] | None) -> Wordnet:
    """The built-in wordnet, a WN-LMF file, or a lexicon installed in `wn` (such as oewn:2024)."""
    if name is None:
        return builtin_wordnet()
    from wsdapps.lexicon.compilers import lmf

    path = Path(name)
    if path.is_file():
        ledger.note(path)
        with path.open("rb") as file:
            return _opened(_compiled(hashlib.file_digest(file, "sha256").hexdigest(), lambda: lmf.read_file(path)))
    if path.is_dir():
        raise WsdappsError(f"{name} is a folder; name a WN-LMF file.")
    lexicon = lmf.installed_lexicon(str(name))
    return _opened(_compiled(hashlib.sha256(lexicon.encode()).hexdigest(), lambda: lmf.read_installed(lexicon)))


_opened = cache(Wordnet)


def _compiled(digest: str, read: Callable[[], WordnetSource]) -> Path:
    from filelock import FileLock
    from platformdirs import user_cache_path

    folder = user_cache_path("wsdapps", appauthor=False) / f"wordnet-{FORMAT_VERSION}-{digest[:24]}"
    if not folder.exists():
        from wsdapps.lexicon.compilers.wordnet import compile_wordnet

        folder.parent.mkdir(parents=True, exist_ok=True)
        # The lock makes a second process wait for the first; the rename makes a store appear whole or not at all.
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                unfinished = folder.with_suffix(".partial")
                shutil.rmtree(unfinished, ignore_errors=True)
                compile_wordnet(read(), unfinished)
                unfinished.rename(folder)
    return folder
