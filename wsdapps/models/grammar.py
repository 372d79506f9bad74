"""Chooses a word's grammar and its standard spelling together, since each tells about the other: casa, casă.

An analysis is a tag with its features. Its score adds what the word's letters say, by a linear model over hashed
endings, to what the encoder has read in the sentence.
"""

from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple
from zlib import crc32

import numpy as np

from wsdapps.core.results import Features
from wsdapps.lexicon.genders import genders_of
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.models.encoder import Floats
from wsdapps.models.sense_table import unpacked

PATH = LEXICONS / "romanian-grammar.npz"
HASHED_CUES = 1 << 15
CACHED_READINGS = 12_000
# Our tables and the treebanks draw some lines differently.
NEAR_TAGS = {
    "PRON": ["DET"],
    "DET": ["PRON", "NUM"],
    "VERB": ["AUX", "ADJ"],
    "AUX": ["VERB"],
    "ADJ": ["VERB", "DET", "NUM"],
    "ADV": ["SCONJ", "ADP", "CCONJ"],
    "ADP": ["SCONJ"],
}
JOINT_CASES = {"Nom": "Acc,Nom", "Acc": "Acc,Nom", "Gen": "Dat,Gen", "Dat": "Dat,Gen"}
NEAR_COST, FAR_COST = 0.3, 2.0  # of an analysis whose tag is not the chosen reading's
OTHER_GENDER_COST = 5.0  # of a gender that the dictionary does not give the noun
CONTEXT_WEIGHT = 1.3  # of the encoder's reading beside the letters, chosen on the treebank's tuning sentences
MOST_OPTIONS = 24  # by their letters alone; the sentence never rescues a less likely analysis


class Options(NamedTuple):
    choices: list[tuple[str, Features]]
    analyses: np.ndarray
    scores: Floats


def cues(spelling: str, lemma: str) -> list[int]:
    """The rows of the linear model for one word. A lemma's ending shows a noun's gender and a verb's class."""
    lemma = lemma.lower()
    stem = sum(takewhile(bool, map(str.__eq__, spelling, lemma)))
    change = f"{lemma[stem:][-3:]}>{spelling[stem:][-5:]}"
    facts = [spelling, lemma, change, f"{lemma[-1:]} {spelling[-2:]}", f"{lemma[-3:]} {spelling[-3:]}"]
    facts += [spelling[-length:] for length in range(1, 6)]
    return [crc32(f"{kind} {fact}".encode("utf-8", "replace")) % HASHED_CUES for kind, fact in enumerate(facts)]


class Grammar:
    def __init__(self) -> None:
        with np.load(PATH) as saved:
            self._cues, self._vectors, self._bias = saved["cues"], saved["vectors"], saved["bias"]
            tags, features = zip(*(name.split(" ") for name in saved["names"].tolist()), strict=True)
        self._features = list(map(_features, tags, features))
        self._tags = np.array(tags)
        self._gender_costs = cache(self._other_gender_costs)
        self._costs, self._options = cache(self._tag_costs), lru_cache(CACHED_READINGS)(self._likely)

    def analyse(
        self, context: Floats, lemma: str, tag: str, spellings: tuple[tuple[str, float], ...]
    ) -> tuple[str, Features]:
        """`context` is the grammar part of the encoder's output for the word."""
        choices, analyses, scores = self._options(lemma, tag, spellings)
        return choices[int((CONTEXT_WEIGHT * (self._vectors[analyses] @ context) + scores).argmax())]

    def _tag_costs(self, tag: str) -> Floats:
        is_near = np.isin(self._tags, NEAR_TAGS.get(tag, []))
        return np.where(self._tags == tag, 0, np.where(is_near, NEAR_COST, FAR_COST)).astype(np.float32)

    def _other_gender_costs(self, *own: str) -> Floats:
        fits = [any(features.get("Gender") in _genders(g, features) for g in own) for features in self._features]
        return np.where(fits, 0, OTHER_GENDER_COST).astype(np.float32)

    def _likely(self, lemma: str, tag: str, spellings: tuple[tuple[str, float], ...]) -> Options:
        rows = [cues(spelling, lemma) for spelling, _ in spellings]
        scores = unpacked(self._cues[rows]).sum(1) @ self._vectors.T + self._bias
        scores -= scores.max(1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(1, keepdims=True))
        scores += np.log([[weight] for _, weight in spellings]) - self._costs(tag)
        if tag == "NOUN" and (genders := genders_of(lemma)):
            scores -= self._gender_costs(*genders)
        best = np.argpartition(-scores, MOST_OPTIONS, axis=None)[:MOST_OPTIONS]
        places, analyses = np.divmod(best, len(self._features))
        choices = [
            (spellings[p][0], self._features[a]) for p, a in zip(places.tolist(), analyses.tolist(), strict=True)
        ]
        return Options(choices, analyses, scores.take(best))


def _features(tag: str, listed: str) -> Features:
    """Nouns and adjectives have one form for two cases. The few treebank words that name just one are slips."""
    features = dict(item.split("=") for item in listed.split("|") if item)
    if tag in ("NOUN", "PROPN", "ADJ") and features.get("Case") in JOINT_CASES:
        features["Case"] = JOINT_CASES[features["Case"]]
    return Features(features)


def _genders(own: str, features: Features) -> tuple[str | None, ...]:
    """The treebank writes a neuter noun as masculine in the singular and feminine in the plural."""
    return (None, own if own != "Neut" else "Fem" if features.get("Number") == "Plur" else "Masc")


grammar = cache(Grammar)
