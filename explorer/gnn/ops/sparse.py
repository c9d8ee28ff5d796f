"""Sparse-times-dense products whose transposes are prepared once, not in every backward pass."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from explorer.arrays import Ints, Matrix
from explorer.gnn.machine import Place

_BAG_MODES = {"sum": 0, "max": 2}
_FEW_COLUMNS = 2**16  # up to here, numpy sorts them by radix
_LARGEST_TABLE = 2**22


class Entries(NamedTuple):
    """A CSR matrix without its values, and without scipy's checks, which a small batch feels."""

    indptr: Ints
    indices: Ints
    shape: tuple[int, int]

    @property
    def nnz(self) -> int:
        return len(self.indices)


def numbered(keys: Ints) -> tuple[Ints, Ints]:
    """Where one of each different key is, and each key's number among those. None is negative."""
    if keys.max(initial=0) > _LARGEST_TABLE:
        keys = np.unique(keys, return_inverse=True)[1]
    # A table that is only written where it will be read is several times quicker than a sort.
    table, places = np.empty(keys.max(initial=0) + 1, np.int64), np.arange(len(keys))
    table[keys] = places
    examples = np.flatnonzero(table[keys] == places)
    table[keys[examples]] = places[: len(examples)]
    return examples, table[keys]


class Pattern:
    """Where a CSR matrix has entries. The entries' values are given with each product."""

    def __init__(self, matrix: Matrix, place: Place, symmetric: bool = False) -> None:
        self.matrix, self.place, self.symmetric = matrix, place, symmetric
        self.starts = place.ints(matrix.indptr, torch.int32)
        self.columns = place.ints(matrix.indices, torch.int32)

    @cached_property
    def transposed(self) -> tuple[Pattern, Tensor]:
        """The transposed pattern, and which entry of this one each of its entries is."""
        (height, width), columns = self.matrix.shape, self.matrix.indices
        if width > _FEW_COLUMNS:  # a matrix's arrays by column are its transpose's by row
            flipped = self.filled(np.arange(len(columns), dtype=np.int32)).tocsc()
            order, starts, rows = flipped.data, flipped.indptr, flipped.indices
        else:
            order = columns.astype(np.uint16).argsort(kind="stable")
            starts = np.bincount(columns + 1, minlength=width + 1).cumsum()
            rows = np.arange(height).repeat(np.diff(self.matrix.indptr))[order]
        entries = Entries(starts, rows, (width, height))
        return Pattern(entries, self.place), self.place.ints(order, torch.int32)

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
        return torch.embedding_bag(
            dense.contiguous(),
            self.columns,
            self.starts,
            mode=_BAG_MODES[mode],
            per_sample_weights=values,
            include_last_offset=True,
        )[0]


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
