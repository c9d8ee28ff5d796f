"""A table with one node per row."""

from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.files.draft import noting, noting_unlisted, numbers_of
from explorer.files.tables import guessing
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.columns import Columns, spread, typed
from explorer.files.tables.rows import Table
from explorer.files.text import quoted
from explorer.files.values import steps, text_column, with_positions_and_features
from explorer.graph.graph import Graph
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
    own = TableChoices(header=choices.header, skip_rows=choices.skip_rows, matrix=False)
    layout = guessing.lay_out(table, own)
    if own.header is None and layout.header is None and known.isdisjoint(layout.rows[0][1]):
        layout = guessing.lay_out(table, replace(own, header=True))
    key = guessing.id_column(layout, choices, known)
    nodes: dict[str, int] = {}
    columns = Columns(table, layout, skipped={key})
    for block in table.blocks(layout.lines_above):
        for line, node in zip(block.lines, block.column(key), strict=True):
            if not node or node in nodes:
                cause = f"a second row for {quoted(node)}" if node else "a row without an id"
                raise InputError(f"line {line}: column '{layout.names[key]}' has {cause}.")
            nodes[node] = len(nodes)
        yield columns.add(block)
    listed = len(nodes)
    numbers = yield from numbers_of(ids, nodes)
    count = len(nodes)
    if ids and count == listed + len(ids):
        raise InputError(
            f"none of the ids in column '{layout.names[key]}', such as "
            f"{quoted(next(iter(nodes)))}, is a node of the graph, such as {quoted(ids[0])}."
        )
    names = dict(enumerate(layout.names))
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
    if ids and not keeps_nodes:
        graph = noting(graph, f"{counted(count - len(ids), 'node')} in the node table only")
    return (yield from with_positions_and_features(noting_unlisted(graph, listed)))
