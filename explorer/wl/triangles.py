"""How many triangles each node lies in: something that WL cannot count."""

import numpy as np
from scipy import sparse

from explorer.arrays import Ints
from explorer.compiled import compiled
from explorer.graph.structure import Structure
from explorer.work import Progress, Work

_EDGES_PER_STEP = 8_000_000


def triangle_counts(structure: Structure) -> Work[Ints]:
    """Direction and loops are ignored."""
    count = structure.node_count
    # Edges point to the end with more edges, so that a hub's neighbors are never paired up.
    rank = np.argsort(np.argsort(np.bincount(structure.edges.ravel(), minlength=count)))
    low, high = np.sort(rank[np.delete(structure.edges, structure.loops, axis=0)], axis=1).T
    upward = sparse.csr_array((np.ones(len(low)), (low, high)), shape=(count, count))
    counts, beside = np.zeros(count, dtype=np.int64), np.full(count, -1)
    done = 0
    while done < count:
        yield Progress("Counting triangles", done / count)
        done = _count(upward.indptr, upward.indices, counts, beside, done, _EDGES_PER_STEP)
    return counts[rank]


@compiled
def _count(starts: Ints, targets: Ints, counts: Ints, beside: Ints, a: int, effort: int) -> int:
    while a < len(counts) and effort > 0:
        for edge in range(starts[a], starts[a + 1]):
            beside[targets[edge]] = a
        for edge in range(starts[a], starts[a + 1]):
            b = targets[edge]
            effort -= 1 + starts[b + 1] - starts[b]
            for onward in range(starts[b], starts[b + 1]):
                c = targets[onward]
                if beside[c] == a:
                    counts[a] += 1
                    counts[b] += 1
                    counts[c] += 1
        a += 1
    return a
