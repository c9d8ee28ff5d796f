"""Measures of a drawing."""

import numpy as np

from explorer.arrays import Floats

_MOST_DISTANCES = 2_000_000


def typical_spacing(positions: Floats) -> float:
    """The usual distance from a node to the nearest other one, which sets the size of nodes."""
    if len(positions) < 2:
        return 1.0
    samples = int(np.clip(_MOST_DISTANCES // len(positions), 9, 256))
    points = np.ascontiguousarray(positions, dtype=float).view(complex).ravel()
    nearest = []
    for point in points[:: max(1, len(points) // samples)]:
        distances = np.abs(points - point)
        nearest.append(distances.min(where=distances > 0, initial=np.inf))
    spacing = float(np.median(nearest))
    return spacing if np.isfinite(spacing) else 1.0
