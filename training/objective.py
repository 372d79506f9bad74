"""A batch of lessons as tensors, and the losses over its candidates.

A candidate's score is its log prior, weighted, plus the dot product of its word's vector with its own,
plus the word's score for its tag. Three losses use the labels: the right candidates against the whole
slot; against their own lemma's senses; and, where the sense is known, against every other synset in
the batch, which teaches senses that no text shows.
"""

import random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from training.lessons import Course, Lesson
from wsdapps.models.pieces import END, EXTRA_OUTPUTS, MASK, PADDING, PHRASE, START

BATCH_PIECES = 1200
SLOT_WEIGHT, SENSE_WEIGHT, BATCH_WEIGHT = 0.45, 0.8, 0.12


class Batch:
    """Targets are the words to be scored. Their candidates lie end to end, each with its target as `owner`."""

    def __init__(self, lessons: list[Lesson], course: Course, masked_share: float = 0) -> None:
        sequences, spans, targets, sources = [], [], [], []
        for row, (source, _, words, lesson_targets) in enumerate(lessons):
            starts = np.cumsum([1, *map(len, words)]).tolist()
            words = words.copy()
            for word, _, _, family, _ in lesson_targets:
                spans.append((row, starts[word], starts[word + 1]))
                if family and random.random() < masked_share:
                    words[word] = (MASK,) * len(words[word])
            sequences.append([piece for word in words for piece in word])
            targets += lesson_targets
            sources += [source] * len(lesson_targets)
        _, slots, rights, families, leaks = zip(*targets, strict=True)
        sizes = np.array([len(course.priors[slot]) for slot in slots])
        firsts = (np.cumsum(sizes) - sizes).tolist()
        self.pieces, self.spans, self.sources = padded(sequences), torch.tensor(spans), torch.tensor(sources)
        self.owner = torch.from_numpy(np.repeat(np.arange(len(slots)), sizes))
        self.right, self.family = (
            torch.tensor([first + n for first, places in zip(firsts, chosen, strict=True) for n in places]).long()
            for chosen in (rights, families)
        )
        self.labelled, self.has_sense = (torch.tensor(list(map(bool, chosen))) for chosen in (rights, families))
        self.first_right = torch.tensor([first + sum(places[:1]) for first, places in zip(firsts, rights, strict=True)])
        rows = torch.from_numpy(np.concatenate([course.rows[slot] for slot in slots])).long()
        self.synset, self.gloss, self.tag, self.is_phrase = rows.T
        self.prior = torch.from_numpy(np.concatenate([course.priors[slot] for slot in slots]))
        self.prior[self.right] -= torch.tensor(leaks, dtype=torch.float32)[self.owner[self.right]]

    def pooled(self, states: Tensor) -> Tensor:
        """The mean over each target's pieces."""
        sums, (row, start, end) = states.float().cumsum(1), self.spans.T
        return (sums[row, end - 1] - sums[row, start - 1]) / (end - start)[:, None]

    def scores(self, outputs: Tensor, vectors: Tensor, prior_weights: Tensor) -> Tensor:
        own = outputs.index_select(0, self.owner)
        fit, extra = (own[:, :-EXTRA_OUTPUTS] * vectors).sum(1), own[:, -EXTRA_OUTPUTS:]
        by_tag = extra.gather(1, self.tag[:, None])[:, 0] + extra[:, PHRASE] * self.is_phrase
        return prior_weights[self.sources][self.owner] * self.prior + fit + by_tag

    def total(self, scores: Tensor, places: Tensor | slice = slice(None)) -> Tensor:
        """For each target, the log of the summed odds of some of its candidates."""
        owner, scores = self.owner[places], scores[places]
        top = torch.full([len(self.spans)], -1e4).scatter_reduce(0, owner, scores.detach(), "amax")
        return top + torch.zeros_like(top).index_add(0, owner, (scores - top[owner]).exp()).clamp(min=1e-9).log()

    def label_loss(self, scores: Tensor) -> Tensor:
        right = self.total(scores, self.right)
        within_slot = (self.total(scores) - right)[self.labelled].sum()
        within_lemma = (self.total(scores, self.family) - right)[self.has_sense].sum()
        return self._averaged(SLOT_WEIGHT * within_slot + SENSE_WEIGHT * within_lemma)

    def among_batch_loss(self, outputs: Tensor, senses: Tensor, columns: Tensor) -> Tensor:
        """`senses` has a vector for each distinct synset, and `columns` says which is each candidate's."""
        with torch.autocast("cpu"):
            fit = outputs[self.has_sense, :-EXTRA_OUTPUTS] @ senses.T
        wanted = columns[self.first_right[self.has_sense]]
        return self._averaged(BATCH_WEIGHT * functional.cross_entropy(fit.float(), wanted, reduction="sum"))

    def _averaged(self, loss: Tensor) -> Tensor:
        # Lessons with few labels are the ones about rare senses: a batch of them counts nearly as much as any.
        return loss / (self.labelled.sum().clamp(min=1) * 300) ** 0.5


def padded(sequences: list[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor([START, *pieces, END]) for pieces in sequences], True, PADDING)


def batches(lessons: list[Lesson], numbers: list[int], shuffler: random.Random) -> list[list[int]]:
    """The lessons with these numbers, grouped by length and then shuffled."""
    lengths = {number: sum(map(len, lessons[number][2])) + 2 for number in set(numbers)}
    found: list[list[int]] = [[]]
    for number in sorted(numbers, key=lambda number: (lengths[number], shuffler.random())):
        if (len(found[-1]) + 1) * lengths[number] > BATCH_PIECES:
            found.append([])
        found[-1].append(number)
    shuffler.shuffle(found)
    return found
