"""Drawings of a component's breadth-first tree: in levels, and about its center."""

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.compiled import compiled
from explorer.graph.geometry import level_gap
from explorer.graph.graph import Graph
from explorer.graph.layout import MESSAGE
from explorer.graph.layout.components import Components, search
from explorer.graph.layout.packing import pack
from explorer.graph.layout.plane import Points
from explorer.work import Progress, Work


def lay_out_in_levels(graph: Graph) -> Work[Floats]:
    """The root is on top: the one node that all arrows lead from or to, or else the center."""
    parts = Components.of(graph)
    points = np.zeros(graph.node_count, complex)
    ends = graph.edges.T if graph.directed else ()
    out_and_in = [np.bincount(end, minlength=graph.node_count)[parts.nodes] for end in ends]
    for span in parts.spans(parts.sizes > 1):
        links = parts.links(span)
        root = _middle(*links)
        for degrees in out_and_in:
            if np.count_nonzero(degrees[span] == 0) == 1:
                root = int(degrees[span].argmin())
        across, level, leaves = _arrange(*links, root)
        points[span] = across - 1j * level * level_gap(leaves, int(level.max()))
        yield Progress(MESSAGE, span.stop / graph.node_count)
    return parts.positions(pack(points, parts.bounds))


@compiled
def draw_radially(starts: Ints, neighbors: Ints, points: Points) -> None:
    """The levels as circles, each branch in a sector of its own."""
    across, level, leaves = _arrange(starts, neighbors, _middle(starts, neighbors))
    for node in range(len(points)):
        angle = 2 * np.pi * across[node] / leaves
        points[node] = complex(level[node] * np.cos(angle), level[node] * np.sin(angle))


@compiled
def _parent(starts: Ints, neighbors: Ints, level: Ints, node: int) -> int:
    slot = starts[node]
    while level[neighbors[slot]] >= level[node]:
        slot += 1
    return neighbors[slot]


@compiled
def _middle(starts: Ints, neighbors: Ints) -> int:
    """The node halfway along a longest path, exactly so in a tree."""
    level, order = search(starts, neighbors, len(starts) - 2)  # the last node is an end of one
    node = order[-1]
    for _ in range(level[node] // 2):
        node = _parent(starts, neighbors, level, node)
    return int(node)


@compiled
def _arrange(starts: Ints, neighbors: Ints, root: int) -> tuple[Floats, Ints, int]:
    """Leaves one unit apart and each parent centered on its children; levels; leaf count."""
    level, order = search(starts, neighbors, root)
    count = len(order)
    parent, width = np.empty(count, np.int32), np.empty(count, np.int32)
    width[:] = 0
    for node in order[:0:-1]:
        parent[node] = _parent(starts, neighbors, level, node)
        width[node] = max(width[node], 1)
        width[parent[node]] += width[node]
    across, free = np.empty(count), np.empty(count)  # free: where a node's next branch begins
    across[root], free[root] = width[root] / 2, 0
    for node in order[1:]:
        free[node] = free[parent[node]]
        free[parent[node]] += width[node]
        across[node] = free[node] + width[node] / 2
    first, last = np.empty(count), np.empty(count)  # where a node's outer children are
    first[:], last[:] = np.inf, -np.inf
    for node in order[::-1]:
        if first[node] <= last[node]:
            across[node] = (first[node] + last[node]) / 2
        if node != root:
            first[parent[node]] = min(first[parent[node]], across[node])
            last[parent[node]] = max(last[parent[node]], across[node])
    return across, level, width[root]
