"""Fine-tunes the Romanian encoder against the shipped sense table, with its gloss vectors and its grammar."""

import lzma
import math
import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.common import SEED
from training.course import LONGEST, SOURCES, Course, Lesson, joined, load_course
from training.export_encoder import load_graph, onnx_model, packed, save_table
from training.loop import dense, train, trained_weights
from training.network import DEVICE, WIDTH, RomanianEncoder, autocast, prepare_torch, shipped_senses
from training.objective import Batch, batches
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.models.grammar import HASHED_CUES
from wsdapps.models.pieces import EXTRA_OUTPUTS, SENSE_OUTPUTS
from wsdapps.models.sense_table import unpacked

# Glossed text and treebanks come twice, with and without diacritics; a pass takes one of the two.
PASSES = {"glossed": 12, "treebank": 8, "marked": 6, "translated": 3, "semcor": 2, "example": 1, "definition": 1}
PAIRED = ("glossed", "treebank", "marked")
STRIPPED_SHARE, JOINED_SHARE, MASKED_SHARE = 0.22, 0.3, 0.04
BATCH_PIECES = 3000
ENCODER_RATE, HEAD_RATE, GLOSS_RATE, CUE_RATE = 2e-4, 1e-3, 1e-3, 4e-3
GRAMMAR_WIDTH = 48
LETTERS_RATE, LETTERS_PASSES, LETTERS_BATCH = 0.12, 2, 4096
TUNING_LESSONS = 400  # of each kind
GRAMMAR_WEIGHT, LETTERS_WEIGHT, CUE_DROPOUT = 0.7, 0.5, 0.25


class Grammar(nn.Module):
    """An analysis's vector sums those of its features, so that a rare one (a command) learns from the common ones."""

    def __init__(self, course: Course) -> None:
        super().__init__()
        parts = [[name, name.split(" ")[0], *name.split(" ")[1].split("|")] for name in course.analyses]
        names = sorted({part for own in parts for part in own})
        labels = torch.full((len(course.labels), len(parts)), -1e4)
        for number, agreeing in enumerate(course.labels):
            labels[number, agreeing] = 0
        self.register_buffer("labels", labels, persistent=False)
        self.register_buffer("has", torch.tensor([[float(n in own) for n in names] for own in parts]), persistent=False)
        self.parts = nn.Parameter(0.1 * torch.randn(len(names), GRAMMAR_WIDTH))
        self.bias = nn.Parameter(torch.zeros(len(parts)))
        self.cues = nn.Parameter(torch.zeros(HASHED_CUES, GRAMMAR_WIDTH))
        self.head = nn.Linear(WIDTH, GRAMMAR_WIDTH)

    def letters(self, cues: Tensor) -> Tensor:
        kept = functional.dropout(torch.ones_like(cues, dtype=torch.float32), CUE_DROPOUT, self.training)
        vectors = functional.embedding_bag(cues, self.cues, mode="sum", per_sample_weights=kept)
        return vectors @ (self.has @ self.parts).T + self.bias

    def scores(self, batch: Batch, states: Tensor) -> tuple[Tensor, Tensor]:
        """With the sentence, and by the letters alone."""
        letters = self.letters(batch.cues)
        return self.head(batch.pooled(states, batch.inflected)) @ (self.has @ self.parts).T + letters, letters

    def surprise(self, scores: Tensor, labels: Tensor) -> Tensor:
        return (scores.logsumexp(1) - (scores + self.labels[labels]).logsumexp(1)).sum()

    def loss(self, batch: Batch, states: Tensor) -> Tensor:
        both, letters = (self.surprise(scores, batch.labels) for scores in self.scores(batch, states))
        return batch.averaged(GRAMMAR_WEIGHT * both + LETTERS_WEIGHT * letters)

    def learn_letters(self, course: Course) -> None:
        """Alone they take seconds, and the encoder is left to learn what only the sentence shows."""
        lessons = [lesson for lesson in course.lessons if SOURCES[lesson.source] != "tuning"]
        rows = torch.tensor([[label, *cues] for lesson in lessons for _, label, cues in lesson.inflections])
        optimizer = torch.optim.Adagrad([self.cues, self.bias], LETTERS_RATE, initial_accumulator_value=0.3)
        for _ in range(LETTERS_PASSES):
            for some in rows[torch.randperm(len(rows))].split(LETTERS_BATCH):
                self.surprise(self.letters(some[:, 1:]), some[:, 0]).backward()
                optimizer.step()
                self.zero_grad()


