"""All that the writer is given for one clause: what it reads, what it may write, and what it must.

It reads a cue for each English word of each gloss. It writes small words, and options: the forms of the cues. Sets of
cues are bits in an int. The search keeps the set that a line has used up, and an option's bits say when it may come.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wsdapps.core.results import TranslatedWord
from wsdapps.lexicon.stopwords import STOPWORDS
from wsdapps.translation.antecedents import Context, unlikely_subjects
from wsdapps.translation.copies import COPIED, copy_of, is_inner, is_said, touching
from wsdapps.translation.forms import Forms, gloss_forms
from wsdapps.translation.small_words import FAMILY_OF, KIN, NEGATIVES, PERSONAL, WEIGHTY

OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "PROPN", "X")
NOWHERE = -1  # the word of a cue that is context, or the end


class Cue(NamedTuple):
    text: str
    marks: tuple[str, ...]  # its grammar
    word: int


class Option(NamedTuple):
    text: str
    form: str
    cue: int
    uses: int  # the cues that it uses up
    barred_by: int  # it cannot come once any of these is used
    needs: int  # or before all of these are


class Sheet:
    def __init__(self, words: Sequence[TranslatedWord], clause: range, context: Context = ()) -> None:
        self.cues = [Cue(word.gloss or "", ("context", *marks_of(word)), NOWHERE) for word in context]
        self.options: list[Option] = []
        self.required = 0  # names, numbers, marks, the user's terms and negation: no line goes without them
        self.content = 0  # the other content words
        self.grammar = 0  # the other words that are not small, and pronouns
        self.walls = 0  # the marks that no word moves across, and the end
        self.joined: set[int] = set()  # the cues that the next one must follow at once
        self.verses: list[int] = []  # the cues that open a line of verse
        self.pronouns: dict[str, int] = defaultdict(int)  # the cues that each small word says
        self.unlikely = unlikely_subjects(words[clause.start : clause.stop], context)
        self._words, self._clause = words, clause
        self._only = _only(words, clause)
        self._forms: dict[int, Forms] = {}
        for index in clause:
            if opens_verse(words, index):
                self.verses.append(len(self.cues))
            if is_said(words, index):
                self._add_word(index)
        self.walls |= 1 << len(self.cues)
        self._forms[len(self.cues)] = (("", "end"),)
        self.cues.append(Cue("", ("end",), NOWHERE))
        self._add_options()

    def _add_word(self, index: int) -> None:
        word = self._only.get(index) or self._words[index]
        is_exact = word.source in (*COPIED, "glossary") or word.pos == "PROPN" or index in self._only
        if word.source in COPIED or not (word.gloss or "").strip():
            texts = copy_of(word).split(" ") if word.source in COPIED else [""]
            parts: tuple[Forms, ...] = tuple(((text, "base"),) for text in texts)
        else:
            parts = gloss_forms(word.gloss or "", word.pos, is_exact)
        marks = marks_of(word)
        for place, forms in enumerate(parts):
            number, text = len(self.cues), forms[0][0]
            bit, lower = 1 << number, text if text[1:].isupper() else text.lower()  # the US is not us
            self.cues.append(Cue(text, (*marks, "later") if place else marks, index))
            is_wall = self._is_wall(index)
            if not text or (text == "," and not is_wall):
                continue
            if is_exact:
                self.required |= bit
                self.walls |= bit * is_wall
                if number - 1 in self._forms and (place or self._clings(index)):
                    self.joined.add(number - 1)
            elif lower in PERSONAL and word.pos != "NOUN":
                self.grammar |= bit
                for form in FAMILY_OF[lower]:
                    self.pronouns[form] |= bit
                continue
            elif lower in FAMILY_OF and (len(forms) == 1 or lower in ("be", "have", "do", "one") or word.pos == "AUX"):
                continue
            elif word.pos == "NUM" and len(parts) == 1:
                self.required |= bit
            elif (lower in STOPWORDS and lower not in WEIGHTY) or lower in NEGATIVES:
                self.grammar |= bit
            else:
                self.content |= bit
            if place and word.pos == "NOUN" and number - 1 in self._forms:  # water lily
                self.joined.add(number - 1)
            kin = [] if is_exact else [(other, "kin") for other in KIN.get(lower, ()) if other not in dict(forms)]
            self._forms[number] = (*forms, *kin)

    def _is_wall(self, index: int) -> bool:
        word = self._words[index]
        if word.text == ",":  # English has its own ideas about commas
            return index == self._clause[-1]
        if word.pos == "SYM" and word.source == "punctuation":  # a list's marker, or a face at the end
            is_last = index + 1 == len(self._words) and self._words[index - 1].source != "number"
            return (index == 0 or is_last) and not any(touching(self._words, index))
        return word.pos == "PUNCT" and not is_inner(self._words, index)

    def _clings(self, index: int) -> bool:
        """Whether a copied word goes on from the one before: Ion Creangă, 50%, 90 km/h."""
        before, word = self._words[index - 1], self._words[index]
        if index - 1 not in self._clause or before.source not in COPIED or word.source not in COPIED:
            return False
        if self._is_wall(index - 1) or self._is_wall(index):
            return False
        is_unit = before.source == word.source == "number" and word.pos == "SYM"
        is_surname = before.source == word.source == "name" and word.feats.get("Case") != "Dat,Gen"
        return before.end == word.start or is_unit or is_surname

    def _add_options(self) -> None:
        negators = self._negators()
        wall = 0  # the last one so far
        for number, forms in self._forms.items():
            bit = 1 << number
            needs = wall | (bit >> 1) * (number - 1 in self.joined)
            if bit & self.walls:
                self.options.append(Option(*forms[0], number, 2 * bit - 1, bit, self.required & (bit - 1)))
                wall = bit
            elif number in negators:
                self._add_negative(number, negators[number], needs)
            else:
                # "Better" says both words of "mai bun".
                degree = (bit >> 1) * (self.cues[number - 1].text in ("more", "most"))
                self.options += [
                    Option(text, form, number, bit | degree * (form[:2] in ("JJ", "RB") and form != "RB"), bit, needs)
                    for text, form in forms
                ]

    def _negators(self) -> dict[int, int]:
        """For each negative cue, the one that negates its clause. Romanian repeats a negation; English says it once."""
        free = [n for n in self._forms if not (1 << n) & self.required]
        found = [n for n in free if self.cues[n].text.lower() in NEGATIVES]
        heads = [n for n in found if {"nu", "fără"} & {*self._words[self.cues[n].word].lemma.split()}]
        negators = {}
        for number in found:
            after = [n for n in heads if n >= number and not self._is_parted(number, n, ("PUNCT", "CCONJ", "SCONJ"))]
            before = [n for n in heads if n < number and not self.walls & ((1 << number) - (1 << n))]
            negators[number] = [*after[:1], *before[-1:], number][0]
        return negators

    def _is_parted(self, first: int, last: int, tags: tuple[str, ...]) -> bool:
        between = self._words[self.cues[first].word + 1 : self.cues[last].word]
        return any(word.pos in tags or word.feats.get("VerbForm") == "Fin" for word in between)

    def _add_negative(self, number: int, negator: int, needs: int) -> None:
        text, bit, negation = self.cues[number].text.lower(), 1 << number, 1 << negator
        negating, negated = NEGATIVES[text]
        # "Not" alone does not say "nobody".
        self.required |= negation | bit * (text not in ("not", "no", "neither", "nor"))
        self.grammar &= ~self.required
        self.content &= ~self.required
        if negator == number or self.cues[negator].text != "without":
            self.options += [
                Option(form, "base" if form == text else "kin", number, bit | negation, barred, needs)
                for form in negating
                for barred in [bit if form == "nor" else bit | negation]
            ]
        if negator != number:
            self.options += [Option(form, "negated", number, bit, bit, needs | negation) for form in negated]


def opens_verse(words: Sequence[TranslatedWord], index: int) -> bool:
    """It goes by the capital, and not by the line break, so that wrapping a text does not change its English."""
    word = words[index]
    is_common = word.pos != "PROPN" and word.source not in COPIED
    return index > 0 and is_common and word.text[:2].istitle() and not words[index - 1].text[0].isupper()


def _only(words: Sequence[TranslatedWord], clause: range) -> dict[int, TranslatedWord]:
    """By index, the words of "nu ... decât" as English has them: no "not", and "only". Half says the opposite."""
    changed, negator = dict[int, TranslatedWord](), None
    for index in clause:
        word = words[index]
        if word.lemma == "nu" and word.gloss == "not":
            negator = index
        elif word.pos == "PUNCT" or word.gloss in NEGATIVES or word.lemma.startswith("alt"):  # nothing (else) but
            negator = None
        elif negator is not None and word.lemma == "decât" and word.gloss in ("only", "but", "except"):
            changed |= {negator: replace(words[negator], gloss=None), index: replace(word, gloss="only")}
    return changed


def marks_of(word: TranslatedWord) -> tuple[str, ...]:
    """What the writer knows of a word besides its gloss. It ignores the marks that were rare in its lessons."""
    parts = [part.feats for part in word.tokens]
    feats = word.feats or next((feats for feats in parts if "VerbForm" in feats), parts[0] if parts else {})
    if word.pos == "VERB" and "Person" in feats and "VerbForm" not in feats:  # as the treebank has an auxiliary
        feats = {"Mood": "Ind", **feats, "Tense": "Pres", "VerbForm": "Fin"}
    marks = [word.pos, *(f"{name}={value}" for name, value in feats.items())]
    spelling = (word.spelling or word.text).lower().strip("-")
    if word.source in COPIED:
        marks.append(word.source)
    if word.pos in OPEN_CLASSES and not word.tokens:
        marks += f"lemma:{word.lemma}", f"ending:{word.pos}-{spelling[-2:]}"
    else:
        marks.append(f"word:{spelling}")
    if word.text.istitle():
        marks.append("capital")
    return tuple(marks)
