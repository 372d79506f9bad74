"""Fine-tunes one encoder on English and Romanian together. It resumes from its last checkpoint.

A candidate's score is its log prior, weighted, plus the dot product of its word's vector with the
vectors of its sense and gloss, plus the word's score for its tag. Three losses are summed: the right
candidates against the whole slot; against their own lemma's senses; and, where the sense is known,
against every other synset in the batch, which teaches senses that no text shows.
"""

import gc
import pickle
import random
import time

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from training.common import SEED, scratch
from training.lessons import SOURCES, Course, Lesson
from training.network import SENSE_WIDTH, Encoder, Senses
from wsdapps.lexicon.wordnet import Wordnet, builtin_wordnet
from wsdapps.methods.pieces import END, MASK, PADDING, PHRASE, START, Vocabulary

BATCH_PIECES = 1200
ENCODER_RATE, HEAD_RATE, OFFSET_RATE = 1.3e-4, 4e-4, 1.2e-3
WARM_UP, MASKED_SHARE = 150, 0.05
SLOT_WEIGHT, SENSE_WEIGHT, BATCH_WEIGHT = 0.45, 0.8, 0.12
AVERAGE_EVERY, AVERAGE_DECAY, SAVE_EVERY = 10, 0.985, 500
# The last steps overfit SemCor a little, so the weights that ship are blended with those from this far through.
EARLY_POINT, EARLY_SHARE = 0.63, 0.4


