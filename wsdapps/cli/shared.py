"""Options and manners that the commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO, TypeVar

import typer

from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import Measure, MethodName, WordClass

T = TypeVar("T")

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
def destination(path: Path | None, inputs: Iterable[Path | None] = ()) -> Iterator[TextIO]:
    if path is None or str(path) == "-":
        yield sys.stdout
        sys.stdout.flush()
        return
    from wsdapps.outputs.writers import whole_file

    if path.is_file() and any(source and source.exists() and source.samefile(path) for source in inputs):
        raise WsdappsError(f"{path} is also an input; choose another --output.")
    with whole_file(path) as stream:
        yield stream


def with_progress(items: Iterable[T], title: str, total: int, reached: Callable[[T], int] | None = None) -> Iterator[T]:
    """A bar on standard error, once work has run for a second and only if that is a terminal."""
    import time

    items, began, count = iter(items), time.monotonic(), 0
    for item in items:
        count += 1
        yield item
        if time.monotonic() - began > 1 and sys.stderr.isatty():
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

    print(f"wsdapps: {one_line(str(message))}", file=sys.stderr)
