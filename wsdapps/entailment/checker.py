"""The entailment checker: finds the passages that matter, compares each, and gives one verdict."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from math import prod
from os import PathLike
from typing import Any

from msgspec.structs import replace
from numpy.typing import NDArray

from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import EntailmentMethod, MethodName, check_choice
from wsdapps.core.results import Sentence
from wsdapps.disambiguation.analysis import Configured, check_text, ordered_map
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.entailment.comparison import Comparison, Passage, compare, read_passage
from wsdapps.entailment.relations import relations_of
from wsdapps.entailment.scoring import model_features, weigh
from wsdapps.entailment.search import Index
from wsdapps.entailment.synsets import SynsetSet
from wsdapps.entailment.verdict import LABELS, Label, Span, Verdict

LONGEST_CLAIM = 250  # tokens in one sentence of the hypothesis
# Each passage searched is another chance of a false verdict, so in a long text one must pass these.
SURE, WELL_LINKED = 0.7, 0.6


class EntailmentChecker(Configured):
    """Call it on a text and a hypothesis. One object serves any number of threads."""

    def __init__(
        self,
        method: EntailmentMethod = "combined",
        *,
        disambiguator: MethodName = "context",
        model: str | PathLike[str] | None = None,
        wordnet: str | PathLike[str] | None = None,
    ) -> None:
        check_choice("method", method, EntailmentMethod)
        if model is not None and method != "combined":
            raise WsdappsError(
                f"The method {method} uses no sentence-pair model; leave out the model or choose combined."
            )
        self.settings = dict(method=method, disambiguator=disambiguator, model=model, wordnet=wordnet)
        self.method = method
        self.disambiguator = Disambiguator(disambiguator, wordnet=wordnet)
        self._relations = relations_of(self.disambiguator.wordnet)
        self.model = None
        if method == "combined":
            from wsdapps.entailment.pair_model import DEFAULT_MODEL, load_pair_model

            self.model = load_pair_model(str(model or DEFAULT_MODEL))

    def __call__(self, text: str, hypothesis: str) -> Verdict:
        for name, content in (("text", text), ("hypothesis", hypothesis)):
            check_text(content)
            if not any(map(str.isalnum, content)):
                raise WsdappsError(f"The {name} has no words; give a text and a hypothesis.")
        claims = self.claims(hypothesis)
        if self.method == "synsets":
            verdicts = list(map(SynsetSet(list(self.disambiguator.sentences(text))).verdict, claims))
        else:
            index = Index(text, self.disambiguator.language, self._relations)
            verdicts = [self._verdict(self.comparisons(text, index, claim), index.is_long) for claim in claims]
        return verdicts[0] if len(verdicts) == 1 else _overall(verdicts, hypothesis)

    def pipe(self, pairs: Iterable[tuple[str, str]], *, executor: Executor | None = None) -> Iterator[Verdict]:
        """A verdict for each (text, hypothesis), lazily and in order."""
        return ordered_map(self._pair, pairs, executor)

    def _pair(self, pair: tuple[str, str]) -> Verdict:
        if isinstance(pair, str) or len(pair) != 2:
            raise WsdappsError("pipe takes a sequence of (text, hypothesis) pairs.")
        return self(*pair)

    def claims(self, hypothesis: str) -> list[Sentence]:
        claims = [
            sentence for sentence in self.disambiguator.sentences(hypothesis) if any(map(str.isalnum, sentence.text))
        ]
        if any(len(claim.words) > LONGEST_CLAIM for claim in claims):
            raise WsdappsError(
                f"A sentence of the hypothesis has over {LONGEST_CLAIM} words; split it into shorter ones."
            )
        return claims

    def comparisons(self, text: str, index: Index, claim: Sentence) -> Iterator[Comparison]:
        english = self.disambiguator.language
        hypothesis = read_passage([claim], english)
        for start, end in index.passages(hypothesis.units):
            passage: Passage = read_passage(self.disambiguator.sentences(text[start:end]), english, start)
            comparison = compare(passage, hypothesis, self._relations)
            if self.model:
                logits = self.model.logits(text[start:end], claim.text)
                features = comparison.features | model_features(comparison.features, logits, comparison.proof)
                comparison = comparison._replace(features=features, model=LABELS[logits.argmax()])
            yield comparison

    def _verdict(self, comparisons: Iterable[Comparison], is_long: bool) -> Verdict:
        scored = [(one, weigh(self.method, one.features, one.proof, one.model)) for one in comparisons]
        if not is_long:
            [(comparison, shares)] = scored
            return comparison.verdict(LABELS[shares.argmax()], shares)
        found = {
            label: max(strong, key=lambda item: item[1].max())
            for label in ("entailment", "contradiction")
            if (strong := [item for item in scored if _convinces(label, *item)])
        }
        if not found:
            comparison, shares = max(scored, key=lambda item: item[0].features["linked"])
            verdict = comparison.verdict("neutral", shares)
            if shares.argmax() == 1:
                return verdict
            reason = "no passage of the text is close enough to the hypothesis to settle it"
            return replace(verdict, confidence=max(verdict.confidence, 0.5), decided_by="search", reason=reason)
        # A text that states the hypothesis entails it, whatever else it says; the other place is shown too.
        label: Label = "entailment" if "entailment" in found else "contradiction"
        if len(found) == 2 and found["entailment"][0].proof.label != "entailment":
            label = "contradiction"
        comparison, shares = found.pop(label)
        return replace(
            comparison.verdict(label, shares), conflicting=next((other.evidence for other, _ in found.values()), None)
        )


def _convinces(label: str, comparison: Comparison, shares: NDArray[Any]) -> bool:
    features = comparison.features
    if LABELS[shares.argmax()] != label or features["linked"] < WELL_LINKED:
        return False
    if label == "entailment":
        return comparison.proof.label == label or (
            shares[0] > SURE and not features["added name"] and not features["added number"]
        )
    # A short pair is about one scene, so a cat contradicts a dog. A long text has room for both.
    explicit = features["negation"] or features["antonym"] or features["other number"]
    return bool(explicit) and (comparison.proof.label == label or (shares[2] > SURE and features["linked"] > 0.8))


def _overall(verdicts: list[Verdict], hypothesis: str) -> Verdict:
    """One contradicted sentence contradicts the whole, and the whole follows only if every sentence does."""
    label = max((verdict.label for verdict in verdicts), key=LABELS.index)
    deciding = [verdict for verdict in verdicts if verdict.label == label]
    lead = (min if label == "entailment" else max)(deciding, key=lambda verdict: verdict.confidence)
    links = tuple(link for verdict in verdicts for link in verdict.alignment)
    start, end = verdicts[0].hypothesis.start, verdicts[-1].hypothesis.end
    outcome = {"entailment": "follow", "neutral": "not settled by the text", "contradiction": "contradicted"}[label]
    return Verdict(
        label,
        round(prod(verdict.confidence for verdict in verdicts), 4) if label == "entailment" else lead.confidence,
        round(sum(link.status == "supported" for link in links) / (len(links) or 1), 4),
        links,
        Span(hypothesis[start:end], start, end),
        lead.evidence,
        "sentences",
        f"{len(deciding)} of {len(verdicts)} sentences {outcome}",
        sentences=tuple(verdicts),
    )
