"""Word alignment by expectation maximisation, with each Romanian word's reading as a hidden choice.

It is IBM model 1 in both directions at once: a link counts as far as both directions agree on it,
and links near the diagonal are preferred.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

ITERATIONS = 7
UNALIGNED = 0.004
KNOWN_PAIR = 5  # or a form's commonest reading would learn the translations of its others (luni: months, Monday)
KNOWN_COUNT = 0.2  # the pseudo-count from which a pair is known
FIRST_WORTH = 0.1  # of the counts that the first iteration starts from, beside the pseudo-counts
LEAST_COUNT = 0.02


class Links(NamedTuple):
    """Parallel arrays, with an item for each reading of a Romanian token and each English token of its pair."""

    romanian_token: NDArray[np.int32]
    english_token: NDArray[np.int32]
    reading: NDArray[np.int32]
    word: NDArray[np.int32]
    affinity: NDArray[np.float32]  # the reading's prior, closeness to the diagonal and agreement in part of speech
    trust: NDArray[np.float32]


def align(links: Links, known: dict[tuple[int, int], float]) -> tuple[dict[tuple[int, int], float], NDArray[Any]]:
    """Expected counts of (reading, word), and each link's posterior. `known` holds pseudo-counts."""
    width = int(links.word.max()) + 1
    keys, pair = np.unique(links.reading.astype(np.int64) * width + links.word, return_inverse=True)
    readings, words = np.divmod(keys, width)
    pseudo = np.array([known.get(key, 0) for key in zip(readings.tolist(), words.tolist(), strict=True)])
    counts = np.bincount(pair, links.affinity * links.trust) * FIRST_WORTH
    for _ in range(ITERATIONS):
        smoothed = counts + pseudo
        totals = (np.bincount(readings, smoothed)[readings] + 1) * (np.bincount(words, smoothed)[words] + 1)
        score = (smoothed * np.where(pseudo > KNOWN_COUNT, KNOWN_PAIR, 1) / np.sqrt(totals)).astype(np.float32)[
            pair
        ] * links.affinity
        forward = score / (np.bincount(links.romanian_token, score) + UNALIGNED)[links.romanian_token]
        backward = score / (np.bincount(links.english_token, score) + UNALIGNED)[links.english_token]
        posterior = forward * backward
        counts = np.bincount(pair, posterior * links.trust)
    kept = np.flatnonzero(counts > LEAST_COUNT)
    pairs = zip(readings[kept].tolist(), words[kept].tolist(), strict=True)
    return dict(zip(pairs, counts[kept].tolist(), strict=True)), posterior
