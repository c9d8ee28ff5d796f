"""A table with one node per row."""

from dataclasses import replace

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import noting_unlisted, numbers_of
from explorer.files.tables import guessing
from explorer.files.tables.cells import is_numeric, names_an_id, shared
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.columns import Columns, spread, typed
from explorer.files.tables.companions import names_labels
from explorer.files.tables.guessing import TableLayout
from explorer.files.tables.id_column import id_column
from explorer.files.tables.ids import speller
from explorer.files.tables.rows import Table
from explorer.files.text import quoted
from explorer.files.values import (
    MISSING,
    as_numbers,
    steps,
    text_column,
    with_positions_and_features,
)
from explorer.graph.columns import distinct, value_text
from explorer.graph.graph import TARGET, Graph
from explorer.graph.remarks import noting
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
    no_ids = {"", *MISSING} - known if known else set()  # such rows cannot have edges
    nameless: list[int] = []
    for block in table.blocks(layout.lines_above):
        for line, node in zip(block.lines, [] if key is None else block.column(key), strict=False):
            if node in no_ids:
                nameless.append(len(nodes) + len(nameless))
            elif not node or (node := spell(node)) in nodes:
                cause = f"a second row for {quoted(node)}" if node else "a row without an id"
                raise InputError(f"line {line}: column '{layout.names[key or 0]}' has {cause}.")
            else:
                nodes[node] = len(nodes)
        yield columns.add(block)
    listed = len(nodes)
    numbers = yield from numbers_of(ids, nodes)
    count = len(nodes)
    if key is not None and ids and count == listed + len(ids):
        example = next(iter(nodes)) if listed else ""
        raise InputError(
            f"none of the ids in column '{layout.names[key]}', such as "
            f"{quoted(example)}, is a node of the graph, such as {quoted(ids[0])}."
        )
    texts = {at: np.delete(c, nameless) if nameless else c for at, c in columns.texts().items()}
    attributes = {name: spread(c, numbers, count) for name, c in graph.node_attributes.items()}
    for name, column in (yield from _attributes(texts, table, layout, choices)).items():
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
    if nameless:
        graph = noting(graph, f"skipped {counted(len(nameless), 'row')} without an id")
    if ids and not keeps_nodes:
        graph = noting(graph, f"{counted(count - len(ids), 'node')} in the node table only")
    return (yield from with_positions_and_features(noting_unlisted(graph, listed)))


def _lay_out(table: Table, choices: TableChoices, known: set[str]) -> TableLayout:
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


def _ids_by_place(table: Table, layout: TableLayout, known: set[str]) -> dict[str, int] | None:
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


def _row_count(table: Table, layout: TableLayout) -> int:
    return sum(len(block.lines) for block in table.blocks(layout.lines_above))


def _attributes(
    texts: dict[int, Array], table: Table, layout: TableLayout, choices: TableChoices
) -> Work[dict[str, Array]]:
    """A file of labels without a header holds the target. Lists of labels are a target each."""
    names = dict(enumerate(layout.names))
    if layout.header is None and names_labels(table.name):
        if len(texts) == 1:
            names = dict.fromkeys(texts, TARGET)
        elif _are_lists(list(texts.values())):
            return (yield from _yes_or_no_targets(np.column_stack(list(texts.values()))))
    named = {names.get(at, f"column {at + 1}"): column for at, column in texts.items()}
    return (yield from typed(named, table, choices))


def _are_lists(columns: list[Array]) -> bool:
    """Some rows are shorter, and what is in one row's second place is in another's first."""
    if len(columns) < 2 or (columns[-1] != "").all():
        return False
    return shared(*(set(column.tolist()) - {""} for column in columns[:2])) > 0.5


def _yes_or_no_targets(cells: Array) -> Work[dict[str, Array]]:
    rows, places = np.nonzero(cells != "")
    labels, codes = distinct((yield from as_numbers(cells[rows, places])))
    limits.check_count(len(labels) * len(cells), limits.MOST_VALUES, "attribute values")
    flags = np.zeros((len(labels), len(cells)))
    flags[codes, rows] = 1
    return {f"{TARGET} {value_text(label)}": flags[at] for at, label in enumerate(labels)}
