"""From text to decided words: the part that disambiguation and translation share."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from itertools import count, islice, repeat
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from wsdapps.core.errors import WsdappsError
from wsdapps.core.lattice import Decision, Lattice
from wsdapps.core.results import Document, S
from wsdapps.core.spelling import LINE_BREAK
from wsdapps.languages import tokens
from wsdapps.languages.base import Language
from wsdapps.languages.files import read_file
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import Method

LONGEST_TEXT = 200_000_000  # characters; War and Peace has 3 million
BATCH, BATCHES_AHEAD = 16, 32  # how `pipe` feeds an executor
_SURROGATE = re.compile("[\ud800-\udfff]")

TextOrFile = str | PathLike[str]  # a str is always the text itself
Item = TypeVar("Item")
Result = TypeVar("Result")


# A word of the result: its first and last token, what was decided for them, and which word it is a later part of.
Entry = tuple[int, int, Decision, int | None]


def entries(decisions: list[Decision]) -> Iterator[Entry]:
    """Join the tokens of each chosen multiword entry, as far as they stand together."""
    heads: dict[int, int] = {}  # for each covered token, the first token of its entry
    for position in [position for position, decision in enumerate(decisions) if decision.candidate.covers]:
        if position not in heads:
            heads.update((position + distance, position) for distance in decisions[position].candidate.covers)
    if not heads:
        return zip(count(), count(), decisions, repeat(None))
    firsts = [
        position
        for position in range(len(decisions))
        if position not in heads or heads[position] != heads.get(position - 1, position - 1)
    ]
    lasts = [first - 1 for first in firsts[1:]] + [len(decisions) - 1]
    part_of = [bisect_left(firsts, heads[first]) if first in heads else None for first in firsts]
    return zip(firsts, lasts, [decisions[heads.get(first, first)] for first in firsts], part_of, strict=True)


class Configured:
    """Pickles as its settings, so none of our data is sent. They hold users' files by content, not by name."""

    settings: dict[str, Any]

    def __reduce__(self) -> tuple[Callable[[], Any], tuple[()]]:
        return partial(type(self), **self.settings), ()

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self.settings.items() if value is not None)
        return f"{type(self).__name__}({given})"


class Analyser(Configured, ABC, Generic[S]):
    wordnet: Wordnet
    language: Language
    method: Method

    def __call__(self, text: TextOrFile, *, lines: bool = False) -> Document[S]:
        text = text_of(text, self.language.name)
        return Document(text, tuple(self.sentences(text, lines=lines)))

    def sentences(self, text: TextOrFile, *, lines: bool = False) -> Iterator[S]:
        """Each sentence as soon as it is decided. With `lines`, each line is one sentence and stands alone."""
        text = text_of(text, self.language.name)
        lattices: Iterator[Lattice]
        if lines:
            lattices = (next(self.language.lattices(line, whole=True)) for line in tokens.lines(text))
        else:
            lattices = self.language.lattices(text)
        number, counted = 0 if lines else 1, 0
        for lattice, decisions in self.method.decide(self.prepared(lattices)):
            number += 1 if lines else len(LINE_BREAK.findall(text, counted, lattice.start))
            counted = lattice.start
            yield self.sentence(lattice, decisions, number)

    def pipe(
        self, texts: Iterable[TextOrFile], *, lines: bool = False, executor: Executor | None = None
    ) -> Iterator[Document[S]]:
        """A document for each text, lazily and in order. An executor spreads the work and changes no result."""
        if isinstance(texts, str | PathLike):
            raise WsdappsError("pipe takes a sequence of texts; call the object itself for one text.")
        return ordered_map(partial(self, lines=lines), texts, executor)

    def prepared(self, lattices: Iterable[Lattice]) -> Iterable[Lattice]:
        return self.language.settled(lattices) if self.method.needs_tags else lattices

    @abstractmethod
    def sentence(self, lattice: Lattice, decisions: list[Decision], line: int) -> S: ...


def text_of(given: TextOrFile, language: str) -> str:
    """The text itself, or that of a file in any format that the commands read."""
    text = read_file(Path(given), language).text if isinstance(given, PathLike) else given
    check_text(text)
    return text


def check_text(text: str) -> None:
    if not isinstance(text, str):
        raise WsdappsError(f"Expected text as a str or a file as a pathlib.Path, not {type(text).__name__}.")
    if len(text) > LONGEST_TEXT:
        raise WsdappsError(f"The text has over {LONGEST_TEXT:,} characters; split it into several.")
    if not text.isascii() and (half := _SURROGATE.search(text)):
        raise WsdappsError(
            f"The text has half a character, {half[0]!a}, at offset {half.start()}; decode it again from its source."
        )


def ordered_map(work: Callable[[Item], Result], items: Iterable[Item], executor: Executor | None) -> Iterator[Result]:
    """Unlike `Executor.map`, this reads only a bounded way ahead."""
    if executor is None:
        yield from map(work, items)
        return
    remaining, running = iter(items), deque[Future[list[Result]]]()
    while batch := list(islice(remaining, BATCH)):
        running.append(executor.submit(_each, work, batch))
        if len(running) >= BATCHES_AHEAD:
            yield from running.popleft().result()
    while running:
        yield from running.popleft().result()


def _each(work: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(work, batch))
