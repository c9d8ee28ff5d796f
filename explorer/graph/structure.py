"""Who is linked to whom, and nothing else."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.arrays import Ints, Matrix


@dataclass(frozen=True, eq=False)
class Structure:
    node_count: int
    edges: Ints  # (m, 2) int32, source then target; no repeats, an undirected edge once
    directed: bool

    @cached_property
    def incoming(self) -> Matrix:
        """CSR matrix whose row v lists v's neighbors: the nodes with an arrow into it.

        A self-loop makes a node its own neighbor, once. Rows are sorted.
        """
        from scipy import sparse

        source, target, _ = self._arrows()
        ones = np.ones(len(source), dtype=np.float32)
        return sparse.csr_array((ones, (target, source)), shape=(self.node_count,) * 2)

    @cached_property
    def entry_edges(self) -> Ints:
        """Which edge each entry of `incoming` is. An undirected edge has two entries."""
        from scipy import sparse

        source, target, edges = self._arrows()
        return sparse.csr_array((edges, (target, source)), shape=(self.node_count,) * 2).data

    @cached_property
    def outgoing(self) -> Matrix:
        """CSR matrix whose row u lists the nodes that have u as a neighbor."""
        return self.incoming.T.tocsr() if self.directed else self.incoming

    @cached_property
    def loops(self) -> Ints:
        """The indices of the edges that are self-loops."""
        return np.flatnonzero(self.edges[:, 0] == self.edges[:, 1])

    @property
    def degrees(self) -> Ints:
        """How many neighbors each node has."""
        return np.diff(self.incoming.indptr)

    def as_undirected(self) -> Structure:
        """For what needs no edge values, and so need not wait for them to be merged."""
        if not self.directed:
            return self
        kept = first_occurrences(self.edges, directed=False)
        return Structure(self.node_count, self.edges[kept], directed=False)

    def neighbors(self, node: int) -> Ints:
        start, end = self.incoming.indptr[node : node + 2]
        return self.incoming.indices[start:end]

    def lacking(self, pairs: Ints) -> Ints:
        """The indices of the pairs that are no edge yet, and repeat no earlier pair."""
        is_end = np.zeros(max(self.node_count, int(pairs.max(initial=0)) + 1), dtype=bool)
        is_end[pairs] = True
        ends = is_end.take(self.edges)
        near = self.edges.compress(ends[:, 0] & ends[:, 1], axis=0)
        return first_occurrences(np.vstack([near, pairs]), self.directed)[len(near) :] - len(near)

    def find_edge(self, source: int, target: int) -> int | None:
        starts, ends = self.edges.T
        found = (starts == source) & (ends == target)
        if not self.directed:
            found |= (starts == target) & (ends == source)
        return int(found.argmax()) if found.any() else None

    def _arrows(self) -> tuple[Ints, Ints, Ints]:
        """The source, the target and the edge of each way along which a node hears another."""
        source, target = self.edges.T
        edges = np.arange(len(source), dtype=np.int32)
        if self.directed:
            return source, target, edges
        back = source != target
        return np.r_[source, target[back]], np.r_[target, source[back]], np.r_[edges, edges[back]]


def edge_keys(edges: Ints, directed: bool) -> Ints:
    """A number for each edge, which only its repeats share."""
    source, target = edges.astype(np.int64).T
    if not directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    return source << 32 | target


def first_occurrences(edges: Ints, directed: bool) -> Ints:
    """The indices of the edges that repeat no earlier one, in order."""
    keys = edge_keys(edges, directed)
    # A plain sort is several times quicker than a stable one, and most graphs have no repeats.
    if np.diff(np.sort(keys)).all():
        return np.arange(len(keys))
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return np.sort(np.minimum.reduceat(order, starts))
