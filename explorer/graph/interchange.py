"""Graphs to and from adjacency matrices and networkx."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.arrays import Array, Floats, Ints, Matrix, dense
from explorer.errors import InputError
from explorer.graph import arguments
from explorer.graph.columns import is_missing, is_text
from explorer.graph.graph import WEIGHT, Graph
from explorer.graph.merging import is_one_way, merge_edges, one_way_values
from explorer.graph.structure import edge_keys


def from_arrows(
    arrows: Ints, ids: Array, columns: Mapping[str, Array], directed: bool | None = None
) -> Graph:
    """The graph of a list of arrows, as in PyG: undirected if each has a mirror image.

    The two may differ in their values, which are then both kept.
    """
    pairs = arguments.node_pairs(arrows)
    if directed or not _is_mirrored(pairs):
        return Graph.from_edges(
            pairs, ids=ids, directed=directed is not False, edge_attributes=columns
        )
    is_upper = pairs[:, 0] <= pairs[:, 1]
    order = np.argsort(~is_upper, kind="stable")  # the lower end comes first
    values = arguments.attribute_columns(columns, len(pairs), "edge")
    values = {name: column[order] for name, column in values.items()}
    merged = merge_edges(pairs.take(order, axis=0), values, directed=False, mirrored=True)
    return replace(
        Graph.from_edges(merged.edges, ids=ids, edge_attributes=merged.columns),
        merged_edges=int(is_upper.sum()) - len(merged.edges),
        remarks=merged.remarks,
    )


def from_entries(
    arrows: Ints, ids: Array, columns: Mapping[str, Array], directed: bool | None = None
) -> Graph:
    """The graph of a matrix's entries. A matrix declares direction by not being symmetric."""
    graph = from_arrows(arrows, ids, columns, directed)
    if not any(map(is_one_way, graph.edge_attributes)):
        return graph
    return Graph.from_edges(arrows, ids=ids, directed=directed is None, edge_attributes=columns)


def _is_mirrored(arrows: Ints) -> bool:
    forward, backward = (np.sort(edge_keys(ends, True)) for ends in (arrows, arrows[:, ::-1]))
    return np.array_equal(*(keys[np.diff(keys, prepend=-1) != 0] for keys in (forward, backward)))


def to_arrows(graph: Graph) -> tuple[Ints, Ints]:
    """Each edge in every direction that it has, and the edge that each arrow comes from."""
    source, target = graph.edges.T
    back = np.flatnonzero((source != target) & (not graph.directed))
    return np.r_[graph.edges, graph.edges[back, ::-1]], np.r_[np.arange(graph.edge_count), back]


def arrow_attributes(graph: Graph, edges: Ints) -> dict[str, Array]:
    """The attributes of the arrows of `to_arrows`, given the edge that each comes from."""
    return one_way_values(graph.edge_attributes, edges, np.arange(len(edges)) >= graph.edge_count)


def weight_column(values: Array) -> dict[str, Array]:
    """A matrix of ones has no weights."""
    return {WEIGHT: values.astype(np.float64)} if (values != 1).any() else {}


def from_scipy(matrix: Matrix, directed: bool | None = None) -> Graph:
    from scipy import sparse

    shape = np.shape(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"An adjacency matrix must be square, and this one's shape is {shape}.")
    entries = sparse.coo_array(matrix, copy=True)
    if entries.dtype.kind not in "biuf":
        raise InputError("An adjacency matrix must hold real numbers.")
    entries.sum_duplicates()
    entries.eliminate_zeros()
    arrows, weights = np.column_stack(entries.coords), weight_column(entries.data)
    return from_entries(arrows, np.arange(shape[0]), weights, directed)


def to_scipy(graph: Graph) -> Matrix:
    from scipy import sparse

    arrows, edges = to_arrows(graph)
    weights = graph.edge_attributes.get(WEIGHT)
    if weights is None or is_text(weights):
        weights = np.ones(graph.edge_count)
    values = np.where(np.isnan(weights), 1, weights)[edges]
    return sparse.csr_array((values, tuple(arrows.T)), shape=(graph.node_count,) * 2)


def from_networkx(network: Any) -> Graph:
    if not hasattr(network, "is_multigraph"):
        raise InputError(f"Expected a networkx graph, not {type(network).__name__}.")
    numbers = {node: number for number, node in enumerate(network)}
    ids = [str(node) for node in numbers]
    if len(set(ids)) < len(ids):  # such as 1 and "1"
        ids = [repr(node) for node in numbers]
    columns = _by_name([values for _, values in network.nodes(data=True)])
    edges = list(network.edges(data=True))
    return Graph.from_edges(
        [(numbers[source], numbers[target]) for source, target, _ in edges],
        ids=ids,
        directed=network.is_directed(),
        positions=_take_vectors(columns, ["pos"], width=2),
        features=_take_vectors(columns, ["features", "feat", "x"]),
        node_attributes=columns,
        edge_attributes=_by_name([values for *_, values in edges]),
        name=str(network.name or "Untitled"),
    )


def _by_name(rows: Sequence[Mapping[object, object]]) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for row in rows for name in row)
    return {str(name): [row.get(name) for row in rows] for name in names}


def _take_vectors(
    columns: dict[str, list[Any]], names: list[str], width: int | None = None
) -> Floats | None:
    for name in names:
        try:
            rows = np.array(columns.get(name), dtype=float)
        except TypeError, ValueError:
            continue
        if rows.ndim == 2 and width in (None, rows.shape[1]):
            del columns[name]
            return rows
    return None


def to_networkx(graph: Graph) -> Any:
    import networkx as nx

    nodes = by_row(graph.node_attributes, graph.node_count)
    for name, rows in (("pos", graph.positions), ("features", graph.features)):
        for values, row in zip(nodes, () if rows is None else dense(rows).tolist(), strict=False):
            values[name] = tuple(row)
    network = (nx.DiGraph if graph.directed else nx.Graph)(name=graph.name)
    network.add_nodes_from(zip(graph.ids.tolist(), nodes, strict=True))
    edges = by_row(graph.edge_attributes, graph.edge_count)
    network.add_edges_from(zip(*graph.ids[graph.edges.T].tolist(), edges, strict=True))
    return network


def by_row(columns: Mapping[str, Array], count: int) -> list[dict[str, object]]:
    """Each node's or edge's values, without those that are missing."""
    rows: list[dict[str, object]] = [{} for _ in range(count)]
    for name, column in columns.items():
        present = np.flatnonzero(~is_missing(column))
        for row, value in zip(present.tolist(), column[present].tolist(), strict=True):
            rows[row][name] = value
    return rows
