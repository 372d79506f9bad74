"""Romanian sentences as the translator reads them, each with its English."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from training.common import ROOT, corpus, parallel_sentences
from wsdapps.core.results import TranslatedWord
from wsdapps.evaluation.glossed import MARKED
from wsdapps.translation.translator import Translator

LONGEST_TRANSLATED = 20  # words; longer translations are mostly too free to learn from
Span = tuple[int, int, str | None]


class Pair(NamedTuple):
    origin: str  # glossed, where the English was written to go with the glosses; or translated
    words: tuple[TranslatedWord, ...]
    english: str


def pairs(most: int | None = None) -> Iterator[Pair]:
    """With `most`, only so many of each origin."""
    translator = Translator(glosses_only=True)

    def read(text: str) -> tuple[TranslatedWord, ...]:
        return tuple(replace(word, sense=None, alternatives=()) for word in translator(text, lines=True).words)

    for register, marked, english in islice(_glossed_items(), most):
        text, spans = _unmarked(marked.replace(" / ", " "))
        origin = "translated" if register == "news" else "glossed"
        yield Pair(origin, _with_glosses(read(text), spans), english.replace(" / ", " "))
    short = {
        romanian: english for romanian, english in parallel_sentences() if romanian.count(" ") < LONGEST_TRANSLATED
    }
    for romanian, english in islice(short.items(), most):
        # One corpus has spaces around its punctuation.
        yield Pair("translated", read(re.sub(r" (?=[,.;:!?)%])|(?<=\() ", "", romanian)), english)


def _glossed_items() -> Iterator[list[str]]:
    for path in [corpus("translation/glossed/train.tsv"), *sorted((ROOT / "corpora/glossed").glob("*.tsv"))]:
        rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
        yield from (row for row in rows if len(row) == 3)


def _unmarked(marked: str) -> tuple[str, list[Span]]:
    text, spans, position = "", [], 0
    for match in MARKED.finditer(marked):
        text += marked[position : match.start()]
        words, position = match["idiom"] or match["word"], match.end()
        gloss = match["glosses"].partition("|")[0]  # a verb's grammar mark follows the bar
        spans.append((len(text), len(text) + len(words), None if gloss == "-" else gloss))
        text += words
    return text + marked[position:], spans


def _with_glosses(words: tuple[TranslatedWord, ...], spans: list[Span]) -> tuple[TranslatedWord, ...]:
    """The given glosses for ours, where they cover whole words of ours. An idiom's goes to its verb or first word."""
    changed = list(words)
    split = {place for number, word in enumerate(words) if word.part_of is not None for place in (number, word.part_of)}
    for start, end, gloss in spans:
        inside = [n for n, word in enumerate(words) if word.start < end and word.end > start and word.pos != "PUNCT"]
        if (
            inside
            and words[inside[0]].start >= start - 1
            and words[inside[-1]].end <= end + 1
            and not split & {*inside}
        ):
            head = next((n for n in inside if words[n].pos == "VERB"), inside[0])
            for n in inside:
                keeps_source = words[n].source not in ("unknown", "name") or (gloss or "")[:1].isupper()
                source = words[n].source if keeps_source and (n == head or words[n].source != "name") else "context"
                changed[n] = replace(words[n], gloss=gloss if n == head else None, source=source)
    return tuple(changed)
