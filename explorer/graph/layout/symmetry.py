"""Drawings on concentric rings that show a rotation of the graph, as Petersen's is known by."""

from collections.abc import Iterator
from itertools import permutations, product

import numpy as np

from explorer.arrays import Floats
from explorer.graph.layout.plane import Points

_SEARCHES = 120
_MOST_RINGS = 2
_INNER_RADII = (0.4, 0.5, 0.58)


def draw_on_rings(hops: Floats, random: np.random.Generator) -> Iterator[Points]:
    """Candidates, with the closest nodes one unit apart: a ring for each orbit of a rotation."""
    seen = set()
    for _ in range(_SEARCHES):
        orbits = _orbits(_automorphism(hops, random))
        size = len(orbits[0])
        if size < 3 or len(orbits) > _MOST_RINGS or len(orbits[-1]) != size:
            continue
        likeness = b"".join(hops[orbit[0], orbit].tobytes() for orbit in orbits)
        if likeness in seen:
            continue
        seen.add(likeness)
        for step in range(1, size // 2 + 1):
            if np.gcd(step, size) == 1:
                yield from _rings(orbits, 1j * np.exp(2j * np.pi * step * np.arange(size) / size))


def _rings(orbits: list[list[int]], circle: Points) -> Iterator[Points]:
    size = len(circle)
    if size % 4 == 0:
        circle = circle * np.exp(1j * np.pi / size)  # a square stands on a side
    twists = np.exp(1j * np.pi * np.arange(2 * size) / size)
    inner = np.outer(_INNER_RADII, twists).ravel() if len(orbits) > 1 else [1]
    for order, factor in product(permutations(orbits), inner):
        points = np.empty(size * len(orbits), complex)
        points[order[0]], points[order[-1]] = circle, circle * factor
        distances = np.abs(points[[order[0][0], order[-1][0]], None] - points)
        nearest = np.sort(distances)[:, 1]
        if nearest.max() < 1.4 * nearest.min():  # else one ring's nodes would look crowded
            yield points / nearest.min()


def _automorphism(hops: Floats, random: np.random.Generator) -> list[int]:
    """Each node's image under a random symmetry; the identity if none is found at once."""
    possible = np.ones(hops.shape, dtype=bool)
    images = []
    for node, luck in enumerate(random.random(hops.shape)):
        image = int((luck * possible[node]).argmax())
        if not possible[node, image]:
            return list(range(len(hops)))
        possible &= hops[node, :, None] == hops[image]
        images.append(image)
    return images


def _orbits(images: list[int]) -> list[list[int]]:
    orbits: list[list[int]] = []
    waiting = set(images)
    while waiting:
        orbit = [min(waiting)]
        while images[orbit[-1]] != orbit[0]:
            orbit.append(images[orbit[-1]])
        waiting -= set(orbit)
        orbits.append(orbit)
    return orbits
