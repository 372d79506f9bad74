"""How long and how fast the Romanian encoder learns, and from which lessons."""

import math
import random
from typing import NamedTuple

from training.encoders.course import LONGEST, SOURCES, Course, Lesson, joined

# Glossed text and treebanks come twice, with and without diacritics; a pass takes all of the one and some of the other.
PAIRED = ("glossed", "treebank", "marked")


class Mix(NamedTuple):
    passes: dict[str, float]  # by source
    stripped_share: float
    joined_share: float


class Recipe(NamedTuple):
    mix: Mix
    batch_pieces: int
    encoder_rate: float
    head_rate: float
    gloss_rate: float
    cue_rate: float


FROM_BASE = Recipe(
    Mix(
        {"glossed": 12, "treebank": 8, "marked": 6, "translated": 3, "semcor": 2, "example": 1, "definition": 1},
        stripped_share=0.22,
        joined_share=0.3,
    ),
    batch_pieces=3000,
    encoder_rate=2e-4,
    head_rate=1e-3,
    gloss_rate=1e-3,
    cue_rate=4e-3,
)
FIRST_SHORT_RUN = Recipe(
    Mix({"glossed": 1.3, "treebank": 0.85, "marked": 0.85}, stripped_share=0.15, joined_share=0.06),
    batch_pieces=1000,
    encoder_rate=1.6e-4,
    head_rate=2e-3,
    gloss_rate=3e-3,
    cue_rate=1e-2,
)
SECOND_SHORT_RUN = Recipe(
    Mix({"glossed": 3.5, "treebank": 0.8, "marked": 2, "translated": 0.5}, stripped_share=0.15, joined_share=0.06),
    batch_pieces=1000,
    encoder_rate=1.6e-4,
    head_rate=1e-3,
    gloss_rate=3e-3,
    cue_rate=3e-3,
)
# A shipped encoder knows the senses already. Each of these runs starts from the one before it.
CARRYING_ON = [FIRST_SHORT_RUN, SECOND_SHORT_RUN]


def passes(course: Course, mix: Mix, shuffler: random.Random) -> list[Lesson]:
    """Some sentences are joined with another, since in a text they are read with their neighbours."""
    found = []
    for source, count in mix.passes.items():
        own = [lesson for lesson in course.lessons if SOURCES[lesson.source] == source]
        shares = [mix.stripped_share if source in PAIRED and all(map(str.isascii, one.forms)) else 1 for one in own]
        for done in range(math.ceil(count)):
            for lesson, share in zip(own, shares, strict=True):
                if shuffler.random() > min(count - done, 1) * share:
                    continue
                if source in PAIRED and shuffler.random() < mix.joined_share:
                    both = [lesson, shuffler.choice(own)._replace(targets=[], inflections=[])]
                    longer = joined(shuffler.sample(both, 2))
                    lesson = longer if sum(map(len, longer.words)) <= LONGEST else lesson
                found.append(lesson)
    return found
