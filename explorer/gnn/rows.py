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

from explorer.arrays import Floats, Ints, Matrix
from explorer.gnn.machine import Place, to_numpy
from explorer.gnn.sparse import Pattern

_SMALLEST_NORM = 1e-12


@dataclass(eq=False)
class WideRows:
    """An (n, width) matrix that is known by its product with weights."""

    width: int
    place: Place
    times: Callable[[Tensor], Tensor]  # (width, d) -> (n, d)
    write_out: Callable[[], Matrix]  # the matrix itself, sparse and without gradients

    @cached_property
    def matrix(self) -> Matrix:
        return self.write_out()

    @cached_property
    def squared_lengths(self) -> Tensor:
        matrix = self.matrix
        squares = sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
        return self.place.floats(squares.sum(axis=1)[:, None])

    def __matmul__(self, weights: Tensor) -> Tensor:
        return self.times(weights)

    def __add__(self, other: Rows) -> WideRows:
        assert isinstance(other, WideRows)
        return WideRows(
            self.width,
            self.place,
            lambda w: self @ w + other @ w,
            lambda: self.matrix + other.matrix,
        )

    def __mul__(self, factor: Tensor) -> WideRows:
        """Times one number, or one per row."""
        return WideRows(
            self.width,
            self.place,
            lambda w: (self @ w) * factor,
            lambda: self.matrix.multiply(to_numpy(factor)).tocsr(),
        )


class SparseRows(WideRows):
    """Wide rows whose entries are at hand: a model's inputs."""

    def __init__(self, pattern: Pattern, values: Tensor) -> None:
        self.pattern, self.values = pattern, values
        super().__init__(
            pattern.matrix.shape[1],
            pattern.place,
            lambda w: pattern.times(values, w),
            lambda: pattern.filled(to_numpy(values)),
        )


Rows: TypeAlias = Tensor | WideRows


def as_rows(matrix: Matrix, place: Place) -> Rows:
    if isinstance(matrix, np.ndarray):
        return place.floats(matrix)
    return SparseRows(Pattern(matrix, place), place.floats(matrix.data))


def read_rows(rows: Rows, nodes: Ints) -> Floats:
    """These nodes' vectors, written out."""
    return to_numpy(rows)[nodes] if isinstance(rows, Tensor) else rows.matrix[nodes].toarray()


def concatenate(left: Rows, right: Rows) -> Rows:
    if isinstance(left, Tensor) and isinstance(right, Tensor):
        return torch.cat([left, right], dim=1)
    assert isinstance(left, WideRows)
    split = left.width

    def write_out() -> Matrix:
        after = sparse.csr_array(to_numpy(right)) if isinstance(right, Tensor) else right.matrix
        return sparse.hstack([left.matrix, after], format="csr")

    width = split + (right.shape[1] if isinstance(right, Tensor) else right.width)
    return WideRows(width, left.place, lambda w: left @ w[:split] + right @ w[split:], write_out)


def inverse_length(*parts: Rows) -> Tensor:
    """(n, 1): one over the L2 length of the parts concatenated."""
    first, *rest = (
        part.square().sum(dim=1, keepdim=True) if isinstance(part, Tensor) else part.squared_lengths
        for part in parts
    )
    return sum(rest, first).clamp_min(_SMALLEST_NORM**2).rsqrt()
