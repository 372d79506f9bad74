"""The command senses."""

from itertools import groupby
from typing import Annotated, Literal

import typer

from wsdapps.cli import shared
from wsdapps.core.errors import WsdappsError


def senses(
    word: Annotated[list[str], typer.Argument(help="A word or phrase, in any inflection.", show_default=False)],
    lang: Annotated[Literal["en", "ro"] | None, typer.Option(help="Its language.", show_default="both")] = None,
    wordnet: shared.WordnetOption = None,
    format: Annotated[
        Literal["rich", "jsonl"], typer.Option("--format", "-f", help="How results are written.")
    ] = "rich",
    output: shared.OutputOption = None,
) -> None:
    """Look a word up, in English or Romanian.

    \b
    wsdapps senses bank
    wsdapps senses broasca --lang ro
    """
    from rich.table import Table
    from rich.text import Text

    from wsdapps.disambiguation import lookup
    from wsdapps.outputs.common import one_line
    from wsdapps.outputs.exports import json_line
    from wsdapps.outputs.terminal import console_on

    phrase = shared.typed_text(" ".join(word))
    meanings = lookup.senses(phrase, lang, wordnet=wordnet)
    if not meanings:
        raise WsdappsError(f"No entry for {phrase!r}; check its spelling{' and --lang' * bool(lang)}.")
    with shared.destination(output) as stream:
        if format == "jsonl":
            stream.writelines(map(json_line, meanings))
            return
        for language, group in groupby(meanings, lambda meaning: meaning.language):
            table = Table(
                title={"en": "English", "ro": "Romanian"}[language], title_justify="left", box=None, show_header=False
            )
            for style in ("bold", "cyan", "dim", ""):
                table.add_column(style=style, overflow="fold")
            for meaning in group:
                sense, romanian = meaning.sense, meaning.romanian_definition
                translation = f"{meaning.lemma} ({meaning.pos.lower()}) → {meaning.gloss}"
                name = translation if meaning.gloss or not sense else ", ".join(sense.lemmas)
                definition = Text.assemble(
                    one_line(sense.definition) if sense else "", (f"\n{romanian}" * bool(romanian), "dim")
                )
                table.add_row(
                    one_line(name), f"{sense.tag}\n{sense.synset}" if sense else "", f"{meaning.prior:.0%}", definition
                )
            console_on(stream).print(table)
