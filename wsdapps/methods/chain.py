"""Exact decoding of CHAD's chain when every triplet has a graded score.

Words have different numbers of choices, so choices and their pairs lie end to end in flat arrays,
and many chains are decoded in the same array operations.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdapps.lexicon.tables import firsts_of, ranges

Array = NDArray[Any]


class Pairs(NamedTuple):
    """Each word's choices against those of the word `gap` before it: a block for the word, a row for each choice.

    Where the chain has no such word, a row has one pair, of the choice with itself.
    """

    earlier: Array
    later: Array
    blocks: Array  # where each word's pairs begin
    rows: Array  # where each choice's pairs begin
    widths: Array  # of each word's rows


class Chains:
    def __init__(self, sizes: Array, places: Array) -> None:
        """For each word, its number of choices and its place in its chain."""
        self.sizes, self.places, self.firsts = sizes, places, firsts_of(sizes)
        self.word_of = np.arange(len(sizes)).repeat(sizes)
        self.near, self.far = self._pairs(1), self._pairs(2)

    def _pairs(self, gap: int) -> Pairs:
        choices, is_linked = np.arange(len(self.word_of)), self.places >= gap
        before = np.arange(len(self.sizes)) - gap * is_linked
        widths = np.where(is_linked, self.sizes[before], 1)
        lengths = widths[self.word_of]
        starts = np.where(is_linked[self.word_of], self.firsts[before][self.word_of], choices)
        rows = firsts_of(lengths)
        return Pairs(ranges(starts, lengths), choices.repeat(lengths), rows[self.firsts], rows, widths)

    def best(self, own: Array, near: Array, far: Array) -> Array:
        """The choices that maximise their own scores plus those of their near and far pairs.

        Viterbi's algorithm, with near pairs as states. Two words in a row that have no choice cut a chain
        into parts that do not depend on each other, and each step advances all the parts.
        """
        totals = own[self.near.later] + near
        words = np.arange(len(self.sizes))
        depths = words - np.maximum.accumulate(words * (self.near.widths * self.far.widths == 1))
        word_of = self.word_of[self.near.later]
        order = depths[word_of].argsort(kind="stable")
        before, behind = self.near.rows[self.near.earlier][order], self.far.rows[self.near.later][order]
        widths, ends = self.far.widths[word_of][order], np.bincount(depths[word_of]).cumsum().tolist()
        totals[order[: ends[0]]] += far[behind[: ends[0]]]
        for start, end in pairwise(ends):
            lengths = widths[start:end]
            states = ranges(before[start:end], lengths)
            triplets = totals[states] + far[states + (behind[start:end] - before[start:end]).repeat(lengths)]
            totals[order[start:end]] += np.maximum.reduceat(triplets, firsts_of(lengths))
        return self._traced_back(totals, far)

    def _traced_back(self, totals: Array, far: Array) -> Array:
        path, places, sizes = self.firsts.tolist(), [*self.places.tolist(), 0, 0], self.sizes.tolist()
        for word in np.flatnonzero(self.sizes > 1)[::-1].tolist():
            if not places[word + 1]:
                width = self.near.widths[word]
                path[word] += totals[self.near.blocks[word] :][: sizes[word] * width].argmax() // width
                continue
            scores = totals[self.near.rows[path[word + 1]] :][: sizes[word]]
            if places[word + 2]:
                scores = scores + far[self.far.rows[path[word + 2]] :][: sizes[word]]
            path[word] += scores.argmax()
        return np.array(path)

    def support(self, path: Array, near: Array, far: Array) -> Array:
        """What each choice gets from the chosen neighbours on both sides."""
        is_chosen, total = np.zeros(len(self.word_of), bool), np.zeros(len(self.word_of))
        is_chosen[path] = True
        for pairs, scores in ((self.near, near), (self.far, far)):
            for choice, other in ((pairs.earlier, pairs.later), (pairs.later, pairs.earlier)):
                total += np.bincount(choice, scores * is_chosen[other], len(total))
        return total
