"""The Cottrell-Véronis-Ide network, as Sutcliffe and Slater describe it in section 3.3.

A word node excites a node for each of its senses; a sense node excites the words of its definition;
those arcs run both ways, and the senses of one word inhibit each other. At height 2 and 3 the words
of definitions get senses of their own. Each cycle does, for every node i,

    a_i += s_i - D1 * (a_i - D2)      s_i = n_i * (1 - a_i) if n_i > 0, else n_i * a_i
                                      n_i = sum of w_ji * a_j

The paper gives no weights and no decay constants. These were chosen on SemEval-2007.
"""

from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdapps.core.lattice import Slot
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import ContentWords, Scorer

INPUT_ACTIVATION = 0.2
WORD_SENSE = 0.6  # between a word and each of its senses; the way back is shared out among the senses
SENSE_DEFINITION = 0.1  # between a sense and its definition, shared out among the definition's words
INHIBITION = 0.8  # shared out among a sense's rivals
D1, D2 = 0.4, 0.0
STABLE, MOST_CYCLES = 1e-4, 30
TIE_DECIMALS = 9  # activations that differ only by rounding error are a tie


class Network(NamedTuple):
    """Word nodes are stems. Input words that are no single stem get numbers beyond the stems'."""

    inputs: NDArray[Any]
    word_of_sense: NDArray[Any]
    # The arcs between sense nodes and the word nodes of their definitions.
    arc_senses: NDArray[Any]
    arc_words: NDArray[Any]
    word_count: int


class Cvi(Scorer):
    source = "activation"

    def __init__(self, wordnet: Wordnet, cached_slots: int, height: int) -> None:
        super().__init__(wordnet, cached_slots)
        self._height = height

    def scores(self, words: ContentWords) -> NDArray[Any]:
        sentences = groupby(zip(words.sentences.tolist(), words.slots, strict=True), itemgetter(0))
        return np.concatenate([self._activations([slot for _, slot in sentence]) for _, sentence in sentences])

    def _activations(self, slots: list[Slot]) -> NDArray[Any]:
        stem_count = len(self.wordnet.stem_synsets.starts)
        numbers: dict[str, int] = {}
        senses: dict[tuple[int, int], int] = {}
        wanted: list[int] = []
        for slot, stems in zip(slots, map(self.stems, slots), strict=True):
            lemma = slot.candidates[0].lemma
            node = stems[0] if len(stems) == 1 else numbers.setdefault(lemma, stem_count + len(numbers))
            for synset in slot.whole_word:
                senses.setdefault((node, synset), len(senses))
            wanted += [senses.setdefault((node, synset), len(senses)) for synset in slot.synsets]
        nodes, synsets = np.array(list(senses)).T
        if nodes.min() == nodes.max():
            return np.zeros(len(wanted))
        network = self._network(nodes, synsets)
        return np.round(settle(network)[wanted], TIE_DECIMALS) * connected_words(network)[network.word_of_sense[wanted]]  # type: ignore[no-any-return]

    def _network(self, words: NDArray[Any], synsets: NDArray[Any]) -> Network:
        wordnet, input_senses = self.wordnet, len(words)
        for _ in range(self._height - 1):
            bottom = np.setdiff1d(wordnet.stem_sets.gather(synsets)[1], words)
            owners, added = wordnet.stem_synsets.gather(bottom)
            words, synsets = np.concatenate([words, bottom[owners]]), np.concatenate([synsets, added])
        senses, stems = wordnet.stem_sets.gather(synsets)
        nodes, numbers = np.unique(np.concatenate([words, stems]), return_inverse=True)
        return Network(numbers[:input_senses], numbers[: len(words)], senses, numbers[len(words) :], len(nodes))


def settle(network: Network) -> NDArray[np.float64]:
    """The activations of the sense nodes once the network is stable."""
    inputs, word_of, arc_senses, arc_words, word_count = network
    sense_count = len(word_of)
    siblings = np.bincount(word_of, minlength=word_count)
    to_word = WORD_SENSE / np.maximum(siblings, 1)
    from_rivals = INHIBITION / np.maximum(siblings[word_of] - 1, 1)
    by_definition = SENSE_DEFINITION / np.maximum(np.bincount(arc_senses, minlength=sense_count), 1)
    activation = np.zeros(word_count + sense_count)
    activation[inputs] = INPUT_ACTIVATION
    for _ in range(MOST_CYCLES):
        words, senses = activation[:word_count], activation[word_count:]
        family = np.bincount(word_of, senses, word_count)
        to_words = to_word * family + np.bincount(arc_words, (by_definition * senses)[arc_senses], word_count)
        to_senses = WORD_SENSE * words[word_of] - from_rivals * (family[word_of] - senses)
        to_senses += by_definition * np.bincount(arc_senses, words[arc_words], sense_count)
        # A word in thousands of definitions would overshoot 1, so net input is capped there.
        net = np.minimum(np.concatenate([to_words, to_senses]), 1)
        change = net * np.where(net > 0, 1 - activation, activation) - D1 * (activation - D2)
        activation += change
        if np.abs(change).max() < STABLE:
            break
    return activation[word_count:]


def connected_words(network: Network) -> NDArray[np.bool_]:
    """The words that are not isolated: one of their definitions' words leads somewhere else."""
    _, word_of, arc_senses, arc_words, word_count = network
    owners, words = np.divmod(np.unique(word_of[arc_senses] * word_count + arc_words), word_count)
    has_senses = np.bincount(word_of, minlength=word_count) > 0
    leads_on = (words != owners) & (has_senses[words] | (np.bincount(words, minlength=word_count)[words] > 1))
    return np.bincount(owners, leads_on, word_count) > 0
