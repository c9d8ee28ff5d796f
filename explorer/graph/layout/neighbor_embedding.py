"""Drawings of large connected graphs that show their communities."""

import numpy as np
from scipy.sparse import csgraph

from explorer.arrays import Floats, Ints, Matrix
from explorer.compiled import compiled
from explorer.graph.geometry import typical_spacing
from explorer.graph.layout.stress import scale_classically
from explorer.work import Progress, Work

_PIVOTS = 16
_SWEEPS = 200
_REPULSIONS = 3


def embed(adjacency: Matrix, random: np.random.Generator) -> Work[Floats]:
    """Pivot scaling for the overall shape, then sampled attraction and repulsion."""
    count = adjacency.shape[0]
    pivots = random.choice(count, _PIVOTS, replace=False)
    positions = scale_classically(csgraph.dijkstra(adjacency, indices=pivots, unweighted=True).T)
    positions = 5 * positions / positions.std() + random.normal(scale=0.01, size=(count, 2))
    for sweep in range(_SWEEPS):
        draws = random.integers(2**31, size=(count, 1 + _REPULSIONS))
        _sweep(adjacency.indptr, adjacency.indices, positions, draws, 1 - sweep / _SWEEPS)
        yield Progress("Laying out", sweep / _SWEEPS)
    return positions * 0.5 / typical_spacing(positions)


@compiled
def _sweep(starts: Ints, neighbors: Ints, positions: Floats, draws: Ints, rate: float) -> None:
    count = len(positions)
    for node in range(count):
        for draw in range(draws.shape[1]):
            if draw == 0:
                other = neighbors[starts[node] + draws[node, 0] % (starts[node + 1] - starts[node])]
            else:
                other = draws[node, draw] % count
            dx = positions[other, 0] - positions[node, 0]
            dy = positions[other, 1] - positions[node, 1]
            square = dx * dx + dy * dy
            pull = rate / (1 + square) * (0.9 if draw == 0 else -0.6 / (0.02 + square))
            positions[node, 0] += pull * dx
            positions[node, 1] += pull * dy
