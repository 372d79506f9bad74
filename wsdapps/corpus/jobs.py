"""One job: read files, analyse them, write one output. The command and its workers both run these."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from wsdapps.core.errors import WsdappsError
from wsdapps.core.results import Sentence
from wsdapps.disambiguation.analysis import Analyser
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.inputs.conllu import TreebankSentence, read_conllu
from wsdapps.inputs.documents.blocks import Extract
from wsdapps.inputs.reading import ending_of, name_of
from wsdapps.inputs.tagged import TaggedText, is_tagged, read_tagged, tokens_of
from wsdapps.languages.files import read_file
from wsdapps.languages.identify import check_language
from wsdapps.outputs.common import Layout, Text
from wsdapps.outputs.conllu import write_treebank
from wsdapps.outputs.subtitles import write_srt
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
    known: tuple[str, ...] = ()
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
        if self.format == "srt":
            document, sentences = self._document(sources[0], watch or _unwatched, name)
            if len(sources) > 1 or not document.cues:
                problem = "takes one file, or an --output folder" if document.cues else "needs timings"
                raise WsdappsError(f"{_name(sources[0])}: --format srt {problem}; give one .srt or .vtt file.")
            return write_srt(document, sentences, output)
        if self.format == "conllu" and any(map(_is_treebank, sources)):
            if not all(map(_is_treebank, sources)):
                raise WsdappsError("A treebank is written out as it came; give other inputs in a run of their own.")
            for path in map(Path, sources):
                write_treebank(*self._treebank(path, watch or _unwatched), output)
            return
        texts = (text for source in sources for text in self._texts(source, watch or _unwatched, name))
        writer(self.format)(texts, output, Layout(len(sources) > 1, self.senses, frozenset(self.known)))

    def check(self, source: Path) -> None:
        """Fails as reading would, so that a bad file stops a run before it has written anything."""
        self._texts(source, _unwatched, None)

    def _texts(self, source: Path | str, watch: Watcher, name: str | None) -> list[Text]:
        if _is_treebank(source):
            return [Text(name or str(source), self._treebank(Path(source), watch)[1])]
        if isinstance(source, Path) and is_tagged(source) and isinstance(self.analyser, Disambiguator):
            return [
                Text(text.name, watch(self.analyser.tokens(text.sentences), text.name, len(text.sentences), _line))
                for text in read_tagged(source, self.encoding)
            ]
        document, sentences = self._document(source, watch, name)
        return [Text(name or _name(source), sentences, document.text, document.headings)]

    def _document(self, source: Path | str, watch: Watcher, name: str | None) -> tuple[Extract, Iterable[Sentence]]:
        language = self.analyser.language.name
        document = Extract(source) if isinstance(source, str) else read_file(source, language, self.encoding)
        content, name = document.text, name or _name(source)
        self._check_language(content, "The text" if isinstance(source, str) else name)
        size, reached = (
            (content.count("\n") + 1, _line) if self.lines else (len(content), lambda sentence: sentence.end)
        )
        return document, watch(self.analyser.sentences(content, lines=self.lines), name, size, reached)

    def _treebank(self, path: Path, watch: Watcher) -> tuple[list[TreebankSentence], Iterable[Sentence]]:
        """The disambiguator takes its words and tags as given; the translator reads the text of each sentence."""
        treebank = read_conllu(path, self.analyser.language.name, self.encoding)
        lines = "".join(sentence.text + "\n" for sentence in treebank)
        self._check_language(lines, str(path))
        if isinstance(self.analyser, Disambiguator):
            sentences = self.analyser.tokens(map(tokens_of, treebank))
        else:
            sentences = self.analyser.sentences(lines, lines=True)
        return treebank, watch(sentences, str(path), len(treebank), _line)

    def _check_language(self, text: str, name: str) -> None:
        if self.checks_language:
            check_language(text, self.analyser.language.name, name)

    @property
    def _disambiguator(self) -> Disambiguator:
        assert isinstance(self.analyser, Disambiguator)
        return self.analyser

    def _tagged(self, source: Path | str) -> list[TaggedText]:
        if isinstance(source, str) or (ending_of(source) != ".xml" and str(source) != "-"):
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


def _name(source: Path | str) -> str:
    return "text" if isinstance(source, str) else name_of(source)


def _is_treebank(source: Path | str) -> bool:
    return isinstance(source, Path) and ending_of(source) == ".conllu"


def _line(sentence: Sentence) -> int:
    return sentence.line


def _unwatched(sentences: Iterable[Sentence], *_: object) -> Iterable[Sentence]:
    return sentences
