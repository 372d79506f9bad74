"""A part-of-speech tagger: one linear model over a window of five words, with hashed features.

It only chooses among the tags that a slot's candidates have, starting from their priors. No tag
depends on another, so a whole sentence is a few array operations.
"""

from functools import cache
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wsdapps.lattice import TAGS, Slot
from wsdapps.lexicon.spelling import bare
from wsdapps.lexicon.tables import LEXICONS

HASH_BITS = 17
REACH = 2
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
_SALTS = np.array([crc32(row.astype("<i4").tobytes()) for row in TEMPLATES], np.uint32)
_EDGE = bytes(4 * 8 * REACH)


def _facts(slot: Slot) -> bytes:
    word = bare(slot.form.lower())
    shape = f"{slot.form[0].isupper()}{slot.form.isupper()}{'-' in word}{word[0].isdigit()}"
    shares = slot.tag_shares
    facts = [word, word[-3:], word[-2:], word[-1:], shape, str((shares > 0.01).nonzero()[0].tolist())]
    hashes = [crc32(fact.encode("utf-8", "replace")) for fact in (*facts, TAGS[shares.argmax()], "")]
    return np.array(hashes, np.uint32).tobytes()


def _log_shares(slot: Slot) -> bytes:
    shares = slot.tag_shares
    return np.where(shares > 0, 0.8 * np.log(shares + 1e-4), -1e4).astype(np.float32).tobytes()


def features(slots: list[Slot]) -> tuple[NDArray[Any], NDArray[np.float32]]:
    """For each word, its rows of the weight table and the score that each tag starts from."""
    facts = np.frombuffer(b"".join([_EDGE, *[slot.derived(_facts) for slot in slots], _EDGE]), np.uint32)
    places = np.arange(0, 8 * len(slots), 8)[:, None]
    mixed = (facts[places + _FIRST] * np.uint32(0x9E3779B1) + facts[places + _SECOND] + _SALTS) * np.uint32(0x85EBCA6B)
    priors = np.frombuffer(b"".join([slot.derived(_log_shares) for slot in slots]), np.float32)
    return mixed >> np.uint32(32 - HASH_BITS), priors.reshape(-1, len(TAGS))


class Tagger:
    def __init__(self, weights: NDArray[np.int8], scale: float) -> None:
        self._weights, self._scale = weights, np.float32(scale)

    def tag(self, slots: list[Slot]) -> list[str]:
        rows, priors = features(slots)
        scores = self._weights.take(rows.T, axis=0).sum(axis=0, dtype=np.int16) * self._scale + priors
        return [TAGS[number] for number in scores.argmax(axis=1).tolist()]


@cache
def load_tagger(language: str) -> Tagger:
    with np.load(LEXICONS / f"{language}-tagger.npz") as saved:
        return Tagger(saved["weights"], float(saved["scale"]))
