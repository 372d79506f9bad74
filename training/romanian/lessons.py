"""The Romanian encoder's course: glossed text, treebanks, translated text, and English for its senses."""

import gc
import pickle
import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from training.common import corpus, scratch
from training.encoders.course import Inflection, Lesson, save_course
from training.english.analysis import EnglishWord
from training.english.lessons import Builder
from training.english.semcor import right_candidates
from training.romanian import treebank
from training.romanian.glossed import Item, Span, glossed_items, located, read_glossed
from training.romanian.parallel import pairs
from training.romanian.usage import load_seen, with_usage
from wsdapps.core.lattice import Candidate, Lattice, Slot
from wsdapps.core.spelling import bare, clean
from wsdapps.inputs.conllu import TreebankSentence
from wsdapps.languages.romanian import Romanian
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.tables import DATA, read_table
from wsdapps.models.grammar import cues
from wsdapps.models.pieces import OTHER_GLOSS, RomanianVocabulary, gloss_name

Answer = tuple[int, list[int], bool]  # a word's place, its right candidates, and whether its sense is known
# Glossed text is read with a dictionary that has not seen its part of it, or every gloss would seem well known.
FOLDS = 8
STRIPPED_SHARE = 0.25  # of translated sentences lose their diacritics
LEAST_USES, LEAST_ANALYSES = 5, 2  # for a gloss to get a vector, and for an analysis to be offered
UNLIKELY = 0.15
VERSE_SHARE = 0.5  # of verse keeps its lines; it is also pasted as prose
DENIAL_REACH = 4  # words
LEAST_REACH, LENGTH_TO_REACH = 5, 3  # a translation lies within five words and a third of the sentence
TENSES = {"pres": "Pres", "impf": "Imp", "past": "Past", "pqp": "Pqp"}
NUMBERS = {"s": "Sing", "p": "Plur"}


