"""Scores for Romanian: word choice against references, ambiguous words (MuCoW), and lemmas (treebanks)."""

import gzip
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any

from wsdapps.core.errors import WsdappsError
from wsdapps.core.results import TranslatedSentence, TranslatedWord
from wsdapps.core.spelling import bare, clean
from wsdapps.inputs.reading import read_bytes, read_text
from wsdapps.lexicon.stopwords import STOPWORDS
from wsdapps.translation.translator import Translator

MUCOW_COLUMNS = 7


class Scorer:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._lemma = lru_cache(None)(self._base_form)

    def score(self, path: Path) -> list[dict[str, Any]]:
        if ".conllu" in path.suffixes:
            return self._lemmas(path)
        rows = [
            (number, line.split("\t"))
            for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path, "romanian")), 1)
            if line.strip()
        ]
        width = MUCOW_COLUMNS if rows and len(rows[0][1]) == MUCOW_COLUMNS else 2
        for number, cells in rows or [(1, [])]:
            if len(cells) != width:
                raise WsdappsError(
                    f"{path}, line {number}: expected Romanian, a tab and English, or MuCoW's seven columns."
                )
        table = [cells for _, cells in rows]
        measure, (count, score) = (
            ("content-word F1", self._word_choice(table))
            if width == 2
            else ("ambiguous words right", self._mucow(table))
        )
        return [{"data": path.name, "items": count, "measure": measure, "score": score}]

    def _translated(self, text: str) -> TranslatedSentence:
        return next(self._translator.sentences(text or " ", lines=True))

    def _base_form(self, word: str) -> str:
        wordnet = self._translator.wordnet
        return min(
            (lemma for lemma, pos in wordnet.base_forms(word) if wordnet.senses(lemma, pos)), key=len, default=word
        )

    def bag(self, text: str) -> Counter[str]:
        return Counter(
            self._lemma(word) for word in re.findall(r"[^\W\d_]{2,}", bare(text.lower())) if word not in STOPWORDS
        )

    def _glosses(self, words: list[TranslatedWord]) -> Counter[str]:
        return self.bag(" ".join(word.gloss or "" for word in words if word.part_of is None))

    def _word_choice(self, rows: list[list[str]]) -> tuple[int, float]:
        bags = [
            (self._glosses(list(self._translated(romanian).words)), self.bag(english)) for romanian, english in rows
        ]
        return len(rows), 2 * sum((ours & theirs).total() for ours, theirs in bags) / (
            sum(a.total() + b.total() for a, b in bags) or 1
        )

    def is_right(self, chosen: Counter[str], row: list[str]) -> bool:
        """By MuCoW's rule: a word of the right sense, and none that belongs only to a wrong one."""
        good, bad = self.bag(f"{row[3]} {row[4]}").keys(), self.bag(row[5]).keys()
        return bool(chosen.keys() & good) and not chosen.keys() & bad - good

    def _mucow(self, rows: list[list[str]]) -> tuple[int, float]:
        outcomes = []
        for row in rows:
            if span := ambiguous_span(row):
                outcomes.append(self.is_right(self._glosses(_words_at(self._translated(row[0]), *span)), row))
        return len(outcomes), sum(outcomes) / (len(outcomes) or 1)

    def _lemmas(self, path: Path) -> list[dict[str, Any]]:
        try:
            content = (
                gzip.decompress(read_bytes(path)).decode() if path.suffix == ".gz" else read_text(path, "romanian")
            )
        except (OSError, EOFError, UnicodeError) as error:
            raise WsdappsError(f"Cannot read {path}: {error}.") from None
        outcomes: dict[bool, list[bool]] = {False: [], True: []}
        for block in re.split(r"\n\s*\n", content):
            if not (heading := re.search(r"^# text = (.*)", block, re.MULTILINE)):
                continue
            text, end = heading[1], 0
            sentences = {stripped: self._translated(bare(clean(text)) if stripped else text) for stripped in outcomes}
            for form, lemma, tag in re.findall(r"^\d+\t([^\t]+)\t([^\t]+)\t([^\t]+)\t", block, re.MULTILINE):
                start = max(text.find(form, end), end)
                end = start + len(form)
                for stripped, sentence in sentences.items() if tag in ("NOUN", "VERB", "ADJ", "ADV") else ():
                    outcomes[stripped].append(
                        any(_has_lemma(word, form, lemma) for word in _words_at(sentence, start, end))
                    )
        return [
            {
                "data": path.name,
                "items": len(found),
                "measure": "open-class lemmas" + ", no diacritics" * stripped,
                "score": sum(found) / (len(found) or 1),
            }
            for stripped, found in outcomes.items()
        ]


def ambiguous_span(row: list[str]) -> tuple[int, int] | None:
    match = re.search(rf"\b{re.escape(row[2])}\b", row[0], re.IGNORECASE)
    return match.span() if match else None


def _words_at(sentence: TranslatedSentence, start: int, end: int) -> list[TranslatedWord]:
    return [word for word in sentence.words if word.start < end and word.end > start]


def _has_lemma(word: TranslatedWord, form: str, lemma: str) -> bool:
    """A multiword entry has one lemma; a word of it is right if that holds the word's lemma or its form."""
    ours, theirs = word.lemma.lower(), clean(lemma).lower()
    return ours == theirs or (" " in ours and not {theirs, clean(form).lower()}.isdisjoint(re.split("[ -]", ours)))
