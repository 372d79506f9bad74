"""The command senses."""

from typing import Annotated, Literal

import typer

from wsdapps.cli import shared
from wsdapps.core.errors import WsdappsError

FormatName = Literal["rich", "jsonl"]


def senses(
    word: Annotated[list[str], typer.Argument(help="A word or phrase, in any inflection.", show_default=False)],
    lang: Annotated[Literal["en", "ro"] | None, typer.Option(help="Its language.", show_default="both")] = None,
    wordnet: shared.WordnetOption = None,
    format: Annotated[FormatName | None, shared.FORMAT] = None,
    output: shared.OutputOption = None,
) -> None:
    """Look a word up, in English or Romanian.

    \b
    wsdapps senses bank
    wsdapps senses broasca --lang ro
    """
    from wsdapps.disambiguation import lookup
    from wsdapps.outputs.listings import write_meanings

    chosen = shared.chosen_format(format, output, FormatName)
    phrase = shared.typed_text(" ".join(word))
    meanings = lookup.senses(phrase, lang, wordnet=wordnet)
    if not meanings:
        raise WsdappsError(f"No entry for {phrase!r}; check its spelling{' and --lang' * bool(lang)}.")
    with shared.destination(output) as stream:
        write_meanings(meanings, stream, chosen)
