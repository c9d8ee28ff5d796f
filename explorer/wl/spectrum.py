"""The smoothest eigenvectors of the Laplacian D - A, in each connected component."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.graph.structure import Structure
from explorer.wl.walks import simple_adjacency
from explorer.work import Progress, Work

MOST_NODES = 3_000  # in a component; the time is cubic in this
_MOST_STEPS = 4 * MOST_NODES**3
_ENTRIES_PER_STEP = 1_000_000
_DECIMALS = 9  # below this, equal entries differ by rounding


def eigenvectors(structure: Structure, count: int) -> Work[Floats]:
    """(n, count), without the constant one, each with a mean square of 1 in its component.

    Direction and loops are ignored, and a component with too few nodes gets zeros. The sign makes
    the sum of cubes positive. Where that is 0, or an eigenvalue repeats, the result depends on
    the order of the nodes.
    """
    adjacency = simple_adjacency(structure)
    parts = connected_components(adjacency, directed=False)[1]
    sizes = np.bincount(parts)
    if sizes.max(initial=0) > MOST_NODES or (sizes**3.0).sum() > _MOST_STEPS:
        raise InputError(
            f"Eigenvectors are for connected components of up to {MOST_NODES:,} nodes, and for "
            f"no more work than four of those. The largest here has {sizes.max():,}."
        )
    vectors, order = np.zeros((len(parts), count)), np.argsort(parts, kind="stable")
    for size in np.unique(sizes[sizes > 1]).tolist():
        members = order[sizes[parts[order]] == size].reshape(-1, size)
        step = _ENTRIES_PER_STEP // size**2 + 1
        for first in range(0, len(members), step):
            yield Progress("Finding eigenvectors")
            nodes = members[first : first + step].ravel()
            rows, columns = adjacency[nodes][:, nodes].nonzero()
            laplacians = np.zeros((len(nodes), size))
            laplacians[rows, columns % size] = -1
            diagonal = np.arange(len(nodes))
            laplacians[diagonal, diagonal % size] = -laplacians.sum(axis=1)
            found = np.linalg.eigh(laplacians.reshape(-1, size, size))[1][:, :, 1 : count + 1]
            found *= np.where((found**3).sum(axis=1, keepdims=True) < 0, -1, 1) * size**0.5
            vectors[nodes, : found.shape[2]] = found.reshape(len(nodes), -1)
    return vectors.round(_DECIMALS) + 0.0  # which turns -0 into 0
