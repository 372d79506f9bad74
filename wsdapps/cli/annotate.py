"""The commands translate and disambiguate."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from wsdapps.cli import shared
from wsdapps.core.errors import WsdappsError

if TYPE_CHECKING:
    from wsdapps.corpus.jobs import Job

Files = Annotated[list[Path] | None, typer.Argument(help="Files or folders; - is standard input.", show_default=False)]
TextOption = Annotated[str | None, typer.Option("--text", "-t", help="The text itself, in place of a file.")]
Lines = Annotated[bool, typer.Option("--lines", help="Take each line as one sentence that stands alone.")]
Known = Annotated[
    Path | None, typer.Option(help="Words that you know, one to a line: no cards, list rows or glosses for them.")
]
Output = Annotated[
    str | None, typer.Option("--output", "-o", help="A file, or a folder (name/) for one result per input.")
]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Processes that share out the files.", rich_help_panel="Corpora")
]
Scheduler = Annotated[
    str | None, typer.Option(help="The address of a Dask scheduler to run on.", rich_help_panel="Corpora")
]
TranslationFormat = Literal["rich", "text", "jsonl", "html", "csv", "conllu", "anki", "latex", "srt"]
SenseFormat = Literal["rich", "text", "jsonl", "key", "html", "csv", "conllu", "anki"]


def translate(
    files: Files = None,
    text: TextOption = None,
    method: shared.MethodOption = "context",
    measure: shared.MeasureOption = None,
    height: shared.HeightOption = None,
    senses: Annotated[
        bool,
        typer.Option("--senses", help="Add each word's grammar, sense, definition and alternatives to the rich view."),
    ] = False,
    glosses_only: Annotated[
        bool, typer.Option("--glosses-only", help="Put the glosses in a row in place of the English line; much faster.")
    ] = False,
    glossary: Annotated[
        Path | None, typer.Option(help="Your own translations, as CSV or TSV. They win over ours.")
    ] = None,
    wordnet: shared.WordnetOption = None,
    known: Known = None,
    lines: Lines = False,
    lang: Annotated[Literal["ro"] | None, shared.LANG] = None,
    format: Annotated[TranslationFormat | None, shared.FORMAT] = None,
    output: Output = None,
    encoding: shared.EncodingOption = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Translate Romanian into English, word by word.

    Files may be plain text, subtitles, HTML, Markdown, EPUB, Word or PDF.

    \b
    wsdapps translate poem.ro --senses
    wsdapps translate --text "Pisica sare pe masă." --format text
    wsdapps translate poem.ro --output poem.html
    wsdapps translate film.srt --output film.ro-en.srt
    wsdapps translate books --format jsonl --output results --workers 4
    """
    from wsdapps.corpus.jobs import Job
    from wsdapps.outputs.known import known_headwords
    from wsdapps.translation.translator import Translator

    if senses and format == "text":
        raise WsdappsError("--format text prints the English line alone; leave out --senses or choose another format.")
    if glossary == Path("-") and text is None and Path("-") in (files or [Path("-")]):
        raise WsdappsError("Standard input cannot be both the text and the glossary; give one as a file.")
    chosen = shared.chosen_format(format, output, TranslationFormat)
    glosses_only |= chosen == "csv"  # which shows no line
    translator = Translator(
        method, measure=measure, height=height, glossary=glossary, wordnet=wordnet, glosses_only=glosses_only
    )
    headwords = known_headwords(known, "romanian", chosen)
    job = Job(translator, chosen, lines, encoding, senses, headwords, checks_language=lang is None)
    _run(job, files or [], text, output, workers, scheduler)


