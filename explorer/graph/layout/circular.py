"""All nodes on one circle."""

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.compiled import compiled
from explorer.graph.geometry import ring
from explorer.graph.graph import Graph
from explorer.graph.layout import MESSAGE
from explorer.work import Progress, Work


def lay_out_on_circle(graph: Graph) -> Work[Floats]:
    """In the nodes' own order, unless a depth-first walk gives shorter edges."""
    adjacency = graph.structure.as_undirected().incoming
    yield Progress(MESSAGE, 0.5)
    count = graph.node_count

    def total_length(places: Ints) -> int:
        steps = np.abs(places[graph.edges[:, 0]] - places[graph.edges[:, 1]])
        return np.minimum(steps, count - steps).sum()

    walked = _depth_first_places(adjacency.indptr, adjacency.indices)
    return ring(count)[min(np.arange(count), walked, key=total_length)]


@compiled
def _depth_first_places(starts: Ints, neighbors: Ints) -> Ints:
    count = len(starts) - 1
    places, path, next_slot = np.full(count, -1), np.empty(count, np.int64), starts.copy()
    placed = 0
    for root in range(count):
        path[0], depth = root, 0
        while depth >= 0:
            node = path[depth]
            if places[node] < 0:
                places[node] = placed
                placed += 1
            if next_slot[node] == starts[node + 1]:
                depth -= 1
                continue
            other = neighbors[next_slot[node]]
            next_slot[node] += 1
            if places[other] < 0:
                depth += 1
                path[depth] = other
    return places
