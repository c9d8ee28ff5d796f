"""Which embeddings are the same, given that sums in another order round differently."""

import numpy as np

from explorer.arrays import Ints, Matrix

# Of a layer's largest value. Rounding in float64 stays far below this.
TOLERANCE = 1e-12
_DIRECTIONS = 4


def equal_rows(rows: Matrix, tolerance: float = TOLERANCE) -> Ints:
    """A class for each row, numbered from 0. Rows must come from a float64 pass.

    Classes are cut at the gaps along a few random directions. Rounding to a grid would instead
    split equal values that straddle one of its lines.
    """
    count, width = rows.shape
    classes = np.zeros(count, dtype=np.int64)
    if count < 2 or width == 0:
        return classes
    gap = tolerance * float(abs(rows).max())
    directions = np.random.default_rng(0).normal(size=(width, _DIRECTIONS))
    for values in (rows @ directions).T:
        order = np.lexsort((values, classes))
        cuts = (np.diff(values[order]) > gap) | (np.diff(classes[order]) != 0)
        classes[order] = np.r_[0, cuts.cumsum()]
    return classes


def parts_per_class(classes: Ints, finer: Ints) -> Ints:
    """For each class, how many different values of `finer` its nodes have."""
    return np.bincount(np.unique(classes.astype(np.int64) << 32 | finer) >> 32)
