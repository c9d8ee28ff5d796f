"""Bend edges around the nodes that they do not touch. Under one, an edge would read as two."""

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.looks.shapes import as_complex

_MOST_EDGES, _MOST_NODES = 300, 600  # among more, single edges cannot be followed anyway
_SMALLEST_RADIUS = 5.0
_CLEARANCE = 1.3  # radii from a node's center
# How far the control points may be set aside, in radii. A curve's middle goes 3/4 as far.
_STEPS = np.outer(0.25 * np.arange(1, 13), [1, -1]).ravel()
_SHARPEST = 0.45  # bend


def can_detour(edge_count: int, node_count: int, radius: float) -> bool:
    return radius >= _SMALLEST_RADIUS and edge_count <= _MOST_EDGES and node_count <= _MOST_NODES


def detours(
    points: Floats, pairs: Ints, bends: Floats, obstacles: Ints, radius: float
) -> tuple[Floats, Bools]:
    """The least change of `bends` that clears the obstacles, and for which pairs there is none.

    A bend is how far a curve's control points stand to its right, per unit of its length.
    """
    nodes = as_complex(points)
    start, way = nodes[pairs[:, 0]], nodes[pairs[:, 1]] - nodes[pairs[:, 0]]
    length = np.maximum(np.abs(way), 1e-9)
    # Each obstacle as seen from each edge: how far along it, and how far to its right.
    seen = (nodes[obstacles] - start[:, None]) * (way.conjugate() / length)[:, None]
    reach = (np.abs(bends) * length + (_STEPS.max() + _CLEARANCE) * radius)[:, None]
    is_between = (seen.real > radius) & (seen.real < length[:, None] - radius)
    edge, obstacle = np.nonzero(is_between & (np.abs(seen.imag) < reach))
    share, aside = seen.real[edge, obstacle] / length[edge], seen.imag[edge, obstacle]
    bow = 3 * share * (1 - share) * length[edge]

    best, widest = bends.copy(), np.full(len(pairs), np.inf)  # radii to the nearest center
    np.minimum.at(widest, edge, np.abs(bow * bends[edge] - aside) / radius)
    near = np.flatnonzero(widest[edge] < _CLEARANCE)
    if not len(near):
        return best, widest < 1
    blocked, firsts = np.unique(edge[near], return_index=True)
    # Both directions of a pair prefer the same side, so that an arrow follows its edge.
    unit = np.where(pairs[:, 0] < pairs[:, 1], radius, -radius) / length
    tried = bends + _STEPS[:, None] * unit  # a row for each step
    apart = np.abs(bow[near] * tried[:, edge[near]] - aside[near]) / radius
    tried, gaps = tried[:, blocked], np.minimum.reduceat(apart, firsts, axis=1)
    # A two-way pair keeps to its sides. A bend that still hits a node gains nothing.
    usual = bends[blocked]
    is_fit = (np.abs(tried) <= _SHARPEST) & ((usual == 0) | (tried * usual > 0))
    gaps *= is_fit & (gaps > np.maximum(widest[blocked], 1.05))
    step = np.minimum(gaps, _CLEARANCE).argmax(axis=0)  # the first that clears, or the widest
    better = np.flatnonzero(gaps.any(axis=0))
    best[blocked[better]] = tried[step[better], better]
    widest[blocked[better]] = gaps[step[better], better]
    return best, widest < 1
