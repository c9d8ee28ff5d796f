"""Parse the arguments, run the command, and turn bad input into one line and status 2."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from explorer.api.window import show
from explorer.cli.common import Undirected, open_source
from explorer.cli.table_options import CHOICES, with_table_options
from explorer.errors import InputError
from explorer.files.tables.choices import GUESS_ALL

_HELP_OPTIONS = ["-h", "--help"]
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
    try:
        return _dispatch(arguments, commands)
    except InputError as error:
        message = str(error)
    except typer.TyperException as error:
        message = error.format_message()
    print(f"gnn-explorer: {' '.join(message.split())}", file=sys.stderr)
    return 2


def _dispatch(arguments: Sequence[str], commands: Sequence[str]) -> int:
    if arguments[0] == "--version":
        from importlib import metadata

        print(metadata.version("gnn-explorer"))
        return 0
    app = typer.Typer(
        help=_HELP,
        callback=lambda: None,  # or a lone command would be run without its name
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": _HELP_OPTIONS},
    )
    names = ["open", *commands]
    if arguments[0] not in (*names, *_HELP_OPTIONS):
        arguments = ["open", *arguments]
    # Loading every command would take longer than running one on a small graph.
    for name in names if arguments[0] in _HELP_OPTIONS else arguments[:1]:
        command = _open if name == "open" else import_module(f"explorer.cli.{name}").command
        app.command(name)(with_table_options(command))
    return app(arguments, prog_name="gnn-explorer", standalone_mode=False) or 0
