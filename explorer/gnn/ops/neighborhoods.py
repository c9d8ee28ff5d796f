"""Sums over neighbors. The speed tricks live here, so that the layers read as their formulas."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from torch import Tensor

from explorer.arrays import Floats, Ints, Matrix
from explorer.gnn.machine import Place, to_numpy
from explorer.gnn.ops.edges import Edges
from explorer.gnn.ops.rows import Rows, WideRows, as_rows
from explorer.gnn.ops.sparse import Pattern


@dataclass(frozen=True)
class Turns:
    turn: Tensor  # per edge: when its neighbor is read
    rank: Tensor  # per node: its place when nodes are sorted by falling degree
    sources: Tensor  # the neighbors read, turn after turn, by the rank of who reads them
    listeners: list[int]  # per turn: how many nodes still read


class Neighborhoods:
    """Row v of the adjacency lists the nodes that v hears from.

    In a sampled block there are fewer rows than columns: only the first nodes are computed.
    """

    def __init__(
        self, adjacency: Matrix, place: Place, inputs: Rows | None = None, symmetric: bool = False
    ) -> None:
        self.adjacency, self.place, self._inputs = adjacency, place, inputs
        self.node_count: int = adjacency.shape[0]
        self.degrees: Ints = np.diff(adjacency.indptr)
        self._pattern = Pattern(adjacency, place, symmetric)
        self._derived: dict[str, Rows] = {}

    @cached_property
    def with_self(self) -> Neighborhoods:
        """N(v) and v itself, once, whether or not it has a self-loop."""
        closed = self.adjacency + sparse.eye_array(self.node_count, format="csr", dtype=np.float32)
        return Neighborhoods(closed, self.place)

    @cached_property
    def targets(self) -> Ints:
        """Per edge, the node that hears from the neighbor. Sorted."""
        return np.repeat(np.arange(self.node_count), self.degrees)

    def edges_of(self, node: int) -> slice:
        return slice(*self.adjacency.indptr[node : node + 2].tolist())

    def own(self, h: Rows) -> Rows:
        """The vectors of the nodes that are computed."""
        count = self.node_count
        if count == self.adjacency.shape[1]:
            return h
        if isinstance(h, Tensor):
            return h[:count]
        return as_rows(h.matrix[:count], self.place)

    def sum(self, h: Rows) -> Rows:
        return self._mix("sum", None, h)

    def mean(self, h: Rows) -> Rows:
        """Zero for a node without neighbors."""
        return self._mix("mean", self._shares, h)

    def max(self, h: Rows) -> Rows:
        """In each dimension. Zero for a node without neighbors."""
        if isinstance(h, Tensor):
            return self._kept("max", h, lambda: self._pattern.pool(h, "max"))
        return self._kept("max", h, lambda: as_rows(self._sparse_max(h.matrix), self.place))

    @cached_property
    def degree_weights(self) -> Tensor:
        """Per edge, one over the square root of the product of its ends' degrees."""
        roots = self.degrees**-0.5
        return self.place.floats(np.repeat(roots, self.degrees) * roots[self.adjacency.indices])

    def degree_weighted_sum(self, h: Tensor) -> Tensor:
        return self._pattern.times(self.degree_weights, h)

    def pair_sums(self, own: Tensor, other: Tensor) -> Tensor:  # (n, ...) twice -> (edges, ...)
        """Per edge, `own` of the node that hears plus `other` of its neighbor."""
        return self._edges.pair_sums(own, other)

    def softmax(self, scores: Tensor) -> Tensor:  # (edges, heads) -> (edges, heads)
        """Over each node's neighbors."""
        return self._edges.softmax(scores)

    def weighted_sum(self, weights: Tensor, h: Tensor) -> Tensor:
        """(edges, heads) and (n, heads, d) -> (n, heads, d)."""
        return self._edges.weighted_sum(weights, h)

    def in_turns(self, random: np.random.Generator) -> Turns:
        """Each node's neighbors in a random order, arranged so that all nodes read in step."""
        target = self.targets
        shuffled = np.argsort(target + random.random(len(target)))
        turn = np.empty_like(shuffled)
        turn[shuffled] = np.arange(len(target)) - self.adjacency.indptr[target]
        rank = np.argsort(np.argsort(-self.degrees, kind="stable"))
        listeners = np.bincount(turn, minlength=1)
        sources = np.empty_like(shuffled)
        sources[(listeners.cumsum() - listeners)[turn] + rank[target]] = self.adjacency.indices
        ints = self.place.ints
        return Turns(ints(turn), ints(rank), ints(sources), listeners.tolist())

    @cached_property
    def _edges(self) -> Edges:
        return Edges(self._pattern)

    @cached_property
    def _shares(self) -> Tensor:
        return self.place.floats(1 / np.repeat(self.degrees, self.degrees))

    def _mix(self, name: str, weights: Tensor | None, h: Rows) -> Rows:
        pattern = self._pattern
        if isinstance(h, Tensor):
            return self._kept(name, h, lambda: pattern.times(weights, h))

        def write_out() -> Matrix:
            values = (
                np.ones(pattern.matrix.nnz, h.matrix.dtype)
                if weights is None
                else to_numpy(weights)
            )
            return pattern.filled(values) @ h.matrix

        mixed = WideRows(h.width, h.place, lambda w: pattern.times(weights, h @ w), write_out)
        return self._kept(name, h, lambda: mixed)

    def _kept(self, name: str, h: Rows, derive: Callable[[], Rows]) -> Rows:
        """The model's inputs are the same in every epoch, so what is derived from them is kept."""
        if h is not self._inputs:
            return derive()
        if name not in self._derived:
            self._derived[name] = derive()
        return self._derived[name]

    def _sparse_max(self, matrix: Matrix) -> Matrix:
        heard = matrix[self.adjacency.indices].tocoo()
        target = self.targets[heard.row]
        cells, cell, counts = np.unique(
            target * matrix.shape[1] + heard.col, return_inverse=True, return_counts=True
        )
        rows, columns = np.divmod(cells, matrix.shape[1])
        # A neighbor with no entry in a column holds a zero there.
        highest: Floats = np.where(counts < self.degrees[rows], 0, -np.inf).astype(matrix.dtype)
        np.maximum.at(highest, cell, heard.data)
        return sparse.csr_array((highest, (rows, columns)), (self.node_count, matrix.shape[1]))


POOLINGS = {"sum": Neighborhoods.sum, "mean": Neighborhoods.mean, "max": Neighborhoods.max}
