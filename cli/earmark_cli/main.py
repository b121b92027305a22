"""The `earmark` command."""

import importlib
import os
import pkgutil
import sys
from typing import Annotated

import typer

from earmark.errors import EarmarkError
from earmark_cli import commands

app = typer.Typer(
    help="Listen to research papers, and ask them questions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"earmark {version('earmark')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # NumPy's threads would spin on the cores that the models need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(prog_name="earmark")
    except (EarmarkError, OSError) as error:
        sys.exit(f"earmark: {error}")
