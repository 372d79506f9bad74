"""The wsdapps command."""

import atexit
import gc
import io
import os
import signal
import sys
import warnings
from typing import Annotated

import typer

from wsdapps.cli import annotate, entail, evaluate, lookup, shared
from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import ledger

app = typer.Typer(
    no_args_is_help=True, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
for command in (annotate.translate, annotate.disambiguate, entail.entail, lookup.senses):
    app.command()(command)
app.add_typer(evaluate.app, name="evaluate")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("wsdapps", version("wsdapps"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Know which sense each word has: translate Romanian, disambiguate English, check entailment.

    \b
    wsdapps translate poem.ro
    wsdapps disambiguate --text "He sat on the bank of the river."
    wsdapps entail t.txt h.txt
    """


def main() -> None:
    # Our arrays are small, and starting a thread pool for them only delays the first result.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The lexicon's caches are many small, long-lived objects; walking them often would take a quarter of a run.
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    warnings.showwarning = lambda message, *_, **__: shared.complain(message)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwinds, so that no draft is left behind
    try:
        with ledger.one_run():
            sys.exit(app(standalone_mode=False))
    except typer.Abort:
        sys.exit(130)
    except typer.TyperException as error:  # a mistake in the options
        if message := error.format_message():
            shared.complain(f"{message} See --help.")
        sys.exit(2)
    except (WsdappsError, OSError) as error:
        shared.complain(error)
        sys.exit(1)
