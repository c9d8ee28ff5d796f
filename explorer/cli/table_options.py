"""The choices for reading a table, as options that every command gets."""

import functools
import inspect
from collections.abc import Callable
from contextvars import ContextVar
from typing import Annotated, Any

import typer

from explorer.errors import InputError
from explorer.files.tables.choices import GUESS_ALL, ROWS, TableChoices
from explorer.files.tables.questions import Reading, question_behind

CHOICES = ContextVar("CHOICES", default=GUESS_ALL)  # those of the running command

_OPTIONS: dict[str, tuple[type, str | None, str]] = {
    "header": (bool, None, "whether the first row names the columns."),
    "separator": (str, "MARK", "one character, or tab or space."),
    "skip_rows": (int, "N", "how many lines come above the table."),
    "rows": (str, "KIND", f"what the rows hold: {', '.join(ROWS)}."),
    "source_column": (str, "COLUMN", "where edges start: a name, or a number from 1."),
    "target_column": (str, "COLUMN", "where edges end."),
    "weight_column": (str, "COLUMN", "the edges' weights."),
    "matrix": (bool, None, "whether it is an adjacency matrix."),
    "directed": (bool, None, "whether its edges have a direction."),
    "bipartite": (bool, None, "whether source 1 and target 1 are different nodes."),
    "decimal": (str, "MARK", "the decimal mark, '.' or ','."),
    "encoding": (str, "NAME", "the text's encoding, such as cp1252."),
    "sheet": (str, "NAME", "the sheet of a workbook."),
    "node_table": (str, "FILE", "a file or sheet with one row for each node."),
    "id_column": (str, "COLUMN", "the ids in the node table."),
}


def with_table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options to a command. `open_source` finds their values in `CHOICES`."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        token = CHOICES.set(TableChoices(**{name: arguments.pop(name) for name in _OPTIONS}))
        try:
            command(**arguments)
        except InputError as error:
            if question := question_behind(error):
                keywords, options = map(question.advice, (Reading.as_keywords, Reading.as_options))
                raise InputError(str(error).replace(keywords, options)) from error
            raise
        finally:
            CHOICES.reset(token)

    parameters = list(inspect.signature(command, eval_str=True).parameters.values())
    for name, (kind, metavar, about) in _OPTIONS.items():
        option = typer.Option(metavar=metavar, help=f"Tables: {about}", show_default=False)
        annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
        parameters.append(
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
            )
        )
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
