"""Looks one word up, in either language, without any context."""

from collections import defaultdict
from os import PathLike
from typing import Literal

from msgspec import Struct

from wsdapps.core.lattice import Candidate, Weighted, group_of, scaled
from wsdapps.core.options import check_choice
from wsdapps.core.results import Sense
from wsdapps.core.spelling import clean
from wsdapps.disambiguation.analysis import check_text
from wsdapps.languages.base import Language
from wsdapps.languages.english import english_for
from wsdapps.languages.romanian import Romanian, romanian_for
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.other_wordnets import load_wordnet
from wsdapps.lexicon.source import PARTS_OF_SPEECH

LanguageCode = Literal["en", "ro"]
RARE_READING, RARE_TRANSLATION = 0.005, 0.012  # of a form, and of one of its readings


class Meaning(Struct, frozen=True):
    language: str
    lemma: str
    pos: str
    gloss: str | None
    sense: Sense | None
    prior: float
    romanian_definition: str | None


def senses(word: str, lang: LanguageCode | None = None, *, wordnet: str | PathLike[str] | None = None) -> list[Meaning]:
    """Every English sense of a word or phrase, and each Romanian translation in its likeliest sense."""
    check_text(word)
    check_choice("language", lang or "en", LanguageCode)
    lexicon, dictionary = load_wordnet(wordnet), builtin_dictionary()
    word = " ".join(clean(word).replace("_", " ").split())
    found: dict[str, Weighted] = {}
    if lang != "ro":
        english = english_for(lexicon)
        weighted = english.lookup(word.lower()) or _whole(english, word)
        total = sum(weight for _, weight in weighted)
        ranked = sorted(weighted, key=lambda pair: (PARTS_OF_SPEECH.index(lexicon.pos(pair[0].synset)), pair[0].sense))
        found["en"] = [(candidate, weight / total) for candidate, weight in ranked]
    if lang != "en":
        romanian = romanian_for(lexicon, dictionary)
        found["ro"] = _as_entry(_with_other_forms(romanian, _whole(romanian, word)))
    meanings = []
    for language, weighted in found.items():
        for c, prior in weighted:
            sense = lexicon.sense(c.sense) if c.sense >= 0 else None
            definition = dictionary.definition(sense.ili) if sense and language == "ro" else None
            meanings.append(Meaning(language, c.lemma, c.tag, c.gloss, sense, round(prior, 4), definition))
    return meanings


def _whole(language: Language, words: str) -> Weighted:
    """The readings that cover all the words, leaving aside an infinitive's a and a reflexive pronoun before them."""
    [lattice] = language.lattices(words, whole=True)
    for first, slot in enumerate(lattice.slots[:3]):
        wanted = tuple(range(1, len(lattice.slots) - first))
        readings = [
            (c, share)
            for c, share in slot.weighted
            if c.covers == wanted and (c.sense >= 0 or c.gloss) and c.kind in ("content", "function")
        ]
        if readings or slot.form.strip("-").lower() not in ("a", "se", "și", "si"):
            return scaled(readings, 1)
    return []


def _with_other_forms(romanian: Romanian, weighted: Weighted) -> Weighted:
    """An entry is a lemma's, so it has the translations of the lemma's other forms too."""
    totals: dict[tuple[str, str], float] = defaultdict(float)
    for candidate, share in weighted:
        totals[candidate.lemma, candidate.tag] += share * (candidate.kind == "content" and not candidate.covers)
    others = [
        (c, total * share) for key, total in totals.items() if total for c, share in romanian.entry(*key) if c.gloss
    ]
    return scaled([*weighted, *others], 1)


def _as_entry(weighted: Weighted) -> Weighted:
    """As a dictionary has it: reading by reading, each translation once, and none that only an odd context gives."""
    readings: dict[tuple[str, str], dict[object, tuple[Candidate, float]]] = {}
    for candidate, share in weighted:
        groups = readings.setdefault((candidate.lemma, candidate.tag), {})
        leader, total = groups.get(group_of(candidate), (candidate, 0.0))
        groups[group_of(candidate)] = leader, total + share
    entries = [(sum(share for _, share in groups.values()), list(groups.values())) for groups in readings.values()]
    return [
        (candidate, share)
        for total, translations in sorted(entries, key=lambda entry: -entry[0])
        for candidate, share in sorted(translations, key=lambda pair: -pair[1])
        if total >= RARE_READING and share >= RARE_TRANSLATION * total
    ]
