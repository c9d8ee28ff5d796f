"""Values that live on edges, as attention does. Every step is a product with a fixed pattern."""

from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from explorer.gnn.ops.sparse import Pattern

_SAFE_SCORE = 30  # up to here, exp() neither overflows nor vanishes


class Edges:
    """The edges of a square adjacency, in its order: by the node that hears, then its neighbor."""

    def __init__(self, adjacency: Pattern) -> None:
        matrix = adjacency.matrix
        self._place = place = adjacency.place
        nodes, edges = matrix.shape[0], matrix.nnz
        ones = np.ones(edges, np.int8)
        self._adjacency = adjacency.filled(ones)
        targets = np.repeat(np.arange(nodes, dtype=np.int32), np.diff(matrix.indptr))
        ends = np.column_stack([targets, nodes + matrix.indices]).ravel()
        entries = ones.repeat(2), ends, np.arange(0, 2 * edges + 1, 2, dtype=np.int32)
        self._ends = Pattern(sparse.csr_array(entries, (edges, 2 * nodes)), place)
        entries = ones, np.arange(edges, dtype=np.int32), matrix.indptr
        self._by_target = Pattern(sparse.csr_array(entries, (nodes, edges)), place)
        self._targets = place.ints(targets)
        self._by_head: dict[int, Pattern] = {}

    def pair_sums(self, own: Tensor, other: Tensor) -> Tensor:
        sums = self._ends.times(None, torch.cat([own, other]).flatten(1))
        return sums.unflatten(1, own.shape[1:])

    def softmax(self, scores: Tensor) -> Tensor:
        return _Softmax.apply(self, scores)

    def per_target(self, values: Tensor, mode: str) -> Tensor:
        """On each edge, the sum or max of the values on all edges into the same node."""
        return self._by_target.pool(values.detach(), mode).index_select(0, self._targets)

    def weighted_sum(self, weights: Tensor, h: Tensor) -> Tensor:
        """All heads as one block-diagonal product."""
        heads = weights.shape[1]
        if heads not in self._by_head:
            blocks = sparse.block_diag([self._adjacency] * heads, format="csr")
            self._by_head[heads] = Pattern(blocks, self._place)
        summed = self._by_head[heads].times(weights.T.flatten(), h.transpose(0, 1).flatten(0, 1))
        return summed.unflatten(0, (heads, len(h))).transpose(0, 1)


class _Softmax(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, edges: Edges, scores: Tensor) -> Tensor:
        if scores.numel() and max(-scores.min(), scores.max()) > _SAFE_SCORE:
            scores = scores - edges.per_target(scores, "max")  # slow, and changes no share
        odds = scores.exp()
        shares = odds.div_(edges.per_target(odds, "sum"))
        ctx.edges = edges
        ctx.save_for_backward(shares)
        return shares

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[None, Tensor]:
        (shares,) = ctx.saved_tensors
        weighted = gradient.contiguous() * shares
        return None, weighted.addcmul_(shares, ctx.edges.per_target(weighted, "sum"), value=-1)
