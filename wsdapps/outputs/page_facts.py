"""What the reading page's cards say, packed small. page.js unpacks it.

Every sentence that a card shows is worded here, by the code that the other views use. A string is stored once
and known by its number; so is a reading, which is all that is said of one form with one meaning.
"""

import base64
import gzip
from collections.abc import Iterable, Iterator

import msgspec

from wsdapps.core.results import Alternative, Sentence, TranslatedWord, Word
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.outputs import cards, common
from wsdapps.outputs.common import label, one_line

FIELDS = (*cards.Note._fields, "romanian", "reference")


class Facts:
    def __init__(self, known: frozenset[str]) -> None:
        self.language = "en"
        self.entries: list[list[int]] = []  # for each word: its reading, its certainty, and its rivals in threes
        self._known = sorted(known)
        self._strings: dict[str, int] = {"": 0}
        self._readings: list[list[int]] = []
        self._reading_numbers: dict[object, int] = {}
        self._passages: list[cards.Passage] = []

    def noting(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for sentence in sentences:
            if sentence.words:
                self.language = "ro" if isinstance(sentence.words[0], TranslatedWord) else "en"
                self._passages += [p._replace(first=p.first + len(self.entries)) for p in cards.passages(sentence)]
                self.entries += map(self._entry, sentence.words)
            yield sentence

    def packed(self) -> str:
        """As base 64, no text can close the element that holds it."""
        facts = {
            "fields": FIELDS,
            "strings": list(self._strings),
            "readings": self._readings,
            "entries": self.entries,
            "passages": self._passages,
            "known": self._known,
            "header": cards.HEADER,
            "columns": cards.COLUMNS,
        }
        return base64.b64encode(gzip.compress(msgspec.json.encode(facts), 6, mtime=0)).decode()

    def _entry(self, word: Word) -> list[int]:
        if not common.is_annotated(word) or word.part_of is not None:
            return []
        rivals = [number for rival in common.rivals(word) for number in self._rival(rival, word)]
        return [self._reading(word), self._number(common.certainty(word)), *rivals]

    def _reading(self, word: Word) -> int:
        key: tuple[object, ...] = word.text, word.lemma, word.pos, word.sense, word.source, common.standing(word)
        if isinstance(word, TranslatedWord):
            grammar = [frozenset(part.feats.items()) for part in (word, *word.tokens)]  # type: ignore[attr-defined]
            key += word.gloss, word.spelling, common.has_unsure_sense(word), *grammar
        if key not in self._reading_numbers:
            self._reading_numbers[key] = len(self._readings)
            sense = word.sense
            romanian = sense and self.language == "ro" and builtin_dictionary().definition(sense.ili)
            reference = sense and f"WordNet {sense.tag} · {sense.synset} · {', '.join(sense.lemmas)}"
            said = *cards.note_on(word), one_line(romanian or ""), one_line(reference or "")
            self._readings.append(list(map(self._number, said)))
        return self._reading_numbers[key]

    def _rival(self, rival: Alternative, word: Word) -> tuple[int, int, int]:
        other_word = f" (from {rival.lemma})" * (self.language == "ro" and rival.lemma.lower() != word.lemma.lower())
        is_synonym = rival.sense and word.sense and rival.sense.synset == word.sense.synset
        name = one_line(label(rival) + other_word)
        definition = "" if is_synonym else one_line(common.definition_of(rival.sense))
        return self._number(name), common.percent(rival.confidence), self._number(definition)

    def _number(self, string: str) -> int:
        return self._strings.setdefault(string, len(self._strings))
