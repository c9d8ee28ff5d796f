"""How a graph's edges are drawn: as lines, arrows, two-way pairs and self-loops."""

from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Bools, Colors, Floats, Ints
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.looks.shapes import Curves, Lines, Shapes, link_curves, with_tips

RADIUS_FOR_TIPS = 3.5  # on smaller nodes, arrowheads would be specks
_two_way: WeakKeyDictionary[Structure, Bools] = WeakKeyDictionary()


def edge_shapes(
    graph: Graph, which: Ints, points: Floats, colors: Colors, width: float, radius: float
) -> list[Shapes]:
    """These edges between the nodes' points in the picture."""
    if len(which) == 0:
        return []
    pairs = graph.edges.take(which, axis=0)
    colors = np.broadcast_to(colors, (len(pairs), 4))
    widths = np.broadcast_to(width, len(pairs))
    if _has_tips(graph, radius):
        return tipped(Curves(edge_curves(graph, which, points, radius), colors, widths), radius)
    shapes: list[Shapes] = [Lines(points, pairs, colors, widths)]
    loops = np.flatnonzero(pairs[:, 0] == pairs[:, 1])
    if len(loops):
        controls = edge_curves(graph, which[loops], points, radius)
        shapes.append(Curves(controls, colors[loops], widths[loops]))
    return shapes


def edge_curves(graph: Graph, which: Ints, points: Floats, radius: float) -> Floats:
    """The way that each of these edges takes, from rim to rim."""
    pairs = graph.edges[which]
    looped = pairs[pairs[:, 0] == pairs[:, 1], 0]
    bent = two_way(graph)[which] if _has_tips(graph, radius) else np.zeros(len(which), dtype=bool)
    if len(looped):  # a loop finds its direction from all of its node's edges
        has_loop = np.zeros(graph.node_count, dtype=bool)
        has_loop[looped] = True
        near = has_loop[graph.edges[:, 0]] | has_loop[graph.edges[:, 1]]
        near[which] = False
        pairs = np.vstack([pairs, graph.edges[near]])
        bent = np.pad(bent, (0, len(pairs) - len(bent)))
    return link_curves(points, pairs, bent, radius)[: len(which)]


def edges_in_view(graph: Graph, sides: Ints, radius: float) -> Ints:
    """All but those with both ends beyond one side. `sides` has a bit a side for each node."""
    if not sides.any():
        return np.arange(graph.edge_count)
    first, second = sides.take(graph.edges[:, 0]), sides.take(graph.edges[:, 1])
    may_show = first & second == 0
    if _has_tips(graph, radius):  # a curve between points on different sides can bend into view
        may_show |= two_way(graph) & (first != second)
    return np.flatnonzero(may_show)


def two_way(graph: Graph) -> Bools:
    """Which edges of a directed graph have one running the other way."""
    if graph.structure not in _two_way:
        source, target = graph.edges.astype(np.int64).T
        _two_way[graph.structure] = np.isin(source << 32 | target, target << 32 | source)
    return _two_way[graph.structure]


def tipped(curves: Curves, radius: float) -> list[Shapes]:
    return list(with_tips(curves, 0.42 * radius + 1)) if radius >= RADIUS_FOR_TIPS else [curves]


def _has_tips(graph: Graph, radius: float) -> bool:
    return graph.directed and radius >= RADIUS_FOR_TIPS
