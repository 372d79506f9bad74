"""Three forms of Lesk's method. Each scores a sentence apart from its neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsdapps.lexicon.source import Relation
from wsdapps.methods.base import ContentWords, Scorer, flattened

SIMPLE_STRETCH, EXTENDED_STRETCH = 4000, 100  # words scored at once


class Lesk(Scorer):
    """Sutcliffe and Slater, section 3.2.

    Each word of a definition that also occurs in the definitions of the sentence's other words counts as
    often as it occurs there, and a sense scores the product of those counts. The other words take part
    in all their parts of speech: tagging only filters the choice (section 4.3).
    """

    def scores(self, words: ContentWords) -> NDArray[Any]:
        # A word that is repeated is no evidence for itself, so its first occurrence stands for all.
        keys = list(zip(words.sentences.tolist(), [slot.candidates[0].lemma for slot in words.slots], strict=True))
        first_places: dict[tuple[int, str], int] = {}
        first_of = np.array(list(map(first_places.setdefault, keys, range(len(keys)))))
        distinct = list(first_places.values())
        owners, synsets = flattened([words.slots[place].whole_word for place in distinct])
        word_of = np.array(distinct)[owners]
        sense_of, stems = self.wordnet.stem_sets.gather(synsets)

        # Sorted by sentence and stem, the uses of a stem lie together, and those of one word among them too.
        # Each use carries its number in its low bits: a stable argsort would make the whole run a tenth slower.
        stem_count, bits = len(self.wordnet.stem_synsets.starts), len(stems).bit_length()
        uses = np.sort((words.sentences[word_of][sense_of] * stem_count + stems) << bits | np.arange(len(stems)))
        opens_stem = _opens_run(uses >> bits)
        shared = np.flatnonzero(~(opens_stem & np.append(opens_stem[1:], True)))
        senses, opens_stem = sense_of[uses[shared] & (1 << bits) - 1], opens_stem[shared]
        counts = _run_lengths(opens_stem) - _run_lengths(opens_stem | _opens_run(word_of[senses]))
        senses, counts = senses[counts > 0], counts[counts > 0]
        products = np.zeros(len(synsets))
        products[senses] = 1
        np.multiply.at(products, senses, counts.astype(float))

        scored = word_of * len(self.wordnet) + synsets
        wanted = first_of[words.owners] * len(self.wordnet) + words.synsets
        order = scored.argsort()
        places = order[np.searchsorted(scored[order][:-1], wanted)]
        return np.where(scored[places] == wanted, products[places], 0)


def _opens_run(values: NDArray[Any]) -> NDArray[np.bool_]:
    opens = np.ones(len(values), bool)
    opens[1:] = values[1:] != values[:-1]
    return opens


def _run_lengths(opens: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For each item, the length of the run that it is in."""
    runs = opens.cumsum()
    return np.bincount(runs).take(runs)


class SimpleLesk(Scorer):
    """The reduced form in Tătar et al., section 2: score(s_k) = |D_k ∩ context|.

    The context is the sentence without the word itself, which its own definitions often repeat.
    """

    def scores(self, words: ContentWords) -> NDArray[Any]:
        stem_count = len(self.wordnet.stem_synsets.starts)
        word_of, own_stems = flattened(list(map(self.stems, words.slots)))
        own = np.sort(word_of * stem_count + own_stems)
        context = np.sort(words.sentences[word_of] * stem_count + own_stems)
        is_used, scores = np.bincount(own_stems, minlength=stem_count) > 0, []
        for start, end, _ in words.stretches(SIMPLE_STRETCH):
            owners, synsets = words.owners[start:end], words.synsets[start:end]
            senses, defining = self.wordnet.stem_sets.gather(synsets)
            used = np.flatnonzero(is_used[defining])
            sense_of, stems = senses[used], defining[used]
            word_of = owners[sense_of]
            shared = _among(words.sentences[word_of] * stem_count + stems, context)
            shared &= ~_among(word_of * stem_count + stems, own)
            scores.append(np.bincount(sense_of, shared, len(synsets)))
        return np.concatenate(scores)


def _among(values: NDArray[Any], ordered: NDArray[Any]) -> NDArray[np.bool_]:
    return ordered[np.searchsorted(ordered[:-1], values)] == values  # type: ignore[no-any-return]


EXTENDING_RELATIONS = [Relation.HYPERNYM, Relation.HYPONYM, Relation.HOLONYM, Relation.MERONYM]
EXTENDING_RELATIONS += [Relation.SIMILAR, Relation.ALSO, Relation.ATTRIBUTE]
EXTENDS = np.isin(np.arange(len(Relation)), EXTENDING_RELATIONS)


class ExtendedLesk(Scorer):
    """Banerjee and Pedersen's extended gloss overlaps, in a window of three content words.

    A sense's gloss is its definition with those of its related synsets. It scores its overlap with the
    gloss of every sense of the words on either side, a shared phrase of n words counting n². Since
    n² = n + 2(n-1) + 2(n-2) + ..., that is 1 for each shared word and 2 for each longer shared n-gram.
    """

    def scores(self, words: ContentWords) -> NDArray[Any]:
        # A place is skipped between sentences, so that their words are no neighbours.
        places, found = words.owners + words.sentences[words.owners], []
        for start, end, stretch in words.stretches(EXTENDED_STRETCH, margin=1):
            found.append(self._overlaps(words.synsets[start:end], places[start:end] - places[start])[stretch])
        return np.concatenate(found)

    def _overlaps(self, synsets: NDArray[Any], word_of: NDArray[Any]) -> NDArray[Any]:
        wordnet = self.wordnet
        owners, related = wordnet.link_targets.gather(synsets)
        extends = EXTENDS[wordnet.link_kinds.gather(synsets)[1]]
        definition, stems = wordnet.definition_stems.gather(np.concatenate([synsets, related[extends]]))
        sense = np.concatenate([np.arange(len(synsets)), owners[extends]])[definition]
        continues = np.append(definition[1:] == definition[:-1], False)

        scores = np.zeros(len(synsets))
        ends, grams, weight = np.arange(len(stems)), stems.astype(np.int64), 1
        while len(ends):
            pairs, pair_of = np.unique(grams * len(synsets) + sense[ends], return_inverse=True)
            gram, holder = np.divmod(pairs, len(synsets))
            # Sorted by n-gram and then by word, so the senses of a word's neighbours lie right beside its own.
            keys = gram * (word_of[-1] + 2) + word_of[holder]
            opens = _opens_run(keys)
            run, sizes = np.cumsum(opens) - 1, np.diff(np.append(np.flatnonzero(opens), len(keys)))
            adjacent = np.diff(keys[opens]) == 1
            neighbours = (np.append(sizes[1:] * adjacent, 0) + np.append(0, sizes[:-1] * adjacent))[run]
            scores += weight * np.bincount(holder, neighbours, len(synsets))
            # Only a shared n-gram can grow into a longer shared one.
            grows = (neighbours[pair_of] > 0) & continues[ends]
            ends = ends[grows] + 1
            grams = np.unique(grams[grows] * len(wordnet.stem_synsets.starts) + stems[ends], return_inverse=True)[1]
            weight = 2
        return scores