class RomanianBuilder(Builder):
    def __init__(self) -> None:
        super().__init__(RomanianVocabulary(), has_teacher=False)
        self.words = DATA / "romanian"
        self.romanian = Romanian(self.wordnet, builtin_dictionary())
        self.right_glosses: Counter[str] = Counter()
        counts = Counter(_analysis(word.pos, word.feats) for s in treebank.sentences() for word in s.words)
        marks = [*map("".join, product(TENSES, "123", NUMBERS)), "imp2s", "imp2p"]
        finite = {_analysis("VERB", _marked_features(mark)) for mark in marks}
        self.analyses = sorted(finite | {name for name, count in counts.items() if count >= LEAST_ANALYSES})
        self.labels = [[number] for number in range(len(self.analyses))]
        self.label_of = {name: number for number, name in enumerate(self.analyses)}
        for mark in marks:
            self.label_of[mark] = len(self.labels)
            self.labels.append([n for n, name in enumerate(self.analyses) if _agrees(name, _marked_features(mark))])

    def romanian_lessons(self) -> Iterator[Lesson]:
        items, seen = list(glossed_items()), load_seen()
        listed, _ = pickle.loads(scratch("dictionary.pickle").read_bytes())
        for fold in range(FOLDS):
            others = [found for number, found in enumerate(seen) if number % FOLDS != fold]
            romanian = with_usage(others, listed, self.words, scratch(f"usage-{fold}"))
            for item in items[fold::FOLDS]:
                yield from (self.glossed("glossed", romanian, item, stripped) for stripped in (False, True))
        for sentence in treebank.sentences():
            yield from (self.tagged("treebank", sentence, stripped) for stripped in (False, True))
        for _, text, english in pairs("translated"):
            [lattice] = self.romanian.lattices(
                bare(text) if self.random.random() < STRIPPED_SHARE else text, whole=True
            )
            yield self.counted("translated", lattice, list(projected(lattice, english)))
        yield from self.marked_sentences()
        for item in read_glossed(corpus("translation/glossed/tune.tsv")):
            yield self.glossed("tuning", self.romanian, item, False)
        for sentence in treebank.tuning_sentences():
            yield self.tagged("tuning", sentence, False)

    def counted(self, source: str, lattice: Lattice, answers: list[Answer]) -> Lesson:
        for place, right, _ in answers if source != "tuning" else ():
            self.right_glosses.update(gloss_name(lattice.slots[place].candidates[n]) for n in right[:1])
        return self.lesson(source, lattice, answers)

    def glossed(self, source: str, romanian: Romanian, item: Item, stripped: bool) -> Lesson:
        text = item.text if self.random.random() < VERSE_SHARE else item.text.replace("\n", " ")
        [lattice] = romanian.lattices(bare(text) if stripped else text, whole=True)
        answers, inflections = [], []
        for span, tokens in located(lattice, item.spans):
            place, right = _right_for(span, tokens, lattice)
            answers.append((place, right, False))
            if span.mark in self.label_of and right:
                reading = lattice.slots[place].candidates[right[0]]
                written = item.text[lattice.starts[place] : lattice.ends[place]].lower().strip("-")
                is_infinitive = (
                    span.mark == "imp2s" and written == reading.lemma.split()[0] and _is_denied(lattice, place)
                )
                label = self.label_of["VERB Tense=Pres|VerbForm=Inf" if is_infinitive else span.mark]
                if reading.tag in ("VERB", "AUX"):
                    inflections.append(Inflection(place, label, cues(written, reading.lemma.split()[0])))
        for place, slot in enumerate(lattice.slots):
            start, end = lattice.starts[place], lattice.ends[place]
            if not slot.form.islower() and not any(span.start < end and span.end > start for span in item.spans):
                names = [n for n, c in enumerate(slot.candidates) if c.tag == "PROPN" and c.gloss == slot.form]
                answers.append((place, names, False))
        return self.counted(source, lattice, answers)._replace(inflections=inflections)

    def tagged(self, source: str, sentence: TreebankSentence, stripped: bool) -> Lesson:
        [lattice] = self.romanian.lattices(bare(sentence.text) if stripped else sentence.text, whole=True)
        answers, inflections = [], []
        for place, word in enumerate(treebank.words_of(lattice, sentence)):
            if word and word.pos != "PUNCT":
                slot = lattice.slots[place]
                right = right_candidates(slot.candidates, treebank.gold_of(word))
                if _seems_mistaken(slot, right):
                    continue
                # The treebank says nothing against a phrase.
                phrases = [n for n, c in enumerate(slot.candidates) if c.covers and right]
                answers.append((place, sorted({*right, *phrases}), False))
                if (label := self.label_of.get(_analysis(word.pos, word.feats))) is not None:
                    single = [slot.candidates[n] for n in right if not slot.candidates[n].covers]
                    reading = next(iter(single), lattice.untagged[place].candidates[0])
                    spelling = clean(word.form).lower().strip("-")
                    inflections.append(Inflection(place, label, cues(spelling, reading.lemma)))
        return self.lesson(source, lattice, answers)._replace(inflections=inflections)

    def marked_sentences(self) -> Iterator[Lesson]:
        """Our own sentences for the meanings that translated text seldom has. Only the telling words have glosses."""
        for (line,) in read_table(Path(__file__).with_name("sentences.txt")):
            text, spans = "", []
            for plain, gloss in re.findall(r"([^=]*)(?:=(\w+))?", line):
                text += plain
                spans += [Span(len(text) - 1, len(text), gloss.replace("_", " "), "", False)] * bool(gloss)
            for stripped in (False, True):
                [lattice] = self.romanian.lattices(bare(text) if stripped else text, whole=True)
                answers = [(*_right_for(*span, lattice), False) for span in located(lattice, spans)]
                yield self.counted("marked", lattice, answers)


