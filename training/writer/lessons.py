"""Turns translated sentences into lessons for the writer: a sheet, and the choices that write the English."""

import argparse
import lzma
import pickle
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from training.common import SEED, scratch
from training.writer.alignment import SMALL, matched, mended, tokens_of, with_source_marks
from training.writer.course import Course
from training.writer.pairs import Pair, pairs
from wsdapps.core.results import TranslatedWord
from wsdapps.translation.antecedents import Context, context_after, pronoun_for
from wsdapps.translation.clauses import LONGEST, clauses
from wsdapps.translation.sheet import Sheet
from wsdapps.translation.small_words import SMALL_WORDS

MOST_CUES = 64
LOOSEST = 0.25  # the share of a lesson's English that may be beyond its sheet
Words = Sequence[TranslatedWord]


class Antecedents:
    """Few of the sentences come with the one before, so they are given nouns that their pronoun could stand for."""

    def __init__(self, sentences: Iterable[Words], chance: random.Random) -> None:
        self._chance = chance
        found: dict[tuple[str, bool], dict[str, TranslatedWord]] = defaultdict(dict)
        for word in (word for words in sentences for word in context_after(words, ())):
            found[pronoun_for(word), word.pos == "PROPN"][word.text] = word
        self._nouns = {kind: list(words.values()) for kind, words in found.items()}

    def before(self, words: Words, tokens: list[str]) -> Context:
        glosses = {word.gloss for word in words}
        supplied = [token for token in map(str.lower, tokens) if token in ("he", "she", "it", "they")]
        if not self._nouns or self._chance.random() < 0.45:
            return ()
        # "It" often stands for nothing: it rains, whoever came in.
        fits = supplied and supplied[0] not in glosses and (supplied[0] != "it" or self._chance.random() < 0.6)
        first = self._noun(supplied[0] if fits else None)
        return (first, self._noun(None)) if self._chance.random() < 0.6 else (first,)

    def _noun(self, pronoun: str | None) -> TranslatedWord:
        pronoun = pronoun or self._chance.choice(["he", "she", "it", "it", "they"])
        is_name = self._chance.random() < (0.5 if pronoun in ("he", "she") else 0.05)
        return self._chance.choice(self._nouns.get((pronoun, is_name)) or next(iter(self._nouns.values())))


def parts(words: Words, english: str, longest: int) -> Iterator[tuple[range, list[str]]]:
    """The clauses with their English, as far as the English can be cut where they are."""
    sheet = Sheet(words, range(len(words)))
    tokens, cuts = tokens_of(english, sheet), [clause.stop for clause in clauses(words, longest)][:-1]
    sources = [option and sheet.cues[option.cue].word for option in matched(tokens, sheet)] if cuts else []
    start = begun = 0
    for cut in cuts:
        end = 1 + max((place for place, source in enumerate(sources) if source is not None and source < cut), default=0)
        following = min((p for p, source in enumerate(sources) if source is not None and source >= cut), default=0)
        if words[cut - 1].pos == "PUNCT" and tokens[end - 1][0].isalnum():
            end = next((place + 1 for place in range(end, following) if tokens[place][0] in ",.;:!?"), len(tokens))
        if begun < end <= following:
            yield range(start, cut), tokens[begun:end]
            start, begun = cut, end
    yield range(start, len(words)), tokens[begun:]


def add_lesson(course: Course, pair: Pair, clause: range, tokens: list[str], context: Context) -> str:
    """Returns how the English fits the sheet."""
    sheet = Sheet(pair.words, clause, context)
    if len(sheet.cues) > MOST_CUES or not 0 < len(tokens) <= MOST_CUES:
        return "too long"
    found = matched(tokens, sheet)
    if (words := mended(pair.words, tokens, found, sheet)) != list(pair.words):
        sheet = Sheet(words, clause, context)
        found = matched(tokens, sheet)
    tokens, found = with_source_marks(tokens, found, sheet)
    said = 0
    for option in filter(None, found):
        said |= 1 << option.cue if sheet.walls >> option.cue & 1 else option.uses
    beyond = [token for token, option in zip(tokens, found, strict=True) if not option and token.lower() not in SMALL]
    faults = len(beyond) + ((sheet.content | sheet.required) & ~said).bit_count()
    if faults > 2 * LOOSEST * len(tokens) or len(beyond) > LOOSEST * len(tokens):
        return "too free"
    # Words beyond the sheet follow its options: the writer reads them, but is not asked to choose them.
    options = [*(option[:3] for option in sheet.options), *((token, "base", -1) for token in beyond)]
    choices = [
        SMALL_WORDS.index(SMALL[token.lower()])
        if not option and token.lower() in SMALL
        else len(SMALL_WORDS) + options.index(option[:3] if option else (token, "base", -1))
        for token, option in zip(tokens, found, strict=True)
    ]
    fit = "faithful" if not faults else "close" if faults <= 2 else "loose"
    cues = [cue[:2] for cue in sheet.cues[:-1]] + [("", (*sheet.cues[-1].marks, pair.origin, fit))]
    course.add(pair.origin, cues, options, choices)
    return fit


def course_from(given: list[Pair]) -> Course:
    chance, course, outcomes = random.Random(SEED), Course(), Counter[tuple[str, str]]()
    antecedents = Antecedents((pair.words for pair in given), chance)
    for pair in (pair for pair in given if 0 < len(pair.words) < 150):
        # The best sentences come twice: the second time in shorter clauses, and after other nouns.
        for longest in (LONGEST, chance.randrange(12, 30))[: 1 + (pair.origin == "glossed")]:
            context: Context = ()
            for clause, tokens in parts(pair.words, pair.english, longest):
                words = pair.words[clause.start : clause.stop]
                context = context if clause.start else antecedents.before(words, tokens)
                outcomes[pair.origin, add_lesson(course, pair, clause, tokens, context)] += 1
                context = context_after(words, context * (clause.start > 0))
    print(*(f"{origin}, {fit}: {count:,}" for (origin, fit), count in sorted(outcomes.items())), sep="\n")
    return course


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most", type=int, help="take only this many glossed and translated sentences")
    parser.add_argument("--output", type=Path, default=scratch("writer-lessons.xz"))
    arguments = parser.parse_args()
    course = course_from(list(pairs(arguments.most)))
    arguments.output.write_bytes(lzma.compress(pickle.dumps(course), preset=1))


if __name__ == "__main__":
    main()
