"""MuCoW (Raganato, Scherrer and Tiedemann 2019): sentences that each hold one ambiguous word."""

import re
from typing import NamedTuple

from wsdapps.evaluation.words import content_words

COLUMNS = 7  # Romanian, English, the word, its translation there, right words, wrong words, corpus


class AmbiguousWord(NamedTuple):
    romanian: str
    start: int
    end: int
    right: frozenset[str]
    wrong: frozenset[str]

    def is_right(self, glosses: str) -> bool:
        """By MuCoW's rule: a word of the right sense, and none that belongs only to a wrong one."""
        chosen = content_words(glosses)
        return not self.right.isdisjoint(chosen) and self.wrong.isdisjoint(chosen)


def ambiguous_word(cells: list[str]) -> AmbiguousWord | None:
    """None for a row whose sentence lacks its word: the set was built automatically."""
    romanian, _, word, translation, right_words, wrong_words, _ = cells
    if not (place := re.search(rf"\b{re.escape(word)}\b", romanian, re.IGNORECASE)):
        return None
    right = frozenset(content_words(f"{translation} {right_words}"))
    return AmbiguousWord(romanian, *place.span(), right, frozenset(content_words(wrong_words)) - right)
