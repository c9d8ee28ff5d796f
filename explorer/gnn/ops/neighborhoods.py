"""Sums over neighbors. The speed tricks live here, so that the layers read as their formulas."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from torch import Tensor

from explorer.arrays import Array, Floats, Ints, Matrix
from explorer.gnn.machine import Place, to_numpy
from explorer.gnn.ops.edges import Edges
from explorer.gnn.ops.recurrence import Turns
from explorer.gnn.ops.rows import Rows, WideRows, as_rows
from explorer.gnn.ops.sparse import Entries, Pattern, numbered
from explorer.inputs.edge_values import NO_VALUES, EdgeValues


@dataclass(frozen=True)
class Messages:
    """Each different pair of a neighbor and an edge's vector, once."""

    sources: Tensor
    vectors: Rows
    heard: Neighborhoods  # which of them each node hears, to be pooled like any vectors


class Neighborhoods:
    """Row v of the adjacency lists the nodes that v hears from.

    In a sampled block there are fewer rows than columns: only the first nodes are computed,
    unless `own_rows` says which column each row's own vector is in.
    `values` has a row for each entry. Sums and means take its weights into account.
    """

    def __init__(
        self,
        adjacency: Matrix,
        place: Place,
        inputs: Rows | None = None,
        symmetric: bool = False,
        values: EdgeValues = NO_VALUES,
        own_rows: Ints | None = None,
    ) -> None:
        self.adjacency, self.place, self._inputs = adjacency, place, inputs
        self.values, self._own_rows = values, own_rows
        self.node_count: int = adjacency.shape[0]
        self._pattern = Pattern(adjacency, place, symmetric)
        self._derived: dict[str, Rows] = {}

    @cached_property
    def degrees(self) -> Ints:
        return np.diff(self.adjacency.indptr)

    @cached_property
    def with_self(self) -> Neighborhoods:
        """N(v) and v itself, once, whether or not it has a self-loop."""
        loops = sparse.eye_array(self.node_count, format="csr", dtype=np.int8)
        if not self.values:
            return Neighborhoods(
                self._pattern.filled(np.ones(self.adjacency.nnz, np.int8)) + loops, self.place
            )
        # Entry k holds 2(k + 1) and a loop adds 1, so a new loop's entry comes out as -1.
        closed = self._pattern.filled(2 * np.arange(1, self.adjacency.nnz + 1)) + loops
        values = self.values.with_plain_edge().take(closed.data // 2 - 1)
        return Neighborhoods(closed, self.place, values=values)

    @cached_property
    def vectors(self) -> Rows:
        """(edges, d_edge)."""
        return as_rows(self.values.vectors, self.place)

    @cached_property
    def messages(self) -> Messages:
        adjacency, values = self.adjacency, self.values
        assert values.kinds is not None
        pairs = values.kinds * adjacency.shape[1] + adjacency.indices
        examples, numbers = numbered(pairs)
        heard = Entries(adjacency.indptr, numbers, (self.node_count, len(examples)))
        return Messages(
            self.place.ints(adjacency.indices[examples]),
            as_rows(values.take(examples).vectors, self.place),
            Neighborhoods(heard, self.place, values=values),
        )

    @cached_property
    def targets(self) -> Ints:
        """Per edge, the node that hears from the neighbor. Sorted."""
        return np.repeat(np.arange(self.node_count), self.degrees)

    def edges_of(self, node: int) -> slice:
        return slice(*self.adjacency.indptr[node : node + 2].tolist())

    def own(self, h: Rows) -> Rows:
        """The vectors of the nodes that are computed."""
        count, rows = self.node_count, self._own_rows
        if rows is None and count == self.adjacency.shape[1]:
            return h
        if isinstance(h, Tensor):
            return h[:count] if rows is None else h.index_select(0, self.place.ints(rows))
        return as_rows(h.matrix[slice(count) if rows is None else rows], self.place)

    def sum(self, h: Rows) -> Rows:
        return self._mix("sum", self._weights, h)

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
        """Per edge, its weight over the square root of the product of its ends' degrees."""
        roots = self._weighted_degrees**-0.5
        return self._weighted(np.repeat(roots, self.degrees) * roots[self.adjacency.indices])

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
        return self._weighted(1 / np.repeat(self._weighted_degrees, self.degrees))

    @cached_property
    def _weights(self) -> Tensor | None:
        return None if self.values.weights is None else self.place.floats(self.values.weights)

    @property
    def _weighted_degrees(self) -> Array:
        """Negative weights count by their size, so that no degree is negative or cancels out."""
        if self.values.weights is None:
            return self.degrees
        totals = np.bincount(self.targets, np.abs(self.values.weights), self.node_count)
        return np.where(totals > 0, totals, np.inf)  # to divide by it then gives zero

    def _weighted(self, factors: Floats) -> Tensor:
        weights = self.values.weights
        return self.place.floats(factors if weights is None else factors * weights)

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
