"""A batch of lessons as tensors, and the losses over its candidates.

A candidate's score is its log prior, weighted, plus the dot product of its word's vector with its own,
plus the word's score for its tag. Three losses use the labels: the right candidates against the whole
slot; against their own lemma's senses; and, where the sense is known, against every other synset in
the batch, which teaches senses that no text shows.
"""

import random
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.encoders.course import Course, Lesson
from training.encoders.network import DEVICE, IMPOSSIBLE, autocast
from wsdapps.lexicon.tables import firsts_of, ranges
from wsdapps.models.pieces import END, EXTRA_OUTPUTS, MASK, PADDING, PHRASE, START

BATCH_PIECES = 1200
SLOT_WEIGHT, SENSE_WEIGHT, BATCH_WEIGHT = 0.45, 0.8, 0.12
USUAL_LABELS = 300  # in a batch
LEAST_ODDS = 1e-9


class Batch:
    """Targets are the words to be scored. Their candidates lie end to end, each with its target as `owner`."""

    def __init__(self, lessons: list[Lesson], course: Course, masked_share: float = 0) -> None:
        sequences, spans, targets, sources, inflected, inflections = [], [], [], [], [], []
        for row, lesson in enumerate(lessons):
            starts, words = list(accumulate(map(len, lesson.words), initial=1)), lesson.words.copy()
            for word, *_ in lesson.targets:
                spans.append((row, starts[word], starts[word + 1]))
                if random.random() < masked_share:
                    words[word] = (MASK,) * len(words[word])
            inflected += [(row, starts[word], starts[word + 1]) for word, *_ in lesson.inflections]
            inflections += lesson.inflections
            sequences.append([piece for word in words for piece in word])
            targets += lesson.targets
            sources += [lesson.source] * len(lesson.targets)
        _, slots, rights, families, leaks = zip(*targets, strict=True)
        starts = course.bounds[list(slots)]
        sizes = course.bounds[np.add(slots, 1)] - starts
        firsts, candidates = firsts_of(sizes).tolist(), ranges(starts, sizes)
        self.pieces, self.spans, self.sources = padded(sequences), _tensor(spans), _tensor(sources)
        self.owner = _tensor(np.repeat(np.arange(len(slots)), sizes))
        self.right, self.family = (
            _tensor([first + n for first, places in zip(firsts, chosen, strict=True) for n in places])
            for chosen in (rights, families)
        )
        self.labelled, self.has_sense = (_tensor(list(map(bool, chosen)), bool) for chosen in (rights, families))
        self.first_right = _tensor([first + sum(places[:1]) for first, places in zip(firsts, rights, strict=True)])
        self.synset, self.gloss, self.tag, self.is_phrase = _tensor(course.rows[candidates]).T
        self.prior = _tensor(course.priors[candidates], np.float32)
        self.prior[self.right] -= _tensor(leaks, np.float32)[self.owner[self.right]]
        self.inflected = _tensor(inflected)
        self.labels, self.cues = (_tensor([inflection[field] for inflection in inflections]) for field in (1, 2))

    def pooled(self, states: Tensor, spans: Tensor | None = None) -> Tensor:
        """The mean over each target's pieces."""
        sums, (row, start, end) = states.float().cumsum(1), (self.spans if spans is None else spans).T
        return (sums[row, end - 1] - sums[row, start - 1]) / (end - start)[:, None]

    def scores(self, outputs: Tensor, vectors: Tensor, prior_weights: Tensor) -> Tensor:
        own = outputs.index_select(0, self.owner)
        fit, extra = (own[:, :-EXTRA_OUTPUTS] * vectors).sum(1), own[:, -EXTRA_OUTPUTS:]
        by_tag = extra.gather(1, self.tag[:, None])[:, 0] + extra[:, PHRASE] * self.is_phrase
        return prior_weights[self.sources][self.owner] * self.prior + fit + by_tag

    def total(self, scores: Tensor, places: Tensor | slice = slice(None)) -> Tensor:
        """For each target, the log of the summed odds of some of its candidates."""
        owner, scores = self.owner[places], scores[places]
        top = scores.new_full([len(self.spans)], IMPOSSIBLE).scatter_reduce(0, owner, scores.detach(), "amax")
        return top + torch.zeros_like(top).index_add(0, owner, (scores - top[owner]).exp()).clamp(min=LEAST_ODDS).log()

    def label_loss(self, scores: Tensor) -> Tensor:
        right = self.total(scores, self.right)
        within_slot = (self.total(scores) - right)[self.labelled].sum()
        within_lemma = (self.total(scores, self.family) - right)[self.has_sense].sum()
        return self.averaged(SLOT_WEIGHT * within_slot + SENSE_WEIGHT * within_lemma)

    def among_batch_loss(self, outputs: Tensor, senses: Tensor, columns: Tensor) -> Tensor:
        """`senses` has a vector for each distinct synset, and `columns` says which is each candidate's."""
        with autocast():
            fit = outputs[self.has_sense, :-EXTRA_OUTPUTS] @ senses.T
        wanted = columns[self.first_right[self.has_sense]]
        return self.averaged(BATCH_WEIGHT * functional.cross_entropy(fit.float(), wanted, reduction="sum"))

    def averaged(self, loss: Tensor) -> Tensor:
        # Lessons with few labels are the ones about rare senses: a batch of them counts nearly as much as any.
        return loss / (self.labelled.sum().clamp(min=1) * USUAL_LABELS) ** 0.5


def _tensor(values: Any, dtype: Any = np.int64) -> Tensor:
    return torch.from_numpy(np.asarray(values, dtype)).to(DEVICE)


def padded(sequences: list[list[int]]) -> Tensor:
    longest = max(map(len, sequences))
    return _tensor([[START, *pieces, END, *[PADDING] * (longest - len(pieces))] for pieces in sequences])


def batches(
    lessons: list[Lesson], numbers: list[int], shuffler: random.Random, pieces: int = BATCH_PIECES
) -> list[list[int]]:
    """The lessons with these numbers, grouped by length and then shuffled."""
    lengths = {number: sum(map(len, lessons[number].words)) + 2 for number in set(numbers)}
    found: list[list[int]] = [[]]
    for number in sorted(numbers, key=lambda number: (lengths[number], shuffler.random())):
        if (len(found[-1]) + 1) * lengths[number] > pieces:
            found.append([])
        found[-1].append(number)
    shuffler.shuffle(found)
    return found
