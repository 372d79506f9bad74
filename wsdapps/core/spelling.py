"""Spelling is normalised here and nowhere else.

Romanian has five letters with diacritics: ă, â, î, ș and ț. Older fonts and Windows-1250 give ș and ț
a cedilla for their comma; some keyboards give ă a caron or a tilde; and many people type none at all.
Until 1993, â was written î inside words too (cîine, now câine).
"""

import re
import unicodedata
from typing import Any

INVISIBLE = "\u00ad\u200c\u200d\u2060"  # soft hyphen and joiners: inside a word, but no part of its spelling
LINE_BREAK = re.compile(r"\r\n?|[\n\x85\u2028\u2029\f]")
_TYPOGRAPHY: dict[int, Any] = str.maketrans("şţŞŢǎǍ’ʼ‐‑", "șțȘȚăĂ''--", INVISIBLE)
_TYPOGRAPHY |= {ord(ligature): unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"}
_BARE = str.maketrans("ăâîșțĂÂÎȘȚ", "aaistAAIST")
_INNER_I = re.compile(r"(?<=[^\W\d_])î(?=[^\W\d_])")


def clean(word: str) -> str:
    """Composed letters, comma-below, and plain hyphens and apostrophes."""
    return word if word.isascii() else unicodedata.normalize("NFC", word).translate(_TYPOGRAPHY)


def bare(word: str) -> str:
    """A Romanian word as typed without diacritics."""
    return word if word.isascii() else word.translate(_BARE)


def modern(word: str) -> str:
    """A lower-case word with inner î as â. Prefixed words (neînchis) keep their î, so try both."""
    return _INNER_I.sub("â", word).replace("ã", "ă")


def could_spell(typed: str, spelling: str) -> bool:
    """Whether `typed` is `spelling` with some diacritics left out, given that both are the same when bare."""
    return all(letter == wanted or letter.isascii() for letter, wanted in zip(typed, spelling, strict=True))
