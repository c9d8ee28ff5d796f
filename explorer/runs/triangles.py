"""Which nodes lie on a triangle: a target that WL, and so these models, cannot always see."""

import numpy as np
from scipy import sparse

from explorer.arrays import Bools, Ints, Matrix
from explorer.compiled import compiled


def on_triangle(adjacency: Matrix) -> Bools:
    # With each edge pointing to its end of higher degree, no hub has a long list to scan.
    rank = np.argsort(np.argsort(np.diff(adjacency.indptr), kind="stable"))
    low, high = adjacency.nonzero()
    up = rank[low] < rank[high]
    upward = sparse.csr_array((np.ones(up.sum(), bool), (low[up], high[up])), adjacency.shape)
    return _mark_triangles(upward.indptr.astype(np.int64), upward.indices.astype(np.int64))


@compiled
def _mark_triangles(starts: Ints, ends: Ints) -> Bools:
    count = len(starts) - 1
    found = np.zeros(count, np.bool_)
    reached_from = np.full(count, -1)
    for first in range(count):
        above = ends[starts[first] : starts[first + 1]]
        for second in above:
            reached_from[second] = first
        for second in above:
            for third in ends[starts[second] : starts[second + 1]]:
                if reached_from[third] == first:
                    found[first] = found[second] = found[third] = True
    return found
