"""Cuts a sentence into stretches that the writer can take in."""

from collections.abc import Iterator, Sequence

from wsdapps.core.results import TranslatedWord

LONGEST = 44  # words and marks
STOPS = frozenset(".!?…")
CLOSERS = frozenset('"”»)]')


def clauses(words: Sequence[TranslatedWord], longest: int = LONGEST) -> Iterator[range]:
    """Each sentence within `words` apart, and a long one cut where it holds together least."""
    start = 0
    while start < len(words):
        ahead = range(start + 1, min(start + longest, len(words)) + 1)
        end = next((place for place in ahead if place == len(words) or _opens_sentence(words, place)), None)
        end = end or max(ahead[longest // 4 :], key=lambda place: (_looseness(words, place), place))
        yield range(start, end)
        start = end


def _opens_sentence(words: Sequence[TranslatedWord], place: int) -> bool:
    word, before = words[place], words[place - 1]
    if before.text in CLOSERS and place > 1 and words[place - 2].end == before.start:
        before = words[place - 2]
    return before.text[0] in STOPS and word.text[0].isupper()


def _looseness(words: Sequence[TranslatedWord], place: int) -> int:
    word, before = words[place], words[place - 1]
    if word.start == before.end or word.pos == "PUNCT":
        return -2
    if before.text[0] in STOPS or before.text in ";:":
        return 6
    joins = word.pos in ("CCONJ", "SCONJ") or "Rel" in word.feats.get("PronType", "")
    if before.pos == "PUNCT":
        return 4 + joins
    if before.pos in ("ADP", "AUX", "PART", "DET", "PRON", "CCONJ", "SCONJ"):
        return -1
    return 3 if joins else word.pos == "ADP"
