"""The command entail."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from wsdapps.cli import shared
from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import EntailmentMethod, MethodName

EntailmentMethodOption = Annotated[EntailmentMethod, typer.Option("--method", "-m", help="How the verdict is reached.")]
DisambiguatorOption = Annotated[MethodName, typer.Option(help="How senses are chosen.")]
ModelOption = Annotated[
    str | None,
    typer.Option(
        help="The sentence-pair model: a Hugging Face name or a folder.",
        show_default="cross-encoder/nli-deberta-v3-xsmall",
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
    format: Annotated[
        Literal["rich", "text", "jsonl", "csv"], typer.Option("--format", "-f", help="How results are written.")
    ] = "rich",
    output: shared.OutputOption = None,
    encoding: shared.EncodingOption = None,
) -> None:
    """Check whether an English text entails a hypothesis, and show why.

    \b
    wsdapps entail t.txt h.txt
    wsdapps entail --text "No animals are allowed." --hypothesis "No dogs are allowed."
    wsdapps entail report.txt --hypothesis "Sales rose." --check
    wsdapps entail --pairs pairs.csv --format jsonl
    """
    from wsdapps.entailment.checker import EntailmentChecker
    from wsdapps.inputs.pairs import Pair, read_pairs
    from wsdapps.inputs.reading import read_text
    from wsdapps.outputs.verdicts import write_verdicts

    files = [path for path in (text_file, hypothesis_file) if path]
    if len(files) + (text is not None) + (hypothesis is not None) != (0 if pairs else 2):
        raise WsdappsError(
            "Give a text and a hypothesis, as files or with --text and --hypothesis, or give --pairs alone."
        )
    if pairs:
        todo = read_pairs(pairs, encoding)
    else:
        contents = (read_text(path, "english", encoding) for path in files)
        todo = [Pair(*[next(contents) if given is None else shared.typed_text(given) for given in (text, hypothesis)])]
    checker = EntailmentChecker(method, disambiguator=disambiguator, model=model, wordnet=wordnet)
    with shared.destination(output, [*files, pairs]) as stream:
        verdicts = checker.pipe((pair.text, pair.hypothesis) for pair in todo)
        watched = verdicts if stream.isatty() else shared.with_progress(verdicts, "pairs", len(todo))
        labels = write_verdicts(zip(todo, watched, strict=True), stream, format)
    if check:
        raise typer.Exit(max(map(CHECK_STATUS.__getitem__, labels), default=0))
