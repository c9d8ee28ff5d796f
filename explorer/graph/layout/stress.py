"""Textbook drawings of small components: distances on paper follow those in the graph."""

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.compiled import compiled
from explorer.graph.geometry import ring
from explorer.graph.layout.alignment import align
from explorer.graph.layout.components import edge_count, search
from explorer.graph.layout.plane import Points, center, length, scaled, separate
from explorer.graph.layout.symmetry import draw_on_rings
from explorer.graph.layout.tidying import Placement, cost_of_drawing, faults_of_drawing, tidy
from explorer.graph.layout.trees import draw_radially

_MOST_TRIES = 16
_MOST_SWEEPS = 120
_CLOSEST = 0.75
_ROOM, _TREE_ROOM = 0.46, 0.56  # the least root mean square radius, over the root of the node count
_LARGEST_ON_RINGS = 32


def draw_small(starts: Ints, neighbors: Ints, points: Points, effort: float, seed: int) -> None:
    """Take the best of several tries and tidy it, in about `effort` steps of arithmetic."""
    count, edges = len(points), edge_count(starts)
    is_tree = edges < count
    if 2 * edges == count * (count - 1):  # complete
        points[:] = ring(count).view(complex).ravel() if count > 2 else (0, 1)
        return
    if is_tree and edges == np.diff(starts).max() and 6 <= edges <= _LARGEST_ON_RINGS:  # a star
        points[np.diff(starts) == 1] = ring(edges).view(complex).ravel()
        return
    hops, pairs, regular = _survey(starts, neighbors, seed)
    # A regular graph's symmetry says more than a crossing or two, and a tree needs none.
    crossing = 20.0 if is_tree else 0.0 if regular else 0.7
    sweep_effort = 4 * edges * (edges + 2 * count)
    tries = int(min(_MOST_TRIES, 1 + effort / (400 * count**2 + sweep_effort)))
    sweeps = int(min(_MOST_SWEEPS, effort / sweep_effort))
    if regular and edges > count and count <= _LARGEST_ON_RINGS and tries > 1:
        rings = draw_on_rings(hops, np.random.default_rng(seed))
        clear = [option for option in rings if _is_clear(option, hops, pairs)]
        if clear:
            points[:] = min(clear, key=lambda option: _tangle(option, hops, pairs))
            return
    options = []
    for attempt in range(tries):
        option = np.empty(count, complex)
        if attempt == 0 and is_tree:
            draw_radially(starts, neighbors, option)
        else:
            _descend(hops, option)
        unit = _majorize(hops, option, 200 if tries > 1 else 20, _TREE_ROOM if is_tree else _ROOM)
        options.append(Placement(option, hops, unit, pairs, crossing))
    best = min(options, key=cost_of_drawing) if tries > 1 else options[0]
    if not align(starts, neighbors, best.points):
        if sweeps >= 4 and tidy(best, sweeps):
            align(starts, neighbors, best.points)
        separate(best.points, _CLOSEST, 200)
    points[:] = best.points


def _is_clear(points: Points, hops: Floats, edges: Ints) -> bool:
    return faults_of_drawing(Placement(points * 1.2, hops, 1.0, edges, 0.0)) < 1e-3


def _tangle(points: Points, hops: Floats, edges: Ints) -> float:
    """Crossings and long edges are what makes a figure hard to read. One ring is plainest."""
    crossings = faults_of_drawing(Placement(points * 1.2, hops, 1.0, edges, 1.0))
    radii = np.abs(points)
    lengths = np.abs(np.subtract(*points[edges.T])).sum() / radii.max()
    return (lengths + crossings / 4) * (0.7 if np.ptp(radii) < 1e-9 else 1)


@compiled
def _survey(starts: Ints, neighbors: Ints, seed: int) -> tuple[Floats, Ints, bool]:
    """All distances, the edges, and whether all degrees are equal. Seeds the loops that follow."""
    np.random.seed(seed)  # noqa: NPY002 (numba's own generator, of which each thread has one)
    count = len(starts) - 1
    hops, pairs = np.empty((count, count)), np.empty((edge_count(starts), 2), np.int32)
    filled, regular = 0, True
    for node in range(count):
        regular &= starts[node + 1] - starts[node] == starts[1] - starts[0]
        for other, distance in enumerate(search(starts, neighbors, node)[0]):
            hops[node, other] = distance
            if distance == 1 and node < other:
                pairs[filled, 0], pairs[filled, 1] = node, other
                filled += 1
    return hops, pairs, regular


@compiled
def _descend(hops: Floats, points: Points) -> None:
    """From random points, mend one pair at a time (Zheng, Pawar and Goodman, 2019)."""
    count, rate = len(points), 1.0
    for node in range(count):
        points[node] = complex(np.random.random(), np.random.random())  # noqa: NPY002
        rate = max(rate, 4 * hops[0, node] ** 2)
    cooling = (0.1 / rate) ** (1 / 20)
    for _ in range(20):
        for _ in range(count):
            shift = 1 + int(np.random.random() * (count - 1))  # noqa: NPY002
            for node in range(count):
                other = node + shift - (count if node + shift >= count else 0)
                apart, wanted = points[node] - points[other], hops[node, other]
                move = scaled(apart, min(1, rate / wanted**2) * (wanted / length(apart) - 1) / 2)
                points[node] += move
                points[other] -= move
        rate *= cooling


@compiled
def _majorize(hops: Floats, points: Points, most_sweeps: int, room: float) -> float:
    """Settle into the nearest minimum of stress (Gansner, Koren and North, 2004).

    The drawing is then enlarged until its nodes have room. Returns the length of a hop.
    """
    for _ in range(most_sweeps):
        longest_move = 0.0
        for node in range(len(points)):
            move, total = 0j, 0.0
            for other in range(len(points)):
                if other != node:
                    apart, wanted = points[node] - points[other], hops[node, other]
                    weight = 1 / wanted**2
                    move += scaled(apart, weight * (wanted / length(apart) - 1))
                    total += weight
            points[node] += scaled(move, 1.5 / total)  # overshooting converges sooner
            longest_move = max(longest_move, length(move) / total)
        if longest_move < 2e-4:
            break
    unit = max(1.0, room * np.sqrt(len(points)) / center(points))
    for node in range(len(points)):
        points[node] *= unit
    return unit
