"""Measures of a drawing."""

import numpy as np

from explorer.arrays import Floats

_MOST_TO_SEARCH_WHOLE = 1500
_DISTANCES_PER_SEARCH = 200_000
_STRIPS = (0.13, 0.38, 0.62, 0.87)  # the share of the nodes to the left of each


def typical_spacing(positions: Floats) -> float:
    """The usual distance from a node to the nearest other one, which sets the size of nodes."""
    count = len(positions)
    if count <= _MOST_TO_SEARCH_WHOLE:
        nearest = _nearest(positions, positions)
    else:
        x = positions[:, 0]
        sample = np.sort(x[np.random.default_rng(0).integers(count, size=8192)])
        nearest = np.concatenate([_nearest_in_strip(positions, sample, at) for at in _STRIPS])
    nearest = nearest[np.isfinite(nearest)]
    return float(np.median(nearest)) if len(nearest) else 1.0


def corners(positions: Floats) -> Floats:
    """The lower left and the upper right of the box around these points."""
    xs, ys = positions.T  # axis by axis is several times quicker
    return np.array([(xs.min(), ys.min()), (xs.max(), ys.max())], dtype=float)


def ring(count: int) -> Floats:
    """Points one unit apart on a circle, clockwise from the top."""
    radius = 0.5 / np.sin(np.pi / max(count, 2))
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return radius * np.column_stack([np.sin(angles), np.cos(angles)])


def level_gap(leaves: int, height: int) -> float:
    """How far apart to set a tree's levels, so that a bushy one is no thin strip."""
    return max(1.2, leaves / (2.2 * height))


def _nearest_in_strip(positions: Floats, sorted_x: Floats, share: float) -> Floats:
    """A narrow upright strip is quick to cut out, and holds what is near its middle line."""
    x = positions[:, 0]
    shares = share + np.array([-2.5, 0, 2.5]) / np.sqrt(len(x))
    left, middle, right = sorted_x[(shares * len(sorted_x)).astype(int)]
    strip = positions[np.flatnonzero((x >= left) & (x <= right))]
    return _nearest(strip[np.argsort(np.abs(strip[:, 0] - middle))[:24]], strip)


def _nearest(probes: Floats, points: Floats) -> Floats:
    """For some of the probes, the distance to the nearest point that lies elsewhere."""
    probes = probes[:: 1 + len(probes) * len(points) // _DISTANCES_PER_SEARCH]
    squares = (probes[:, :1] - points[:, 0]) ** 2.0 + (probes[:, 1:] - points[:, 1]) ** 2.0
    return np.sqrt(np.where(squares > 0, squares, np.inf).min(axis=1, initial=np.inf))
