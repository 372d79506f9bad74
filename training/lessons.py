"""Turns every corpus into what the encoders train on: word pieces, and the right candidates of some words."""

import gc
import pickle
import random
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from training import rare_senses, semcor
from training.common import ROOT, SEED, parallel_sentences, scratch
from training.parallel import EnglishWord, pairs
from training.semcor import Annotated, Gold, right_candidates
from training.treebank import treebank
from wsdapps.core.lattice import Lattice, Slot
from wsdapps.core.spelling import bare
from wsdapps.languages.base import Language
from wsdapps.languages.english import English
from wsdapps.languages.romanian import Romanian
from wsdapps.lexicon.compilers import rowordnet
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.tables import read_table
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.models.pieces import VOCABULARIES, candidate_rows, spoken_forms

# Each source has a learned weight on the prior, since their senses are spread very differently.
SOURCES = [
    "semcor",
    "example",
    "gloss",
    "definition",
    "translated",
    "synthetic",
    "romanian definition",
    "treebank",
    "marked",
]
STRIPPED_SHARE = 0.25  # of Romanian sentences lose their diacritics
LONGEST, WINDOW = 128, 100  # pieces


class Target(NamedTuple):
    word: int
    slot: int
    right: tuple[int, ...]  # empty where only the teacher can say
    family: tuple[int, ...]  # where the sense is known: the candidates that share the right lemma and tag
    leak: float  # what this very occurrence added to the right sense's log prior


class Lesson(NamedTuple):
    source: int
    forms: list[str]
    words: list[tuple[int, ...]]
    targets: list[Target]


class Course(NamedTuple):
    lessons: list[Lesson]
    rows: list[NDArray[np.int32]]  # by slot, from `candidate_rows`
    priors: list[NDArray[np.float32]]
    glosses: list[str]


