"""What the encoders train on: word pieces, and the right candidates and grammar of some words."""

import gc
import pickle
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.common import scratch

# Each source has a learned weight on the prior, since their senses are spread very differently.
SOURCES = ["semcor", "example", "gloss", "definition", "translated", "treebank", "glossed", "marked", "tuning"]
LONGEST = 126  # pieces, besides the first and the last


class Target(NamedTuple):
    word: int
    slot: int
    right: tuple[int, ...]  # empty where only the teacher can say
    family: tuple[int, ...]  # where the sense is known: the candidates that share the right lemma and tag
    leak: float  # what this very occurrence added to the right sense's log prior


class Inflection(NamedTuple):
    word: int
    label: int
    cues: list[int]


class Lesson(NamedTuple):
    source: int
    forms: list[str]
    words: list[tuple[int, ...]]
    targets: list[Target]
    inflections: list[Inflection]


class Course(NamedTuple):
    lessons: list[Lesson]
    bounds: NDArray[np.intp]  # where each slot's candidates begin in the next two
    rows: NDArray[np.int32]  # from `candidate_rows`
    priors: NDArray[np.float32]  # as logarithms
    glosses: list[str]  # those that get a vector, after an empty one
    analyses: list[str]  # a tag, a space, and features
    labels: list[list[int]]  # for each label of an `Inflection`, the analyses that agree with it


def joined(lessons: list[Lesson]) -> Lesson:
    whole = Lesson(lessons[0][0] if lessons else 0, [], [], [], [])
    for _, forms, words, targets, inflections in lessons:
        whole.targets.extend(Target(word + len(whole.words), *rest) for word, *rest in targets)
        whole.inflections.extend(Inflection(word + len(whole.words), *rest) for word, *rest in inflections)
        whole.forms.extend(forms)
        whole.words.extend(words)
    return whole


def save_course(name: str, course: Course) -> None:
    for number, source in enumerate(SOURCES):
        if lessons := [lesson for lesson in course.lessons if lesson.source == number]:
            pieces = sum(len(word) for lesson in lessons for word in lesson.words)
            print(f"{source}: {len(lessons)} lessons, {pieces} pieces, {sum(len(x.targets) for x in lessons)} targets")
    # Plain tuples load several times faster.
    plain = [(*lesson[:3], *(list(map(tuple, rows)) for rows in lesson[3:])) for lesson in course.lessons]
    scratch(f"{name}-course.pickle").write_bytes(pickle.dumps((plain, *course[1:])))


def load_course(name: str) -> Course:
    gc.disable()  # millions of small objects that live to the end
    lessons, *rest = pickle.loads(scratch(f"{name}-course.pickle").read_bytes())
    course = Course([Lesson(*lesson) for lesson in lessons], *rest)
    gc.freeze()
    gc.enable()
    return course
