"""Node vectors that are too wide to write out.

Bag-of-words and one-hot inputs are wide and nearly empty. Every layer ends up multiplying them
by a weight matrix, and sums and means commute with that product, so the product is taken first.
A layer writes its formula once, with the functions here, for tensors and wide rows alike.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from explorer.arrays import Matrix
from explorer.gnn.sparse import Pattern

_SMALLEST_NORM = 1e-12


@dataclass(eq=False)
class WideRows:
    """An (n, width) matrix that is known by its product with weights."""

    width: int
    times: Callable[[Tensor], Tensor]  # (width, d) -> (n, d)
    write_out: Callable[[], Matrix]  # the matrix itself, sparse and without gradients

    @cached_property
    def matrix(self) -> Matrix:
        return self.write_out()

    @cached_property
    def squared_lengths(self) -> Tensor:
        return torch.from_numpy(self.matrix.power(2).sum(axis=1)[:, None])

    def __matmul__(self, weights: Tensor) -> Tensor:
        return self.times(weights)

    def __add__(self, other: Rows) -> WideRows:
        assert isinstance(other, WideRows)
        return WideRows(
            self.width, lambda w: self @ w + other @ w, lambda: self.matrix + other.matrix
        )

    def __mul__(self, factor: Tensor) -> WideRows:
        """Times one number, or one per row."""
        return WideRows(
            self.width,
            lambda w: (self @ w) * factor,
            lambda: self.matrix.multiply(factor.detach().numpy()).tocsr(),
        )


class SparseRows(WideRows):
    """Wide rows whose entries are at hand: a model's inputs."""

    def __init__(self, matrix: Matrix, values: Tensor, pattern: Pattern | None = None) -> None:
        self.values, self.pattern, self._layout = values, pattern or Pattern(matrix), matrix
        super().__init__(
            matrix.shape[1],
            lambda w: self.pattern.times(values, w),
            lambda: sparse.csr_array((values.numpy(), matrix.indices, matrix.indptr), matrix.shape),
        )

    def with_values(self, values: Tensor) -> SparseRows:
        return SparseRows(self._layout, values, self.pattern)


Rows: TypeAlias = Tensor | WideRows


def as_rows(matrix: Matrix, dtype: torch.dtype) -> Rows:
    if isinstance(matrix, np.ndarray):
        return torch.tensor(matrix, dtype=dtype)
    return SparseRows(matrix, torch.tensor(matrix.data, dtype=dtype))


def concatenate(left: Rows, right: Rows) -> Rows:
    if isinstance(left, Tensor) and isinstance(right, Tensor):
        return torch.cat([left, right], dim=1)
    assert isinstance(left, WideRows)
    assert isinstance(right, WideRows)
    return WideRows(
        left.width + right.width,
        lambda w: left @ w[: left.width] + right @ w[left.width :],
        lambda: sparse.hstack([left.matrix, right.matrix], format="csr"),
    )


def inverse_length(*parts: Rows) -> Tensor:
    """(n, 1): one over the L2 length of the parts concatenated."""
    first, *rest = (
        part.square().sum(dim=1, keepdim=True) if isinstance(part, Tensor) else part.squared_lengths
        for part in parts
    )
    return sum(rest, first).clamp_min(_SMALLEST_NORM**2).rsqrt()
