from collections.abc import Iterable
from pathlib import Path
from typing import Any

from explorer.arrays import Floats
from explorer.files import sources
from explorer.files.tables.choices import Rows, TableChoices
from explorer.files.writing import write_graph
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.layout import lay_out
from explorer.work import finish


def load(
    source: str | Path,
    *,
    undirected: bool = False,
    header: bool | None = None,
    separator: str | None = None,
    skip_rows: int | None = None,
    source_column: str | int | None = None,
    target_column: str | int | None = None,
    weight_column: str | int | None = None,
    matrix: bool | None = None,
    directed: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    node_table: str | Path | None = None,
    id_column: str | int | None = None,
    rows: Rows | None = None,
    bipartite: bool | None = None,
) -> Graph | Collection:
    """Open a file, or an example or dataset by name, such as "karate" or "cora".

    The choices from `header` on are for tables, and are guessed when left out. A column is a
    name, or a number from 1. A table that reads in two ways raises an InputError, which names
    the choice that settles it.
    """
    choices = TableChoices(
        header=header,
        separator=separator,
        skip_rows=skip_rows,
        source_column=source_column,
        target_column=target_column,
        weight_column=weight_column,
        matrix=matrix,
        directed=directed,
        decimal=decimal,
        encoding=encoding,
        sheet=sheet,
        node_table=node_table,
        id_column=id_column,
        rows=rows,
        bipartite=bipartite,
    )
    return finish(sources.load(source, undirected, choices))


def from_pyg_dataset(dataset: Iterable[Any]) -> Collection:
    """The graphs of a PyTorch Geometric dataset, each with its `y` as its target."""
    from explorer.graph.pyg import reading

    return reading.from_pyg_dataset(dataset)


def export(graph: Graph | Collection, path: str | Path) -> None:
    """Write GraphML, GEXF, an edge list or graph6, whichever the name ends in."""
    nodes_of(graph)  # refuses what is no graph
    finish(write_graph(graph, path))


def layout(graph: Graph, seed: int = 0, kind: str = "force") -> Floats:
    """An (n, 2) array of positions. The kinds are "force", "circular" and "tree"."""
    return finish(lay_out(graph, seed, kind))
