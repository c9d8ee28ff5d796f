"""Sparse-times-dense products whose transposes are prepared once, not in every backward pass."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from explorer.arrays import Matrix


class Pattern:
    """Where a CSR matrix has entries. The entries' values are given with each product."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix
        self.shape = matrix.shape
        self.starts = torch.tensor(matrix.indptr, dtype=torch.int32)
        self.columns = torch.tensor(matrix.indices, dtype=torch.int32)

    @cached_property
    def transposed(self) -> tuple[Pattern, Tensor]:
        """The transposed pattern, and which entry of this one each of its entries is."""
        matrix = self._matrix
        entries = sparse.csr_array(
            (np.arange(matrix.nnz), matrix.indices, matrix.indptr), self.shape
        )
        flipped = entries.T.tocsr()
        return Pattern(flipped), torch.from_numpy(flipped.data)

    def filled(self, values: Tensor) -> Tensor:
        return torch.sparse_csr_tensor(
            self.starts, self.columns, values, self.shape, check_invariants=False
        )

    def times(self, values: Tensor, dense: Tensor) -> Tensor:
        return _Product.apply(self, values, dense)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, pattern: Pattern, values: Tensor, dense: Tensor) -> Tensor:
        ctx.pattern = pattern
        ctx.save_for_backward(values, dense)
        return pattern.filled(values) @ dense

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[None, Tensor | None, Tensor | None]:
        values, dense = ctx.saved_tensors
        gradient = gradient.contiguous()
        for_values = for_dense = None
        if ctx.needs_input_grad[1]:
            entries = ctx.pattern.filled(values)
            for_values = torch.sparse.sampled_addmm(entries, gradient, dense.T, beta=0).values()
        if ctx.needs_input_grad[2]:
            transposed, order = ctx.pattern.transposed
            for_dense = transposed.filled(values.index_select(0, order)) @ gradient
        return None, for_values, for_dense
