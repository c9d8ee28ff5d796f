"""Embeddings reduced to their few most telling directions."""

import numpy as np

from explorer.arrays import Floats, Matrix

_SPARE_DIRECTIONS = 7
_PASSES = 4
_ROUNDING_NOISE = 1e-5  # of the values' size: a smaller spread is not a difference


def principal_components(rows: Matrix, count: int) -> Floats:
    """(n, count) PCA scores; zero in directions along which nothing varies.

    Subspace iteration, centered on the fly, so that sparse rows stay sparse.
    """
    nodes, width = rows.shape
    scores = np.zeros((nodes, count))
    if nodes < 2:
        return scores
    mean = rows.mean(axis=0, dtype=np.float64).astype(rows.dtype)
    axes = np.random.default_rng(0).normal(size=(width, min(width, count + _SPARE_DIRECTIONS)))
    for done in range(_PASSES + 1):
        axes = np.linalg.qr(axes)[0].astype(rows.dtype)
        spread = rows @ axes - mean @ axes
        if done < _PASSES:
            axes = rows.T @ spread - np.outer(mean, spread.sum(axis=0))
    spread = spread.astype(np.float64)
    leading = spread @ np.linalg.eigh(spread.T @ spread)[1][:, ::-1][:, :count]
    varies = leading.std(axis=0) > _ROUNDING_NOISE * np.linalg.norm(mean)
    scores[:, : leading.shape[1]] = leading * varies
    return scores


class SteadyProjection:
    """PCA whose axes follow on from the last call's, so that a picture neither flips nor spins."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._last: Floats | None = None

    def __call__(self, rows: Matrix) -> Floats:
        scores = principal_components(rows, self._count)
        if self._last is not None and self._last.shape == scores.shape and self._last.any():
            left, _, right = np.linalg.svd(scores.T @ self._last)
            scores = scores @ (left @ right)
        self._last = scores
        return scores