class Model(nn.Module):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self.encoder, self.grammar = RomanianEncoder(SENSE_OUTPUTS + EXTRA_OUTPUTS), Grammar(course)
        self.register_buffer("senses", shipped_senses(), persistent=False)
        self.glosses = nn.Parameter(torch.zeros(len(course.glosses), SENSE_OUTPUTS))
        self.prior_weights = nn.Parameter(torch.full([len(SOURCES)], 0.6))

    @torch.no_grad()
    def start_from(self, folder: Path, course: Course) -> None:
        """A shipped encoder knows the senses already, so it needs a fraction of the passes that the base does."""
        head, loaded = self.encoder.head, load_graph(self.encoder, folder / "romanian-encoder.onnx")
        for own, shipped in zip((head.weight, head.bias), loaded, strict=True):
            own.copy_(torch.cat([shipped[:SENSE_OUTPUTS], shipped[-EXTRA_OUTPUTS:]]))
        vectors = torch.from_numpy(unpacked(np.load(folder / "encoder-glosses.npy")))
        rows = {gloss: row for row, (gloss,) in enumerate(read_table(folder / "encoder-glosses.tsv.xz"), 1)}
        self.glosses.copy_(vectors[[rows.get(gloss, 0) for gloss in course.glosses]])
        if len(loaded[1]) == len(head.bias) + GRAMMAR_WIDTH:
            grammar, (weight, bias) = self.grammar, (part[SENSE_OUTPUTS:-EXTRA_OUTPUTS] for part in loaded)
            grammar.head.load_state_dict({"weight": weight, "bias": bias})
            with np.load(folder / "romanian-grammar.npz") as saved:
                grammar.cues.copy_(torch.from_numpy(unpacked(saved["cues"])))
                if saved["names"].tolist() == course.analyses:
                    grammar.bias.copy_(torch.from_numpy(saved["bias"]))
                    grammar.parts.copy_(torch.linalg.pinv(grammar.has) @ torch.from_numpy(saved["vectors"]))

    def read(self, batch: Batch, prior_weights: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        with autocast():
            states = self.encoder(batch.pieces)
        outputs = self.encoder.head(batch.pooled(states))
        vectors = self.senses[batch.synset] + functional.embedding(batch.gloss, self.glosses, padding_idx=0)
        return states, outputs, batch.scores(outputs, vectors, prior_weights)

    def loss(self, batch: Batch) -> Tensor:
        states, outputs, scores = self.read(batch, self.prior_weights)
        synsets, columns = batch.synset.unique(return_inverse=True)
        loss = batch.label_loss(scores) + batch.among_batch_loss(outputs, self.senses[synsets], columns)
        return loss + self.grammar.loss(batch, states) if len(batch.labels) else loss

    @torch.no_grad()
    def report(self, course: Course) -> str:
        """On the tuning lessons: the words whose slot offers a right gloss, and the treebank's whole analyses."""
        tuning = [number for number, lesson in enumerate(course.lessons) if SOURCES[lesson.source] == "tuning"]
        weights = self.prior_weights[SOURCES.index("glossed")].expand(len(SOURCES))
        shares, analyses = [], []
        for has_grammar in (False, True):
            numbers = [number for number in tuning if bool(course.lessons[number].inflections) == has_grammar]
            for chosen in batches(course.lessons, numbers[:TUNING_LESSONS], random.Random(SEED)) if numbers else ():
                batch = Batch([course.lessons[number] for number in chosen], course)
                states, _, scores = self.eval().read(batch, weights)
                if has_grammar:
                    analyses += (self.grammar.scores(batch, states)[0].argmax(1) == batch.labels).tolist()
                else:
                    shares += (batch.total(scores, batch.right) - batch.total(scores)).exp().tolist()
        self.train()
        figures = np.mean(np.greater(shares, 0.5)), np.mean(shares), np.mean(analyses), weights[0]
        return "glosses {:.4f}, their probability {:.4f}, analyses {:.4f}, prior weight {:.2f}".format(*figures)


def passes(course: Course, shuffler: random.Random) -> list[Lesson]:
    """Some sentences are joined with another, since in a text they are read with their neighbours."""
    found = []
    for source, count in PASSES.items():
        own = [lesson for lesson in course.lessons if SOURCES[lesson.source] == source]
        is_stripped = [all(map(str.isascii, lesson.forms)) for lesson in own]
        for done in range(math.ceil(count)):
            for lesson, stripped in zip(own, is_stripped, strict=True):
                if shuffler.random() > min(count - done, 1) * (STRIPPED_SHARE if stripped and source in PAIRED else 1):
                    continue
                if source in PAIRED and shuffler.random() < JOINED_SHARE:
                    both = [lesson, shuffler.choice(own)._replace(targets=[], inflections=[])]
                    longer = joined(shuffler.sample(both, 2))
                    lesson = longer if sum(map(len, longer.words)) <= LONGEST else lesson
                found.append(lesson)
    return found


def export(model: Model, course: Course, folder: Path) -> None:
    head, grammar = model.encoder.head, model.grammar
    weight, bias = (
        torch.cat([own[:SENSE_OUTPUTS], other, own[SENSE_OUTPUTS:]])
        for own, other in ((head.weight, grammar.head.weight), (head.bias, grammar.head.bias))
    )
    (folder / "romanian-encoder.onnx").write_bytes(onnx_model(model.encoder, weight, bias))
    save_table(folder / "encoder-glosses.npy", model.glosses[1:])
    (folder / "encoder-glosses.tsv.xz").write_bytes(lzma.compress("\n".join(course.glosses[1:]).encode()))
    tables = dict(cues=packed(grammar.cues), vectors=grammar.has @ grammar.parts, bias=grammar.bias)
    np.savez_compressed(folder / "romanian-grammar.npz", names=course.analyses, **tables)


def main(folder: Path = LEXICONS, start: Path | None = None) -> None:
    prepare_torch()
    course, shuffler = load_course("romanian"), random.Random(SEED)
    model, lessons = Model(course), passes(course, shuffler)
    if start:
        model.start_from(start, course)
    model.grammar.learn_letters(course)
    model.to(DEVICE)
    encoder, grammar = model.encoder, model.grammar
    heads = [*encoder.head.parameters(), *grammar.head.parameters(), grammar.parts, grammar.bias, model.prior_weights]
    optimizers = [
        dense([*encoder.layers.parameters(), *encoder.norm.parameters()], ENCODER_RATE, 0.02),
        dense(heads, HEAD_RATE),
        dense([model.glosses], GLOSS_RATE, 0.05),
        dense([grammar.cues], CUE_RATE, 0.02),
    ]
    plan = batches(lessons, list(range(len(lessons))), shuffler, BATCH_PIECES)

    def loss(numbers: list[int]) -> Tensor:
        return model.loss(Batch([lessons[number] for number in numbers], course, MASKED_SHARE))

    for step, _ in train("romanian", model, optimizers, plan, loss):
        if step % max(len(plan) // 5, 1) == 0:
            print(step, model.report(course), flush=True)
    model.load_state_dict(trained_weights("romanian"))
    print("averaged:", model.report(course), flush=True)
    export(model.cpu().requires_grad_(False), course, folder)


if __name__ == "__main__":
    main()
