"""One job: read files, analyse them, write one output. The command and its workers both run these."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from wsdapps.core.errors import WsdappsError
from wsdapps.core.results import Sentence
from wsdapps.disambiguation.analysis import Analyser
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.inputs.reading import name_of, read_text
from wsdapps.inputs.tagged import TaggedText, is_tagged, read_tagged
from wsdapps.languages.identify import check_language
from wsdapps.outputs.common import Layout, Text
from wsdapps.outputs.writers import writer

# Wraps a text's sentences to report progress, given the text's name and its number of lines or characters.
Watcher = Callable[[Iterable[Sentence], str, int, Callable[[Sentence], int]], Iterable[Sentence]]


@dataclass(frozen=True)
class Job:
    analyser: Analyser[Any]
    format: str
    lines: bool = False
    encoding: str | None = None
    senses: bool = False
    checks_language: bool = field(default=True, repr=False)  # changes no result, so a rerun does not compare it

    def run(
        self, sources: list[Path | str], output: TextIO, watch: Watcher | None = None, name: str | None = None
    ) -> None:
        """A source is a file, or a text itself. `name` stands in for a single file's own."""
        if self.format == "key":
            for source in sources:
                for text in self._tagged(source):
                    output.writelines(f"{instance} {key}\n" for instance, key in sense_keys(self._disambiguator, text))
            return
        texts = (text for source in sources for text in self._texts(source, watch or _unwatched, name))
        writer(self.format)(texts, output, Layout(len(sources) > 1, self.senses))

    def check(self, source: Path) -> None:
        """Fails as reading would, so that a bad file stops a run before it has written anything."""
        self._texts(source, _unwatched, None)

    def _texts(self, source: Path | str, watch: Watcher, name: str | None) -> list[Text]:
        if isinstance(source, Path) and is_tagged(source) and isinstance(self.analyser, Disambiguator):
            return [
                Text(text.name, watch(self.analyser.tokens(text.sentences), text.name, len(text.sentences), _line))
                for text in read_tagged(source, self.encoding)
            ]
        content = source if isinstance(source, str) else read_text(source, self.analyser.language.name, self.encoding)
        name = name or ("text" if isinstance(source, str) else name_of(source))
        if self.checks_language:
            check_language(content, self.analyser.language.name, "The text" if isinstance(source, str) else name)
        size, reached = (
            (content.count("\n") + 1, _line) if self.lines else (len(content), lambda sentence: sentence.end)
        )
        return [Text(name, watch(self.analyser.sentences(content, lines=self.lines), name, size, reached))]

    @property
    def _disambiguator(self) -> Disambiguator:
        assert isinstance(self.analyser, Disambiguator)
        return self.analyser

    def _tagged(self, source: Path | str) -> list[TaggedText]:
        if isinstance(source, str) or (source.suffix.lower() != ".xml" and str(source) != "-"):
            raise WsdappsError(
                "--format key needs evaluation XML with instance ids; for other input use --format jsonl."
            )
        return read_tagged(source, self.encoding)


def sense_keys(disambiguator: Disambiguator, text: TaggedText) -> Iterator[tuple[str, str]]:
    """Each instance's id and chosen sense key."""
    for number, sentence in enumerate(disambiguator.tokens(text.sentences)):
        for place, word in enumerate(sentence.words):
            if word.sense and (instance := text.instances.get((number, place))):
                yield instance, word.sense.key


def _line(sentence: Sentence) -> int:
    return sentence.line


def _unwatched(sentences: Iterable[Sentence], *_: object) -> Iterable[Sentence]:
    return sentences
