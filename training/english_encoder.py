"""Trains the six-layer English encoder on the labels, and on notes from a teacher: the Romanian encoder.

It copies the teacher's distribution over each open word's candidates, softened, and its vector for the word.
Early on, it loses the attention heads and feed-forward units that matter least.
"""

import random
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from training.common import SEED, scratch
from training.course import SOURCES, Lesson, load_course
from training.loop import dense, start_as_best_map, train
from training.network import HEADS, EnglishEncoder, prepare_torch, shipped_senses
from training.objective import Batch, batches
from wsdapps.models.encoder import Passage, encoder_for
from wsdapps.models.pieces import EXTRA_OUTPUTS, SENSE_OUTPUTS, RomanianVocabulary

PASSES = {"semcor": 7, "example": 6, "gloss": 3, "definition": 2}
RATE, HEAD_RATE, WORD_RATE = 2.5e-4, 5e-4, 3e-4
TEMPERATURE, VECTOR_WEIGHT, LABEL_WEIGHT = 2, 0.15, 0.4
WHOLE_STEPS, KEPT_SHARE = 600, 0.66
PRIOR_WEIGHTS = torch.tensor([0.45, -0.1, 0.3, -0.2])  # by source


def teacher_notes(lessons: list[Lesson]) -> Tensor:
    encoder, found = encoder_for("romanian", RomanianVocabulary), []
    for _, forms, _, targets, _ in lessons:
        passage = Passage([], [], list(map(encoder.vocabulary.pieces, forms)), [])
        outputs = np.concatenate(list(encoder.read([passage])))
        found.append(torch.from_numpy(outputs[[target[0] for target in targets]]).half())
    notes = torch.cat(found)
    return torch.cat([notes[:, :SENSE_OUTPUTS], notes[:, -EXTRA_OUTPUTS:]], 1)


def prune(encoder: EnglishEncoder, plan: list[list[int]], loss: Callable[[list[int]], Tensor]) -> None:
    """A part matters by how much the loss would move without it, to the first order."""
    layers = list(encoder.eval().layers)
    heads, units = torch.zeros(len(layers), HEADS), torch.zeros(len(layers), layers[0].narrow.in_features)
    for numbers in plan:
        loss(numbers).backward()
        for number, layer in enumerate(layers):
            merge, narrow = (
                (linear.weight.detach() * linear.weight.grad).sum(0) for linear in (layer.merge, layer.narrow)
            )
            heads[number] += merge.view(HEADS, -1).sum(1).abs()
            units[number] += narrow.abs()
        encoder.zero_grad()
    head_counts, unit_counts = ((worth >= worth.quantile(1 - KEPT_SHARE)).sum(1).tolist() for worth in (heads, units))
    for number, layer in enumerate(layers):
        counts = max(head_counts[number], HEADS // 3), max(round(unit_counts[number] / 64), 4) * 64
        layer.keep(heads[number].topk(counts[0]).indices, units[number].topk(counts[1]).indices)
        print(f"layer {number}: {counts[0]} heads, {counts[1]} units")


def optimizers(encoder: EnglishEncoder) -> list[torch.optim.Optimizer]:
    return [
        dense([*encoder.layers.parameters(), *encoder.norm.parameters()], RATE, 0.02),
        dense([*encoder.head.parameters(), encoder.capital], HEAD_RATE),
        torch.optim.SparseAdam([encoder.words], WORD_RATE, eps=1e-4),
    ]


def main() -> None:
    prepare_torch()
    course, senses = load_course("english"), shipped_senses()
    lessons = course.lessons
    if not scratch("notes.pt").exists():
        torch.save(teacher_notes(lessons), scratch("notes.pt"))
    notes = torch.load(scratch("notes.pt")).split([len(lesson[3]) for lesson in lessons])
    encoder = EnglishEncoder(senses.shape[1] + EXTRA_OUTPUTS)
    spread = senses.square().mean(0)  # weighs an error in each dimension by what it does to a sense's score

    def read(numbers: list[int]) -> tuple[Batch, Tensor, Tensor]:
        batch = Batch([lessons[number] for number in numbers], course)
        return batch, batch.pooled(encoder(batch.pieces)), torch.cat([notes[number] for number in numbers]).float()

    def loss(numbers: list[int]) -> Tensor:
        batch, states, wanted = read(numbers)
        outputs, vectors = encoder.head(states), senses[batch.synset]
        scores = batch.scores(outputs, vectors, PRIOR_WEIGHTS)
        own, taught = (
            soft - batch.total(soft)[batch.owner]
            for soft in (scores / TEMPERATURE, batch.scores(wanted, vectors, PRIOR_WEIGHTS) / TEMPERATURE)
        )
        divergence = TEMPERATURE**2 * (taught.exp() * (taught - own)).sum()
        distance = ((outputs - wanted)[:, :-EXTRA_OUTPUTS].square() * spread).sum()
        return (divergence + VECTOR_WEIGHT * distance) / len(outputs) + LABEL_WEIGHT * batch.label_loss(scores)

    numbers = [number for number, lesson in enumerate(lessons) for _ in range(PASSES[SOURCES[lesson[0]]])]
    plan = batches(lessons, numbers, random.Random(SEED))
    with torch.no_grad():
        encoder.eval()
        _, states, wanted = zip(*map(read, plan[:40]), strict=True)
        start_as_best_map(encoder.head, torch.cat(states), torch.cat(wanted))
    for _ in train("english-whole", encoder, optimizers(encoder), plan[:WHOLE_STEPS], loss):
        pass
    prune(encoder, plan[-60:], loss)
    for _ in train("english", encoder, optimizers(encoder), plan[WHOLE_STEPS:], loss):
        pass


if __name__ == "__main__":
    main()
