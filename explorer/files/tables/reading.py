"""Read a table as the kind that it is: edges, nodes or a matrix."""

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
    return noting(
        graph, *table.remarks, *(f"skipped {quoted(title)}" for title in layout.titles[:2])
    )
