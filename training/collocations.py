"""Counts which English content words keep each other's company, as positive pointwise mutual information."""

from itertools import chain

import numpy as np

from training.common import parallel_sentences
from training.parallel import analyse
from training.semcor import semcor
from wsdapps.languages.english import English
from wsdapps.lexicon.collocations import PATH, pair_codes, word_code
from wsdapps.lexicon.wordnet import builtin_wordnet

REACH = 4  # content words
STRONGEST = 5.0  # nats


def main() -> None:
    wordnet = builtin_wordnet()
    english = English(wordnet)
    texts = chain(
        (sentence.lattice.text for sentence in semcor(english)),
        dict.fromkeys(text for _, text in parallel_sentences()),
        (f"{wordnet.members(row)[0]}: {wordnet.definitions[row]}" for row in range(len(wordnet))),
        (text for row in range(len(wordnet)) for text in wordnet.examples(row)),
    )
    sentences = [[word_code(word.lemma) for word in analyse(english, text) if word.pos] for text in texts]
    codes = np.array(list(chain.from_iterable(sentences)), np.uint32)
    sentence = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
    _, word, counts = np.unique(codes, return_inverse=True, return_counts=True)
    places = [
        (np.flatnonzero((sentence[:-gap] == sentence[gap:]) & (codes[:-gap] != codes[gap:])), gap)
        for gap in range(1, REACH + 1)
    ]
    first, second = np.concatenate([at for at, _ in places]), np.concatenate([at + gap for at, gap in places])
    pairs, example, together = np.unique(pair_codes(codes[first], codes[second]), return_index=True, return_counts=True)
    expected = (
        2 * len(first) * (counts[word[first[example]]] / len(codes)) * (counts[word[second[example]]] / len(codes))
    )
    # Smoothing both sides keeps two chance meetings of rare words from looking like an idiom.
    strengths = np.clip(np.log((together - 0.5) / (expected + 0.25)) / STRONGEST, 0, 1)
    kept = (together > 1) & (strengths > 0.05)
    np.savez_compressed(
        PATH,
        steps=np.diff(pairs[kept], prepend=np.uint32(0)),
        strengths=(strengths[kept] * 31).round().astype(np.uint8) * 8,
    )
    print(kept.sum(), "pairs")


if __name__ == "__main__":
    main()
