"""The entailment checker: gathers the passages that bear on each claim, reads them, and gives one verdict."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np

from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import EntailmentMethod, MethodName, check_choice
from wsdapps.core.results import Sentence
from wsdapps.disambiguation.analysis import Configured, ordered_map, text_of
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.entailment.explanation import by_label, explain, in_order
from wsdapps.entailment.gathering import Index
from wsdapps.entailment.reading import Reading, read
from wsdapps.entailment.relations import relations_of
from wsdapps.entailment.romanian import is_romanian, romanian_sentences
from wsdapps.entailment.scoring import overall, weigh
from wsdapps.entailment.statements import Statement, english_sentences, read_statements
from wsdapps.entailment.synsets import SynsetSet
from wsdapps.entailment.verdict import Span, Verdict
from wsdapps.inputs.pairs import pair_from
from wsdapps.translation.translator import Translator

LONGEST_CLAIM = 350  # word pieces in one sentence of the hypothesis, about 250 words
KEPT_TEXTS = 4  # whose indexes are kept for further claims
Language = Literal["en", "ro"]
Source = str | PathLike[str]  # the words themselves, or a document's path
TextAndHypothesis = tuple[Source, Source] | Mapping[str, Any]


class EntailmentChecker(Configured):
    """Call it on a text and a hypothesis. One object serves any number of threads."""

    def __init__(
        self,
        method: EntailmentMethod = "combined",
        *,
        disambiguator: MethodName = "context",
        model: str | PathLike[str] | None = None,
        wordnet: str | PathLike[str] | None = None,
        lang: Language | None = None,
    ) -> None:
        """`lang` is the text's language. Without it, English and Romanian are told apart by their words."""
        if lang is not None:
            check_choice("lang", lang, Language)
        check_choice("method", method, EntailmentMethod)
        if model is not None and method != "combined":
            raise WsdappsError(
                f"The method {method} uses no sentence-pair model; leave out the model or choose combined."
            )
        if model is not None and Path(model).is_dir():
            model = str(Path(model).resolve())
        self.method = method
        self.disambiguator = Disambiguator(disambiguator, wordnet=wordnet)
        wordnet = self.disambiguator.settings["wordnet"]
        self.settings = dict(method=method, disambiguator=disambiguator, model=model, wordnet=wordnet, lang=lang)
        # Finding passages needs only lemmas, so only the passages found are disambiguated.
        self._tagger = Disambiguator("first", wordnet=wordnet)
        self._index = lru_cache(KEPT_TEXTS)(self.index)
        self.model = None
        if method == "combined":
            from wsdapps.models.pair_model import DEFAULT_MODEL, load_pair_model

            try:
                self.model = load_pair_model(str(model or DEFAULT_MODEL))
            except WsdappsError as error:
                raise WsdappsError(f"{error} --method alignment gives a verdict without a model.") from error
        self._size = self.model.size if self.model else _about_word_pieces

    def __call__(self, text: Source, hypothesis: Source) -> Verdict:
        text, hypothesis = self._text_of(text), self._text_of(hypothesis)
        for name, content in (("text", text), ("hypothesis", hypothesis)):
            if not any(map(str.isalnum, content)):
                raise _no_words(name)
        if self.method == "synsets":
            known, claims = (self._with_senses(*side) for side in ((text, "text"), (hypothesis, "hypothesis")))
            verdicts = list(map(SynsetSet(known).verdict, claims))
        else:
            wordnet = self.disambiguator.wordnet
            verdicts = [explain(reading, weigh(reading), wordnet) for reading in self.readings(text, hypothesis)]
        return verdicts[0] if len(verdicts) == 1 else _overall(verdicts, hypothesis)

    def pipe(self, pairs: Iterable[TextAndHypothesis], *, executor: Executor | None = None) -> Iterator[Verdict]:
        """A verdict for each (text, hypothesis), or each dict that holds the two, lazily and in order."""
        return ordered_map(self._pair, pairs, executor)

    def _pair(self, pair: TextAndHypothesis) -> Verdict:
        if isinstance(pair, Mapping):
            return self(*pair_from(pair, "A dict given to pipe")[:2])
        if isinstance(pair, str | set | frozenset) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise WsdappsError("pipe takes a sequence of (text, hypothesis) pairs, or of dicts with those keys.")
        return self(*pair)

    def index(self, text: str) -> Index:
        return Index(self._statements(text, "text"), relations_of(self.disambiguator.wordnet), self._size)

    def readings(self, text: str, hypothesis: str) -> list[Reading]:
        claims, index = self._claims(hypothesis), self._index(text)
        return [read(claim, index, self.disambiguator, self.model) for claim in claims]

    @cached_property
    def _translator(self) -> Translator:
        return Translator(self.settings["disambiguator"], wordnet=self.settings["wordnet"])

    def _is_romanian(self, content: str, role: str) -> bool:
        """A Romanian text may have an English hypothesis."""
        lang = self.settings["lang"]
        return lang != "en" and ((lang, role) == ("ro", "text") or is_romanian(content))

    def _text_of(self, given: Source) -> str:
        text = text_of(given, "english")  # a file's language decides its older encodings and its broken words
        return (
            text_of(given, "romanian")
            if isinstance(given, PathLike) and Path(given).is_file() and self._is_romanian(text, "")
            else text
        )

    def _with_senses(self, content: str, role: str) -> list[Sentence]:
        analyser = self._translator if self._is_romanian(content, role) else self.disambiguator
        return [sentence for sentence in analyser.sentences(content) if any(map(str.isalnum, sentence.text))]

    def _statements(self, content: str, role: str) -> list[Statement]:
        if self._is_romanian(content, role):
            sentences = romanian_sentences(self._translator, self._tagger)
        else:
            sentences = english_sentences(self._tagger)
        if not (statements := read_statements(content, sentences)):
            raise _no_words(role)
        return statements

    def _claims(self, hypothesis: str) -> list[Statement]:
        statements = self._statements(hypothesis, "hypothesis")
        for claim in statements:
            if len(claim.english.text) > 20 * LONGEST_CLAIM or self._size(claim.english.text) > LONGEST_CLAIM:
                raise WsdappsError(
                    f"A sentence of the hypothesis has over {LONGEST_CLAIM} word pieces (about 250 words); "
                    "split it into shorter ones."
                )
        return [claim for claim in statements if not claim.is_label] or statements


