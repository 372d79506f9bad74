"""A part-of-speech tagger: one linear model over a window of five words, with hashed features.

It only chooses among the tags that a slot's candidates have, starting from their priors. No tag
depends on another, so a batch of sentences is a few array operations.
"""

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wsdapps.core.lattice import TAG_NUMBERS, TAGS, Slot
from wsdapps.core.memo import memo
from wsdapps.core.spelling import bare
from wsdapps.lexicon.tables import LEXICONS

HASH_BITS = 17
REACH = 2
PRIOR_WEIGHT, SMOOTHING, RULED_OUT = 0.8, 1e-4, -1e4
LIKELY_SHARE = 0.01  # a rarer tag is no part of a word's class
WORD, END3, END2, END1, SHAPE, OPEN_TAGS, LIKELIEST, NOTHING = range(8)
# Each feature joins two facts, given as (distance from the word, fact).
TEMPLATES = np.array(
    [(0, fact, 0, NOTHING) for fact in range(8)]
    + [(distance, fact, 0, NOTHING) for distance in (-1, 1) for fact in (WORD, END2, SHAPE, OPEN_TAGS, LIKELIEST)]
    + [(distance, fact, 0, NOTHING) for distance in (-2, 2) for fact in (WORD, LIKELIEST)]
    + [(distance, fact, 0, WORD) for distance in (-1, 1) for fact in (WORD, LIKELIEST)]
    + [(distance, LIKELIEST, 0, fact) for distance in (-1, 1) for fact in (END2, SHAPE, OPEN_TAGS)]
    + [(-2, LIKELIEST, -1, LIKELIEST), (-1, LIKELIEST, 1, LIKELIEST), (1, LIKELIEST, 2, LIKELIEST)]
    + [(-1, WORD, 0, END2), (-2, WORD, 0, WORD), (2, LIKELIEST, 0, WORD)]
)
_FIRST, _SECOND = (REACH + TEMPLATES[:, 0]) * 8 + TEMPLATES[:, 1], (REACH + TEMPLATES[:, 2]) * 8 + TEMPLATES[:, 3]
_SALTS = np.array([crc32(row.astype("<i4").tobytes()) for row in TEMPLATES], np.uint32)[:, None]
# A word's hashed facts, the prior of each tag, and whether it has more than one.
_RECORD = struct.Struct(f"=8I{len(TAGS)}fI")
_FIELDS = np.dtype([("facts", "u4", 8), ("shares", "f4", len(TAGS)), ("is_open", "u4")])
_EDGE = bytes(_RECORD.size * REACH)


class Features(NamedTuple):
    """The words that have a choice of tags."""

    sentences: list[int]
    positions: list[int]
    rows: NDArray[Any]  # of the weight table: one for each template, then for each word
    priors: NDArray[np.float32]  # the score that each tag starts from


def record(slot: Slot) -> bytes:
    word, shares = bare(slot.form.lower()), [0.0] * len(TAGS)
    for candidate, prior in zip(slot.candidates, slot.prior, strict=True):
        shares[TAG_NUMBERS[candidate.tag]] += prior
    shape = f"{slot.form[0].isupper()}{slot.form.isupper()}{'-' in word}{word[0].isdigit()}"
    likely = [number for number, share in enumerate(shares) if share > LIKELY_SHARE]
    facts = word, word[-3:], word[-2:], word[-1:], shape, str(likely), TAGS[shares.index(max(shares))]
    hashes = [crc32(fact.encode("utf-8", "replace")) for fact in facts]
    return _RECORD.pack(*hashes, 0, *shares, shares.count(0) < len(TAGS) - 1)


def features(sentences: Iterable[Sequence[Slot]], record: Callable[[Slot], bytes] = record) -> Features:
    parts = [b"", *[b"".join(map(record, slots)) for slots in sentences], b""]
    records = np.frombuffer(_EDGE.join(parts), _FIELDS)
    places = np.flatnonzero(records["is_open"])
    windows = records["facts"][places[:, None] + np.arange(-REACH, REACH + 1)].reshape(-1, 8 * (2 * REACH + 1)).T
    mixed = (windows[_FIRST] * np.uint32(0x9E3779B1) + windows[_SECOND] + _SALTS) * np.uint32(0x85EBCA6B)
    shares = records["shares"][places]
    priors = np.where(shares > 0, PRIOR_WEIGHT * np.log(shares + SMOOTHING), np.float32(RULED_OUT))
    firsts = np.cumsum([len(part) // _RECORD.size + REACH for part in parts])
    owners = np.searchsorted(firsts, places, "right") - 1
    return Features(owners.tolist(), (places - firsts[owners]).tolist(), mixed >> np.uint32(32 - HASH_BITS), priors)


class Tagger:
    def __init__(self, name: str, cached_slots: int) -> None:
        with np.load(LEXICONS / f"{name}-tagger.npz") as saved:
            self._weights, self._scale = saved["weights"], np.float32(saved["scale"])
        self._record = memo(record, cached_slots)

    def tag(self, sentences: Iterable[Sequence[Slot]]) -> Iterator[tuple[int, int, str]]:
        """The sentence, position and tag of each word that has a choice."""
        owners, positions, rows, priors = features(sentences, self._record)
        scores = self._weights.take(rows, axis=0).sum(axis=0, dtype=np.int16) * self._scale + priors
        return zip(owners, positions, map(TAGS.__getitem__, scores.argmax(axis=1).tolist()), strict=True)
