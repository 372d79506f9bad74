"""Romanian with a gloss after each word: `Mi{to me}-e{be} dor{longing/yearning}. [Poftă bună]{enjoy your meal}!`

Square brackets join an idiom, `/` parts the glosses that are acceptable, `-` is no gloss, and ` / ` is a line break.
"""

import re
from typing import NamedTuple

from wsdapps.core.results import TranslatedSentence, TranslatedWord
from wsdapps.evaluation.words import content_words

NO_GLOSS = "-"
MARKED = re.compile(r"(?:\[(?P<idiom>[^][]+)\]|(?P<word>[^\W_]+(?:-[^\W_]+)*['’.]?))\{(?P<glosses>[^{}]+)\}")


class GlossedWord(NamedTuple):
    start: int
    end: int
    glosses: frozenset[str]


class GlossedItem(NamedTuple):
    register: str
    romanian: str
    english: str
    words: list[GlossedWord]


def glossed_item(register: str, marked: str, english: str) -> GlossedItem:
    marked = marked.replace(" / ", " ")
    words, removed = [], 0
    for match in MARKED.finditer(marked):
        start, length = match.start() - removed, len(_shown(match))
        glosses = frozenset(_comparable(gloss) or NO_GLOSS for gloss in match["glosses"].split("/"))
        words.append(GlossedWord(start, start + length, glosses))
        removed += len(match[0]) - length
    return GlossedItem(register, MARKED.sub(_shown, marked), english.replace(" / ", " "), words)


def is_glossed_rightly(key: GlossedWord, item: GlossedItem, sentence: TranslatedSentence) -> bool:
    """Any one of our words in its place may have an acceptable gloss, or all of them together."""
    ours = [word for word in sentence.words if _overlap(word, key)]
    glosses = [_comparable(word.gloss) for word in ours if word.gloss]
    if not key.glosses.isdisjoint([*glosses, " ".join(glosses) or NO_GLOSS]):
        return True
    return len(ours) == len(glosses) == 1 and _is_fair_phrase(ours[0], item, sentence)


def _is_fair_phrase(entry: TranslatedWord, item: GlossedItem, sentence: TranslatedSentence) -> bool:
    """An entry of ours that spans several of the key's words may draw on their glosses and on the English."""
    pieces = [word for word in sentence.words if word.lemma == entry.lemma] if " " in entry.lemma else [entry]
    spanned = [key for key in item.words if any(_overlap(piece, key) for piece in pieces)]
    offered = " ".join([*(gloss for key in spanned for gloss in key.glosses), _comparable(item.english)])
    vocabulary = {*offered.split(), *content_words(item.english)}
    return len(spanned) > 1 and vocabulary.issuperset(_comparable(entry.gloss or "").split())


def _overlap(word: TranslatedWord, key: GlossedWord) -> bool:
    return word.start < key.end and key.start < word.end


def _shown(match: re.Match[str]) -> str:
    return match["idiom"] or match["word"]


def _comparable(gloss: str) -> str:
    return re.sub(r"[\W_]+", " ", gloss.lower()).strip()
