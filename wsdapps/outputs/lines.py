"""Regroups sentences by the lines of their source, for the views that keep a poem's shape."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wsdapps.core.results import Sentence, TranslatedSentence, Word
from wsdapps.core.spelling import LINE_BREAK

VERSE = 70  # characters; sentences that share a line this short stay together


class Line(NamedTuple):
    """A line of the source, or the part of a long line that one sentence takes."""

    number: int
    words: list[Word]
    english: str
    opens_paragraph: bool


def source_lines(sentences: Iterable[Sentence]) -> Iterator[Line]:
    held: Line | None = None
    for sentence in sentences:
        for number, words, english in _parts(sentence):
            if held and held.number == number and words[-1].end - held.words[0].start <= VERSE:
                held = held._replace(words=held.words + words, english=f"{held.english} {english}".strip())
                continue
            if held:
                yield held
            reached = held.number + len(LINE_BREAK.findall(held.words[-1].text)) if held else number
            held = Line(number, words, english, number > reached + 1)
    if held:
        yield held


def _parts(sentence: Sentence) -> Iterator[tuple[int, list[Word], str]]:
    english = sentence.translation.split("\n") if isinstance(sentence, TranslatedSentence) else []
    by_line: dict[int, list[Word]] = {}
    line = counted = 0
    for word in sentence.words:
        line += len(LINE_BREAK.findall(sentence.text, counted, word.start - sentence.start))
        counted = word.start - sentence.start
        by_line.setdefault(line, []).append(word)
    for line, words in by_line.items():
        yield sentence.line + line, words, english[line] if line < len(english) else ""