def _right_for(span: Span, tokens: range, lattice: Lattice) -> tuple[int, list[int]]:
    """A phrase may leave out the clitics at its start."""
    glosses = span.gloss.lower().split("/")
    for place in tokens:
        reach = tokens[-1] - place
        right = [
            number
            for number, c in enumerate(lattice.slots[place].candidates)
            if c.gloss is not None and (c.gloss.lower() or "-") in [gloss or "-" for gloss in glosses]
            if max(c.covers, default=0) == reach and (reach or len(tokens) == 1)
        ]
        if right:
            return place, right
    # Where we word a phrase differently, it is still right to take its words as one.
    for place in tokens[:-1] if "/" not in span.gloss else ():
        candidates = lattice.slots[place].candidates
        if whole := [number for number, c in enumerate(candidates) if c.covers[-1:] == (tokens[-1] - place,)]:
            return place, whole
    return tokens[0], []


def _seems_mistaken(slot: Slot, right: list[int]) -> bool:
    """The largest treebank has some systematic slips between homographs: copiilor as a form of copie."""
    if not right or slot.candidates[right[0]].tag != "NOUN" or slot.candidates[0].tag != "NOUN":
        return False
    return slot.candidates[0].lemma != slot.candidates[right[0]].lemma and sum(slot.prior[n] for n in right) < UNLIKELY


def _is_denied(lattice: Lattice, place: int) -> bool:
    return any(slot.form.lower() in ("nu", "n-") for slot in lattice.slots[max(place - DENIAL_REACH, 0) : place])


def projected(lattice: Lattice, english: list[EnglishWord]) -> Iterator[Answer]:
    """A content word's candidate is right if the English side holds its gloss, in the right sense if it has that."""
    places: dict[str, list[int]] = {}
    for place, word in enumerate(english):
        for text in {word.form.lower(), word.lemma.lower(), *word.lemma.split()} if word.pos else ():
            places.setdefault(text, []).append(place)
    reach = LEAST_REACH + len(english) / LENGTH_TO_REACH
    everything = {word.form.lower() for word in english} | places.keys()

    def found(candidate: Candidate, near: float) -> int | None:
        words = (candidate.gloss or "").lower().split()
        if candidate.kind not in ("content", "name") or not words or not everything.issuperset(words):
            return None
        nearest = min(places.get(max(words, key=len), [-1]), key=lambda place: abs(place - near))
        return nearest if nearest >= 0 and abs(nearest - near) <= reach else None

    for position, slot in enumerate(lattice.slots):
        if lattice.untagged[position].candidates[0].kind != "function":
            near = position * len(english) / len(lattice.slots)
            hits = {n: place for n, c in enumerate(slot.candidates) if (place := found(c, near)) is not None}
            in_sense = [n for n, place in hits.items() if slot.candidates[n].synset == english[place].synset >= 0]
            yield position, in_sense or list(hits), bool(in_sense)


def _analysis(tag: str | None, features: dict[str, str]) -> str:
    return f"{tag} " + "|".join(
        f"{name}={value}" for name, value in sorted(features.items(), key=lambda f: f[0].lower())
    )


def _marked_features(mark: str) -> dict[str, str]:
    mood = {"Mood": "Imp"} if mark[:-2] == "imp" else {"Mood": "Ind", "Tense": TENSES[mark[:-2]]}
    return mood | {"Person": mark[-2], "Number": NUMBERS[mark[-1]], "VerbForm": "Fin"}


def _agrees(analysis: str, wanted: dict[str, str]) -> bool:
    """The treebank gives an auxiliary only its person, and leaves out a number that the form does not show."""
    tag, _, listed = analysis.partition(" ")
    features = dict(item.split("=") for item in listed.split("|") if item)
    optional = {"Number"} | ({"Mood", "Tense", "VerbForm"} if tag == "AUX" and wanted.get("Tense") == "Pres" else set())
    fits = (features.get(name, value if name in optional else None) == value for name, value in wanted.items())
    return tag in ("VERB", "AUX") and all(fits)


def main() -> None:
    gc.disable()
    builder = RomanianBuilder()
    lessons = [*builder.romanian_lessons(), *builder.english_lessons()]
    frequent = {gloss for gloss, count in builder.right_glosses.items() if count >= LEAST_USES}
    glosses = ["", *sorted(frequent - {""} | {OTHER_GLOSS, "<unknown>"})]
    save_course("romanian", builder.course(lessons, glosses, builder.analyses, builder.labels))


if __name__ == "__main__":
    main()
