"""Scores on sense-tagged text: F1, and the tables of the two papers."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsdapps.core.errors import WsdappsError
from wsdapps.disambiguation.disambiguator import WANTED_TAGS, Disambiguator
from wsdapps.inputs.reading import read_text
from wsdapps.inputs.tagged import TaggedText, read_tagged


class Benchmark(NamedTuple):
    name: str
    texts: list[TaggedText]
    gold: dict[str, set[str]]


class Answer(NamedTuple):
    text: str
    pos: str
    answered: bool
    right: bool
    confidence: float
    source: str


def read_benchmark(path: Path) -> Benchmark:
    """X.data.xml, with its answers in X.gold.key.txt beside it."""
    name = path.name.removesuffix(".xml").removesuffix(".data")
    texts = read_tagged(path)
    key_file = path.with_name(f"{name}.gold.key.txt")
    gold = {
        fields[0]: set(fields[1:]) for fields in map(str.split, read_text(key_file, "english").splitlines()) if fields
    }
    if not any(instance in gold for text in texts for instance in text.instances.values()):
        raise WsdappsError(f"{key_file} has no answer for any instance of {path}; check that the two belong together.")
    return Benchmark(name, texts, gold)


def answers(disambiguator: Disambiguator, benchmark: Benchmark) -> Iterator[Answer]:
    wanted = WANTED_TAGS.get(disambiguator.settings["pos"])
    for text in benchmark.texts:
        for number, sentence in enumerate(disambiguator.tokens(text.sentences)):
            for place, word in enumerate(sentence.words):
                keys = benchmark.gold.get(text.instances.get((number, place), ""))
                pos = text.sentences[number][place].pos or word.pos
                if keys and wanted in (None, pos):
                    right = word.sense is not None and word.sense.key in keys
                    yield Answer(text.name, pos, word.sense is not None, right, word.confidence, word.source)


def raw_answers(disambiguator: Disambiguator, benchmark: Benchmark) -> Iterator[Answer]:
    """Each sentence alone, with no lemmas, tags or word boundaries given. A word left without a sense is wrong."""
    wanted = WANTED_TAGS.get(disambiguator.settings["pos"])
    for text in benchmark.texts:
        lines = "".join(" ".join(token.text for token in tokens) + "\n" for tokens in text.sentences)
        for number, sentence in enumerate(disambiguator.sentences(lines, lines=True)):
            end = -1
            for place, token in enumerate(text.sentences[number]):
                start, end = end + 1, end + 1 + len(token.text)
                keys = benchmark.gold.get(text.instances.get((number, place), ""))
                if keys and wanted in (None, token.pos):
                    words = [word for word in sentence.words if word.start < end and word.end > start]
                    right = [word for word in words if word.sense and word.sense.key in keys]
                    confidence, source = next(((w.confidence, w.source) for w in right or words), (0.0, "unknown"))
                    yield Answer(text.name, token.pos or "X", True, bool(right), confidence, source)


def f1(found: list[Answer]) -> float:
    return 2 * sum(answer.right for answer in found) / (len(found) + sum(answer.answered for answer in found) or 1)


def calibration_error(confidences: list[float], right: list[bool]) -> float:
    """The gap between confidence and accuracy, averaged over ten equal bands of confidence."""
    bands = np.minimum((np.array(confidences) * 10).astype(int), 9)
    return float(np.abs(np.bincount(bands, np.subtract(confidences, right))).sum() / max(len(right), 1))


def paper_rows(found: list[Answer]) -> dict[str, int]:
    """Sutcliffe and Slater's counts. A word is isolated when no evidence reached it, so the prior decided."""
    ambiguous = [answer for answer in found if answer.source != "only"]
    isolated = [answer for answer in ambiguous if answer.source == "prior"]
    isolated_right = sum(answer.right for answer in isolated)
    return {
        "content words": len(found),
        "unambiguous correct": sum(answer.right for answer in found if answer.source == "only"),
        "ambiguous": len(ambiguous),
        "isolated": len(isolated),
        "isolated correct": isolated_right,
        "non-isolated correct": sum(answer.right for answer in ambiguous) - isolated_right,
    }


def running_precision(found: list[Answer]) -> list[float]:
    return (np.cumsum([answer.right for answer in found]) / np.arange(1, len(found) + 1)).tolist()  # type: ignore[no-any-return]
