"""Short English equivalents, forms and sense hints from Wiktionary. Its longer definitions are not used."""

import json
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from training.common import corpus
from wsdapps.core.spelling import bare, clean
from wsdapps.lexicon.compilers.paradigms import Reading

TAGS = {"noun": "NOUN", "n": "NOUN", "verb": "VERB", "v": "VERB", "adj": "ADJ", "adv": "ADV", "name": "PROPN"}
TAGS |= {"prop": "PROPN", "intj": "INTJ", "interj": "INTJ", "phrase": "INTJ", "prep": "ADP", "prep_phrase": "ADV"}
TAGS |= {"conj": "SCONJ", "pron": "PRON", "num": "NUM", "det": "DET", "abbrev": "NOUN"}
UNUSUAL = re.compile(r"\([^)]*(?:dated|archaic|obsolete|rare|regional|slang|vulgar|euphem|derog|histor|[A-Z]\w+ia\b)")
POINTER = re.compile(r"(?i:abbreviation|form|spelling|synonym|diminutive|augmentative|equivalent) of (\w+)")
DESCRIPTION = re.compile(
    r"\b(?:used|indicative|plural|singular|(?:type|kind|act|species|native|resident) of|who|which)\b"
)
EQUIVALENT = re.compile(r"[A-Za-z][A-Za-z' -]*")
WORD = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+)*")
UNUSUAL_WEIGHT = 0.25
RANK_POWER, PLACE_POWER = -0.7, 0.5  # how weight falls along an entry's senses, and along a sense's translations
SHORTEST_FORM = 4
MOST_WORDS = 3  # in the equivalent of one word; a phrase's may have more


class Wiktionary(NamedTuple):
    glosses: dict[Reading, Counter[str]]  # from the Romanian entries
    translated: dict[Reading, Counter[str]]  # from the English ones
    hints: dict[tuple[Reading, str], list[str]]  # what is said of the sense in which a gloss is meant
    forms: dict[Reading, list[str]]


def read_wiktionary() -> Wiktionary:
    found = Wiktionary(defaultdict(Counter), defaultdict(Counter), defaultdict(list), {})
    pointers = []
    with lzma.open(corpus("romanian/wiktionary-ro-en.jsonl.xz"), "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            for entry in record["entries"]:
                if reading := _reading(record["word"], entry["pos"]):
                    for rank, sense in enumerate(entry["senses"], 1):
                        if pointer := POINTER.search(sense):
                            pointers.append((reading, (clean(pointer[1]), reading[1])))
                        else:
                            _add_sense(found, reading, sense, rank)
                    found.forms[reading] = [form for form in map(clean, record["forms"]) if _is_form(form, reading[0])]
    for reading, other in pointers:
        found.glosses[reading].update({gloss: weight / 2 for gloss, weight in found.glosses.get(other, {}).items()})
    with lzma.open(corpus("romanian/wiktionary-en-ro.txt.xz"), "rt", encoding="utf-8") as lines:
        for line in lines:
            if parts := re.fullmatch(r"([^{#]+) \{(\w+)\}(.*?) :: (.+)\n?", line):
                _add_translations(found, *parts.groups())
    return found


def _reading(word: str, pos: str) -> Reading | None:
    tag, word = TAGS.get(pos), clean(word).strip(" !?.")
    if tag == "VERB":
        word = re.sub(r"^(?:a[ -])?(?:(?:se|și|își|i se|i|o) )?(?=\w)", "", word)
    if not tag or not WORD.fullmatch(word) or (tag == "PROPN") == word.islower():
        return None
    return word, tag


def _add_sense(found: Wiktionary, reading: Reading, sense: str, rank: int) -> None:
    weight = rank**RANK_POWER * (UNUSUAL_WEIGHT if UNUSUAL.match(sense) else 1)
    for place, gloss in enumerate(_equivalents(sense, *reading), 1):
        found.glosses[reading][gloss] += weight / place
        found.hints[reading, gloss].append(sense)


def _equivalents(sense: str, lemma: str, tag: str) -> Iterator[str]:
    plain = re.sub(r"\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^]]*\]", "", sense)
    if plain.strip().endswith(".") or DESCRIPTION.search(plain) or re.match(r"\s*An? ", plain):
        return
    for part in re.split("[,;:]", plain):
        gloss = " ".join(part.strip(" !?").split())
        gloss = re.sub(
            {"VERB": "^to | (?:something|someone|oneself)$", "NOUN": "^(?:an?|the) "}.get(tag, "^$"), "", gloss
        )
        is_short = gloss.count(" ") < MOST_WORDS + lemma.count(" ") and not re.search(r"\b(?:or|etc)\b", gloss)
        if is_short and EQUIVALENT.fullmatch(gloss) and (tag != "PROPN" or gloss[0].isupper()):
            yield gloss


def _add_translations(found: Wiktionary, english: str, pos: str, hint: str, listed: str) -> None:
    weight = UNUSUAL_WEIGHT if UNUSUAL.search(hint) else 1
    for place, word in enumerate(re.split("[,;]", re.sub(r"\{[^}]*\}|\[[^]]*\]|\([^)]*\)|/[^/]*/", "", listed)), 1):
        if (reading := _reading(" ".join(word.split()), pos)) and EQUIVALENT.fullmatch(english):
            found.translated[reading][english] += weight / place**PLACE_POWER
            found.hints[reading, english].append(hint)


def _is_form(form: str, lemma: str) -> bool:
    """The tables also hold auxiliaries and pronouns."""
    return form.isalpha() and len(form) >= SHORTEST_FORM and bare(form)[0] == bare(lemma)[0]
