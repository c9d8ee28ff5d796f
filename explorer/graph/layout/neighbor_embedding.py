"""Drawings of large components that show their communities, or their shape if they have one."""

from collections.abc import Iterator

import numpy as np

from explorer.arrays import Ints
from explorer.compiled import compiled
from explorer.graph.geometry import ring, typical_spacing
from explorer.graph.layout.alignment import align
from explorer.graph.layout.components import edge_count
from explorer.graph.layout.pivots import measure, relax, scale_classically
from explorer.graph.layout.plane import Points, center, scaled, separate, square
from explorer.graph.layout.trees import draw_radially

_FLAT = 0.17  # a mesh, a road map or a ring misses less of its distances than this in the plane
_RELAXATIONS = 30
_SWEEPS = 360
_REPULSIONS = 3
_START_RADIUS = 4.0
_GRAVITY = 3e-5  # keeps loosely tied groups near, which would else shrink the rest to a speck
_SPACING = 0.7
_LOOSENESS = 0.7  # the share of that spacing which enlarging gives; pushing gives the rest
_SEPARATIONS = 20


def draw_large(
    starts: Ints, neighbors: Ints, points: Points, random: np.random.Generator
) -> Iterator[float]:
    """Move the points into place, yielding the share that is done: 0 until they have a shape."""
    pivots, hops = yield from measure(starts, neighbors, random)
    points[:], missed = scale_classically(pivots, hops)
    jitter = random.normal(scale=0.01, size=2 * len(points)).view(complex)
    if missed < _FLAT:
        if align(starts, neighbors, points):
            return
        if (np.diff(starts) == 2).all():  # a cycle, which relaxing would give corners
            points[np.argsort(np.angle(points))] = ring(len(points)).view(complex).ravel()
            return
        points += jitter
        for sweep in range(_RELAXATIONS):
            relax(starts, neighbors, pivots, hops, points)
            yield (sweep + 1) / _RELAXATIONS * 0.9
        if align(starts, neighbors, points):
            return
        points *= _snuggest_turn(points[:: 1 + len(points) // 2000])
    else:
        if edge_count(starts) < len(points):
            draw_radially(starts, neighbors, points)
        center(points)
        # Scaling flings a few tendrils far out. By rank, the nodes fill a disc evenly instead.
        ranks = np.empty(len(points))
        ranks[np.argsort(np.abs(points))] = np.linspace(0, 1, len(points))
        points[:] = _START_RADIUS * np.sqrt(ranks) * np.exp(1j * np.angle(points))
        points += jitter
        for sweep, seed in enumerate(random.integers(2**63, size=_SWEEPS, dtype=np.uint64)):
            _sweep(starts, neighbors, points, 1 - sweep / _SWEEPS, seed)
            if sweep % 12 == 0:
                _lean_toward_level(points)
            yield (sweep + 1) / _SWEEPS * 0.9
    points *= max(1, _LOOSENESS * _SPACING / typical_spacing(points.view(float).reshape(-1, 2)))
    for _ in range(_SEPARATIONS):
        separate(points, _SPACING, 1 + 5000 // len(points))
        yield 0.9


def _lean_toward_level(points: Points) -> None:
    """Turn the long axis a little toward the screen's. All at once, the picture would jump."""
    radius = center(points)
    elongation = complex(points @ points) / (len(points) * radius**2)
    points *= np.exp(-0.5j * np.angle(elongation) * min(abs(elongation), 0.2))


def _snuggest_turn(points: Points) -> complex:
    """The turn that leaves the drawing lowest, which lays a sheet on its long side."""
    turns = np.exp(1j * np.radians(np.arange(180)))
    return turns[np.ptp(np.outer(turns, points).imag, axis=1).argmin()]


@compiled
def _sweep(starts: Ints, neighbors: Ints, points: Points, rate: float, state: np.uint64) -> None:
    """Draw each node to one of its neighbors, and push it from a few random nodes."""
    for node in range(len(points)):
        point = points[node]
        state, slot = _draw(state, starts[node + 1] - starts[node])
        apart = point - points[neighbors[starts[node] + slot]]
        move = scaled(apart, -0.9 / (1 + square(apart))) - scaled(point, _GRAVITY * square(point))
        for _ in range(_REPULSIONS):
            state, other = _draw(state, len(points))
            apart = point - points[other]
            move += scaled(apart, 0.6 / ((1 + square(apart)) * (0.02 + square(apart))))
        points[node] = point + scaled(move, rate)


@compiled
def _draw(state: np.uint64, bound: int) -> tuple[np.uint64, np.uint64]:
    """Knuth's linear congruential generator: a better one would take most of a sweep's time."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, (state >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)
