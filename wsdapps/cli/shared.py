"""Options and manners that the commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TextIO, TypeVar, get_args

import typer

from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import Measure, MethodName, WordClass

T = TypeVar("T")

# Endings that promise a format, those that no command writes too: terminal text must never pass for one.
FORMAT_BY_ENDING = {
    f".{name}": name for name in "html jsonl csv conllu srt vtt epub tsv xml pdf docx xlsx apkg".split()
}
FORMAT_BY_ENDING |= {".htm": "html", ".json": "jsonl", ".ndjson": "jsonl", ".tex": "latex"}
FORMAT_BY_ENDING |= {".anki.txt": "anki", ".key.txt": "key"}
FORMAT = typer.Option("--format", "-f", help="How results are written.", show_default="by --output's ending, or rich")
LANG = typer.Option(help="Read the text as this language, whatever it looks like.")

MethodOption = Annotated[MethodName, typer.Option("--method", "-m", help="How senses are chosen.")]
MeasureOption = Annotated[Measure | None, typer.Option(help="CHAD's measure.", show_default="overlap")]
HeightOption = Annotated[int | None, typer.Option(min=1, max=3, help="The CVI network's height.", show_default="1")]
PosOption = Annotated[WordClass, typer.Option(help="The words to disambiguate.")]
TaggingOption = Annotated[
    bool, typer.Option(help="Let a published method choose only senses of the tagged part of speech.")
]
WordnetOption = Annotated[
    str | None, typer.Option(help="An English WN-LMF file, or a lexicon installed in wn.", show_default="WordNet 3.0")
]
EncodingOption = Annotated[str | None, typer.Option(help="The input's encoding.", show_default="detected")]
OutputOption = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file, whole or not at all.")]


@contextmanager
def destination(path: Path | None, unread: Iterable[Path | None] = ()) -> Iterator[TextIO]:
    """Where results go. No file that the run reads is replaced; naming those still `unread` refuses it sooner."""
    if path is None or str(path) == "-":
        if sys.stdout is None:
            raise WsdappsError("Standard output is closed; give --output.")
        yield sys.stdout
        sys.stdout.flush()
        return
    from wsdapps.inputs import ledger
    from wsdapps.outputs.files import opened_for_results

    for source in filter(None, unread):
        ledger.note(source)
    with opened_for_results(path) as stream:
        yield stream


def chosen_format(given: str | None, output: Path | str | None, offered: Any) -> str:
    """--format, or else what the name of --output asks for. `offered` is the command's Literal of formats."""
    name = str(output or "").lower()
    ending = next((ending for ending in FORMAT_BY_ENDING if name.endswith(ending)), None)
    if given or ending is None:
        return given or "rich"
    if FORMAT_BY_ENDING[ending] not in get_args(offered):
        raise WsdappsError(f"This command writes no {ending} files; give --format: {', '.join(get_args(offered))}.")
    return FORMAT_BY_ENDING[ending]


def with_progress(items: Iterable[T], title: str, total: int, reached: Callable[[T], int] | None = None) -> Iterator[T]:
    """A bar on standard error, once work has run for a second and only if that is a terminal."""
    import time

    items, began, count = iter(items), time.monotonic(), 0
    for item in items:
        count += 1
        yield item
        if time.monotonic() - began > 1 and sys.stderr and sys.stderr.isatty():
            break
    else:
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from wsdapps.outputs.common import one_line

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task(escape(one_line(title)), total=total)
        for item in items:
            count += 1
            progress.update(bar, completed=reached(item) if reached else count)
            yield item


def typed_text(text: str) -> str:
    """Text from the command line, where bytes that are not in the locale's encoding arrive as surrogates."""
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise WsdappsError("The text is not in this terminal's encoding; save it to a file and give that.")
    return text


def complain(message: object) -> None:
    from wsdapps.outputs.common import one_line

    if sys.stderr is not None:  # given None, print would write among the results
        print(f"wsdapps: {one_line(str(message))}", file=sys.stderr)
