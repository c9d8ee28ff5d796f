"""Parse the arguments, run the command, and turn bad input into one line and status 2."""

import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from typing import Annotated

import typer

from explorer.api.window import show
from explorer.cli.common import Undirected, open_source
from explorer.cli.table_options import CHOICES, with_table_options
from explorer.errors import InputError
from explorer.files.tables.choices import GUESS_ALL

_HELP = """See what a graph neural network can and cannot tell apart.

Without a command, `gnn-explorer [SOURCE]` opens the window. SOURCE is a file, or the name of an
example or dataset, such as karate or cora.
"""


def _open(
    source: Annotated[str, typer.Argument()] = "karate", undirected: Undirected = False
) -> None:
    """Open the window."""
    has_options = undirected or CHOICES.get() != GUESS_ALL
    show(open_source(source, undirected) if has_options else source)


def run(arguments: Sequence[str], commands: Sequence[str]) -> int:
    if arguments[0] == "--version":
        print(metadata.version("gnn-explorer"))
        return 0
    app = typer.Typer(
        help=_HELP,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.command("open")(with_table_options(_open))
    for name in commands:
        app.command(name)(with_table_options(import_module(f"explorer.cli.{name}").command))
    if arguments[0] not in (*commands, "open", "-h", "--help"):
        arguments = ["open", *arguments]
    try:
        return app(arguments, prog_name="gnn-explorer", standalone_mode=False) or 0
    except InputError as error:
        message = str(error)
    except typer.TyperException as error:
        message = error.format_message()
    print(f"gnn-explorer: {' '.join(message.split())}", file=sys.stderr)
    return 2
