"""Sums over neighbors. The speed tricks live here, so that the layers read as their formulas."""

from __future__ import annotations

from functools import cached_property

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from explorer.arrays import Matrix
from explorer.gnn.rows import Rows, WideRows
from explorer.gnn.sparse import Pattern


class Neighborhoods:
    """Row v of the adjacency lists the nodes that v hears from."""

    def __init__(self, adjacency: Matrix, dtype: torch.dtype) -> None:
        self._adjacency, self._dtype = adjacency, dtype
        self._head_patterns: dict[int, Pattern] = {}
        self.node_count: int = adjacency.shape[0]

    @cached_property
    def with_self(self) -> Neighborhoods:
        """N(v) and v itself, once, whether or not it has a self-loop."""
        closed = self._adjacency + sparse.eye_array(self.node_count, format="csr")
        return Neighborhoods(closed, self._dtype)

    @cached_property
    def source(self) -> Tensor:
        """Per edge, the neighbor."""
        return torch.tensor(self._adjacency.indices, dtype=torch.int64)

    @cached_property
    def target(self) -> Tensor:
        """Per edge, the node that hears from it. Sorted."""
        return torch.from_numpy(np.repeat(np.arange(self.node_count), self._degrees))

    def sum(self, h: Rows) -> Rows:
        return self._sum(h)

    def mean(self, h: Rows) -> Rows:
        """Zero for a node without neighbors."""
        return self._mean(h)

    def softmax(self, scores: Tensor) -> Tensor:  # (heads, edges) -> (heads, edges)
        """Over each node's neighbors."""
        target = self.target.expand_as(scores)
        blank = scores.new_zeros(len(scores), self.node_count)
        highest = blank.scatter_reduce(1, target, scores.detach(), "amax", include_self=False)
        odds = (scores - highest.gather(1, target)).exp()
        return odds / blank.scatter_add(1, target, odds).gather(1, target)

    def weighted_sum(self, weights: Tensor, h: Tensor) -> Tensor:
        """(heads, edges) and (heads, n, d) -> (heads, n, d), as one block-diagonal product."""
        heads = len(weights)
        if heads not in self._head_patterns:
            blocks = sparse.block_diag([self._adjacency] * heads, format="csr")
            self._head_patterns[heads] = Pattern(blocks)
        return self._head_patterns[heads].times(weights.flatten(), h.flatten(0, 1)).view(h.shape)

    @cached_property
    def _degrees(self) -> Matrix:
        return np.diff(self._adjacency.indptr)

    @cached_property
    def _sum(self) -> _Mix:
        return _Mix(self._adjacency, torch.ones(self._adjacency.nnz, dtype=self._dtype))

    @cached_property
    def _mean(self) -> _Mix:
        shares = 1 / np.repeat(self._degrees, self._degrees)
        return _Mix(self._adjacency, torch.tensor(shares, dtype=self._dtype))


class _Mix:
    """A weighted sum over neighbors with fixed weights."""

    def __init__(self, adjacency: Matrix, weights: Tensor) -> None:
        self._pattern, self._weights = Pattern(adjacency), weights
        entries = (weights.numpy(), adjacency.indices, adjacency.indptr)
        self._matrix = sparse.csr_array(entries, adjacency.shape)
        self._last: tuple[WideRows, WideRows] | None = None

    def __call__(self, h: Rows) -> Rows:
        if isinstance(h, Tensor):
            return self._pattern.times(self._weights, h)
        # The inputs are the same object in every epoch, so what is derived from them is kept.
        if self._last is None or self._last[0] is not h:
            pattern, weights, matrix = self._pattern, self._weights, self._matrix
            mixed = WideRows(
                h.width, lambda w: pattern.times(weights, h @ w), lambda: matrix @ h.matrix
            )
            self._last = h, mixed
        return self._last[1]
