"""Fits a tagger's linear model with AdaGrad."""

import numpy as np

from training.common import SEED
from training.english.semcor import Annotated, right_candidates
from wsdapps.core.lattice import TAG_NUMBERS, TAGS
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.models.tagger import HASH_BITS, features

EPOCHS, BATCH, LEARNING_RATE = 4, 256, 0.12
HELD_OUT = 20  # every twentieth sentence is scored, and trained on only in the last epoch
FIRST_SQUARES = 0.1
WEIGHT_LIMIT = 63  # seven bits, which compress well


def fit(language: str, sentences: list[Annotated]) -> None:
    examples = []
    numbers = {name: number for number, name in enumerate(dict.fromkeys(sentence.id for sentence in sentences))}
    for name, lattice, gold in sentences:
        found = features([lattice.untagged])
        for position, rows, priors in zip(found.positions, found.rows.T, found.priors, strict=True):
            candidates, word = lattice.untagged[position].candidates, gold[position]
            if word and (right := right_candidates(candidates, word)):
                examples.append((rows, priors, TAG_NUMBERS[candidates[right[0]].tag], numbers[name] % HELD_OUT == 0))
    rows, priors, tags, held_out = map(np.array, zip(*examples, strict=True))

    weights = np.zeros((1 << HASH_BITS, len(TAGS)), np.float32)
    squares = np.full_like(weights, FIRST_SQUARES)
    random = np.random.default_rng(SEED)
    for epoch in range(1, EPOCHS + 1):
        order = random.permutation(np.flatnonzero(~held_out | (epoch == EPOCHS)))
        for batch in np.array_split(order, max(len(order) // BATCH, 1)):
            scores = weights[rows[batch]].sum(1) + priors[batch]
            error = np.exp(scores - scores.max(1, keepdims=True))
            error /= error.sum(1, keepdims=True)
            error[np.arange(len(batch)), tags[batch]] -= 1
            touched, places = np.unique(rows[batch], return_inverse=True)
            gradient = np.zeros((len(touched), len(TAGS)), np.float32)
            np.add.at(gradient, places.reshape(len(batch), -1), error[:, None])
            squares[touched] += gradient**2
            weights[touched] -= LEARNING_RATE * gradient / np.sqrt(squares[touched])
        if epoch < EPOCHS:
            guesses = (weights[rows[held_out]].sum(1) + priors[held_out]).argmax(1)
            print(f"epoch {epoch}: {np.mean(guesses == tags[held_out]):.1%} of held-out ambiguous words")
    scale = np.abs(weights).max() / WEIGHT_LIMIT
    np.savez_compressed(
        LEXICONS / f"{language}-tagger.npz", weights=np.rint(weights / scale).astype(np.int8), scale=scale
    )
