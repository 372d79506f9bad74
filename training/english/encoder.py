"""Trains the six-layer English encoder against the sense table, on the labels and on a teacher's notes.

It copies the teacher's distribution over each open word's candidates, softened, and its vector for the word.
Early on, it loses the attention heads and feed-forward units that matter least.
"""

import random
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from training.common import SEED, scratch
from training.encoders.course import SOURCES, load_course
from training.encoders.export import onnx_model
from training.encoders.loop import DECAY, dense, start_as_best_map, train, trained_weights
from training.encoders.network import DEVICE, HEAD_WIDTH, CasedEncoder, prepare_torch, shipped_senses
from training.encoders.objective import Batch, batches
from training.english import vocabulary
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.models.pieces import EXTRA_OUTPUTS, SENSE_OUTPUTS

PASSES = {"semcor": 7, "example": 6, "gloss": 3, "definition": 2}
PRIOR_WEIGHTS = {"semcor": 0.45, "example": -0.1, "gloss": 0.3, "definition": -0.2}
RATE, HEAD_RATE, WORD_RATE, WORD_EPSILON = 2.5e-4, 5e-4, 3e-4, 1e-4
TEMPERATURE, VECTOR_WEIGHT, LABEL_WEIGHT = 2, 0.15, 0.4
STARTING_BATCHES, PRUNING_BATCHES = 40, 60  # read to set the head's first weights, and to judge what to prune
WHOLE_STEPS, KEPT_SHARE = 600, 0.66
# No layer goes below these. Units are kept in blocks, which multiply fastest.
LEAST_HEADS, LEAST_BLOCKS, UNIT_BLOCK = 4, 4, 64


def prune(encoder: CasedEncoder, plan: list[list[int]], loss: Callable[[list[int]], Tensor]) -> None:
    """A part matters by how much the loss would move without it, to the first order."""
    layers = list(encoder.eval().layers)
    heads = torch.zeros(len(layers), encoder.width // HEAD_WIDTH)
    units = torch.zeros(len(layers), layers[0].narrow.in_features)
    for numbers in plan:
        loss(numbers).backward()
        for number, layer in enumerate(layers):
            merge, narrow = (
                (linear.weight.detach() * linear.weight.grad).sum(0).cpu() for linear in (layer.merge, layer.narrow)
            )
            heads[number] += merge.view(-1, HEAD_WIDTH).sum(1).abs()
            units[number] += narrow.abs()
        encoder.zero_grad()
    head_counts, unit_counts = ((worth >= worth.quantile(1 - KEPT_SHARE)).sum(1).tolist() for worth in (heads, units))
    for number, layer in enumerate(layers):
        head_count = max(head_counts[number], LEAST_HEADS)
        unit_count = max(round(unit_counts[number] / UNIT_BLOCK), LEAST_BLOCKS) * UNIT_BLOCK
        layer.keep(heads[number].topk(head_count).indices, units[number].topk(unit_count).indices)
        print(f"layer {number}: {head_count} heads, {unit_count} units")


def optimizers(encoder: CasedEncoder) -> list[torch.optim.Optimizer]:
    return [
        dense([*encoder.layers.parameters(), *encoder.norm.parameters()], RATE, DECAY),
        dense([*encoder.head.parameters(), encoder.capital], HEAD_RATE),
        torch.optim.SparseAdam([encoder.words], WORD_RATE, eps=WORD_EPSILON),
    ]


def main() -> None:
    prepare_torch()
    course, senses = load_course("english"), shipped_senses().to(DEVICE)
    lessons = course.lessons
    notes = torch.from_numpy(np.load(scratch("english-notes.npy"))).split([len(lesson.targets) for lesson in lessons])
    encoder = CasedEncoder(vocabulary.BASE, vocabulary.base_rows(), SENSE_OUTPUTS + EXTRA_OUTPUTS).to(DEVICE)
    prior_weights = torch.tensor([PRIOR_WEIGHTS.get(source, 0.0) for source in SOURCES], device=DEVICE)
    spread = senses.square().mean(0)  # weighs an error in each dimension by what it does to a sense's score

    def read(numbers: list[int]) -> tuple[Batch, Tensor, Tensor]:
        batch = Batch([lessons[number] for number in numbers], course)
        wanted = torch.cat([notes[number] for number in numbers]).float().to(DEVICE)
        return batch, batch.pooled(encoder(batch.pieces)), wanted

    def loss(numbers: list[int]) -> Tensor:
        batch, states, wanted = read(numbers)
        outputs, vectors = encoder.head(states), senses[batch.synset]
        scores = batch.scores(outputs, vectors, prior_weights)
        own, taught = (
            soft - batch.total(soft)[batch.owner]
            for soft in (scores / TEMPERATURE, batch.scores(wanted, vectors, prior_weights) / TEMPERATURE)
        )
        divergence = TEMPERATURE**2 * (taught.exp() * (taught - own)).sum()
        distance = ((outputs - wanted)[:, :-EXTRA_OUTPUTS].square() * spread).sum()
        return (divergence + VECTOR_WEIGHT * distance) / len(outputs) + LABEL_WEIGHT * batch.label_loss(scores)

    numbers = [number for number, lesson in enumerate(lessons) for _ in range(PASSES[SOURCES[lesson.source]])]
    plan = batches(lessons, numbers, random.Random(SEED))
    with torch.no_grad():
        encoder.eval()
        _, states, wanted = zip(*map(read, plan[:STARTING_BATCHES]), strict=True)
        start_as_best_map(encoder.head, torch.cat(states), torch.cat(wanted))
    whole_steps = min(WHOLE_STEPS, len(plan) // 2)
    for _ in train("english-whole", encoder, optimizers(encoder), plan[:whole_steps], loss):
        pass
    prune(encoder, plan[-PRUNING_BATCHES:], loss)
    for _ in train("english", encoder, optimizers(encoder), plan[whole_steps:], loss):
        pass
    encoder.cpu().requires_grad_(False).load_state_dict(trained_weights("english"))
    (LEXICONS / "english-encoder.onnx").write_bytes(onnx_model(encoder, encoder.head.weight, encoder.head.bias))


if __name__ == "__main__":
    main()
