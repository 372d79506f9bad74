"""The baseline: does the set of the text's synsets cover the hypothesis's? Words outside WordNet count as words."""

import numpy as np

from wsdapps.core.results import Sentence, Word
from wsdapps.entailment.scoring import Features, weights
from wsdapps.entailment.verdict import Label, Link, Span, Verdict


def _key(word: Word) -> str | None:
    if word.sense:
        return word.sense.synset if word.part_of is None else None
    return word.lemma.lower() if word.source in ("name", "unknown", "number") else None


def _span(part: Word | Sentence) -> Span:
    return Span(part.text, part.start, part.end)


class SynsetSet:
    def __init__(self, text: list[Sentence]) -> None:
        self._text = text
        self._first = {
            key: word for sentence in reversed(text) for word in reversed(sentence.words) if (key := _key(word))
        }

    def features(self, hypothesis: Sentence) -> Features:
        keys = set(filter(None, map(_key, hypothesis.words)))
        return {"bias": 1, "coverage": len(keys & self._first.keys()) / (len(keys) or 1)}

    def verdict(self, hypothesis: Sentence) -> Verdict:
        keyed = [(word, key) for word in hypothesis.words if (key := _key(word))]
        links = [
            Link(_span(word), word.sense, "same", _span(found), found.sense, "supported", None)
            if (found := self._first.get(key))
            else Link(_span(word), word.sense, "none", None, None, "unsupported", None)
            for word, key in keyed
        ]
        keys, features = {key for _, key in keyed}, self.features(hypothesis)
        evidence = max(self._text, key=lambda sentence: len(keys.intersection(map(_key, sentence.words))))
        odds = np.exp(sum(value * np.array(weights()["synsets"][name]) for name, value in features.items()))
        entails = float(odds[0] / odds.sum())
        shares: dict[Label, float] = {
            "entailment": round(entails, 4),
            "neutral": round(1 - entails, 4),
            "contradiction": 0.0,
        }
        used = {self._first[key].start for key in keys & self._first.keys()}
        reason = f"the text has {len(keys & self._first.keys())} of the hypothesis's {len(keys)} senses"
        return Verdict(
            "entailment" if entails >= 0.5 else "neutral",
            round(max(entails, 1 - entails), 4),
            shares,
            round(features["coverage"], 4),
            tuple(links),
            _span(hypothesis),
            _span(evidence),
            tuple(
                _span(sentence)
                for sentence in self._text
                if sentence is evidence or not used.isdisjoint(word.start for word in sentence.words)
            ),
            "synsets",
            reason,
        )
