"""The commands under evaluate."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wsdapps.cli import shared
from wsdapps.cli.entail import DisambiguatorOption, EntailmentMethodOption, ModelOption
from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import MethodName

if TYPE_CHECKING:
    from wsdapps.outputs.listings import Report

app = typer.Typer(help="Score a method on a benchmark.", no_args_is_help=True)
Data = Annotated[list[Path], typer.Argument(help="The benchmark's files.", show_default=False)]
FormatName = Literal["rich", "jsonl"]
Format = Annotated[FormatName | None, shared.FORMAT]


@app.command()
def senses(
    data: Data,
    method: Annotated[
        MethodName | None, typer.Option("--method", "-m", help="How senses are chosen.", show_default="context")
    ] = None,
    measure: shared.MeasureOption = None,
    height: shared.HeightOption = None,
    pos: shared.PosOption = "all",
    tagging: shared.TaggingOption = True,
    wordnet: shared.WordnetOption = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Start from plain text: give no lemmas, tags or boundaries.")
    ] = False,
    paper: Annotated[Literal["chad", "lesk-cvi"] | None, typer.Option(help="Reproduce that paper's tables.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw running precision on the first text, as SVG.")] = None,
    format: Format = None,
    output: shared.OutputOption = None,
) -> None:
    """F1 on X.data.xml, with X.gold.key.txt beside it.

    \b
    wsdapps evaluate senses ALL.data.xml
    wsdapps evaluate senses brown10.data.xml --paper chad
    wsdapps evaluate senses brown10.data.xml --method chad --pos nouns --plot chad.svg
    """
    from wsdapps.disambiguation.disambiguator import Disambiguator
    from wsdapps.evaluation import reports
    from wsdapps.evaluation.senses import read_benchmark

    benchmarks = list(map(read_benchmark, data))
    if paper:
        if method or measure or height or plot or raw or pos != "all" or not tagging:
            raise WsdappsError("--paper runs that paper's own methods and settings; leave out the others, and --plot.")
        tables = reports.chad_tables if paper == "chad" else reports.lesk_cvi_tables
        return _print((report for benchmark in benchmarks for report in tables(benchmark, wordnet)), format, output)
    disambiguator = Disambiguator(
        method or "context", measure=measure, height=height, tagging=tagging, pos=pos, wordnet=wordnet
    )
    if plot:
        if output and os.path.realpath(plot) == os.path.realpath(output):
            raise WsdappsError("--plot and --output name the same file; choose two.")
        with shared.destination(plot) as stream:
            stream.write(reports.precision_plot(disambiguator, benchmarks[0]))
    _print([reports.sense_scores(disambiguator, benchmarks, raw)], format, output)


@app.command()
def translation(
    data: Data,
    method: shared.MethodOption = "context",
    measure: shared.MeasureOption = None,
    height: shared.HeightOption = None,
    wordnet: shared.WordnetOption = None,
    format: Format = None,
    output: shared.OutputOption = None,
) -> None:
    """Glosses and the English line on parallel text, glossed text or MuCoW; lemmas and features on a treebank.

    \b
    wsdapps evaluate translation news.tsv mucow.tsv ro_rrt-ud-test.conllu.gz
    """
    from wsdapps.evaluation.translation import scores
    from wsdapps.outputs.listings import Report
    from wsdapps.translation.translator import Translator

    translator = Translator(method, measure=measure, height=height, wordnet=wordnet)
    rows = list(scores(translator, shared.with_progress(data, "files", len(data))))
    _print([Report("Translation", repr(translator), rows)], format, output)


@app.command()
def entailment(
    data: Data,
    method: EntailmentMethodOption = "combined",
    disambiguator: DisambiguatorOption = "context",
    model: ModelOption = None,
    wordnet: shared.WordnetOption = None,
    format: Format = None,
    output: shared.OutputOption = None,
) -> None:
    """Accuracy on labelled pairs: JSON Lines, CSV, TSV or RTE XML.

    \b
    wsdapps evaluate entailment rte3_dev.xml --method alignment
    """
    from wsdapps.entailment.checker import EntailmentChecker
    from wsdapps.evaluation.entailment import score
    from wsdapps.outputs.listings import Report

    checker = EntailmentChecker(method, disambiguator=disambiguator, model=model, wordnet=wordnet)
    rows = [score(checker, path) for path in shared.with_progress(data, "files", len(data))]
    _print([Report("Entailment", repr(checker), rows)], format, output)


def _print(reports: Iterable["Report"], format: str | None, output: Path | None) -> None:
    from wsdapps.outputs.listings import write_reports

    chosen = shared.chosen_format(format, output, FormatName)
    with shared.destination(output) as stream:
        write_reports(reports, stream, chosen)
