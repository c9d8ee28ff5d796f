"""Many graphs with only what a test reads, quick to pick from, to repeat and to shuffle."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Ints
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.wl.labels import combined, first_equal, pieces
from explorer.wl.refinement import refine
from explorer.work import Work


@dataclass(frozen=True, eq=False)
class GraphBatch:
    structure: Structure  # of the union, with the edges graph after graph
    sizes: Ints  # of each graph: its nodes
    edge_counts: Ints
    colors: Ints  # of the nodes
    labels: Ints | None  # of the edges

    @classmethod
    def of(cls, collection: Collection, colors: Ints, labels: Ints | None = None) -> GraphBatch:
        union = collection.union.structure
        owners = collection.graph_index[union.edges[:, 0]]
        order = np.argsort(owners, kind="stable")
        return cls(
            Structure(union.node_count, union.edges[order], union.directed),
            np.diff(collection.offsets),
            np.bincount(owners, minlength=len(collection)),
            colors,
            None if labels is None else labels[order],
        )

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def offsets(self) -> Ints:
        return np.r_[0, self.sizes.cumsum()]

    def take(self, graphs: Ints) -> GraphBatch:
        """These graphs, of which some may repeat."""
        nodes, edges = _members(self.sizes, graphs), _members(self.edge_counts, graphs)
        sizes, edge_counts = self.sizes[graphs], self.edge_counts[graphs]
        shifts = (sizes.cumsum() - sizes - self.offsets[graphs]).astype(np.int32)
        pairs = self.structure.edges.take(edges, axis=0)
        pairs += shifts.repeat(edge_counts)[:, None]
        labels = None if self.labels is None else self.labels[edges]
        structure = Structure(len(nodes), pairs, self.structure.directed)
        return GraphBatch(structure, sizes, edge_counts, self.colors[nodes], labels)

    def with_shuffled_copies(self, copies: int) -> GraphBatch:
        """The graphs, and then all of them again so many times, each with its nodes reordered."""
        every = self.take(np.tile(np.arange(len(self)), 1 + copies))
        keys = np.random.default_rng(0).random(len(every.colors))
        keys[: len(self.colors)] = 0
        order = np.argsort(np.arange(len(every)).repeat(every.sizes) + keys / 2, kind="stable")
        pairs = np.argsort(order).astype(np.int32)[every.structure.edges]
        structure = Structure(len(order), pairs, self.structure.directed)
        return replace(every, structure=structure, colors=every.colors[order])

    def starting_also_from(self, colors: Ints) -> GraphBatch:
        return replace(self, colors=combined(self.colors, colors))

    def wl_classes(self, rounds: int | None = None) -> Work[Ints]:
        """A class for each graph: the same for those that WL does not separate."""
        unnamed = np.broadcast_to(np.array("", TEXT), len(self.colors))
        refinement = yield from refine(
            Graph(self.structure, unnamed), rounds, self.colors, self.labels
        )
        return multiset_classes(refinement.last_colors, self.offsets)


def multiset_classes(classes: Ints, offsets: Ints) -> Ints:
    """A class for each graph, from 0: the same for those with the same multiset of node classes."""
    owners = np.arange(len(offsets) - 1).repeat(np.diff(offsets))
    in_order = np.sort(owners << 32 | classes).astype(np.uint32)
    return combined(first_equal(pieces(in_order, offsets)))


def pairs_within(classes: Ints) -> int:
    """How many pairs share a class."""
    sizes = np.bincount(classes)
    return int((sizes * (sizes - 1) // 2).sum())


def _members(counts: Ints, graphs: Ints) -> Ints:
    """The indices of these graphs' nodes or edges, given how many each graph has."""
    taken = counts[graphs]
    return np.arange(taken.sum()) + (counts.cumsum()[graphs] - taken.cumsum()).repeat(taken)
