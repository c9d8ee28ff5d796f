"""What all commands share: arguments, progress on stderr, and the two kinds of output."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

import typer

from explorer.cli.table_options import CHOICES
from explorer.files import sources
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.work import Work, finish

Source = Annotated[str, typer.Argument(help="A file, or the name of an example or dataset.")]
Undirected = Annotated[bool, typer.Option("--undirected", help="Ignore the direction of edges.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def with_progress[Result](work: Work[Result]) -> Result:
    if not sys.stderr.isatty():
        return finish(work)
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        return finish(work, lambda p: bar.update(task, description=p.message, completed=p.fraction))


def open_source(source: str, undirected: bool) -> Graph | Collection:
    return with_progress(sources.load(source, undirected, CHOICES.get()))


def report(as_json: bool, facts: Mapping[str, object], lines: Iterable[str]) -> None:
    print(json.dumps(facts) if as_json else "\n".join(lines))


def table(columns: Mapping[str, Sequence[str]]) -> list[str]:
    """Right-aligned columns under their headings."""
    cells = [[heading, *values] for heading, values in columns.items()]
    widths = [max(map(len, column)) for column in cells]
    return ["  ".join(map(str.rjust, row, widths, strict=True)) for row in zip(*cells, strict=True)]
