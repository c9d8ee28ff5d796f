"""Set the drawings of the components beside each other."""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.layout.plane import Points

_GAP = 1.5
_ASPECT = 1.6  # of a usual canvas
_FEWEST_TO_ORBIT = 12


class _Shelving(NamedTuple):
    extent: float  # how far a canvas must zoom out to show it
    upright: bool  # the shelves are columns
    order: Ints  # the boxes, deepest first
    ends: Floats  # where each box begins, and the last one ends, were they all on one shelf
    cuts: Ints  # which box begins each shelf
    depths: Floats  # of the shelves


def pack(points: Points, bounds: Ints) -> Points:
    """The points, each component moved so that none overlaps another, about the origin."""
    firsts, sizes = bounds[:-1], np.diff(bounds)
    xy = points.view(float).reshape(-1, 2)
    low, high = np.minimum.reduceat(xy, firsts), np.maximum.reduceat(xy, firsts)
    points = points - np.repeat((low + high).view(complex).ravel() / 2, sizes)
    boxes = high - low + _GAP
    if len(sizes) == 1:
        return points
    radii = np.maximum.reduceat(np.abs(points), firsts) + _GAP / 2
    main = radii.argmax()
    is_round = boxes[main].min() > 1.3 * radii[main]
    dominates = np.sort(radii)[-2] < radii[main] / 5 and 3 * sizes[main] > len(points)
    orbit = len(sizes) > _FEWEST_TO_ORBIT and is_round and dominates
    return points + np.repeat(_in_orbits(radii) if orbit else _on_shelves(boxes), sizes)


def _in_orbits(radii: Floats) -> Points:
    """Centers for discs: the largest in the middle, the others on rings about it."""
    order = np.argsort(-radii, kind="stable")
    centers = np.zeros(len(radii), complex)
    inner, waiting = radii[order[0]], order[1:]
    while len(waiting):
        orbit = inner + radii[waiting[0]]
        arcs = 2 * np.arcsin(radii[waiting] / orbit)
        ends = np.cumsum(arcs)
        count = np.searchsorted(ends, 2 * np.pi, side="right")
        angles = (ends - arcs / 2)[:count] * 2 * np.pi / ends[count - 1]
        centers[waiting[:count]] = orbit * np.exp(-1j * angles)
        inner, waiting = orbit + radii[waiting[0]], waiting[count:]
    return centers


def _on_shelves(boxes: Floats) -> Points:
    """Centers for boxes in rows or in columns, whichever lets a canvas show them largest."""
    side = np.sqrt(boxes.prod(axis=1).sum())
    options = []
    for along, stretch in ((0, _ASPECT**0.5), (1, _ASPECT**-0.5)):
        order = np.argsort(-boxes[:, 1 - along].round(1), kind="stable")
        lengths, depths = boxes[order, along], boxes[order, 1 - along]
        ends = np.r_[0, np.cumsum(lengths)]
        # Small boxes would waste most of a deep shelf.
        too_shallow = np.searchsorted(-depths.round(1), -depths / 4)
        for slack in (1.6, 1.35, 1.15, 1.05, 0.95):
            cuts = _cuts(ends, too_shallow, max(side * stretch * slack, lengths.max()))
            shelves = np.maximum.reduceat(depths, cuts[:-1])
            sides = np.diff(ends[cuts]).max() / stretch, shelves.sum() * stretch
            extent = max(sides) + min(sides) / 10
            options.append(_Shelving(extent, along == 1, order, ends, cuts, shelves))
    return _centers(min(options, key=lambda option: round(option.extent, 6)))


def _centers(shelving: _Shelving) -> Points:
    _, upright, order, ends, cuts, depths = shelving
    counts = np.diff(cuts)
    middles = (ends[cuts[:-1]] + ends[cuts[1:]]) / 2
    on_shelf = (ends[:-1] + ends[1:]) / 2 - np.repeat(middles, counts)
    across = np.repeat(np.cumsum(depths) - depths / 2 - depths.sum() / 2, counts)
    centers = np.empty(len(order), complex)
    centers[order] = across - 1j * on_shelf if upright else on_shelf - 1j * across
    return centers


def _cuts(ends: Floats, too_shallow: Ints, limit: float) -> Ints:
    """Which box begins each shelf, when a shelf takes as many as fit."""
    cuts = [0]
    while cuts[-1] < len(ends) - 1:
        fitting = int(ends.searchsorted(ends[cuts[-1]] + limit + 1e-6)) - 1
        cuts.append(max(min(fitting, too_shallow[cuts[-1]]), cuts[-1] + 1))
    return np.array(cuts)
