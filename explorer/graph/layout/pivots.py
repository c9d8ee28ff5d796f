"""The overall shape of a large component, from each node's distances to a few pivots."""

from collections.abc import Generator

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.compiled import compiled
from explorer.graph.layout.components import search
from explorer.graph.layout.plane import Points, length, scaled

_PIVOTS = 16
_SAMPLE = 1000


def measure(
    starts: Ints, neighbors: Ints, random: np.random.Generator
) -> Generator[float, None, tuple[Ints, Floats]]:
    """Pivots, each as far as can be from those before it, and the (n, pivots) distances."""
    count = len(starts) - 1
    hops = np.empty((_PIVOTS, count), np.float32)
    pivots = np.empty(_PIVOTS, np.int64)
    nearest = search(starts, neighbors, int(random.integers(count)))[0]
    for index in range(_PIVOTS):
        pivots[index] = nearest.argmax()
        hops[index] = found = search(starts, neighbors, pivots[index])[0]
        nearest = np.minimum(nearest, found) if index else found
        yield 0.0  # no share of the drawing is done yet
    return pivots, np.ascontiguousarray(hops.T)


def scale_classically(pivots: Ints, hops: Floats) -> tuple[Points, float]:
    """Pivot scaling (Brandes and Pich, 2007), and the share of the distances that it misses."""
    squares = np.square(hops, dtype=float)
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    strengths, axes = np.linalg.eigh(squares.T @ squares)
    axes = axes[:, :-3:-1] / np.maximum(strengths[:-3:-1], 1e-9 * strengths[-1]) ** 0.25
    points = (squares @ axes).view(complex).ravel()
    sample = slice(None, None, 1 + len(points) // _SAMPLE)
    drawn, wanted = np.abs(points[sample, None] - points[pivots]), hops[sample]
    scale = (drawn * wanted).sum() / (drawn**2).sum()
    return points * scale, float(np.linalg.norm(drawn * scale - wanted) / np.linalg.norm(wanted))


@compiled
def relax(starts: Ints, neighbors: Ints, pivots: Ints, hops: Floats, points: Points) -> None:
    """One sweep of sparse stress (Ortmann, Klimenta and Brandes, 2016): edges and pivots only."""
    region = len(points) / len(pivots)  # how many nodes a pivot stands for
    anchors = points[pivots]
    for node in range(len(points)):
        move, total = 0j, 0.0
        for other in neighbors[starts[node] : starts[node + 1]]:
            apart = points[node] - points[other]
            move += scaled(apart, 1 / length(apart) - 1)
            total += 1
        for index, wanted in enumerate(hops[node]):
            apart = points[node] - anchors[index]
            weight = min(region / (wanted * wanted), 0.25)
            move += scaled(apart, weight * (wanted / length(apart) - 1))
            total += weight
        points[node] += scaled(move, 1 / total)
