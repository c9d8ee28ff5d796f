"""Read a table as the kind that it is: edges, nodes, lists or a matrix."""

from explorer.files.tables import guessing
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.doubts import check_nodes
from explorer.files.tables.edges import read_edges
from explorer.files.tables.lists import read_edge_index, read_neighbor_lists
from explorer.files.tables.matrix import read_matrix
from explorer.files.tables.nodes import with_node_table
from explorer.files.tables.rows import Table
from explorer.files.text import quoted
from explorer.graph.graph import Graph
from explorer.graph.remarks import noting
from explorer.work import Work


def read_table(table: Table, choices: TableChoices) -> Work[Graph]:
    layout = guessing.lay_out(table, choices)
    if layout.doubt:
        raise layout.doubt
    match layout.kind:
        case "edges":
            ends = guessing.end_columns(layout, choices)
            graph = yield from read_edges(table, layout, ends, choices)
        case "neighbors":
            graph = yield from read_neighbor_lists(table, layout, choices)
        case "edge_index":
            graph = yield from read_edge_index(table, layout, choices)
        case "matrix" | "biadjacency":
            remark = "read as a matrix" if layout.matrix else "rows and columns read as the nodes"
            graph = noting((yield from read_matrix(table, layout, choices)), remark)
        case "nodes":
            remark = "read as nodes"
            if choices.kind is None:
                check_nodes(layout)
                remark += ", since no columns are named as source and target"
            graph = noting(
                (yield from with_node_table(Graph.from_edges([]), table, choices)), remark
            )
    return noting(
        graph, *table.remarks, *(f"skipped {quoted(title)}" for title in layout.titles[:2])
    )
