"""Part of a graph as text, and one graph put into another."""

import re
from dataclasses import replace
from itertools import count

import numpy as np

from explorer.arrays import Array, Floats, Ints
from explorer.graph.columns import TEXT
from explorer.graph.edits import Edit, Insert, Replace, SetField, Together, unused_ids
from explorer.graph.geometry import corners
from explorer.graph.graph import Graph
from explorer.graph.value_edits import alike

_GAP = 2.0  # between a drawing and what is set beside it, in distances between neighbors


def edge_list_text(graph: Graph) -> str:
    """A line for each edge and each node without one, as a typed edge list has them."""
    names = [re.sub(r"[^\w.]", "_", name) for name in graph.ids.tolist()]
    link = "->" if graph.directed else "-"
    lone = np.bincount(graph.edges.ravel(), minlength=graph.node_count) == 0
    lines = [f"{names[source]}{link}{names[target]}" for source, target in graph.edges.tolist()]
    return "\n".join(lines + [names[node] for node in np.flatnonzero(lone)])


def centered(points: Floats, middle: Floats) -> Floats:
    return points - corners(points).mean(axis=0) + middle


def beside(points: Floats, drawing: Floats, spacing: float) -> Floats:
    """The points moved to the right of the drawing, or under it if it is a flat one."""
    if len(drawing) == 0:
        return points
    low, high = corners(drawing)
    step = (high - low + np.ptp(corners(points), axis=0)) / 2 + _GAP * spacing
    way = (0, -1) if step[0] > 2.5 * step[1] else (1, 0)
    return centered(points, (low + high) / 2 + step * way)


def merge(graph: Graph, part: Graph, joins: bool = False) -> tuple[Edit, Ints]:
    """The edit that adds `part`, and the numbers that its nodes then have.

    With `joins`, a node of the part is the graph's node of that name, if there is one. Features
    come along if both graphs have equally many.
    """
    if graph.node_count == 0:
        return Replace(replace(part, name=graph.name)), np.arange(part.node_count)
    numbers = _namesakes(graph, part) if joins else np.full(part.node_count, -1)
    nodes = part.subgraph(np.flatnonzero(numbers < 0))
    added = numbers[numbers < 0] = graph.node_count + np.arange(nodes.node_count)

    edges, rows = numbers.take(part.edges), np.arange(part.edge_count)
    if graph.directed and not part.directed:
        edges, rows = np.vstack([edges, edges[:, ::-1]]), np.tile(rows, 2)
    # New nodes whose edges keep their kind cannot repeat an edge.
    may_repeat = joins or graph.directed != part.directed
    fresh = graph.structure.lacking(edges) if may_repeat else np.arange(len(edges))
    edge_values = {key: column[rows[fresh]] for key, column in part.edge_attributes.items()}

    node_columns, values = alike(graph.node_attributes, nodes.node_attributes, graph.node_count)
    edge_columns, edge_values = alike(graph.edge_attributes, edge_values, graph.edge_count)
    nodes = replace(
        nodes,
        ids=_free_ids(graph, nodes.ids),
        node_attributes=values,
        features=nodes.features if feature_count(part) == feature_count(graph) else None,
    )
    edits: list[Edit] = []
    if node_columns is not graph.node_attributes:
        edits.append(SetField("node_attributes", node_columns))
    if edge_columns is not graph.edge_attributes:
        edits.append(SetField("edge_attributes", edge_columns))
    places = graph.edge_count + np.arange(len(fresh))
    return Together(
        (*edits, Insert(nodes, added, edges.take(fresh, axis=0), places, edge_values))
    ), numbers


def feature_count(graph: Graph) -> int:
    return 0 if graph.features is None else graph.features.shape[1]


def _namesakes(graph: Graph, part: Graph) -> Ints:
    known: dict[str, int] = {}
    for names in (graph.names, graph.ids):
        known.update(zip(names.tolist(), count()))
    return np.array([known.get(name, -1) for name in part.ids.tolist()], dtype=np.int64)


def _free_ids(graph: Graph, wanted: Array) -> Array:
    """The wanted ids where they are free. Else numbers go on counting, and 'a' becomes 'a2'."""
    taken = set(graph.ids.tolist())
    if taken.isdisjoint(wanted):
        return wanted
    if np.strings.isdecimal(wanted).all():
        return unused_ids(graph, len(wanted))
    ids = wanted.tolist()
    clashes = [index for index, name in enumerate(ids) if name in taken]
    taken.update(ids)
    for index in clashes:
        ids[index] = next(name for n in count(2) if (name := f"{ids[index]}{n}") not in taken)
        taken.add(ids[index])
    return np.array(ids, TEXT)
