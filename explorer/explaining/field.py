"""The receptive field: the part of a graph on which a prediction depends."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.arrays import Ints
from explorer.graph.graph import Graph


@dataclass(frozen=True, eq=False)
class Field:
    """Nodes and edges keep the numbers that they have in the whole graph, in rising order."""

    nodes: Ints
    edges: Ints
    hops: Ints  # per edge: 1 if it ends at a center, 2 if at a neighbor of one, and so on

    @classmethod
    def whole(cls, graph: Graph) -> Self:
        edges = np.arange(graph.edge_count)
        return cls(np.arange(graph.node_count), edges, np.ones_like(edges))

    @classmethod
    def around(cls, graph: Graph, centers: Ints, hops: int, both_ways: bool = False) -> Self:
        """The edges along which a message gets to a center in so many hops, and their ends."""
        structure = graph.structure.as_undirected() if both_ways else graph.structure
        incoming = structure.incoming
        distance = np.full(graph.node_count, hops + 1)
        distance[centers], ring = 0, centers
        for hop in range(1, hops + 1):
            heard = incoming[ring].indices
            ring = np.unique(heard[distance[heard] > hop])
            if not len(ring):
                break
            distance[ring] = hop
        source, target = distance.take(graph.edges).T
        nearer = target if structure.directed else np.minimum(source, target)
        edges = np.flatnonzero(nearer < hops)
        return cls(np.flatnonzero(distance <= hops), edges, nearer[edges] + 1)

    def piece(self, graph: Graph) -> Graph:
        """As a graph of its own."""
        if len(self.nodes) == graph.node_count and len(self.edges) == graph.edge_count:
            return graph
        pairs = self.nodes.searchsorted(graph.edges[self.edges]).astype(np.int32)
        return replace(graph, positions=None).part(self.nodes, self.edges, pairs)

    def nearest_first(self) -> Ints:
        return self.edges[np.argsort(self.hops, kind="stable")]
