"""Lay out each connected component by the method that suits its size, then pack them."""

import numpy as np
from scipy.sparse import csgraph

from explorer.arrays import Floats, Ints, Matrix
from explorer.graph.layout.neighbor_embedding import embed
from explorer.graph.layout.stress import minimize_stress
from explorer.work import Progress, Work

_LARGEST_FOR_STRESS = 300  # stress needs all pairwise distances, and blurs large communities
_GAP = 1.2
_ASPECT = 1.4


def lay_out_components(adjacency: Matrix, seed: int) -> Work[Floats]:
    count, component = csgraph.connected_components(adjacency, directed=False)
    order = np.argsort(component, kind="stable")
    starts = np.searchsorted(component[order], np.arange(count + 1))
    grouped = adjacency[order][:, order]
    random = np.random.default_rng(seed)
    positions = np.zeros((len(order), 2))
    sizes = np.diff(starts)
    for index in np.flatnonzero(sizes > 1):
        span = slice(starts[index], starts[index + 1])
        if sizes[index] <= _LARGEST_FOR_STRESS:
            positions[span] = _leveled(minimize_stress(grouped[span, span], random))
            yield Progress("Laying out", span.stop / len(order))
        else:
            positions[span] = _leveled((yield from embed(grouped[span, span], random)))
    return _packed(positions, starts)[np.argsort(order)]


def _leveled(positions: Floats) -> Floats:
    """Turned so that the long axis lies along the screen's."""
    centered = positions - positions.mean(axis=0)
    return centered @ np.linalg.eigh(centered.T @ centered)[1][:, ::-1]


def _packed(positions: Floats, starts: Ints) -> Floats:
    """The components' boxes set in columns, the tallest first."""
    low = np.minimum.reduceat(positions, starts[:-1])
    boxes = np.maximum.reduceat(positions, starts[:-1]) - low + _GAP
    height = max(boxes[:, 1].max(), np.sqrt(boxes.prod(axis=1).sum() / _ASPECT))
    corners = np.empty_like(boxes)
    x = y = column_width = 0.0
    for index in np.argsort(-boxes[:, 1], kind="stable"):
        if y + boxes[index, 1] > height:
            x, y, column_width = x + column_width, 0.0, 0.0
        y += boxes[index, 1]
        corners[index] = x, -y
        column_width = max(column_width, boxes[index, 0])
    return positions + np.repeat(corners - low, np.diff(starts), axis=0)