class Builder:
    """The course of one language's encoder. The English one has a teacher, so every open word is a target."""

    def __init__(self, language: str) -> None:
        self.has_teacher = language == "english"
        self.wordnet = builtin_wordnet()
        self.english, self.romanian = English(self.wordnet), Romanian(self.wordnet, builtin_dictionary())
        self.vocabulary = VOCABULARIES[language]()
        self.random = random.Random(SEED)
        self.slots: list[Slot] = []
        self.numbers: dict[Any, int] = {}
        self.right_glosses: Counter[str] = Counter()

    def course(self) -> Course:
        lessons = list(self.semcor_windows())
        lessons += (1 if self.has_teacher else 2) * [
            self.annotated("example", sentence, as_sentence=True) for sentence in semcor.examples(self.english)
        ]
        lessons += [self.annotated("gloss", sentence) for sentence in semcor.tagged_glosses(self.english)]
        lessons += self.definitions()
        lessons += self.rare_senses()
        lessons += self.unlabelled() if self.has_teacher else self.romanian_lessons()
        glosses = ["", *sorted(gloss for gloss, count in self.right_glosses.items() if count >= 8)]
        gloss_rows = {gloss: row for row, gloss in enumerate(glosses)}
        lessons = [lesson for lesson in lessons if lesson.targets and sum(map(len, lesson.words)) <= LONGEST]
        rows = [np.array(candidate_rows(slot, gloss_rows), np.int32) for slot in self.slots]
        return Course(lessons, rows, [np.log(slot.prior) for slot in self.slots], glosses)

    def unlabelled(self) -> Iterator[Lesson]:
        """Modern text, which SemCor lacks."""
        for text in dict.fromkeys(english for _, english in parallel_sentences()):
            yield self.lesson("semcor", next(self.english.lattices(text, whole=True)), [])

    def romanian_lessons(self) -> list[Lesson]:
        lessons = list(self.romanian_definitions())
        for stripped in (False, False, True):
            lessons += [self.annotated("treebank", sentence) for sentence in treebank(self.romanian, stripped=stripped)]
        lessons += self.marked_sentences()
        for source, text, english in pairs(self.english):
            for _ in range({"translated": 2, "example": 1, "semcor": self.random.random() < 0.6}[source]):
                [lattice] = self.romanian.lattices(
                    bare(text) if self.random.random() < STRIPPED_SHARE else text, whole=True
                )
                name = "translated" if source == "translated" else "synthetic"
                lessons.append(self.lesson(name, lattice, projected(lattice, english)))
        return lessons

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
                leak = np.log((count + 0.8) / (count - 0.2)) if count else 0
                whole_family = tuple(sorted({*family, *right * has_sense}))
                targets[position] = Target(position, self.number(slot), tuple(right), whole_family, leak)
                if first.kind != "name" and source in ("translated", "synthetic"):
                    self.right_glosses[first.gloss or "-"] += 1
        forms = spoken_forms(lattice)
        return Lesson(SOURCES.index(source), forms, list(map(self.vocabulary.pieces, forms)), list(targets.values()))

    def number(self, slot: Slot) -> int:
        key = slot.form, slot.prior.tobytes(), slot.candidates[0]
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
        """Neighbouring sentences together, cut afresh for each pass. Files with only verbs tagged get fewer passes."""
        for _, document in groupby(semcor.semcor(self.english), key=lambda sentence: sentence.id.split(".")[0]):
            lessons = [self.annotated("semcor", sentence) for sentence in document]
            senses = sum(bool(target.family) for lesson in lessons for target in lesson.targets)
            for _ in range(1 if self.has_teacher else 4 if senses > 550 else 2):
                window, room = Lesson(0, [], [], []), 0
                for _, forms, words, targets in lessons:
                    if (room := room - sum(map(len, words))) < 0:
                        yield window
                        window = Lesson(0, [], [], [])
                        room = self.random.choice([0, WINDOW, WINDOW, WINDOW]) - sum(map(len, words))
                    window.targets.extend(target._replace(word=target.word + len(window.words)) for target in targets)
                    window.forms.extend(forms)
                    window.words.extend(words)
                yield window

    def rare_senses(self) -> list[Lesson]:
        borrowed = [self.annotated("definition", sentence) for sentence in rare_senses.borrowed_contexts(self.english)]
        return borrowed + 5 * [
            self.annotated("example", sentence) for sentence in rare_senses.marked_sentences(self.english)
        ]

    def marked_sentences(self) -> Iterator[Lesson]:
        """Our own sentences for the meanings that translated text seldom has."""
        for (line,) in read_table(ROOT / "training" / "romanian-sentences.txt"):
            text, glosses = "", {}
            for plain, gloss in re.findall(r"([^=]*)(?:=(\w+))?", line):
                text += plain
                glosses[len(text)] = gloss.replace("_", " ").lower() or glosses.get(len(text))
            for stripped in (False,) * 5 + (True,) * 2:
                [lattice] = self.romanian.lattices(bare(text) if stripped else text, whole=True)
                answers = [
                    (
                        position,
                        [
                            n
                            for n, c in enumerate(slot.candidates)
                            if (c.gloss or "").lower() == glosses[end] and not c.covers
                        ],
                        False,
                    )
                    for position, (slot, end) in enumerate(zip(lattice.slots, lattice.ends, strict=True))
                    if glosses.get(end)
                ]
                yield self.lesson("marked", lattice, answers)

    def definitions(self) -> Iterator[Lesson]:
        """A word before its definition gives every sense of an ambiguous word one context that is plain about it."""
        for synset in range(len(self.wordnet)):
            members = self.wordnet.members(synset)
            yield from self.defined("definition", self.english, members, self.wordnet.definitions[synset], synset)

    def romanian_definitions(self) -> Iterator[Lesson]:
        for name, lemmas, definition in rowordnet.read_rowordnet(rowordnet.packaged_file()):
            common = [
                lemma
                for lemma in lemmas
                if any(form.frequency > 3000 for form in self.romanian.dictionary.forms(lemma))
            ]
            yield from self.defined(
                "romanian definition", self.romanian, common, definition, self.wordnet.synset_ids.find(name)
            )

    def defined(
        self, source: str, language: Language, lemmas: list[str], definition: str, synset: int
    ) -> Iterator[Lesson]:
        slots = language.slots([lemma for lemma in lemmas if lemma.isalpha() and lemma.islower()])
        pos = self.wordnet.pos(synset)
        ambiguous = [
            s for s in slots if synset in s.synsets and sum(self.wordnet.pos(row) == pos for row in s.synsets) > 1
        ]
        # The tagged glosses and the examples already cover verbs and adverbs well.
        if ambiguous and (pos == "n" or self.random.random() < 0.4):
            text = f"{self.random.choice(ambiguous).form}: {' '.join(definition.split()[:18])}"
            [lattice] = language.lattices(text, whole=True)
            right = right_candidates(lattice.slots[0].candidates, Gold([], frozenset([synset])))
            yield self.lesson(source, lattice, [(0, right, True)])


