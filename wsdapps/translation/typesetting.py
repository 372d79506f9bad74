"""Sets the English words as text: a or an, contractions, spaces, capitals, and the lines of verse."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from wsdapps.core.results import EnglishWord, TranslatedSentence, TranslatedWord
from wsdapps.core.spelling import LINE_BREAK
from wsdapps.translation.clauses import STOPS
from wsdapps.translation.copies import COPIED, QUOTES, copy_of, is_inner, touching
from wsdapps.translation.small_words import FAMILY_OF

TAKES_AN = re.compile(
    r"(?!uni(?![mn]|de)|u[bkrst][aeiou]|eu|ewe|one\b|once)[aeiouăâî]|hour|hon[eo]|heir|8|1[18](?:\b|th)", re.IGNORECASE
)
CONTRACTED = {"can n't": "can't", "can not": "cannot", "will n't": "won't"}
TAKES_NT = frozenset("do does did is are was were have has had could would should must".split())
SPELLED_OUT = {"n't": "not", "'m": "am", "'re": "are", "'s": "is", "'ve": "have", "'ll": "will", "'d": "would"}
CLOSING = re.compile(r"[,.;:!?…)\]}]+$")
BRACKETS = frozenset("([{„«")
EITHER_END = QUOTES | {"'", "‘", "’"}
BLANKS = " \t\xa0"
INDENT = re.compile(f"[{BLANKS}]+")
STRANDED = 3  # a closing mark that opens a row is as bad as this many words in a wrong row

Words = Sequence[TranslatedWord]


def polished(english: Sequence[EnglishWord], words: Words) -> list[EnglishWord]:
    """What follows from the words that the writer chose: it knows one indefinite article, and writes do n't."""
    joined: list[EnglishWord] = []
    for word, following in pairwise([*english, EnglishWord("", 0)]):
        text, before = word.text, joined[-1].text if joined else ""
        if text == "," and (not before or following.text[:1] in (*",.;:!?…",)):
            continue
        if _is_copy(word, words) or (words[word.word].source == "glossary" and text not in SPELLED_OUT and text != "a"):
            joined.append(word)
        elif contracted := _contracted(before, text):
            # Of two parts, the negation is the one worth tracing.
            joined[-1] = EnglishWord(contracted, word.word if text in ("n't", "not") else joined[-1].word)
        elif text == "a" and TAKES_AN.match(following.text):
            joined.append(EnglishWord("an", word.word))
        else:
            joined.append(EnglishWord(SPELLED_OUT.get(text, text), word.word))
    return joined


def _contracted(before: str, text: str) -> str | None:
    if text == "'s" and before[-1:].isalnum():
        return before + ("'" if before.islower() and re.search("[^isu]s$", before) else "'s")
    if (
        (before in TAKES_NT)
        if text == "n't"
        else (text in SPELLED_OUT and before.lower() in FAMILY_OF and before.isalpha())
    ):
        return before + text
    return CONTRACTED.get(f"{before} {text}")


def typeset(sentence: TranslatedSentence, clauses: Sequence[Sequence[EnglishWord]]) -> TranslatedSentence:
    """The sentence with these clauses as its English, in a row for each line of the source."""
    words, breaks = sentence.words, [found.end() for found in LINE_BREAK.finditer(sentence.text)]
    lines = [bisect(breaks, word.start - sentence.start) for word in words]
    rows = [row for clause in clauses for row in _rows(clause, words, lines)]
    english = _capitalised([word for clause in clauses for word in clause], words, lines, rows)
    indents = ["", *(found[0] if (found := INDENT.match(sentence.text, start)) else "" for start in breaks)]
    texts: list[list[str]] = [[] for _ in indents]
    for place, (word, row) in enumerate(zip(english, rows, strict=True)):
        space = " " * _is_spaced(english[place - 1], word, words) if texts[row] else indents[row]
        texts[row].append(space + word.text)
    return replace(sentence, translation="\n".join(map("".join, texts)), english=tuple(english))