class Model(nn.Module):
    def __init__(self, wordnet: Wordnet, glosses: int) -> None:
        super().__init__()
        self.encoder, self.senses = Encoder(), Senses(wordnet, glosses)
        self.prior_weights = nn.Parameter(torch.tensor([0.7, 0.25, 0.6, 0.1, 0.9, 0.9, 0.2, 0.7, 0.6]))

    @torch.no_grad()
    def align_head(self, wordnet: Wordnet) -> None:
        """Start the head as the least-squares map from the encoder's view of a gloss to the sense table's."""
        vocabulary = Vocabulary()
        rows = sorted(range(0, len(wordnet), 16), key=lambda row: len(wordnet.definitions[row]))
        means = []
        for batch in np.array_split(rows, len(rows) // 64):
            texts = [f"{wordnet.members(row)[0]} : {wordnet.definitions[row]}".split()[:20] for row in batch]
            pieces = padded([[piece for word in text for piece in vocabulary.pieces(word)] for text in texts])
            with torch.autocast("cpu"):
                states = self.encoder.eval()(pieces).float()
            seen = (pieces != PADDING)[..., None]
            means.append((states * seen).sum(1) / seen.sum(1))
        inputs, wanted = torch.cat(means), 8 * self.senses.features[rows, :SENSE_WIDTH].float()
        centred = inputs - inputs.mean(0)
        weights = torch.linalg.solve(centred.T @ centred + 100 * torch.eye(inputs.shape[1]), centred.T @ wanted)
        self.encoder.head.weight[:SENSE_WIDTH] = weights.T
        self.encoder.head.bias[:SENSE_WIDTH] = -inputs.mean(0) @ weights

    def loss(self, lessons: list[Lesson], course: Course) -> Tensor:
        sequences, spans, targets, sources = [], [], [], []
        for row, (source, words, lesson_targets) in enumerate(lessons):
            starts = np.cumsum([1, *map(len, words)]).tolist()
            words = words.copy()
            for target in lesson_targets:
                word, family = target[0], target[3]
                spans.append((row, starts[word], starts[word + 1]))
                if family and random.random() < MASKED_SHARE:
                    words[word] = (MASK,) * len(words[word])
            sequences.append([piece for word in words for piece in word])
            targets += lesson_targets
            sources += [source] * len(lesson_targets)
        _, slots, rights, families, leaks = zip(*targets, strict=True)
        sizes = np.array([len(course.priors[slot]) for slot in slots])
        owner = torch.from_numpy(np.repeat(np.arange(len(slots)), sizes))
        firsts = (np.cumsum(sizes) - sizes).tolist()
        right, family = (
            torch.tensor(
                [first + place for first, places in zip(firsts, chosen, strict=True) for place in places],
                dtype=torch.long,
            )
            for chosen in (rights, families)
        )
        synset, gloss, tag, is_phrase = torch.from_numpy(np.concatenate([course.rows[slot] for slot in slots])).long().T
        prior = torch.from_numpy(np.concatenate([course.priors[slot] for slot in slots]))
        prior[right] -= torch.tensor(leaks, dtype=torch.float32)[owner[right]]

        row, start, end = torch.tensor(spans).T
        synsets, synset_column = synset.clamp(min=0).unique(return_inverse=True)
        glosses, gloss_column = gloss.unique(return_inverse=True)
        with torch.autocast("cpu"):
            sums = self.encoder(padded(sequences)).float().cumsum(1)
            outputs = self.encoder.head((sums[row, end - 1] - sums[row, start - 1]) / (end - start)[:, None]).float()
            vectors, extra = outputs[:, :SENSE_WIDTH], outputs[:, SENSE_WIDTH:]
            sense_fit = (vectors @ self.senses(synsets).T).float()
            gloss_fit = (vectors @ self.senses.by_gloss(glosses).T).float()
        scores = (
            self.prior_weights[sources][owner] * prior
            + sense_fit[owner, synset_column] * (synset >= 0)
            + gloss_fit[owner, gloss_column] * (gloss > 0)
            + extra[owner, tag]
            + extra[owner, PHRASE] * is_phrase
        )

        def total(places: Tensor | slice) -> Tensor:
            top = torch.full([len(slots)], -1e4).scatter_reduce(0, owner[places], scores[places].detach(), "amax")
            return (
                top
                + torch.zeros(len(slots))
                .index_add(0, owner[places], (scores[places] - top[owner[places]]).exp())
                .clamp(min=1e-9)
                .log()
            )

        known = torch.tensor([bool(places) for places in families])
        columns = synset_column[[first + places[0] for first, places in zip(firsts, rights, strict=True)]]
        among_batch = nn.functional.cross_entropy(sense_fit[known], columns[known], reduction="sum")
        right_total = total(right)
        within_slot, within_lemma = (total(slice(None)) - right_total).sum(), (total(family) - right_total)[known].sum()
        # Lessons with few targets are the ones about rare senses: a batch of them counts nearly as much as any.
        return (SLOT_WEIGHT * within_slot + SENSE_WEIGHT * within_lemma + BATCH_WEIGHT * among_batch) / (
            len(slots) * 300
        ) ** 0.5


def padded(sequences: list[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor([START, *pieces, END]) for pieces in sequences], True, PADDING)


def batches(lessons: list[Lesson]) -> list[list[Lesson]]:
    """Lessons of one language and of like length, in a seeded order."""
    shuffler = random.Random(SEED)
    first_romanian = SOURCES.index("translated")
    keyed = [
        (lesson[0] >= first_romanian, sum(map(len, lesson[1])) + 2, shuffler.random(), lesson) for lesson in lessons
    ]
    found: list[list[Lesson]] = [[]]
    for _, length, _, lesson in sorted(keyed, key=lambda item: item[:3]):
        if (len(found[-1]) + 1) * length > BATCH_PIECES or (found[-1] and length < sum(map(len, found[-1][-1][1]))):
            found.append([])
        found[-1].append(lesson)
    shuffler.shuffle(found)
    return found


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    random.seed(SEED)
    gc.disable()
    course = Course(*pickle.loads(scratch("course.pickle").read_bytes()))
    gc.freeze()
    gc.enable()
    wordnet = builtin_wordnet()
    model = Model(wordnet, len(course.glosses))
    encoder, senses = model.encoder, model.senses
    body = [*encoder.layers.parameters(), *encoder.norm.parameters()]
    heads = [*encoder.head.parameters(), senses.project.weight, senses.by_class, model.prior_weights]
    optimizers = [
        torch.optim.AdamW(body, ENCODER_RATE, (0.9, 0.99), weight_decay=0.02, fused=True),
        torch.optim.AdamW(heads, HEAD_RATE, (0.9, 0.99), weight_decay=0, fused=True),
        torch.optim.SparseAdam(
            [senses.own.weight, senses.by_head.weight, senses.by_gloss.weight], OFFSET_RATE, eps=3e-4
        ),
    ]
    checkpoint, done = scratch("checkpoint.pt"), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done, average = saved["step"], saved["average"]
        for part, state in zip([model, *optimizers], saved["states"], strict=True):
            part.load_state_dict(state)
    else:
        model.align_head(wordnet)
        average = {name: value.clone() for name, value in model.state_dict().items()}

    model.train()
    plan, began, losses = batches(course.lessons), time.time(), []
    for step, lessons in enumerate(plan[done:], done + 1):
        pace = min(step / WARM_UP, 1, 0.03 + 1.3 * (1 - step / len(plan)))
        loss = model.loss(lessons, course)
        loss.backward()
        nn.utils.clip_grad_norm_([*body, *heads], 2.0)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * pace
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % AVERAGE_EVERY == 0:
            for name, value in model.state_dict().items():
                average[name].lerp_(value, max(1 - AVERAGE_DECAY, 5 * AVERAGE_EVERY / (step + 40)))
        if step == int(EARLY_POINT * len(plan)):
            torch.save(average, scratch("early.pt"))
        if step == len(plan):
            for name, value in torch.load(scratch("early.pt")).items():
                average[name].lerp_(value, EARLY_SHARE)
        if step % 50 == 0:
            weights = model.prior_weights.detach().numpy().round(2)
            print(
                f"{step}/{len(plan)} {time.time() - began:.0f}s loss {np.mean(losses[-50:]):.3f} {weights}", flush=True
            )
        if step % SAVE_EVERY == 0 or step == len(plan):
            states = [part.state_dict() for part in (model, *optimizers)]
            torch.save(
                {"step": step, "average": average, "states": states, "glosses": course.glosses}, scratch("next.pt")
            )
            scratch("next.pt").replace(checkpoint)


if __name__ == "__main__":
    main()
