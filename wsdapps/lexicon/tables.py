"""Memory-mapped arrays and string tables: the building blocks of a store.

A store is a folder of .npy files and a manifest. Opening one reads nothing but the manifest, and
processes that open the same folder share its pages.
"""

import json
import lzma
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from wsdapps.core.errors import WsdappsError

FORMAT_VERSION = 2
PACKAGE = Path(__file__).parent.parent
DATA = PACKAGE / "data"
# A wheel carries lexicons/ inside the package; a checkout has it beside the package.
LEXICONS = DATA / "lexicons" if (DATA / "lexicons").is_dir() else PACKAGE.parent / "lexicons"


class Rows:
    """Lists of integers of uneven length."""

    def __init__(self, starts: NDArray[np.int32], values: NDArray[np.int32]) -> None:
        self.starts, self.values = starts, values
        # Memory views index several times faster than arrays, one item at a time.
        self._starts, self._values = starts.data, values.data

    def __getitem__(self, row: int) -> list[int]:
        return self._values[self._starts[row] : self._starts[row + 1]].tolist()

    def gather(self, rows: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """The values of several rows end to end, each beside the position of its row in `rows`."""
        starts = self.starts[rows]
        lengths = self.starts[rows + 1] - starts
        return np.arange(len(rows)).repeat(lengths), self.values[ranges(starts, lengths)]


def ranges(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.intp]:
    """The numbers of several ranges, end to end."""
    shifts: NDArray[np.intp] = (starts - firsts_of(lengths)).repeat(lengths)
    return shifts + np.arange(len(shifts))


def firsts_of(lengths: NDArray[Any]) -> NDArray[np.intp]:
    """Where each of several lists begins when they lie end to end."""
    return lengths.cumsum() - lengths  # type: ignore[no-any-return]


class Strings:
    """Strings by row number and, where the table was written with an index, rows by string."""

    def __init__(self, starts: NDArray[np.int32], text: NDArray[np.uint8], index: NDArray[np.int32]) -> None:
        self._starts, self._text, self._index = starts.data, text.data, index.data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._text[self._starts[row] : self._starts[row + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, string: str) -> bool:
        return self.find(string) >= 0

    def find(self, string: str) -> int:
        """The row of `string`, or -1."""
        wanted = string.encode("utf-8", "replace")
        index, starts = self._index, self._starts
        mask = len(index) - 1
        place = crc32(wanted) & mask
        while (row := index[place]) >= 0:
            if self._text[starts[row] : starts[row + 1]] == wanted:
                break
            place = (place + 1) & mask
        return row


class Mapping:
    """String keys to lists of strings."""

    def __init__(self, keys: Strings, values: Strings) -> None:
        self.keys, self._values = keys, values

    def __getitem__(self, key: str) -> list[str]:
        row = self.keys.find(key)
        return self._values[row].split("\n") if row >= 0 else []


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        manifest = folder / "manifest.json"
        self.manifest = json.loads(manifest.read_bytes()) if manifest.exists() else {}
        if self.manifest.get("format") != FORMAT_VERSION:
            raise WsdappsError(f"The lexicon in {folder} is missing or out of date; install wsdapps again.")

    def array(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))

    def rows(self, name: str) -> Rows:
        return Rows(self.array(f"{name}.starts"), self.array(name))

    def strings(self, name: str) -> Strings:
        return Strings(self.array(f"{name}.starts"), self.array(name), self.array(f"{name}.index"))

    def mapping(self, name: str) -> Mapping:
        return Mapping(self.strings(f"{name}.keys"), self.strings(name))


class StoreWriter:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def array(self, name: str, values: ArrayLike, dtype: DTypeLike = np.int32) -> None:
        np.save(self.folder / f"{name}.npy", np.asarray(values, dtype))

    def rows(self, name: str, rows: Sequence[Sequence[int]]) -> None:
        self.array(f"{name}.starts", np.cumsum([0, *map(len, rows)]))
        self.array(name, list(chain.from_iterable(rows)))

    def strings(self, name: str, strings: Iterable[str], *, indexed: bool = False) -> None:
        encoded = [string.encode() for string in strings]
        self.array(f"{name}.starts", np.cumsum([0, *map(len, encoded)]))
        self.array(name, np.frombuffer(b"".join(encoded), np.uint8), np.uint8)
        # Open addressing, at most two thirds full.
        index = [-1] * (1 << (len(encoded) * 3 // 2).bit_length() if indexed else 1)
        for row, string in enumerate(encoded if indexed else ()):
            place = crc32(string) % len(index)
            while index[place] >= 0:
                place = (place + 1) % len(index)
            index[place] = row
        self.array(f"{name}.index", index)

    def mapping(self, name: str, mapping: dict[str, list[str]]) -> None:
        keys = sorted(mapping)
        self.strings(f"{name}.keys", keys, indexed=True)
        self.strings(name, ("\n".join(mapping[key]) for key in keys))

    def finish(self, **facts: Any) -> None:
        """Written last, so a folder without a manifest is never taken for a store."""
        (self.folder / "manifest.json").write_text(json.dumps({"format": FORMAT_VERSION, **facts}))


def continuations(phrases: Iterable[list[str]]) -> dict[str, list[str]]:
    """For each opening of a phrase, joined by underscores, the words that can come next."""
    following: dict[str, set[str]] = {}
    for words in phrases:
        for end in range(1, len(words)):
            following.setdefault("_".join(words[:end]), set()).add(words[end])
    return {opening: sorted(words) for opening, words in following.items()}


def read_table(path: Path) -> list[list[str]]:
    """The rows of one of our own tab-separated tables, without blank lines and comments."""
    content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return [line.split("\t") for line in content.decode().splitlines() if line and not line.startswith("# ")]
