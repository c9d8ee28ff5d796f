"""A table with one node per row."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.files.draft import noting, noting_unlisted, numbers_of
from explorer.files.tables import guessing
from explorer.files.tables.cells import is_numeric, names_an_id
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.columns import Columns, spread, typed
from explorer.files.tables.companions import names_labels
from explorer.files.tables.guessing import Layout
from explorer.files.tables.id_column import id_column
from explorer.files.tables.ids import speller
from explorer.files.tables.rows import Table
from explorer.files.text import quoted
from explorer.files.values import steps, text_column, with_positions_and_features
from explorer.graph.graph import TARGET, Graph
from explorer.graph.structure import Structure
from explorer.wording import counted
from explorer.work import Progress, Work


def with_node_table(graph: Graph, table: Table, choices: TableChoices) -> Work[Graph]:
    """The table's nodes come first, in its order, with its columns as their attributes."""
    ids: list[str] = []
    known: set[str] = set()
    for step in steps(graph.node_count):
        ids += graph.ids[step].tolist()
        known.update(ids[step])
        yield Progress("Matching ids")
    layout = _lay_out(table, choices, known)
    by_place = _ids_by_place(table, layout, known) if choices.id_column is None else None
    key = None
    if choices.id_column is not None:
        key = layout.find(choices.id_column)
    elif by_place is None:
        key = yield from id_column(table, layout, known)
    nodes: dict[str, int] = by_place or {}
    columns = Columns(table, layout, skipped={key})
    spell = str if key is None else speller(layout.cells(key), known)
    for block in table.blocks(layout.lines_above):
        if key is not None:
            _add_nodes(nodes, block.lines, map(spell, block.column(key)), layout.names[key])
        yield columns.add(block)
    listed = len(nodes)
    numbers = yield from numbers_of(ids, nodes)
    count = len(nodes)
    if key is not None and ids and count == listed + len(ids):
        raise InputError(
            f"none of the ids in column '{layout.names[key]}', such as "
            f"{quoted(next(iter(nodes)))}, is a node of the graph, such as {quoted(ids[0])}."
        )
    names = dict(enumerate(layout.names))
    if layout.header is None and len(columns.columns) == 1 and names_labels(table.name):
        names = dict.fromkeys(columns.columns, TARGET)
    texts = {names.get(at, f"column {at + 1}"): column for at, column in columns.texts().items()}
    attributes = {name: spread(c, numbers, count) for name, c in graph.node_attributes.items()}
    for name, column in (yield from typed(texts, table, choices)).items():
        attributes[name] = spread(column, np.arange(listed), count)
    order = np.argsort(numbers)
    keeps_nodes = count == len(ids)
    if not keeps_nodes and graph.features is not None:
        raise InputError(f"it has {counted(count - len(ids), 'node')} that have no features.")
    graph = replace(
        graph,
        structure=Structure(count, numbers[graph.edges], graph.directed),
        ids=(yield from text_column(list(nodes))),
        node_attributes=attributes,
        features=None if graph.features is None else graph.features[order],
        positions=graph.positions[order] if graph.positions is not None and keeps_nodes else None,
    )
    if ids:
        source = f"nodes from '{table.name}', " if table.name else "nodes "
        how = "one row for each in order" if key is None else f"joined on '{layout.names[key]}'"
        graph = noting(graph, source + how)
    if ids and not keeps_nodes:
        graph = noting(graph, f"{counted(count - len(ids), 'node')} in the node table only")
    return (yield from with_positions_and_features(noting_unlisted(graph, listed)))


def _lay_out(table: Table, choices: TableChoices, known: set[str]) -> Layout:
    """A first row that names no node is a header, unless it is one of a label for each node."""
    own = TableChoices(header=choices.header, skip_rows=choices.skip_rows, rows="nodes")
    layout = guessing.lay_out(table, own)
    if own.header is not None or layout.header is not None:
        return layout
    first = layout.rows[0][1]
    if len(layout.names) == 1 and _row_count(table, layout) == len(known):
        return layout
    is_data = all(map(is_numeric, first)) or not known.isdisjoint(first)
    if is_data or (not known and names_labels(table.name)):
        return layout
    return guessing.lay_out(table, replace(own, header=True))


def _ids_by_place(table: Table, layout: Layout, known: set[str]) -> dict[str, int] | None:
    """A lone column of labels has a row for each node, if those are numbered from 0 or from 1."""
    cells = layout.cells(0)
    if len(layout.names) > 1 or not known or names_an_id(layout.names[0]):
        return None
    if len(set(cells)) == len(cells) and not known.isdisjoint(cells):
        return None
    count = _row_count(table, layout)
    for first in (0, 1):
        places = {str(first + row): row for row in range(count)}
        if str(first) in known and str(first + count - 1) in known and known <= places.keys():
            return places
    raise InputError(
        f"it has one column and {counted(count, 'row')}, so it needs nodes numbered from 0 or 1 "
        f"up to its last row. The graph has {counted(len(known), 'node')}, such as "
        f"{quoted(min(known))}."
    )


def _row_count(table: Table, layout: Layout) -> int:
    return sum(len(block.lines) for block in table.blocks(layout.lines_above))


def _add_nodes(nodes: dict[str, int], lines: Iterable[int], ids: Iterable[str], name: str) -> None:
    for line, node in zip(lines, ids, strict=True):
        if not node or node in nodes:
            cause = f"a second row for {quoted(node)}" if node else "a row without an id"
            raise InputError(f"line {line}: column '{name}' has {cause}.")
        nodes[node] = len(nodes)
