"""Tables whose rows are lists: a node and its neighbors, or all sources over all targets."""

import re
from collections.abc import Callable
from itertools import chain, islice

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import assemble, numbering
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.columns import typed
from explorer.files.tables.doubts import check_gaps
from explorer.files.tables.edges import declares_direction
from explorer.files.tables.guessing import TableLayout
from explorer.files.tables.ids import respelled
from explorer.files.tables.list_shape import edge_index_rows, unpacking
from explorer.files.tables.rows import Row, Table
from explorer.files.text import quoted
from explorer.files.values import steps, text_column
from explorer.graph.graph import WEIGHT, Graph
from explorer.graph.remarks import noting
from explorer.wording import counted
from explorer.work import Progress, Work

_VALUES = re.compile(r"\{.*|[0-9]+:[0-9.]+")  # networkx's {'weight': 2}, or 7:0.5


def read_neighbor_lists(table: Table, layout: TableLayout, choices: TableChoices) -> Work[Graph]:
    unpack: Callable[[list[str]], list[str]] = unpacking(layout.rows) or list
    numbers, parts, count = numbering(), [np.empty((0, 2), dtype=np.int32)], 0
    for block in table.blocks(layout.lines_above):
        rows = [(line, unpack(cells)) for line, cells in block.rows()]
        _check_lists(rows)
        lists = [list(filter(None, cells)) for _, cells in rows]
        lengths = np.fromiter(map(len, lists), np.int64, len(lists))
        nodes = np.fromiter(map(numbers.__getitem__, chain.from_iterable(lists)), np.int32)
        starts = lengths.cumsum() - lengths
        owners = np.repeat(nodes[starts], lengths - 1)
        parts.append(np.column_stack([owners, np.delete(nodes, starts)]))
        count += len(owners)
        limits.check_size(len(numbers), count)
        yield Progress("Reading rows", block.lines[-1] / table.line_count if rows else None)
    graph = yield from _graph(list(numbers), np.concatenate(parts), {}, table, layout, choices)
    return noting(graph, "each row read as a node and its neighbors")


def read_edge_index(table: Table, layout: TableLayout, choices: TableChoices) -> Work[Graph]:
    rows = edge_index_rows(list(islice(table.rows(layout.lines_above), 4)), layout.header)
    if len(rows) not in (2, 3):
        raise InputError("sources over targets are two rows, or three with the weights.")
    (_, sources), (line, targets), *weights = rows
    for line, cells in rows[1:]:
        if len(cells) != len(sources):
            found, wanted = counted(len(cells), "cell"), counted(len(sources), "source")
            raise InputError(f"line {line}: it has {found}, for {wanted}.")
    for line, cells in rows[:2]:
        if "" in cells:
            raise InputError(f"line {line}: cell {cells.index('') + 1} is empty, and is an end.")
    numbers, edges = numbering(), np.empty((len(sources), 2), dtype=np.int32)
    for step in steps(len(sources)):
        ends = chain.from_iterable(zip(sources[step], targets[step], strict=True))
        edges[step] = np.fromiter(map(numbers.__getitem__, ends), np.int32).reshape(-1, 2)
        yield Progress("Reading edges", step.start / len(sources))
    if choices.kind is None:
        check_gaps(numbers, "edge_index")
    texts = {WEIGHT: weights[0][1]} if weights else {}
    graph = yield from _graph(list(numbers), edges, texts, table, layout, choices)
    return noting(graph, "read as a row of sources over a row of targets")


def _check_lists(rows: list[Row]) -> None:
    for line, cells in rows:
        if not cells[0]:
            shown = quoted(" ".join(cells).strip())
            raise InputError(f"line {line}: an edge needs two nodes, and {shown} are no one's.")
        if cells[1:] and _VALUES.fullmatch(cells[1]):
            raise InputError(
                f"line {line}: {quoted(cells[1])} holds an edge's values, which lists of "
                "neighbors cannot have. Save it with one edge in each row."
            )


def _graph(
    nodes: list[str],
    edges: Ints,
    texts: dict[str, list[str]],
    table: Table,
    layout: TableLayout,
    choices: TableChoices,
) -> Work[Graph]:
    nodes, edges, remarks = respelled(nodes, edges)
    columns = {}
    for name, cells in texts.items():
        columns[name] = yield from text_column(cells)
    graph = assemble(
        (yield from text_column(nodes)),
        edges,
        declares_direction(table, layout) if choices.directed is None else choices.directed,
        (yield from typed(columns, table, choices)),
    )
    return noting(graph, *remarks)
