"""Opens the wordnet that a user names, compiling it into their cache the first time."""

import hashlib
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from os import PathLike, fspath
from pathlib import Path

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import ledger
from wsdapps.inputs.reading import read_bytes
from wsdapps.lexicon.source import WordnetSource
from wsdapps.lexicon.tables import FORMAT_VERSION
from wsdapps.lexicon.wordnet import Wordnet, builtin_wordnet

READER_VERSION = 2  # raised when the same file would compile differently, so that no stale store is used


@dataclass(frozen=True, repr=False)
class PinnedWordnet:
    """A wordnet by its content: in any folder and on any machine it is this one, or an error."""

    name: str  # an absolute path, or a lexicon's id and version in wn
    digest: str
    is_file: bool

    def __fspath__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<wordnet {self.digest[:16] if self.is_file else self.name}>"


def pinned(name: str | PathLike[str] | None) -> PinnedWordnet | None:
    """What settings keep for a WN-LMF file, or for a lexicon installed in `wn` (such as oewn:2024)."""
    if name is None or isinstance(name, PinnedWordnet):
        return name
    if not isinstance(name, str | PathLike):
        raise WsdappsError(f"Expected the wordnet as a path or a name such as oewn:2024, not {type(name).__name__}.")
    path = Path(name)
    if path.is_dir():
        raise WsdappsError(f"{name} is a folder; name a WN-LMF file.")
    if path.is_file():
        return PinnedWordnet(str(path.absolute()), _file_digest(path), True)
    specifier = _installed(fspath(name))
    return PinnedWordnet(specifier, hashlib.sha256(specifier.encode()).hexdigest(), False)


def load_wordnet(name: str | PathLike[str] | None) -> Wordnet:
    wordnet = pinned(name)
    if wordnet is None:
        return builtin_wordnet()
    from filelock import FileLock
    from platformdirs import user_cache_path

    caches = user_cache_path("wsdapps", appauthor=False)
    folder = caches / f"wordnet-{FORMAT_VERSION}-{READER_VERSION}-{wordnet.digest[:24]}"
    with suppress(*_DAMAGE):
        return _opened(folder)
    from wsdapps.lexicon.compilers.wordnet import compile_wordnet

    try:
        caches.mkdir(parents=True, exist_ok=True)
        # The lock makes a second process wait for the first; the rename makes a store appear whole or not at all.
        with FileLock(folder.with_suffix(".lock")):
            with suppress(*_DAMAGE):
                return _opened(folder)
            unfinished = folder.with_suffix(".partial")
            for stale in (unfinished, folder):
                shutil.rmtree(stale, ignore_errors=True)
            compile_wordnet(_source(wordnet), unfinished)
            unfinished.rename(folder)
    except OSError as error:
        raise WsdappsError(
            f"Cannot compile the wordnet into {caches}: {error.strerror}. Check its permissions and free space."
        ) from None
    return _opened(folder)


_opened = cache(Wordnet)
_DAMAGE = (WsdappsError, OSError, EOFError, ValueError, KeyError)  # what opening a missing or broken store raises


def _file_digest(path: Path) -> str:
    ledger.note(path)
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise WsdappsError(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from None


def _source(wordnet: PinnedWordnet) -> WordnetSource:
    from wsdapps.lexicon.compilers import lmf

    if not wordnet.is_file:
        return lmf.read_installed(_installed(wordnet.name), _wn_database())
    if _file_digest(Path(wordnet)) != wordnet.digest:
        raise WsdappsError(f"{wordnet.name} is not the wordnet that these settings were made with; put that one there.")
    return lmf.parse(read_bytes(Path(wordnet)), wordnet.name)


def _installed(specifier: str) -> str:
    """The id and version of the first lexicon that matches. wn's own connection would serve only one thread."""
    import sqlite3

    pattern, database = specifier if ":" in specifier else f"{specifier}:*", _wn_database()
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)) as db:
        for [found] in db.execute("SELECT id || ':' || version FROM lexicons ORDER BY rowid"):
            if fnmatchcase(found, pattern):
                return str(found)
    raise WsdappsError(f"{specifier} is neither a file nor a lexicon installed in wn; check the name.")


def _wn_database() -> Path:
    import wn

    return wn.config.database_path  # type: ignore[attr-defined]
