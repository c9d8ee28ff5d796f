"""Textbook drawings of small connected graphs: distances on paper follow those in the graph."""

import numpy as np
from scipy.sparse import csgraph

from explorer.arrays import Floats, Matrix

_STEPS = 150
_CLOSEST = 0.62


def minimize_stress(adjacency: Matrix, random: np.random.Generator) -> Floats:
    """Stress majorization (Gansner, Koren and North, 2004), from classical scaling."""
    hops = csgraph.shortest_path(adjacency, unweighted=True)
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    # The jitter parts nodes that have the same distances to all others.
    positions = scale_classically(hops) + random.normal(scale=0.05, size=(len(hops), 2))
    for _ in range(_STEPS):
        pull = weights * hops / _distances(positions)
        positions = solver @ (pull.sum(axis=1)[:, None] * positions - pull @ positions)
    for _ in range(_STEPS // 3):
        push = np.maximum(_CLOSEST / _distances(positions) - 1, 0) / 3
        positions += push.sum(axis=1)[:, None] * positions - push @ positions
    return positions


def scale_classically(hops: Floats) -> Floats:
    """Two coordinates per node from its distances to all nodes, or to a few pivots."""
    squares = hops**2
    centered = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    strengths, axes = np.linalg.eigh(centered.T @ centered)
    return centered @ axes[:, -2:] / np.maximum(strengths[-2:], 1e-9) ** 0.25 / np.sqrt(2)


def _distances(positions: Floats) -> Floats:
    points = positions[:, 0] + 1j * positions[:, 1]
    distances = np.maximum(np.abs(points[:, None] - points), 1e-9)
    np.fill_diagonal(distances, np.inf)
    return distances
