"""The command entail."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wsdapps.cli import shared
from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import EntailmentMethod, MethodName

if TYPE_CHECKING:
    from wsdapps.entailment.checker import EntailmentChecker
    from wsdapps.entailment.verdict import Verdict
    from wsdapps.inputs.pairs import Pair

EntailFormat = Literal["rich", "text", "jsonl", "csv", "html"]
EntailmentMethodOption = Annotated[EntailmentMethod, typer.Option("--method", "-m", help="How the verdict is reached.")]
DisambiguatorOption = Annotated[MethodName, typer.Option(help="How senses are chosen.")]
ModelOption = Annotated[
    str | None,
    typer.Option(
        help="The sentence-pair model: a Hugging Face name or a folder.",
        show_default="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    ),
]
# 1 and 2 are taken by errors, so that a script never reads a missing file as a verdict.
CHECK_STATUS = {"entailment": 0, "neutral": 3, "contradiction": 4}


def entail(
    text_file: Annotated[Path | None, typer.Argument(help="The text; - is standard input.", show_default=False)] = None,
    hypothesis_file: Annotated[Path | None, typer.Argument(help="The hypothesis.", show_default=False)] = None,
    text: Annotated[str | None, typer.Option("--text", "-t", help="The text itself, in place of a file.")] = None,
    hypothesis: Annotated[str | None, typer.Option(help="The hypothesis itself, in place of a file.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="Many pairs: JSON Lines, CSV, TSV or RTE XML.")] = None,
    method: EntailmentMethodOption = "combined",
    disambiguator: DisambiguatorOption = "context",
    model: ModelOption = None,
    wordnet: shared.WordnetOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 0 for entailment, 3 for neutral, 4 for contradiction.")
    ] = False,
    format: Annotated[EntailFormat | None, shared.FORMAT] = None,
    output: shared.OutputOption = None,
    encoding: shared.EncodingOption = None,
    lang: Annotated[Literal["en", "ro"] | None, shared.LANG] = None,
) -> None:
    """Check whether an English or Romanian text entails a hypothesis, and show why.

    \b
    wsdapps entail t.txt h.txt
    wsdapps entail --text "No animals are allowed." --hypothesis "No dogs are allowed."
    wsdapps entail report.txt --hypothesis "Sales rose." --check
    wsdapps entail report.txt summary.txt -o checked.html
    wsdapps entail --pairs pairs.csv --format jsonl
    """
    from wsdapps.entailment.checker import EntailmentChecker
    from wsdapps.inputs.pairs import Pair, read_pairs
    from wsdapps.outputs.verdicts import write_verdicts

    files = [path for path in (text_file, hypothesis_file) if path]
    if len(files) + (text is not None) + (hypothesis is not None) != (0 if pairs else 2):
        raise WsdappsError(
            "Give a text and a hypothesis, as files or with --text and --hypothesis, or give --pairs alone."
        )
    chosen = shared.chosen_format(format, output, EntailFormat)
    if pairs:
        todo = read_pairs(pairs, encoding)
    else:
        contents = (_read(path, encoding, lang) for path in files)
        todo = [Pair(*[next(contents) if given is None else shared.typed_text(given) for given in (text, hypothesis)])]
    if lang is None:
        _check_languages(todo)
    checker = EntailmentChecker(method, disambiguator=disambiguator, model=model, wordnet=wordnet, lang=lang)
    with shared.destination(output) as stream:
        verdicts = _verdicts(checker, todo)
        watched = verdicts if stream.isatty() else shared.with_progress(verdicts, "pairs", len(todo))
        labels = write_verdicts(zip(todo, watched, strict=True), stream, chosen)
    if check:
        raise typer.Exit(max(map(CHECK_STATUS.__getitem__, labels)))


def _read(path: Path, encoding: str | None, lang: str | None) -> str:
    from wsdapps.entailment.romanian import is_romanian
    from wsdapps.languages.files import read_file

    text = read_file(path, "romanian" if lang == "ro" else "english", encoding).text
    return read_file(path, "romanian", encoding).text if not lang and path.is_file() and is_romanian(text) else text


def _check_languages(pairs: "list[Pair]") -> None:
    from wsdapps.entailment.romanian import is_romanian
    from wsdapps.languages.identify import check_language

    checked = set()
    for pair in pairs:
        for role, content in (("text", pair.text), ("hypothesis", pair.hypothesis)):
            if content not in checked and not is_romanian(content):
                check_language(content, "english", f"{pair.where}: the {role}" if pair.where else f"The {role}")
            checked.add(content)


def _verdicts(checker: "EntailmentChecker", pairs: "list[Pair]") -> "Iterator[Verdict]":
    for pair in pairs:
        try:
            yield checker(pair.text, pair.hypothesis)
        except WsdappsError as error:
            raise WsdappsError(f"{pair.where}: {error}" if pair.where else str(error)) from error
