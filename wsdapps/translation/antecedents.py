"""Who or what a dropped subject may be. Romanian leaves out he, she and it, and English has to choose."""

from collections.abc import Sequence
from functools import lru_cache

from wsdapps.core.results import TranslatedWord
from wsdapps.lexicon.wordnet import builtin_wordnet

Context = tuple[TranslatedWord, ...]
GENDERED = frozenset(["he", "she"])
SPEAKERS = {"I": "1", "we": "1", "you": "2"}
PERSON, PLACE = "%1:18:", "%1:15:"  # in WordNet's sense keys
MEN_IN_A = frozenset("Badea Costea Horea Horia Luca Mihnea Mircea Nichita Oprea Sava Toma".split())


def context_after(words: Sequence[TranslatedWord], earlier: Context) -> Context:
    """Two nouns to remember after these words: their first two, but a person is not forgotten for two things."""
    nouns = [
        word
        for place, word in enumerate(words)
        if _is_noun(word)
        and word.feats.get("Case") != "Dat,Gen"
        and "ADP" not in [before.pos for before in words[max(place - 2, 0) : place]]
    ]
    if not nouns or pronoun_for(nouns[0]) in GENDERED:
        return tuple(nouns[:2]) or earlier
    return nouns[0], *sorted([*nouns[1:], *earlier], key=lambda noun: pronoun_for(noun) not in GENDERED)[:1]


def unlikely_subjects(words: Sequence[TranslatedWord], context: Context) -> set[str]:
    """The pronouns that no noun or ending in these words, or before them, points to. Out of the blue, it is he."""
    likely = {pronoun_for(word) for word in (*context, *words) if _is_noun(word)}
    for word in words:
        if word.pos in ("ADJ", "VERB", "PRON") and word.feats.get("Number") == "Sing" and "Gender" in word.feats:
            # A participle is masculine in the perfect, whoever is meant.
            likely |= {"she"} if word.feats["Gender"] == "Fem" else {"he"} if word.pos != "VERB" else set()
    persons = {word.feats.get("Person") for word in words} | {
        part.feats.get("Person") for w in words for part in w.tokens
    }
    speakers = {pronoun for pronoun, person in SPEAKERS.items() if person not in persons}
    return speakers | GENDERED - likely - ({"he"} if not context and "she" not in likely else set())


def pronoun_for(word: TranslatedWord) -> str:
    if word.gloss in GENDERED:
        return str(word.gloss)
    if word.feats.get("Number") == "Plur":
        return "they"
    gloss, is_name = word.gloss or "", word.pos == "PROPN"
    if not _is_person(gloss, is_name):
        return "it"
    is_woman = gloss.endswith("a") and gloss not in MEN_IN_A if is_name else word.feats.get("Gender") == "Fem"
    return "she" if is_woman else "he"


def _is_noun(word: TranslatedWord) -> bool:
    return bool(word.gloss) and word.part_of is None and (word.pos in ("NOUN", "PROPN") or word.gloss in GENDERED)


@lru_cache(1 << 12)
def _is_person(gloss: str, is_name: bool) -> bool:
    """A name is a person's unless WordNet knows it as a place's."""
    wordnet = builtin_wordnet()
    keys = [wordnet.sense(sense).key for sense in wordnet.senses(gloss.lower().replace(" ", "_"), "n")[:1]]
    return not any(PLACE in key for key in keys) if is_name else any(PERSON in key for key in keys)