def _rows(clause: Sequence[EnglishWord], words: Words, lines: list[int]) -> tuple[int, ...]:
    """The row of each English word: in order, with as few as can be away from the line of their source."""
    rows = sorted({lines[word.word] for word in clause})
    if len(rows) < 2:
        return tuple(rows * len(clause))
    # For each row that the words so far may end on, the least cost and the rows that give it.
    paths: list[tuple[int, tuple[int, ...]]] = [(0, ())] * len(rows)
    for word in clause:
        turn, above, grown = STRANDED * _leans_back(word, words), paths[0], []
        for row, path in zip(rows, paths, strict=True):
            cost, chosen = min(path, (above[0] + turn, above[1]))
            grown.append((cost + (row != lines[word.word]), (*chosen, row)))
            above = min(above, path)
        paths = grown
    return min(paths)[1]


def _capitalised(english: list[EnglishWord], words: Words, lines: list[int], rows: list[int]) -> list[EnglishWord]:
    """A sentence, quotation or line opens with a capital where its source does, and so does a word in a title."""
    spoken = [place for place, word in enumerate(words) if word.text[0].isalnum() and word.source != "punctuation"]
    capitals = {place for place in spoken if not words[place].text[0].islower()}
    openers = {lines[place]: place for place in reversed(spoken)}
    # A name's capital says nothing of its line, unless every line has one.
    is_verse = len(openers) > 2 and capitals.issuperset(openers.values())
    opened = {
        row
        for row, place in openers.items()
        if place in capitals and (not row or is_verse or not _is_name(words[place]))
    }
    # For each mark that may open a sentence, the word after it.
    reopened = {
        mark: place
        for before, place in pairwise(spoken)
        for mark in range(before + 1, place)
        if words[mark].text[0] in STOPS or (words[mark].text in (*QUOTES, *":(—–-") and not _is_name(words[place]))
    }
    titled = capitals - {*openers.values(), *reopened.values()}
    lettered = [words[place].text for place in spoken if words[place].text[:2].isalpha() and words[place].text[1:]]
    shouts = len(lettered) > 1 and all(map(str.isupper, lettered))
    result, opening = [], False
    for word, (above, row) in zip(english, pairwise([-1, *rows]), strict=True):
        text = word.text
        opening |= row > above and row in opened
        if not text[0].isalnum() or (words[word.word].source == "punctuation" and _is_copy(word, words)):
            opening |= reopened.get(word.word) in capitals
        else:
            in_title = word.word in titled and words[word.word].pos in ("NOUN", "ADJ") and text not in FAMILY_OF
            if not _is_copy(word, words) and (shouts or ((opening or in_title) and text.split()[0][:2].islower())):
                text = text.upper() if shouts else text[0].upper() + text[1:]
            opening = False
        result.append(EnglishWord(text, word.word))
    return result


def _is_name(word: TranslatedWord) -> bool:
    return word.pos == "PROPN" or word.source == "number"


def _is_copy(word: EnglishWord, words: Words) -> bool:
    """Whether it is a copied word itself, and no small word that serves one."""
    return words[word.word].source in COPIED and f" {word.text} " in f" {copy_of(words[word.word])} "


def _opens(word: EnglishWord, words: Words) -> bool:
    mark = words[word.word]
    if not _is_copy(word, words) or mark.text not in EITHER_END - BRACKETS:
        return _is_copy(word, words) and mark.text in BRACKETS
    before, after = touching(words, word.word)
    return word.word == 0 or (after is not None and (after.pos != "PUNCT" or before is None))


def _leans_back(word: EnglishWord, words: Words) -> bool:
    if (words[word.word].pos == "SYM" or word.text == "*") and _is_copy(word, words):  # 15%, or a note's mark
        before, _ = touching(words, word.word)
        return before is not None and before.source != "punctuation"
    return bool(CLOSING.match(word.text)) or (word.text in EITHER_END and not _opens(word, words))


def _is_spaced(before: EnglishWord, word: EnglishWord, words: Words) -> bool:
    if _leans_back(word, words) or _opens(before, words):
        return False
    if any(piece.text == "-" and not _is_copy(piece, words) for piece in (before, word)):  # well-known
        return False
    if word.word != before.word + 1 or words[before.word].end < words[word.word].start or CLOSING.match(before.text):
        return True
    copies = [piece.word for piece in (before, word) if _is_copy(piece, words)]
    return len(copies) < 2 and not any(is_inner(words, index) for index in copies)
