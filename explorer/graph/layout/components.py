"""A graph cut into its connected components, without direction and self-loops.

The compiled loops of this package take one component as `starts` and `neighbors`: its nodes are
numbered from 0, and those next to v are `neighbors[starts[v] : starts[v + 1]]`.
"""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.compiled import compiled
from explorer.graph.graph import Graph
from explorer.graph.layout.plane import Points


@dataclass(frozen=True, eq=False)
class Components:
    nodes: Ints  # the graph's nodes, component after component, each in breadth-first order
    bounds: Ints  # where each component begins among them, and where the last one ends
    starts: Ints
    neighbors: Ints

    @classmethod
    def of(cls, graph: Graph) -> Components:
        adjacency = graph.structure.as_undirected().incoming
        starts, neighbors = adjacency.indptr, adjacency.indices
        return cls(*_cut(np.asarray(starts, np.int32), np.asarray(neighbors, np.int32)))

    @property
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    @property
    def edge_counts(self) -> Ints:
        return np.diff(self.starts[self.bounds]) // 2

    def spans(self, which: Bools) -> list[slice]:
        """Where these components lie among `nodes`."""
        chosen = np.flatnonzero(which)
        return list(
            map(slice, self.bounds[chosen].tolist(), self.bounds[chosen + 1].tolist(), strict=True)
        )

    def links(self, span: slice) -> tuple[Ints, Ints]:
        return self.starts[span.start : span.stop + 1], self.neighbors

    def positions(self, points: Points) -> Floats:
        """Points in the order of `nodes` as (n, 2) positions in the order of the graph."""
        ordered = np.empty_like(points)
        ordered[self.nodes] = points
        return ordered.view(float).reshape(-1, 2)


@compiled
def edge_count(starts: Ints) -> int:
    return (starts[-1] - starts[0]) // 2


@compiled
def _visit(starts: Ints, neighbors: Ints, root: int, hops: Ints, order: Ints) -> int:
    """Breadth first through the nodes whose `hops` are -1. Returns how many it put in `order`."""
    hops[root], order[0] = 0, root
    done, found = 0, 1
    while done < found and found < len(order):
        node = order[done]
        done += 1
        for slot in range(starts[node], starts[node + 1]):
            other = neighbors[slot]
            if hops[other] < 0:
                hops[other], order[found] = hops[node] + 1, other
                found += 1
    return found


@compiled
def search(starts: Ints, neighbors: Ints, root: int) -> tuple[Ints, Ints]:
    """Each node's distance from the root, and the nodes in breadth-first order."""
    hops, order = np.empty(len(starts) - 1, np.int32), np.empty(len(starts) - 1, np.int32)
    hops[:] = -1
    _visit(starts, neighbors, root, hops, order)
    return hops, order


@compiled
def _cut(starts: Ints, neighbors: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    count = len(starts) - 1
    nodes, number = np.empty(count, np.int32), np.empty(count, np.int32)
    bounds, new_starts = np.empty(count + 1, np.int32), np.empty(count + 1, np.int32)
    new_neighbors = np.empty(len(neighbors), np.int32)
    number[:] = -1
    bounds[0] = new_starts[0] = components = filled = 0
    for root in range(count):
        if number[root] >= 0:
            continue
        first = bounds[components]
        size = _visit(starts, neighbors, root, number, nodes[first:])
        components += 1
        bounds[components] = first + size
        for index in range(size):
            number[nodes[first + index]] = index
        for index in range(first, first + size):
            node = nodes[index]
            for slot in range(starts[node], starts[node + 1]):
                if neighbors[slot] != node:
                    new_neighbors[filled] = number[neighbors[slot]]
                    filled += 1
            new_starts[index + 1] = filled
    return nodes, bounds[: components + 1], new_starts, new_neighbors
