"""A graph's features, scaled so that their units do not matter."""

import numpy as np

from explorer.arrays import Floats, Ints, Matrix, dense
from explorer.graph.graph import Graph
from explorer.inputs.encoding import FEW_VALUES, standardized

_FEWEST_WORDS, _MOST_WORDS_USED = 100, 0.1
_LARGEST_UNSCALED = 10
_BLOCK = 4_000_000  # numbers that are measured at a time


def has_words(graph: Graph) -> bool:
    """Whether the features are bags of words: wide, and nearly all zero."""
    features = graph.features
    if features is None or features.shape[1] < _FEWEST_WORDS:
        return False
    used = np.count_nonzero(features) if isinstance(features, np.ndarray) else features.nnz
    return used <= _MOST_WORDS_USED * graph.node_count * features.shape[1]


def measurements_among_words(features: Matrix) -> Ints:
    """The columns that are no words: most nodes have a value, and there are many values."""
    used = np.asarray((features != 0).sum(axis=0))
    full = np.flatnonzero(2 * used > features.shape[0])
    counts = np.array([len(np.unique(column)) for column in dense(features[:, full]).T])
    return full[counts > FEW_VALUES]


def unit_free_scaling(features: Floats) -> Floats:
    """(2, width): each column's center and spread, by which any unit gives the same inputs.

    A column of two values becomes 0 and 1, so a one-hot column stays as it is. A constant one
    becomes 0, or 1 if there is no other kind, since from zeros alone nothing can be learned.
    """
    count, width = features.shape
    step = max(_BLOCK // max(count, 1), 1)
    blocks = (features[:, start : start + step] for start in range(0, width, step))
    center, spread = np.hstack([np.empty((2, 0)), *map(_center_and_spread, blocks)])
    if not spread.any():
        spread = np.maximum(abs(center), 1)
        center = center - spread
    return np.array([center, np.where(spread > 0, spread, 1)], np.float32)


def _center_and_spread(columns: Floats) -> Floats:
    rows = np.ascontiguousarray(columns.T, np.float64)
    known = np.isfinite(rows)
    low = rows.min(axis=1, where=known, initial=np.inf)
    high = rows.max(axis=1, where=known, initial=-np.inf)
    two_valued = (known & ((rows == low[:, None]) | (rows == high[:, None]))).all(axis=1)
    two_valued = (two_valued | (low == high)) & known.any(axis=1)
    counts = np.maximum(known.sum(axis=1), 1)
    mean = rows.sum(axis=1, where=known) / counts
    deviation = np.sqrt(np.square(rows - mean[:, None]).sum(axis=1, where=known) / counts)
    return np.where(two_valued, [low, high - low], [mean, deviation])


def literal_scaling(features: Floats) -> Floats:
    """Likewise, but only columns that are large or have gaps are standardized."""
    scaling = np.array([[0], [1]], np.float32).repeat(features.shape[1], axis=1)
    largest = np.maximum(features.max(axis=0, initial=0), -features.min(axis=0, initial=0))
    for index in np.flatnonzero(~(largest <= _LARGEST_UNSCALED)).tolist():
        values = features[np.isfinite(features[:, index]), index].astype(np.float64)
        if len(values):
            scaling[:, index] = values.mean(), values.std() or 1
    return scaling


def scaled_words(features: Matrix, scaling: Floats | None) -> Matrix:
    """Each node's words sum to 1, so a long text weighs no more than a short one.

    Columns that have a center and a spread, where the words have NaN, are standardized instead.
    """
    from scipy import sparse

    words = sparse.csr_array(features, copy=True)
    words.data[~np.isfinite(words.data)] = 0
    if scaling is not None:
        words.data[~np.isnan(scaling[0])[words.indices]] = 0
    totals = abs(words).sum(axis=1)
    words.data /= np.repeat(np.where(totals > 0, totals, 1), np.diff(words.indptr))
    if scaling is None:
        return words
    measured = np.flatnonzero(~np.isnan(scaling[0]))
    values = standardized(dense(features[:, measured]), *scaling[:, measured])
    places = sparse.eye_array(words.shape[1], dtype=np.float32, format="csr")[measured]
    return words + sparse.csr_array(values) @ places
