"""Learns the sense table together with a twelve-layer encoder, on English and Romanian text.

That encoder does not ship. It has read more English than the Romanian one, so it stays to teach the English one.
"""

import random

import torch
from torch import Tensor, nn

from training.common import SEED, scratch
from training.encoders.course import SOURCES, Course, Lesson, load_course
from training.encoders.export import onnx_model, save_table
from training.encoders.loop import DECAY, dense, start_as_best_map, train, trained_weights
from training.encoders.network import DEVICE, Encoder, autocast, prepare_torch
from training.encoders.objective import Batch, batches, padded
from training.romanian import vocabulary
from training.romanian.recipes import Mix, passes
from training.senses.network import SENSE_WIDTH, Senses
from training.senses.teacher import teacher_path
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.lexicon.wordnet import Wordnet, builtin_wordnet
from wsdapps.models.pieces import EXTRA_OUTPUTS, PADDING, SENSE_OUTPUTS, RomanianVocabulary

MIX = Mix(
    {"semcor": 3, "example": 2, "gloss": 1, "definition": 1, "translated": 2, "treebank": 1, "glossed": 2, "marked": 5},
    stripped_share=0.3,
    joined_share=0,
)
# Where each source's learned weight on the prior starts.
PRIOR_WEIGHTS, OTHER_PRIOR_WEIGHT = {"example": 0.25, "gloss": 0.6, "definition": 0.1, "translated": 0.9}, 0.7
ENCODER_RATE, HEAD_RATE, OFFSET_RATE, OFFSET_EPSILON = 1.3e-4, 4e-4, 1.2e-3, 3e-4
MASKED_SHARE = 0.05
# The last steps overfit SemCor a little, so the final weights are blended with those from this far through.
EARLY_POINT, EARLY_SHARE = 0.63, 0.4
# The head starts from the opening words of every sixteenth definition.
ALIGNED_EVERY, ALIGNED_WORDS, ALIGNED_SCALE = 16, 20, 8
SAMPLED_LESSONS, SAMPLE_BATCH = 1500, 32  # they show which dimensions the encoder uses
RIDGE = 1e-6  # of the mean variance, for a dimension that nothing uses


class Model(nn.Module):
    def __init__(self, wordnet: Wordnet, glosses: int) -> None:
        super().__init__()
        self.encoder = Encoder(vocabulary.BASE, vocabulary.base_rows(), SENSE_WIDTH + EXTRA_OUTPUTS)
        self.senses = Senses(wordnet, glosses)
        self.prior_weights = nn.Parameter(torch.tensor([PRIOR_WEIGHTS.get(s, OTHER_PRIOR_WEIGHT) for s in SOURCES]))

    @torch.no_grad()
    def states(self, sequences: list[list[int]]) -> list[Tensor]:
        """For each sequence, a vector for each of its pieces."""
        found = []
        for start in range(0, len(sequences), SAMPLE_BATCH):
            pieces = padded(sequences[start : start + SAMPLE_BATCH])
            with autocast():
                states = self.encoder.eval()(pieces).float()
            found += [own[seen] for own, seen in zip(states, pieces != PADDING, strict=True)]
        return found

    def align_head(self, wordnet: Wordnet) -> None:
        """Start the head as the map from the encoder's view of a definition to the sense table's."""
        pieces = RomanianVocabulary().pieces
        rows = sorted(range(0, len(wordnet), ALIGNED_EVERY), key=lambda row: len(wordnet.definitions[row]))
        texts = [f"{wordnet.members(row)[0]} : {wordnet.definitions[row]}".split()[:ALIGNED_WORDS] for row in rows]
        states = self.states([[piece for word in text for piece in pieces(word)] for text in texts])
        wanted = ALIGNED_SCALE * self.senses.features[rows, :SENSE_WIDTH].float()
        start_as_best_map(self.encoder.head, torch.stack([own.mean(0) for own in states]), wanted)

    def loss(self, batch: Batch) -> Tensor:
        synsets, columns = batch.synset.clamp(min=0).unique(return_inverse=True)
        with autocast():
            outputs = self.encoder.head(batch.pooled(self.encoder(batch.pieces))).float()
            senses = self.senses(synsets).float()
        vectors = senses[columns] * (batch.synset >= 0)[:, None]
        vectors = vectors + self.senses.by_gloss(batch.gloss) * (batch.gloss > 0)[:, None]
        scores = batch.scores(outputs, vectors, self.prior_weights)
        return batch.label_loss(scores) + batch.among_batch_loss(outputs, senses, columns)


