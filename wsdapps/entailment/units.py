"""A disambiguated sentence as a row of units, ready for alignment and logic."""

import re
from dataclasses import dataclass, field

from wsdapps.core.results import Sense, Sentence, Word
from wsdapps.core.spelling import clean
from wsdapps.entailment.verdict import Span
from wsdapps.languages.english import English

RUNNER_UP = 0.05  # a sense with this much confidence still counts
QUANTIFIERS = {"all": 4, "every": 4, "each": 4, "both": 4, "most": 3, "many": 2, "much": 2, "several": 1}  # by strength
NEGATIONS = frozenset("not never no none nobody nothing nowhere neither nor cannot".split())
# They carry no claim of their own that alignment could check.
EMPTY = frozenset(
    "a the some any this that there of to by and but be do have who which whom 's ' at ever also than".split()
)
PERSONS = {
    "me": "i",
    "my": "i",
    "him": "he",
    "his": "he",
    "her": "she",
    "its": "it",
    "us": "we",
    "our": "we",
    "them": "they",
    "their": "they",
    "your": "you",
}
INDEFINITES = frozenset("someone somebody something anyone anybody anything one".split())
# These only stress a claim; read word by word, some would seem to deny or restrict it.
EMPHASIS = re.compile(
    r"\b(?:without (?:a |any )?(?:doubt|question)|no doubt|of course|in fact|at all|not only)\b", re.IGNORECASE
)
CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
UP, DOWN, FLAT = 1, -1, 0


@dataclass(slots=True, eq=False)
class Unit:
    span: Span
    form: str  # lower case
    lemma: str
    tag: str
    kind: str  # content, name, number, quantifier, preposition, pronoun, operator or empty
    sense: Sense | None = None
    synsets: tuple[int, ...] = ()  # the chosen one, then close runners-up
    phrase: int = -1  # the words of a multiword entry share this, and its senses
    place: int = -1
    sentence: int = 0
    # Numbers and dates
    interval: tuple[float, float] | None = None
    # Where it stands: see `scope`
    polarity: int = UP
    operator: "Unit | None" = None  # what last changed its polarity
    negation: "Unit | None" = None
    mood: "Unit | None" = None  # what keeps it from being asserted
    in_disjunction: bool = False
    # Of a verb: see `roles`
    agents: list["Unit"] = field(default_factory=list)
    patients: list["Unit"] = field(default_factory=list)
    is_main: bool = False

    @property
    def counts(self) -> bool:
        return self.kind not in ("empty", "operator")

    @property
    def is_noun(self) -> bool:
        return self.tag in ("NOUN", "PROPN") or (
            self.tag == "PRON" and self.lemma not in ("who", "which", "that", "there", "whose")
        )


def units_of(sentence: Sentence, english: English) -> list[Unit]:
    units: list[Unit] = []
    fillers = [match.span() for match in EMPHASIS.finditer(sentence.text)]
    for word in sentence.words:
        if any(start <= word.start - sentence.start < end for start, end in fillers):
            continue
        choices = [word.sense, *(rival.sense for rival in word.alternatives if rival.confidence >= RUNNER_UP)]
        synsets = tuple(english.wordnet.synset_ids.find(sense.synset) for sense in choices if sense)
        phrase = sentence.words[word.part_of].start if word.part_of is not None else word.start
        for span, lemma, tag in _parts(word, english):
            form = clean(span.text).lower()
            lemma = PERSONS.get(form, lemma) if tag in ("PRON", "DET") else lemma
            units.append(
                Unit(span, form, lemma, tag, _kind(span.text, lemma, tag, bool(units)), word.sense, synsets, phrase)
            )
    return units


def _parts(word: Word, english: English) -> list[tuple[Span, str, str]]:
    """A multiword entry word by word, since the other sentence may hold only some of its words."""
    lemmas = re.split("[ -]", word.lemma.lower())
    matches = list(re.finditer(r"[^\s-]+", word.text))
    if word.sense is None or len(lemmas) == 1:
        return [(Span(word.text, word.start, word.end), word.lemma.lower(), word.pos)]
    parts = []
    for place, match in enumerate(matches):
        form = clean(match[0]).lower()
        opens = place == 0 and word.part_of is None
        lemma = lemmas[place] if len(lemmas) == len(matches) or opens else form
        function = english.function_words.get(form)
        tag = word.pos if word.pos != "VERB" or opens else "NOUN"
        if function and not (opens and word.pos == "VERB" and lemma != "be"):
            tag, lemma = function[0].tag, function[0].lemma
        parts.append((Span(match[0], word.start + match.start(), word.start + match.end()), lemma, tag))
    return parts


def _kind(text: str, lemma: str, tag: str, inside: bool) -> str:
    if lemma in NEGATIONS or lemma in ("without", "few", "if", "unless", "or"):
        return "operator"
    if lemma in QUANTIFIERS:
        return "quantifier"
    if lemma in INDEFINITES or (lemma in EMPTY and not (lemma == "have" and tag == "VERB")):
        return "empty"
    if tag == "PROPN" or (inside and text[0].isupper() and tag in ("NOUN", "ADJ")):
        return "name"
    if tag in (*CONTENT_TAGS, "NUM", "X"):
        return "content"
    return {"ADP": "preposition", "PRON": "pronoun"}.get(tag, "empty")
