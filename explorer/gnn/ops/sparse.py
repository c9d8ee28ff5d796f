"""Sparse-times-dense products whose transposes are prepared once, not in every backward pass."""

from functools import cached_property
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn.functional import embedding_bag

from explorer.arrays import Matrix
from explorer.gnn.machine import Place


class Pattern:
    """Where a CSR matrix has entries. The entries' values are given with each product."""

    def __init__(self, matrix: Matrix, place: Place, symmetric: bool = False) -> None:
        self.matrix, self.place, self.symmetric = matrix, place, symmetric
        self.starts = place.ints(matrix.indptr, torch.int32)
        self.columns = place.ints(matrix.indices, torch.int32)

    @cached_property
    def transposed(self) -> tuple[Pattern, Tensor]:
        """The transposed pattern, and which entry of this one each of its entries is."""
        # A matrix's arrays by column are its transpose's by row.
        flipped = self.filled(np.arange(self.matrix.nnz, dtype=np.int32)).tocsc()
        return Pattern(flipped, self.place), self.place.ints(flipped.data, torch.int32)

    def filled(self, values: Matrix) -> Matrix:
        return sparse.csr_array(
            (values, self.matrix.indices, self.matrix.indptr), self.matrix.shape
        )

    def times(self, values: Tensor | None, dense: Tensor) -> Tensor:
        """With no values, every entry is 1."""
        learns = dense.requires_grad or (values is not None and values.requires_grad)
        if learns and torch.is_grad_enabled():
            return _Product.apply(self, values, dense)
        return self.pool(dense.detach(), "sum", values)

    def pool(self, dense: Tensor, mode: str, values: Tensor | None = None) -> Tensor:
        # Several times quicker than torch's sparse product, which computes the same.
        return embedding_bag(
            self.columns,
            dense.contiguous(),
            self.starts,
            mode=mode,
            per_sample_weights=values,
            include_last_offset=True,
        )


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, pattern: Pattern, values: Tensor | None, dense: Tensor) -> Tensor:
        ctx.pattern = pattern
        ctx.save_for_backward(values, dense if ctx.needs_input_grad[1] else None)
        return pattern.times(None if values is None else values.detach(), dense)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[None, Tensor | None, Tensor | None]:
        pattern, (values, dense) = ctx.pattern, ctx.saved_tensors
        gradient = gradient.contiguous()
        for_values = for_dense = None
        if ctx.needs_input_grad[1]:
            entries = torch.sparse_csr_tensor(
                pattern.starts,
                pattern.columns,
                torch.zeros_like(values),
                pattern.matrix.shape,
                check_invariants=False,
            )
            for_values = torch.sparse.sampled_addmm(
                entries, gradient, dense.T, out=entries
            ).values()
        if ctx.needs_input_grad[2] and values is None and pattern.symmetric:
            for_dense = pattern.times(None, gradient)
        elif ctx.needs_input_grad[2]:
            transposed, order = pattern.transposed
            reordered = None if values is None else values.index_select(0, order)
            for_dense = transposed.times(reordered, gradient)
        return None, for_values, for_dense
