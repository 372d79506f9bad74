"""Exact decoding of CHAD's chain when every triplet has a graded score."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def best_chain(own: Array, near: Array, far: Array) -> list[int]:
    """The choices c that maximise Σ own[i, c_i] + Σ near[i, c_i, c_i+1] + Σ far[i, c_i, c_i+2].

    Viterbi's algorithm over pairs of choices, for two words or more.
    """
    best = own[0][:, None] + own[1] + near[0]
    came_from = []
    for step, link in zip(own[2:, None] + near[1:], far[:, :, None], strict=True):
        triplets = best[:, :, None] + link
        came_from.append(triplets.argmax(0))
        best = triplets.max(0) + step
    path = list(divmod(int(best.argmax()), own.shape[1]))[::-1]
    for pointers in reversed(came_from):
        path.append(int(pointers[path[-1], path[-2]]))
    return path[::-1]


def support(path: list[int], near: Array, far: Array) -> Array:
    """What each choice gets from the chosen neighbours on both sides."""
    total = np.zeros((len(path), near.shape[1]))
    for distance, links in ((1, near), (2, far)):
        places = np.arange(len(links))
        total[distance:] += links[places, path[:-distance]]
        total[:-distance] += links[places, :, path[distance:]]
    return total
