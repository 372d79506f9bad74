"""Fine-tunes the Romanian encoder, and the sense table with it, on English and Romanian together."""

import random

import numpy as np
import torch
from torch import Tensor, nn

from training.common import SEED, scratch
from training.lessons import SOURCES, Course, Lesson, load_course
from training.loop import dense, start_as_best_map, train
from training.network import SENSE_WIDTH, RomanianEncoder, Senses, prepare_torch
from training.objective import Batch, batches, padded
from wsdapps.lexicon.wordnet import Wordnet, builtin_wordnet
from wsdapps.models.pieces import PADDING, RomanianVocabulary

ENCODER_RATE, HEAD_RATE, OFFSET_RATE = 1.3e-4, 4e-4, 1.2e-3
MASKED_SHARE = 0.05
# The last steps overfit SemCor a little, so the weights that ship are blended with those from this far through.
EARLY_POINT, EARLY_SHARE = 0.63, 0.4


class Model(nn.Module):
    def __init__(self, wordnet: Wordnet, glosses: int) -> None:
        super().__init__()
        self.encoder, self.senses = RomanianEncoder(), Senses(wordnet, glosses)
        self.prior_weights = nn.Parameter(torch.tensor([0.7, 0.25, 0.6, 0.1, 0.9, 0.9, 0.2, 0.7, 0.6]))

    @torch.no_grad()
    def align_head(self, wordnet: Wordnet) -> None:
        """Start the head as the map from the encoder's view of a gloss to the sense table's."""
        vocabulary = RomanianVocabulary()
        rows = sorted(range(0, len(wordnet), 16), key=lambda row: len(wordnet.definitions[row]))
        means = []
        for batch in np.array_split(rows, len(rows) // 64):
            texts = [f"{wordnet.members(row)[0]} : {wordnet.definitions[row]}".split()[:20] for row in batch]
            pieces = padded([[piece for word in text for piece in vocabulary.pieces(word)] for text in texts])
            with torch.autocast("cpu"):
                states = self.encoder.eval()(pieces).float()
            seen = (pieces != PADDING)[..., None]
            means.append((states * seen).sum(1) / seen.sum(1))
        start_as_best_map(self.encoder.head, torch.cat(means), 8 * self.senses.features[rows, :SENSE_WIDTH].float())

    def loss(self, lessons: list[Lesson], course: Course) -> Tensor:
        batch = Batch(lessons, course, MASKED_SHARE)
        synsets, columns = batch.synset.clamp(min=0).unique(return_inverse=True)
        with torch.autocast("cpu"):
            outputs = self.encoder.head(batch.pooled(self.encoder(batch.pieces))).float()
            senses = self.senses(synsets).float()
        vectors = senses[columns] * (batch.synset >= 0)[:, None]
        vectors = vectors + self.senses.by_gloss(batch.gloss) * (batch.gloss > 0)[:, None]
        scores = batch.scores(outputs, vectors, self.prior_weights)
        return batch.label_loss(scores) + batch.among_batch_loss(outputs, senses, columns)


def main() -> None:
    prepare_torch()
    course, wordnet, shuffler = load_course("romanian"), builtin_wordnet(), random.Random(SEED)
    model = Model(wordnet, len(course.glosses))
    model.align_head(wordnet)
    encoder, senses = model.encoder, model.senses
    offsets = [senses.own.weight, senses.by_head.weight, senses.by_gloss.weight]
    optimizers = [
        dense([*encoder.layers.parameters(), *encoder.norm.parameters()], ENCODER_RATE, 0.02),
        dense([*encoder.head.parameters(), senses.project.weight, senses.by_class, model.prior_weights], HEAD_RATE),
        torch.optim.SparseAdam(offsets, OFFSET_RATE, eps=3e-4),
    ]
    plan = []
    for is_romanian in (False, True):
        first = SOURCES.index("translated")
        numbers = [n for n, lesson in enumerate(course.lessons) if (lesson[0] >= first) == is_romanian]
        plan += batches(course.lessons, numbers, shuffler)
    shuffler.shuffle(plan)
    steps = train("romanian", model, optimizers, plan, lambda ns: model.loss([course.lessons[n] for n in ns], course))
    for step, average in steps:
        if step == int(EARLY_POINT * len(plan)):
            torch.save(average, scratch("early.pt"))
        if step == len(plan):
            for name, value in torch.load(scratch("early.pt")).items():
                average[name].lerp_(value, EARLY_SHARE)


if __name__ == "__main__":
    main()
