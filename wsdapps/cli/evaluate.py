"""The commands under evaluate."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wsdapps.cli import shared
from wsdapps.cli.entail import DisambiguatorOption, EntailmentMethodOption, ModelOption
from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import MethodName

if TYPE_CHECKING:
    from wsdapps.evaluation.reports import Report

app = typer.Typer(help="Score a method on a benchmark.", no_args_is_help=True)
Data = Annotated[list[Path], typer.Argument(help="The benchmark's files.", show_default=False)]
Format = Annotated[Literal["rich", "jsonl"], typer.Option("--format", "-f", help="How results are written.")]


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
    paper: Annotated[Literal["chad", "lesk-cvi"] | None, typer.Option(help="Reproduce that paper's tables.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw running precision on the first text, as SVG.")] = None,
    format: Format = "rich",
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
        if method or measure or height or plot or pos != "all" or not tagging:
            raise WsdappsError("--paper runs that paper's own methods and settings; leave out the others, and --plot.")
        tables = reports.chad_tables if paper == "chad" else reports.lesk_cvi_tables
        return _print(
            (report for benchmark in benchmarks for report in tables(benchmark, wordnet)), format, output, data
        )
    disambiguator = Disambiguator(
        method or "context", measure=measure, height=height, tagging=tagging, pos=pos, wordnet=wordnet
    )
    if plot:
        with shared.destination(plot, data) as stream:
            stream.write(reports.precision_plot(disambiguator, benchmarks[0]))
    _print([reports.sense_scores(disambiguator, benchmarks)], format, output, data)


@app.command()
def translation(
    data: Data,
    method: shared.MethodOption = "context",
    measure: shared.MeasureOption = None,
    height: shared.HeightOption = None,
    wordnet: shared.WordnetOption = None,
    format: Format = "rich",
    output: shared.OutputOption = None,
) -> None:
    """Word choice on Romanian-tab-English files or MuCoW; lemmas on a CoNLL-U treebank.

    \b
    wsdapps evaluate translation news.tsv mucow.tsv ro_rrt-ud-test.conllu.gz
    """
    from wsdapps.evaluation.reports import Report
    from wsdapps.evaluation.translation import Scorer
    from wsdapps.translation.translator import Translator

    translator = Translator(method, measure=measure, height=height, wordnet=wordnet)
    rows = [row for path in shared.with_progress(data, "files", len(data)) for row in Scorer(translator).score(path)]
    _print([Report("Translation", repr(translator), rows)], format, output, data)


@app.command()
def entailment(
    data: Data,
    method: EntailmentMethodOption = "combined",
    disambiguator: DisambiguatorOption = "context",
    model: ModelOption = None,
    wordnet: shared.WordnetOption = None,
    format: Format = "rich",
    output: shared.OutputOption = None,
) -> None:
    """Accuracy on labelled pairs: JSON Lines, CSV, TSV or RTE XML.

    \b
    wsdapps evaluate entailment rte3_dev.xml --method alignment
    """
    from wsdapps.entailment.checker import EntailmentChecker
    from wsdapps.evaluation.entailment import score
    from wsdapps.evaluation.reports import Report

    checker = EntailmentChecker(method, disambiguator=disambiguator, model=model, wordnet=wordnet)
    rows = [score(checker, path) for path in shared.with_progress(data, "files", len(data))]
    _print([Report("Entailment", repr(checker), rows)], format, output, data)


def _print(reports: Iterable["Report"], format: str, output: Path | None, inputs: list[Path]) -> None:
    from rich import box
    from rich.table import Table

    from wsdapps.outputs.common import one_line
    from wsdapps.outputs.exports import json_line
    from wsdapps.outputs.terminal import console_on

    with shared.destination(output, inputs) as stream:
        for title, settings, rows in reports:
            if format == "jsonl":
                stream.writelines(json_line({"report": title, "settings": settings} | row) for row in rows)
                continue
            table = Table(
                title=one_line(title),
                caption=one_line(settings),
                box=box.SIMPLE_HEAD,
                title_justify="left",
                caption_justify="left",
            )
            for column, value in rows[0].items():
                table.add_column(column, justify="left" if isinstance(value, str) else "right", overflow="fold")
            for row in rows:
                table.add_row(
                    *(
                        f"{v:.1%}" if isinstance(v, float) else "–" if v is None else one_line(str(v))
                        for v in row.values()
                    )
                )
            console_on(stream).print(table, "")
