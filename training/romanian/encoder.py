"""Fine-tunes the Romanian encoder against the shipped sense table, with its gloss vectors and its grammar."""

import argparse
import lzma
import random
import subprocess
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.common import ROOT, SEED, scratch
from training.encoders.course import SOURCES, Course, load_course
from training.encoders.export import load_graph, onnx_model, packed, save_table
from training.encoders.loop import DECAY, dense, train, trained_weights
from training.encoders.network import DEVICE, IMPOSSIBLE, Encoder, autocast, prepare_torch, shipped_senses
from training.encoders.objective import Batch, batches
from training.romanian import vocabulary
from training.romanian.recipes import CARRYING_ON, FROM_BASE, Recipe, passes
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.models.grammar import HASHED_CUES
from wsdapps.models.pieces import EXTRA_OUTPUTS, SENSE_OUTPUTS
from wsdapps.models.sense_table import unpacked

FILES = ("romanian-encoder.onnx", "encoder-glosses.npy", "encoder-glosses.tsv.xz", "romanian-grammar.npz")
MASKED_SHARE, GLOSS_DECAY = 0.04, 0.05
FIRST_PRIOR_WEIGHT, FIRST_SPREAD = 0.6, 0.1  # the second is that of the features' vectors
GRAMMAR_WIDTH = 48
LETTERS_RATE, LETTERS_PASSES, LETTERS_BATCH, LETTERS_SQUARES = 0.12, 2, 4096, 0.3
TUNING_LESSONS, REPORTS = 400, 5  # of each kind; in a run
GRAMMAR_WEIGHT, LETTERS_WEIGHT, CUE_DROPOUT = 0.7, 0.5, 0.25


class Grammar(nn.Module):
    """An analysis's vector sums those of its features, so that a rare one (a command) learns from the common ones."""

    def __init__(self, course: Course, width: int) -> None:
        super().__init__()
        parts = [[name, name.split(" ")[0], *name.split(" ")[1].split("|")] for name in course.analyses]
        names = sorted({part for own in parts for part in own})
        labels = torch.full((len(course.labels), len(parts)), IMPOSSIBLE)
        for number, agreeing in enumerate(course.labels):
            labels[number, agreeing] = 0
        self.register_buffer("labels", labels, persistent=False)
        self.register_buffer("has", torch.tensor([[float(n in own) for n in names] for own in parts]), persistent=False)
        self.parts = nn.Parameter(FIRST_SPREAD * torch.randn(len(names), GRAMMAR_WIDTH))
        self.bias = nn.Parameter(torch.zeros(len(parts)))
        self.cues = nn.Parameter(torch.zeros(HASHED_CUES, GRAMMAR_WIDTH))
        self.head = nn.Linear(width, GRAMMAR_WIDTH)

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

    def learn_letters(self, course: Course, passes: int = LETTERS_PASSES) -> None:
        """Alone they take seconds, and the encoder is left to learn what only the sentence shows."""
        lessons = [lesson for lesson in course.lessons if SOURCES[lesson.source] != "tuning"]
        rows = torch.tensor([[label, *cues] for lesson in lessons for _, label, cues in lesson.inflections])
        optimizer = torch.optim.Adagrad([self.cues, self.bias], LETTERS_RATE, initial_accumulator_value=LETTERS_SQUARES)
        for _ in range(passes):
            for some in rows[torch.randperm(len(rows))].split(LETTERS_BATCH):
                self.surprise(self.letters(some[:, 1:]), some[:, 0]).backward()
                optimizer.step()
                self.zero_grad()


class Model(nn.Module):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self.encoder = Encoder(vocabulary.BASE, vocabulary.base_rows(), SENSE_OUTPUTS + EXTRA_OUTPUTS)
        self.grammar = Grammar(course, self.encoder.width)
        self.register_buffer("senses", shipped_senses(), persistent=False)
        self.glosses = nn.Parameter(torch.zeros(len(course.glosses), SENSE_OUTPUTS))
        self.prior_weights = nn.Parameter(torch.full([len(SOURCES)], FIRST_PRIOR_WEIGHT))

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


def run(name: str, course: Course, recipe: Recipe, start: Path | None, folder: Path) -> None:
    prepare_torch()
    shuffler = random.Random(SEED)
    model, lessons = Model(course), passes(course, recipe.mix, shuffler)
    if start:
        model.start_from(start, course)
    model.grammar.learn_letters(course)
    model.to(DEVICE)
    encoder, grammar = model.encoder, model.grammar
    heads = [*encoder.head.parameters(), *grammar.head.parameters(), grammar.parts, grammar.bias, model.prior_weights]
    optimizers = [
        dense([*encoder.layers.parameters(), *encoder.norm.parameters()], recipe.encoder_rate, DECAY),
        dense(heads, recipe.head_rate),
        dense([model.glosses], recipe.gloss_rate, GLOSS_DECAY),
        dense([grammar.cues], recipe.cue_rate, DECAY),
    ]
    plan = batches(lessons, list(range(len(lessons))), shuffler, recipe.batch_pieces)

    def loss(numbers: list[int]) -> Tensor:
        return model.loss(Batch([lessons[number] for number in numbers], course, MASKED_SHARE))

    for step, _ in train(name, model, optimizers, plan, loss):
        if step % max(len(plan) // REPORTS, 1) == 0:
            print(step, model.report(course), flush=True)
    model.load_state_dict(trained_weights(name))
    print("averaged:", model.report(course), flush=True)
    # Learned afresh, the letters forget any slips that an earlier run's lessons had.
    nn.init.zeros_(model.cpu().grammar.cues)
    model.zero_grad()
    model.grammar.learn_letters(course, 2 * LETTERS_PASSES)
    export(model.requires_grad_(False), course, folder)


def shipped_at(commit: str) -> Path:
    """A folder with that commit's encoder, which only fits the sense table and the vocabulary that it had."""

    def git(*arguments: str) -> bytes:
        done = subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE)
        if done.returncode:
            raise SystemExit(f"Cannot start from {commit}: give a commit of this repository.")
        return done.stdout

    for name in ("encoder-senses.npy", "romanian-vocabulary.tsv.xz"):
        if git("show", f"{commit}:lexicons/{name}") != (LEXICONS / name).read_bytes():
            raise SystemExit(f"Cannot start from {commit}: its {name} is not the one in lexicons/.")
    folder = scratch("romanian-start")
    folder.mkdir(exist_ok=True)
    for name in set(FILES).intersection(git("ls-tree", "--name-only", f"{commit}:lexicons").decode().split()):
        (folder / name).write_bytes(git("show", f"{commit}:lexicons/{name}"))
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", metavar="COMMIT", help="carry on from that commit's encoder, not from the base")
    commit = parser.parse_args().start
    start, recipes = (shipped_at(commit), CARRYING_ON) if commit else (None, [FROM_BASE])
    course = load_course("romanian")
    for number, recipe in enumerate(recipes, 1):
        name = f"romanian-{number}"
        folder = LEXICONS if number == len(recipes) else scratch(name)
        folder.mkdir(exist_ok=True)
        run(name, course, recipe, start, folder)
        start = folder


if __name__ == "__main__":
    main()
