"""Turns sense-tagged English into lessons. The Romanian course builds on this."""

import gc
import random
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import numpy as np

from training.common import SEED, parallel_sentences
from training.encoders.course import LONGEST, SOURCES, Course, Lesson, Target, joined, save_course
from training.english import rare_senses, semcor
from training.english.semcor import Annotated, Gold, right_candidates
from wsdapps.core.lattice import Lattice, Slot
from wsdapps.languages.base import Language
from wsdapps.languages.english import English
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.models.pieces import EnglishVocabulary, Vocabulary, candidate_rows, spoken_forms

WINDOW = 100  # pieces
COUNT_SMOOTHING = 0.8  # as in the weights of the wordnet's senses
MARKED_REPEATS = 5  # of our own sentences
DEFINED_WORDS = 18
OTHER_DEFINITIONS = 0.4  # the share that is used of those that are not of nouns


class Builder:
    """With a teacher, every open word is a target."""

    def __init__(self, vocabulary: Vocabulary, *, has_teacher: bool) -> None:
        self.vocabulary, self.has_teacher = vocabulary, has_teacher
        self.wordnet = builtin_wordnet()
        self.english = English(self.wordnet)
        self.random = random.Random(SEED)
        self.slots: list[Slot] = []
        self.numbers: dict[Any, int] = {}

    def english_lessons(self) -> list[Lesson]:
        lessons = list(self.semcor_windows())
        lessons += [self.annotated("example", sentence, as_sentence=True) for sentence in semcor.examples(self.english)]
        lessons += [self.annotated("gloss", sentence) for sentence in semcor.tagged_glosses(self.english)]
        return [*lessons, *self.definitions(), *self.rare_senses()]

    def course(self, lessons: list[Lesson], glosses: list[str], analyses: list[str], labels: list[list[int]]) -> Course:
        gloss_rows = {gloss: row for row, gloss in enumerate(glosses)}
        lessons = [lesson for lesson in lessons if lesson.targets and sum(map(len, lesson.words)) <= LONGEST]
        rows = [candidate_rows(slot, {} if slot.candidates[0].gloss is None else gloss_rows) for slot in self.slots]
        bounds = np.cumsum([0, *map(len, rows)])
        priors = np.log(np.concatenate([slot.prior for slot in self.slots]))
        return Course(
            lessons, bounds, np.array([r for own in rows for r in own], np.int32), priors, glosses, analyses, labels
        )

    def unlabelled(self) -> Iterator[Lesson]:
        """Modern text, which SemCor lacks."""
        for text in dict.fromkeys(english for _, english in parallel_sentences()):
            yield self.lesson("semcor", next(self.english.lattices(text, whole=True)), [])

    def lesson(self, source: str, lattice: Lattice, answers: Iterable[tuple[int, list[int], bool]]) -> Lesson:
        targets = {}
        if self.has_teacher:
            open_slots = ((position, slot) for position, slot in enumerate(lattice.slots) if len(slot.candidates) > 1)
            targets = {position: Target(position, self.number(slot), (), (), 0) for position, slot in open_slots}
        for position, right, has_sense in answers:
            slot = lattice.slots[position]
            if right and (len(right) < len(slot.candidates) or has_sense):
                first = slot.candidates[right[0]]
                family = [
                    n for n, c in enumerate(slot.candidates) if (c.lemma, c.tag) == (first.lemma, first.tag)
                ] * has_sense
                count = self.wordnet.counts[first.sense] if has_sense and source == "semcor" else 0
                leak = np.log((count + COUNT_SMOOTHING) / (count - 1 + COUNT_SMOOTHING)) if count else 0
                whole_family = tuple(sorted({*family, *right * has_sense}))
                targets[position] = Target(position, self.number(slot), tuple(right), whole_family, leak)
        forms = spoken_forms(lattice)
        return Lesson(
            SOURCES.index(source), forms, list(map(self.vocabulary.pieces, forms)), list(targets.values()), []
        )

    def number(self, slot: Slot) -> int:
        key = slot.form, bytes(slot.prior), slot.candidates[0]
        if key not in self.numbers:
            self.numbers[key] = len(self.slots)
            self.slots.append(slot)
        return self.numbers[key]

    def annotated(self, source: str, sentence: Annotated, *, as_sentence: bool = False) -> Lesson:
        _, lattice, gold = sentence
        answers = []
        for position, (slot, word) in enumerate(zip(lattice.slots, gold, strict=True)):
            if word:
                right = right_candidates(slot.candidates, word)
                if not word.synsets and source == "semcor" and word.tags[:1] in (["ADP"], ["DET"], ["VERB"]):
                    right = [place for place in right if not slot.candidates[place].covers]
                answers.append((position, right, bool(word.synsets)))
        lesson = self.lesson(source, lattice, answers)
        if as_sentence:  # so that what examples teach about rare senses carries over to running text
            lesson.forms[0] = lesson.forms[0][0].upper() + lesson.forms[0][1:]
            lesson.forms.extend("." * lattice.text[-1].isalnum())
            lesson.words[:] = map(self.vocabulary.pieces, lesson.forms)
        return lesson

    def semcor_windows(self) -> Iterator[Lesson]:
        """Neighbouring sentences together, as a passage is read."""
        for _, document in groupby(semcor.semcor(self.english), key=lambda sentence: sentence.id.split(".")[0]):
            lessons = [self.annotated("semcor", sentence) for sentence in document]
            window, room = [], 0
            for lesson in lessons:
                if (room := room - (length := sum(map(len, lesson.words)))) < 0:
                    yield joined(window)
                    window, room = [], self.random.choice([0, WINDOW, WINDOW, WINDOW]) - length
                window.append(lesson)
            yield joined(window)

    def rare_senses(self) -> list[Lesson]:
        borrowed = [self.annotated("definition", sentence) for sentence in rare_senses.borrowed_contexts(self.english)]
        return borrowed + MARKED_REPEATS * [
            self.annotated("example", sentence) for sentence in rare_senses.marked_sentences(self.english)
        ]

    def definitions(self) -> Iterator[Lesson]:
        """A word before its definition gives every sense of an ambiguous word one context that is plain about it."""
        for synset in range(len(self.wordnet)):
            members = self.wordnet.members(synset)
            yield from self.defined("definition", self.english, members, self.wordnet.definitions[synset], synset)

    def defined(
        self, source: str, language: Language, lemmas: list[str], definition: str, synset: int
    ) -> Iterator[Lesson]:
        slots = language.slots([lemma for lemma in lemmas if lemma.isalpha() and lemma.islower()])
        pos = self.wordnet.pos(synset)
        ambiguous = [
            s for s in slots if synset in s.synsets and sum(self.wordnet.pos(row) == pos for row in s.synsets) > 1
        ]
        # The tagged glosses and the examples already cover verbs and adverbs well.
        if ambiguous and (pos == "n" or self.random.random() < OTHER_DEFINITIONS):
            text = f"{self.random.choice(ambiguous).form}: {' '.join(definition.split()[:DEFINED_WORDS])}"
            [lattice] = language.lattices(text, whole=True)
            right = right_candidates(lattice.slots[0].candidates, Gold([], frozenset([synset])))
            yield self.lesson(source, lattice, [(0, right, True)])


def main() -> None:
    gc.disable()
    builder = Builder(EnglishVocabulary(), has_teacher=True)
    save_course("english", builder.course([*builder.english_lessons(), *builder.unlabelled()], [], [], []))


if __name__ == "__main__":
    main()
