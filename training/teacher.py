"""Fine-tunes the upper half of MPNet against the shipped sense table, and notes what it says of every lesson.

It is eight times too slow to ship: the English encoder learns from its notes. They are averaged with the
Romanian encoder's, which reads English too, scores against the same table, and makes other mistakes.
"""

import random

import numpy as np
import torch
from torch import Tensor, nn
from transformers.models.mpnet.modeling_mpnet import MPNetEncoder

from training.common import SEED, scratch
from training.lessons import SOURCES, Lesson, load_course
from training.loop import dense, start_as_best_map, train, trained_weights
from training.network import Layer, padding_bias, part, prepare_torch, pretrained, shipped_senses
from training.objective import Batch, batches
from training.vocabulary import english_rows
from wsdapps.lattice import TAG_NUMBERS
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.methods.encoder import Passage, encoder_for
from wsdapps.methods.pieces import CAPITAL, EXTRA_OUTPUTS
from wsdapps.methods.sense_table import sense_table, unpacked

TEACHER = "sentence-transformers/all-mpnet-base-v2"
WIDTH, LAYERS, FROZEN = 768, 12, 6
RATE, HEAD_RATE = 8e-5, 5e-4
SECOND_OPINION = 0.3  # the Romanian encoder's share in the notes


class Teacher(nn.Module):
    def __init__(self, outputs: int) -> None:
        super().__init__()
        weights = {}
        for name, value in pretrained(TEACHER).items():  # under BERT's names
            name = name.replace("attention.LayerNorm", "attention.output.LayerNorm").replace("attn.o", "output.dense")
            weights[
                name.replace("attn.q", "self.query").replace("attn.k", "self.key").replace("attn.v", "self.value")
            ] = value
        self.words = weights["embeddings.word_embeddings.weight"][english_rows(TEACHER)]
        self.places = weights["embeddings.position_embeddings.weight"][2:]
        self.gain, self.shift = (weights[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias"))
        buckets = MPNetEncoder.relative_position_bucket(torch.arange(256) - torch.arange(256)[:, None])
        self.by_distance = weights["encoder.relative_attention_bias.weight"][buckets].permute(2, 0, 1).bfloat16()
        layers = [Layer(part(weights, f"encoder.layer.{number}."), 1e-5) for number in range(LAYERS)]
        self.frozen = [layer.eval().bfloat16() for layer in layers[:FROZEN]]
        self.layers = nn.ModuleList(layers[FROZEN:])
        self.capital = nn.Parameter(torch.zeros(WIDTH))
        self.head = nn.Linear(WIDTH, outputs)
        self.prior_weights = nn.Parameter(torch.tensor([0.45, -0.1, 0.3, -0.2]))

    def bias(self, pieces: Tensor) -> Tensor:
        return padding_bias(pieces) + self.by_distance[:, : pieces.shape[1], : pieces.shape[1]]

    @torch.no_grad()
    def lower_half(self, pieces: Tensor) -> Tensor:
        states = self.words[pieces % CAPITAL] + self.places[: pieces.shape[1]]
        states, bias = nn.functional.layer_norm(states, [WIDTH], self.gain, self.shift).bfloat16(), self.bias(pieces)
        for layer in self.frozen:
            states = layer(states, bias)
        return states

    def upper_half(self, batch: Batch, halfway: list[Tensor]) -> Tensor:
        length = batch.pieces.shape[1]
        states = torch.stack([nn.functional.pad(rows, (0, 0, 0, length - len(rows))) for rows in halfway])
        states, bias = states + self.capital * (batch.pieces >= CAPITAL)[..., None], self.bias(batch.pieces)
        states = states.to(self.layers[0].attend.weight.dtype)
        with torch.autocast("cpu"):
            for layer in self.layers:
                states = layer(states, bias)
        return batch.pooled(states)


def second_opinions(lessons: list[Lesson]) -> Tensor:
    encoder, found = encoder_for("romanian"), []
    for _, forms, _, targets in lessons:
        outputs = np.concatenate(list(encoder.read(Passage([], [], list(map(encoder.vocabulary.pieces, forms)), []))))
        found.append(torch.from_numpy(outputs[[target[0] for target in targets]]).half())
    return with_function_scores(torch.cat(found))


def with_function_scores(outputs: Tensor) -> Tensor:
    """The Romanian encoder scores function words against the gloss "-". In English, their tags' scores say it all."""
    table = sense_table(builtin_wordnet())
    gloss = torch.from_numpy(unpacked(table.glosses[table.gloss_rows["-"]]))
    columns = [len(gloss) + TAG_NUMBERS[tag] for tag in "AUX PRON DET ADP PART CCONJ SCONJ NUM INTJ".split()]
    outputs[:, columns] += (outputs[:, : len(gloss)].float() @ gloss).half()[:, None]
    return outputs


def passes(lesson: Lesson) -> int:
    """Two over text with most senses tagged, none over text without labels, and a sample of the definitions."""
    source, _, words, targets = lesson
    senses = sum(bool(target[3]) for target in targets)
    if SOURCES[source] == "definition":
        return random.random() < 0.4
    return 2 if SOURCES[source] == "semcor" and senses > len(words) / 4 else min(senses, 1)


def main() -> None:
    prepare_torch()
    course, senses, shuffler = load_course("english"), shipped_senses(), random.Random(SEED)
    lessons, teacher = course.lessons, Teacher(senses.shape[1] + EXTRA_OUTPUTS)
    everything = batches(lessons, list(range(len(lessons))), shuffler)
    halfway: dict[int, Tensor] = {}

    def read(numbers: list[int]) -> tuple[Batch, Tensor]:
        batch = Batch([lessons[number] for number in numbers], course)
        if new := [row for row, number in enumerate(numbers) if number not in halfway]:
            for row, states in zip(new, teacher.lower_half(batch.pieces[new]), strict=True):
                halfway[numbers[row]] = states[: sum(map(len, lessons[numbers[row]][2])) + 2]
        return batch, teacher.upper_half(batch, [halfway[number] for number in numbers])

    def loss(numbers: list[int]) -> Tensor:
        batch, states = read(numbers)
        outputs, (synsets, columns) = teacher.head(states), batch.synset.unique(return_inverse=True)
        scores = batch.scores(outputs, senses[batch.synset], teacher.prior_weights)
        return batch.label_loss(scores) + batch.among_batch_loss(outputs, senses[synsets], columns)

    with torch.no_grad():
        teacher.eval()
        states = torch.cat([read(numbers)[1] for numbers in everything[:30]])
        wanted = second_opinions([lessons[number] for numbers in everything[:30] for number in numbers])
        start_as_best_map(teacher.head, states, wanted.float())

    optimizers = [
        dense(list(teacher.layers.parameters()), RATE, 0.02),
        dense([*teacher.head.parameters(), teacher.capital, teacher.prior_weights], HEAD_RATE),
    ]
    plan = batches(lessons, [number for number, lesson in enumerate(lessons) for _ in range(passes(lesson))], shuffler)
    for _ in train("teacher", teacher, optimizers, plan, loss):
        pass

    if not scratch("second-opinions.pt").exists():
        torch.save(second_opinions(lessons), scratch("second-opinions.pt"))
    notes, counts = torch.load(scratch("second-opinions.pt")), [len(lesson[3]) for lesson in lessons]
    by_lesson = notes.split(counts)
    teacher.load_state_dict(trained_weights("teacher"))
    teacher.eval().layers.bfloat16()
    with torch.no_grad():
        for numbers in everything:
            outputs = teacher.head(read(numbers)[1]).half().split([counts[number] for number in numbers])
            for number, own in zip(numbers, outputs, strict=True):
                by_lesson[number].lerp_(own, 1 - SECOND_OPINION)
    torch.save({"notes": notes, "prior_weights": teacher.prior_weights.detach()}, scratch("notes.pt"))


if __name__ == "__main__":
    main()
