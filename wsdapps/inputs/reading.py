"""Users' files as text."""

import codecs
import gzip
import lzma
import re
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import ledger
from wsdapps.inputs.ledger import STANDARD_INPUT

LARGEST_FILE = 200_000_000  # bytes, once unpacked; War and Peace has 3 million
UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
LEGACY_ENCODINGS = {"romanian": "windows-1250", "english": "windows-1252"}
# Characters whose UTF-8 bytes spell nothing in a legacy text. Others do by chance: in Windows-1250, Îş is UTF-8's κ.
_SURELY_UTF8 = re.compile("[ăâîșțşţĂÂÎȘȚ¡-©«-¹á-éë-öü\u2010-\u20ac\ufeff\U0001f300-\U0001faff]")
LINE_END = re.compile(r"\r\n?|\n")


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def ending_of(path: Path) -> str:
    """The suffix that says what a file holds: .conllu for a.CoNLLU.gz."""
    return (Path(path.stem) if path.suffix.lower() in UNPACKERS else path).suffix.lower()


def read_bytes(path: Path) -> bytes:
    """A file named .gz or .xz is unpacked, and no further than the limit."""
    if path.is_dir():
        raise WsdappsError(f"{path} is a folder; name a file in it.")
    if path == STANDARD_INPUT and sys.stdin is None:
        raise WsdappsError("Standard input is closed; give a file.")
    ledger.note(path)
    try:
        if path == STANDARD_INPUT:
            return _within_limit(sys.stdin.buffer, path)
        if path.stat().st_size > LARGEST_FILE:
            raise _too_large(path)
        with UNPACKERS.get(path.suffix.lower(), open)(path, "rb") as file:
            return _within_limit(file, path)
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError):
        raise WsdappsError(f"{path} is damaged or cut short, and cannot be unpacked; get it again.") from None
    except OSError as error:
        raise WsdappsError(f"Cannot read {name_of(path)}: {error.strerror}. Check its name and permissions.") from None


def _within_limit(file: Any, path: Path) -> bytes:
    blocks, size = [], 0
    while block := file.read(1 << 20):
        blocks.append(block)
        if (size := size + len(block)) > LARGEST_FILE:
            raise _too_large(path)
    return b"".join(blocks)


def _too_large(path: Path) -> WsdappsError:
    return WsdappsError(
        f"{name_of(path)} holds over {LARGEST_FILE // 10**6} MB; split it into smaller files and give their folder."
    )


def read_text(path: Path, language: str, encoding: str | None = None) -> str:
    return decoded(read_bytes(path), name_of(path), language, encoding)


def decoded(content: bytes, name: str, language: str, encoding: str | None = None) -> str:
    """UTF-16 by its byte-order mark, else UTF-8, else the Windows code page of the language."""
    not_text = WsdappsError(f"{name} is not plain text; save it as UTF-8 text, or name its --encoding.")
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not encoding and not is_utf16 and (b"\0" in content or content.startswith(b"%PDF-")):
        raise not_text
    try:
        text = content.decode(encoding or ("utf-16" if is_utf16 else _utf8_or_legacy(content, name, language)))
    except LookupError:
        raise WsdappsError(f"Unknown encoding {encoding!r}; try utf-8, utf-16 or windows-1250.") from None
    except UnicodeError:
        if encoding:
            raise WsdappsError(f"{name} is not in {encoding}; give another --encoding, or none.") from None
        raise not_text from None
    if "\0" in text:
        raise not_text
    return text.removeprefix("\ufeff")


def _utf8_or_legacy(content: bytes, name: str, language: str) -> str:
    """A mix is refused: repair by guesswork leaves most Romanian garbled, and a garbled "isn't" flips a verdict."""
    try:
        content.decode()
    except UnicodeDecodeError as error:
        if not _SURELY_UTF8.search(content.decode(errors="replace")):
            return LEGACY_ENCODINGS[language]
        line = LINE_END.split(content[: error.start].decode())
        raise WsdappsError(
            f"{name}, line {len(line)}: the file is UTF-8, but the byte {content[error.start]:#x} after "
            f"{line[-1][-20:]!r} is in another encoding; type that character again and save as UTF-8."
        ) from None
    return "utf-8"