def projected(lattice: Lattice, english: list[EnglishWord]) -> Iterator[tuple[int, list[int], bool]]:
    """A Romanian candidate is right if the English side holds its gloss, in the right sense where that is known."""
    places: dict[str, list[int]] = {}
    for place, word in enumerate(english):
        for text in {word.form.lower(), word.lemma.lower(), *word.lemma.split()}:
            places.setdefault(text, []).append(place)

    @cache
    def found(gloss: str | None, needs_content: bool, near: float, reach: float) -> int | None:
        words = (gloss or "").lower().split()
        if not words or not all(any(abs(place - near) <= reach for place in places.get(word, ())) for word in words):
            return None
        place = min(places[max(words, key=len)], key=lambda place: abs(place - near))
        return place if english[place].pos or not needs_content else None

    anchor, covered = None, set()
    answers = []
    for position in reversed(range(len(lattice.slots))):
        slot = lattice.slots[position]
        candidates = slot.candidates
        expected = position * len(english) / len(lattice.slots)
        # A function word's translation stands just before that of the next content word; a clitic's, around it.
        is_anchored = anchor is not None and anchor[0] - position <= 3
        before_anchor = (anchor[1] - 1.5, 2) if is_anchored else (expected, 4)
        hits = {}
        for number, c in enumerate(candidates):
            if c.kind != "function" or c.covers or c.tag == "NUM":
                place = found(c.gloss, c.kind == "content" and not c.covers, expected, 5 + len(english) / 3)
            elif slot.prior[number] > 0.002:
                place = found(c.gloss, False, *((before_anchor[0] + 2, 4) if "clitic" in c.grammar else before_anchor))
            else:
                place = None
            if place is not None and c.kind != "unknown":
                hits[number] = place
        right = [number for number in hits if candidates[number].covers] or list(hits)
        in_sense = [number for number in right if candidates[number].synset in english[hits[number]].synsets]
        if right and candidates[right[0]].kind != "function":
            anchor = position, hits[right[0]]
        if right:
            covered |= {position + distance for distance in candidates[right[0]].covers}
        # A word has no English counterpart only if none stands in its place, not if a word that we do not list does.
        near = english[max(round(before_anchor[0] - 2), 0) : round(before_anchor[0] + 2)]
        replaced = candidates[0].tag == "ADP" and (not is_anchored or any(word.is_preposition for word in near))
        if not slot.is_content and not replaced and (not right or candidates[0].tag == "AUX"):
            usual = candidates[0].lemma, candidates[0].tag
            right += [number for number, c in enumerate(candidates) if c.gloss is None and (c.lemma, c.tag) == usual]
        answers.append((position, in_sense or right, bool(in_sense)))
    return (answer for answer in reversed(answers) if answer[0] not in covered)


def load_course(language: str) -> Course:
    gc.disable()  # millions of small objects that live to the end
    course = Course(*pickle.loads(scratch(f"{language}-course.pickle").read_bytes()))
    gc.freeze()
    gc.enable()
    return course


def main(language: str) -> None:
    gc.disable()
    course = Builder(language).course()
    for number, name in enumerate(SOURCES):
        lessons = [lesson for lesson in course.lessons if lesson.source == number]
        pieces = sum(len(word) for lesson in lessons for word in lesson.words)
        print(
            f"{name}: {len(lessons)} lessons, {pieces} pieces, {sum(len(lesson.targets) for lesson in lessons)} targets"
        )
    plain = [(*lesson[:3], list(map(tuple, lesson.targets))) for lesson in course.lessons]
    scratch(f"{language}-course.pickle").write_bytes(pickle.dumps((plain, *course[1:])))


if __name__ == "__main__":
    main(sys.argv[1])
