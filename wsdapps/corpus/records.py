"""What an output folder remembers of each result: which input it is for, how it was made, and what was written."""

import hashlib
import os
import shutil
from pathlib import Path

import msgspec

STATE = ".wsdapps"
REPLACED = "replaced"  # in STATE: results of release 0.2.0 that may have been edited, or be another input's


class Record(msgspec.Struct, frozen=True):
    source: str  # as seen from the output folder, so that the two can move together
    input: str  # this and the results are digests
    settings: str
    # The record is saved just before its result, so a run killed between the two leaves the earlier one.
    result: str = ""
    earlier_result: str = ""

    def is_for(self, other: "Record") -> bool:
        return self.source == other.source or self.input == other.input


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def place_of(target: Path, folder: Path) -> Path:
    return folder / STATE / hashlib.sha256(bytes(target.relative_to(folder))).hexdigest()


def save(record: Record, target: Path, folder: Path) -> None:
    place = place_of(target, folder)
    draft = place.with_name(f".{place.name}.{os.getpid()}.draft")
    draft.write_bytes(msgspec.json.encode(record))
    draft.replace(place)


def load(target: Path, folder: Path, wanted: Record) -> Record | None:
    """The record of a result that exists, if there is one."""
    place = place_of(target, folder)
    content = place.read_bytes() if place.exists() else b""
    if content.startswith((b"0.1.0\n", b"0.2.0\n")):
        return _migrated(content, target, folder, wanted)
    try:
        return msgspec.json.decode(content, type=Record)
    except msgspec.DecodeError:
        return None


def _migrated(content: bytes, target: Path, folder: Path, wanted: Record) -> Record:
    """Release 0.2.0 wrote lines: its version, the settings and the input's digest.

    They name neither the input nor what was written, so the result counts as ours, and in doubt a copy is kept.
    """
    is_edited = target.stat().st_mtime > place_of(target, folder).stat().st_mtime
    if is_edited or wanted.input.encode() not in content.split(b"\n"):
        copy = folder / STATE / REPLACED / target.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(target, copy)
    return Record(wanted.source, "", "", digest_of(target))
