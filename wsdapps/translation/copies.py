"""The words that go into the English line as they stand: names, numbers, unknown words and marks."""

import re
from collections.abc import Sequence

from wsdapps.core.results import TranslatedWord

COPIED = ("name", "number", "unknown", "punctuation")  # a word's `source`
QUOTES = frozenset('"„“”«»')


def touching(words: Sequence[TranslatedWord], index: int) -> tuple[TranslatedWord | None, TranslatedWord | None]:
    """The words before and after this one, where no space parts them from it."""
    word, before, after = words[index], words[max(index - 1, 0)], words[min(index + 1, len(words) - 1)]
    return before if before.end == word.start else None, after if after.start == word.end else None


def is_inner(words: Sequence[TranslatedWord], index: int) -> bool:
    """Whether a mark is part of an expression, and no punctuation of the sentence: km/h, 10-12, -5."""
    before, after = touching(words, index)
    if words[index].text not in ("-", "–", "/", "*", "_") or not after or after.pos == "PUNCT":
        return False
    is_sign = after.source == "number" and words[index].text in "-–"
    return is_sign or (before is not None and before.pos != "PUNCT")


def is_said(words: Sequence[TranslatedWord], index: int) -> bool:
    """Neither the later part of a split entry nor a mark of _emphasis_ has English of its own."""
    text = words[index].text
    if words[index].part_of is not None:
        return False
    if text.strip("_*") or not any(touching(words, index)) or is_inner(words, index):
        return True
    return text == "*" and sum(word.text == "*" for word in words[max(index - 50, 0) : index + 50]) == 1  # a footnote's


def copy_of(word: TranslatedWord) -> str:
    """A word that is not translated, with quotes and numbers as English writes them: 1.234,5 is 1,234.5."""
    if word.source == "punctuation":
        return '"' if word.text in QUOTES else word.text
    text = word.gloss or word.text
    if ordinal := re.fullmatch(r"(\d+)-(?:lea|a)", text):
        endings = {} if ordinal[1][-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}
        return ordinal[1] + endings.get(ordinal[1][-1], "th")
    if text == word.text and re.fullmatch(r"[-+−]?(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+,\d+)\D*", text):
        return re.sub(r"[.,](?=\d)", lambda mark: "," if mark[0] == "." else ".", text)
    return text
