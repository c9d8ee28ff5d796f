"""Which embeddings are the same, given that sums in another order round differently."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Floats, Ints, Matrix
from explorer.errors import InputError

# Of a layer's largest value. Rounding in float64 stays far below this.
TOLERANCE = 1e-12
_SINGLE_TOLERANCE = 1e-5  # the same for float32
_DIRECTIONS = 4


@dataclass(frozen=True, eq=False)
class Sketch:
    """Rows seen along a few random directions, which is enough to tell them apart."""

    values: Floats  # (rows, directions)
    scale: float  # the largest entry of the rows
    rounding: float = TOLERANCE  # no smaller difference means anything

    @classmethod
    def of(cls, rows: Matrix) -> Sketch:
        count, width = rows.shape
        scale = float(max(rows.max(), -rows.min())) if count and width else 0.0
        if not np.isfinite(scale):
            raise InputError("This model's numbers overflow, so they cannot be compared.")
        return cls(rows @ np.random.default_rng(0).normal(size=(width, _DIRECTIONS)), scale)

    @classmethod
    def stacked(cls, parts: Sequence[Sketch]) -> Sketch:
        scale, rounding = max(p.scale for p in parts), max(p.rounding for p in parts)
        return cls(np.vstack([part.values for part in parts]), scale, rounding)

    def classes(self, tolerance: float = TOLERANCE) -> Ints:
        """Cut at the gaps. Rounding to a grid would split equal values that straddle a line."""
        classes = np.zeros(len(self.values), dtype=np.int64)
        gap, of_class = max(tolerance, self.rounding) * self.scale, np.zeros(len(classes))
        for values in self.values.T:
            of_class[classes] = values
            if (abs(values - of_class[classes]) <= gap).all():
                continue  # no class has a gap, as is usual after the first direction
            order = np.lexsort((values, classes)) if classes.any() else np.argsort(values)
            cuts = (np.diff(values[order]) > gap) | (np.diff(classes[order]) != 0)
            classes[order] = np.r_[0, cuts.cumsum()]
        return classes


def depth_sketches(matrices: Sequence[Matrix]) -> list[Sketch]:
    """Of a model's inputs, which are exact, and its layers: not every module has float64."""
    return [
        replace(Sketch.of(rows), rounding=_SINGLE_TOLERANCE)
        if depth and rows.dtype != np.float64
        else Sketch.of(rows)
        for depth, rows in enumerate(matrices)
    ]


def equal_rows(rows: Matrix, tolerance: float = TOLERANCE) -> Ints:
    """A class for each row, numbered from 0. Rows must come from a float64 pass."""
    return Sketch.of(rows).classes(tolerance)


def parts_per_class(classes: Ints, finer: Ints) -> Ints:
    """For each class, how many different values of `finer` its nodes have."""
    return np.bincount(np.unique(classes.astype(np.int64) << 32 | finer) >> 32)
