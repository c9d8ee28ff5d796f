"""Node vectors that are too wide to be worth writing out.

Bag-of-words and one-hot inputs are wide and nearly empty. Every layer ends up multiplying them
by a weight matrix, and sums and means commute with that product, so the product is taken first.
So too with a concatenation, whose halves are multiplied where they lie.
A layer writes its formula once, with the functions here, for tensors and wide rows alike.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from explorer.arrays import Ints, Matrix
from explorer.gnn.machine import Place, to_numpy
from explorer.gnn.ops.sparse import Pattern

_SMALLEST_NORM = 1e-12
_NARROW = 16  # columns
_FEW = 2000  # rows: up to here, the number of calls matters more than what each does


@dataclass(eq=False)
class WideRows:
    """An (n, width) matrix that is known by its product with weights."""

    width: int
    place: Place
    times: Callable[[Tensor], Tensor]  # (width, d) -> (n, d)
    write_out: Callable[[], Matrix]  # the matrix itself, without gradients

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

    def __mul__(self, factor: Tensor) -> WideRows:
        """Times one number, or one per row."""

        def write_out() -> Matrix:
            scaled = self.matrix * to_numpy(factor)
            return scaled if isinstance(scaled, np.ndarray) else scaled.tocsr()

        return WideRows(self.width, self.place, lambda w: (self @ w).mul_(factor), write_out)


class SparseRows(WideRows):
    """Wide rows whose entries are at hand: a model's inputs."""

    def __init__(self, pattern: Pattern, values: Tensor) -> None:
        self.pattern, self.values = pattern, values

        def constant() -> Tensor:
            if values.requires_grad:  # lengths and maxima are taken outside torch
                raise RuntimeError("Sparse inputs have no gradient. Give them as a dense array.")
            return values

        super().__init__(
            pattern.matrix.shape[1],
            pattern.place,
            lambda w: pattern.times(constant(), w),
            lambda: pattern.filled(to_numpy(constant())),
        )


type Rows = Tensor | WideRows


def as_rows(matrix: Matrix, place: Place) -> Rows:
    if isinstance(matrix, np.ndarray):
        return place.floats(matrix)
    return SparseRows(Pattern(matrix, place), place.floats(matrix.data))


def read_rows(rows: Rows, nodes: Ints) -> Matrix:
    """These nodes' vectors, written out; sparse ones stay sparse."""
    return _written_out(rows)[nodes]


def _written_out(rows: Rows) -> Matrix:
    return to_numpy(rows) if isinstance(rows, Tensor) else rows.matrix


def project(h: Rows, weights: Tensor, bias: Tensor | None = None) -> Tensor:
    """h W + b."""
    if isinstance(h, Tensor) and weights.shape[1] < _NARROW and len(h) > _FEW:
        # The same product, transposed: three times as quick with few columns, such as classes.
        product = (weights.T.contiguous() @ h.T).T
    elif isinstance(h, Tensor) and bias is not None and len(h) <= _FEW:
        return torch.addmm(bias, h, weights)
    else:
        product = h @ weights
    return product if bias is None else product.add_(bias)


def add_to(left: Rows, right: Rows) -> Rows:
    """Their sum. A tensor on the left is overwritten."""
    if isinstance(left, Tensor):
        assert isinstance(right, Tensor)
        return left.add_(right)
    assert isinstance(right, WideRows)
    return WideRows(
        left.width, left.place, lambda w: left @ w + right @ w, lambda: left.matrix + right.matrix
    )


def concatenate(left: Rows, right: Rows, place: Place) -> WideRows:
    split, rest = (r.shape[1] if isinstance(r, Tensor) else r.width for r in (left, right))

    def times(w: Tensor) -> Tensor:
        return project(left, w[:split]).add_(project(right, w[split:]))

    def write_out() -> Matrix:
        halves = [_written_out(left), _written_out(right)]
        if isinstance(left, Tensor):
            return np.hstack(halves)
        return sparse.hstack([sparse.csr_array(half) for half in halves], format="csr")

    return WideRows(split + rest, place, times, write_out)


def inverse_length(*parts: Rows) -> Tensor:
    """(n, 1): one over the L2 length of the parts concatenated."""
    first, *rest = (
        _SquaredLengths.apply(part) if isinstance(part, Tensor) else part.squared_lengths
        for part in parts
    )
    return sum(rest, first).clamp_min(_SMALLEST_NORM**2).rsqrt()


class _SquaredLengths(torch.autograd.Function):
    """One pass over the rows in each direction, where squaring and summing takes five."""

    @staticmethod
    def forward(ctx: Any, h: Tensor) -> Tensor:
        ctx.save_for_backward(h)
        return torch.linalg.vector_norm(h, dim=1, keepdim=True).square_()

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return ctx.saved_tensors[0] * (2 * gradient)