def low_rank(words: Tensor, senses: Tensor, rank: int) -> tuple[Tensor, Tensor]:
    """Maps for word and sense vectors that keep their dot products as nearly as that rank can."""

    def root(rows: Tensor) -> Tensor:
        moments = rows.double().T @ rows.double() / len(rows)
        return torch.linalg.cholesky(moments + RIDGE * moments.diag().mean() * torch.eye(len(moments)))

    word_root, sense_root = root(words), root(senses)
    left, values, right = torch.linalg.svd(word_root.T @ sense_root)
    weights = values[:rank].sqrt()
    maps = torch.linalg.solve(word_root.T, left[:, :rank]), torch.linalg.solve(sense_root.T, right.T[:, :rank])
    return (maps[0] * weights).float(), (maps[1] * weights).float()


def export(model: Model, sample: list[Lesson], wordnet: Wordnet) -> None:
    states = torch.cat(model.states([[piece for word in lesson.words for piece in word] for lesson in sample])).cpu()
    head = model.cpu().requires_grad_(False).encoder.head
    with torch.autocast("cpu"):
        senses = model.senses(torch.arange(len(wordnet))).float()
    word_map, sense_map = low_rank(head(states)[:, :SENSE_WIDTH], senses, SENSE_OUTPUTS)
    by_ili = torch.zeros(int(wordnet.ilis.max()), SENSE_OUTPUTS)
    by_ili[wordnet.ilis - 1] = senses @ sense_map
    save_table(LEXICONS / "encoder-senses.npy", by_ili)
    weight, bias = (torch.cat([word_map.T @ own[:SENSE_WIDTH], own[SENSE_WIDTH:]]) for own in (head.weight, head.bias))
    teacher_path().write_bytes(onnx_model(model.encoder, weight, bias))


def learn(model: Model, course: Course, lessons: list[Lesson], plan: list[list[int]]) -> None:
    encoder, senses = model.encoder, model.senses
    offsets = [senses.own.weight, senses.by_head.weight, senses.by_gloss.weight]
    optimizers = [
        dense([*encoder.layers.parameters(), *encoder.norm.parameters()], ENCODER_RATE, DECAY),
        dense([*encoder.head.parameters(), senses.project.weight, senses.by_class, model.prior_weights], HEAD_RATE),
        torch.optim.SparseAdam(offsets, OFFSET_RATE, eps=OFFSET_EPSILON),
    ]

    def loss(numbers: list[int]) -> Tensor:
        return model.loss(Batch([lessons[number] for number in numbers], course, MASKED_SHARE))

    for step, average in train("senses", model, optimizers, plan, loss):
        if step == int(EARLY_POINT * len(plan)):
            torch.save(average, scratch("senses-early.pt"))
        if step == len(plan):
            for name, value in torch.load(scratch("senses-early.pt"), DEVICE).items():
                average[name].lerp_(value, EARLY_SHARE)
    model.load_state_dict(trained_weights("senses"))


def main() -> None:
    prepare_torch()
    course, wordnet, shuffler = load_course("romanian"), builtin_wordnet(), random.Random(SEED)
    model, lessons = Model(wordnet, len(course.glosses)).to(DEVICE), passes(course, MIX, shuffler)
    model.align_head(wordnet)
    # A batch holds one language.
    plan, first_romanian = [], SOURCES.index("translated")
    for is_romanian in (False, True):
        numbers = [n for n, lesson in enumerate(lessons) if (lesson.source >= first_romanian) == is_romanian]
        plan += batches(lessons, numbers, shuffler)
    shuffler.shuffle(plan)
    learn(model, course, lessons, plan)
    export(model, shuffler.choices(lessons, k=SAMPLED_LESSONS), wordnet)


if __name__ == "__main__":
    main()