def disambiguate(
    files: Files = None,
    text: TextOption = None,
    method: shared.MethodOption = "context",
    measure: shared.MeasureOption = None,
    height: shared.HeightOption = None,
    pos: shared.PosOption = "all",
    tagging: shared.TaggingOption = True,
    wordnet: shared.WordnetOption = None,
    known: Known = None,
    lines: Lines = False,
    lang: Annotated[Literal["en"] | None, shared.LANG] = None,
    format: Annotated[SenseFormat | None, shared.FORMAT] = None,
    output: Output = None,
    encoding: shared.EncodingOption = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Give each word of an English text its WordNet sense.

    Files may be plain text, subtitles, HTML, Markdown, EPUB, Word or PDF.
    Those named .conllu or .xml are read as words that are already split and tagged.

    \b
    wsdapps disambiguate --text "The seal dived under the ice."
    wsdapps disambiguate book.txt --method chad --format jsonl
    wsdapps disambiguate ALL.data.xml --format key
    """
    from wsdapps.corpus.jobs import Job
    from wsdapps.disambiguation.disambiguator import Disambiguator
    from wsdapps.outputs.known import known_headwords

    disambiguator = Disambiguator(method, measure=measure, height=height, tagging=tagging, pos=pos, wordnet=wordnet)
    chosen = shared.chosen_format(format, output, SenseFormat)
    headwords = known_headwords(known, "english", chosen)
    job = Job(disambiguator, chosen, lines, encoding, known=headwords, checks_language=lang is None)
    _run(job, files or [], text, output, workers, scheduler)


def _run(
    job: "Job", files: list[Path], text: str | None, output: str | None, workers: int | None, scheduler: str | None
) -> None:
    if files and text is not None:
        raise WsdappsError("Give files or --text, not both.")
    if not files and text is None:
        if sys.stdin is None or sys.stdin.isatty():
            raise WsdappsError("Nothing to read; give a file, --text, or - for standard input.")
        files = [Path("-")]
    has_folder = any(path.is_dir() for path in files)
    if output and (has_folder or workers or scheduler or Path(output).is_dir() or output.endswith(("/", "\\"))):
        return _run_corpus(job, files, Path(output), workers, scheduler)
    if has_folder:
        folder = next(path for path in files if path.is_dir())
        raise WsdappsError(f"{folder} is a folder; name a file in it, or add --output with a folder for the results.")
    if workers or scheduler:
        raise WsdappsError("--workers and --scheduler write one result per file; add --output with a folder.")
    for path in files[1:]:
        if path.is_file() or not (path.exists() or str(path) == "-"):  # a pipe can be read only once
            job.check(path)
    with shared.destination(Path(output) if output else None, files) as stream:
        # Results that scroll by on a terminal are progress enough.
        job.run(
            [shared.typed_text(text)] if text is not None else [*files],
            stream,
            None if stream.isatty() else shared.with_progress,
        )


def _run_corpus(job: "Job", files: list[Path], folder: Path, workers: int | None, scheduler: str | None) -> None:
    from wsdapps.corpus import folder as corpus

    if not files or Path("-") in files or folder.is_file():
        raise WsdappsError("A folder of results needs files as input, and an --output that is not a file.")
    tasks = corpus.plan(files, folder, job.format)
    failed = skipped = 0
    with _executor(workers, scheduler) as executor:
        for _, outcome in shared.with_progress(corpus.run(job, tasks, executor), "files", len(tasks)):
            skipped += outcome.skipped
            if outcome.error:
                failed += 1
                shared.complain(outcome.error)
    shared.complain(f"{len(tasks) - failed - skipped} written, {skipped} already done, {failed} failed, in {folder}")
    raise typer.Exit(1 if failed else 0)


@contextmanager
def _executor(workers: int | None, scheduler: str | None) -> Iterator[Any]:
    from wsdapps.corpus import executors

    if workers and scheduler:
        raise WsdappsError("Give --workers or --scheduler, not both.")
    if not scheduler and (workers or 1) == 1:
        yield None
        return
    with executors.cluster(scheduler, shared.complain) if scheduler else executors.processes(workers or 1) as executor:
        yield executor