def _no_words(name: str) -> WsdappsError:
    return WsdappsError(f"The {name} has no words; give a text and a hypothesis.")


def _about_word_pieces(text: str) -> int:
    return len(text) // 5 + 1


def _overall(verdicts: list[Verdict], hypothesis: str) -> Verdict:
    """One contradicted sentence contradicts the whole, and the whole follows only if every sentence does."""
    number, shares = overall(np.array([list(verdict.probabilities.values()) for verdict in verdicts]))
    lead, probabilities = verdicts[number], by_label(shares)
    label = lead.label
    deciding = [verdict for verdict in verdicts if verdict.label == label]
    start, end = verdicts[0].hypothesis.start, verdicts[-1].hypothesis.end
    outcome = {"entailment": "supported", "neutral": "not settled", "contradiction": "contradicted"}[label]
    return Verdict(
        label,
        probabilities[label],
        probabilities,
        round(sum(verdict.coverage for verdict in verdicts) / len(verdicts), 4),
        tuple(link for verdict in verdicts for link in verdict.alignment),
        Span(hypothesis[start:end], start, end),
        lead.evidence,
        in_order({passage for verdict in verdicts for passage in verdict.passages}),
        "sentences",
        f"{len(deciding)} of {len(verdicts)} sentences {'is' if len(deciding) == 1 else 'are'} {outcome} by the text",
        sentences=tuple(verdicts),
    )
