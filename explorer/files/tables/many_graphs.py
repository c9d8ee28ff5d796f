"""Tables in which a column `graph_id` says which graph a row belongs to, as DGL reads them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Array, Ints
from explorer.errors import InputError
from explorer.files.draft import assemble, numbers_of
from explorer.files.tables import guessing
from explorer.files.tables.cells import ID_NAMES, MOST_TITLE_ROWS, named_ends, plain_heading
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.columns import Columns, spread, typed
from explorer.files.tables.rows import Table
from explorer.files.text import quoted
from explorer.files.values import text_column, with_positions_and_features
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT, parse_column, sorting_order
from explorer.graph.graph import Graph
from explorer.graph.remarks import noting
from explorer.work import Work

_GRAPH_NAMES = ("graphid", "graphidx", "graphindex")
_JOINT = "\0"  # between a graph's id and a node's


@dataclass(frozen=True)
class _Rows:
    keys: list[list[str]]  # the graphs' ids, then any columns of node ids
    values: dict[str, Array]

    def nodes(self, column: int) -> list[str]:
        return [f"{g}{_JOINT}{n}" for g, n in zip(self.keys[0], self.keys[column], strict=True)]


def holds_many_graphs(table: Table, choices: TableChoices) -> bool:
    header = _header(table)
    if header is None or choices.kind is not None or choices.header is False:
        return False
    return named_ends(header[1]) is not None


def read_many_graphs(
    table: Table, others: Iterable[Table], choices: TableChoices
) -> Work[Graph | Collection]:
    """Of the other tables with a `graph_id`, one may describe the nodes, and one the graphs."""
    edges = yield from _rows(table, choices)
    found = {1: _Rows([[]], {}), 2: _Rows([[], []], {})}
    for other in others:
        if _header(other) and len((rows := (yield from _rows(other, choices))).keys) in found:
            found[len(rows.keys)] = rows
    of_graphs, of_nodes = found.values()
    graphs, nodes = _numbered(of_graphs.keys[0], "graph"), _numbered(of_nodes.nodes(1), "node")
    listed = len(graphs), len(nodes)
    ends = [node for pair in zip(edges.nodes(1), edges.nodes(2), strict=True) for node in pair]
    pairs = (yield from numbers_of(ends, nodes)).reshape(-1, 2)
    owners = yield from numbers_of([node.partition(_JOINT)[0] for node in nodes], graphs)
    union = assemble(
        np.arange(len(nodes)),
        pairs,
        bool(choices.directed),
        edges.values,
        dict(_spread(of_nodes.values, listed[1], len(nodes))),
    )
    ids = yield from text_column([node.partition(_JOINT)[2] for node in nodes])
    union = replace(union, ids=ids).subgraph(_graph_by_graph(owners, ids))
    union = yield from with_positions_and_features(union)
    if len(graphs) == 1 and not of_graphs.values:
        return noting(union, *table.remarks)
    columns = {
        "graph_id": np.array(list(graphs), TEXT),
        **dict(_spread(of_graphs.values, listed[0], len(graphs))),
    }
    offsets = np.r_[0, np.cumsum(np.bincount(owners, minlength=len(graphs)))]
    return noting(Collection(union, offsets, columns), *table.remarks, "a graph for each graph_id")


def _header(table: Table) -> tuple[int, list[str]] | None:
    """Its line, and its cells."""
    rows = table.sample(0)[:MOST_TITLE_ROWS]
    return next((row for row in rows if _column_of(row[1], _GRAPH_NAMES) is not None), None)


def _column_of(names: list[str], wanted: tuple[str, ...]) -> int | None:
    return next((at for at, name in enumerate(names) if plain_heading(name) in wanted), None)


def _rows(table: Table, choices: TableChoices) -> Work[_Rows]:
    line, _ = _header(table) or (1, [])
    layout = guessing.lay_out(table, TableChoices(header=True, skip_rows=line - 1, rows="nodes"))
    ids = named_ends(layout.names) or (_column_of(layout.names, ID_NAMES),)
    wanted = [at for at in (_column_of(layout.names, _GRAPH_NAMES), *ids) if at is not None]
    keys: list[list[str]] = [[] for _ in wanted]
    columns = Columns(table, layout, skipped={*wanted})
    for block in table.blocks(layout.lines_above):
        for cells, at in zip(keys, wanted, strict=True):
            if "" in (column := block.column(at)):
                line = block.lines[column.index("")]
                raise InputError(f"line {line}: column '{layout.names[at]}' is empty.")
            cells += column
        yield columns.add(block)
    names = {at: name for at, name in enumerate(layout.names) if at in layout.filled()}
    texts = {names[at]: column for at, column in columns.texts().items() if at in names}
    return _Rows(keys, (yield from typed(texts, table, choices)))


def _numbered(ids: list[str], noun: str) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for each in ids:
        if each in numbers:
            name = quoted(each.replace(_JOINT, ", "))
            raise InputError(f"the table of {noun}s has a second row for {name}.")
        numbers[each] = len(numbers)
    return numbers


def _spread(columns: dict[str, Array], listed: int, count: int) -> Iterator[tuple[str, Array]]:
    for name, column in columns.items():
        yield name, spread(column, np.arange(listed), count)


def _graph_by_graph(owners: Ints, ids: Array) -> Ints:
    """Within a graph by id, as DGL numbers them."""
    by_id = sorting_order(parse_column(ids))
    return by_id[np.argsort(owners[by_id], kind="stable")]
