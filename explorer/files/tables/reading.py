"""Read a table as the kind that it is, or show what reading it would guess."""

from dataclasses import dataclass, replace

from explorer.files.draft import noting
from explorer.files.tables import guessing
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.edges import read_edges
from explorer.files.tables.matrix import read_matrix
from explorer.files.tables.nodes import with_node_table
from explorer.files.tables.rows import Table
from explorer.files.text import quoted
from explorer.graph.graph import Graph
from explorer.work import Work


def read_table(table: Table, choices: TableChoices) -> Work[Graph]:
    layout = guessing.lay_out(table, choices)
    if layout.matrix:
        graph = noting((yield from read_matrix(table, layout, choices)), "read as a matrix")
    elif ends := guessing.end_columns(layout, choices):
        graph = yield from read_edges(table, layout, ends, choices)
    else:
        graph = yield from with_node_table(Graph.from_edges([]), table, choices)
        graph = noting(graph, "read as nodes, since no columns are named as source and target")
    return noting(graph, *(f"skipped {quoted(title)}" for title in layout.titles[:2]))


@dataclass(frozen=True)
class TablePreview:
    names: list[str]  # of the columns
    rows: list[list[str]]  # the first ones below the header, each as long as `names`
    guesses: TableChoices  # the given choices, and the guess for each that was left open
    sheets: tuple[str, ...]  # empty unless it is a workbook


def preview_table(table: Table, choices: TableChoices) -> TablePreview:
    layout = guessing.lay_out(table, choices)
    guesses = replace(
        choices,
        header=layout.header is not None,
        separator=table.separator,
        skip_rows=layout.skip_rows,
        matrix=layout.matrix,
        sheet=table.sheet,
    )
    names = layout.names
    if not layout.matrix and len(names) > 1 and (ends := guessing.end_columns(layout, choices)):
        weight = guessing.weight_column(layout, choices, ends)
        guesses = replace(
            guesses,
            source_column=names[ends[0]],
            target_column=names[ends[1]],
            weight_column="" if weight is None else names[weight],
        )
    rows = [cells + [""] * (len(names) - len(cells)) for _, cells in layout.rows]
    return TablePreview(names, rows, guesses, table.sheets)
