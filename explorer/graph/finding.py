"""Find nodes: by name, by distance in the graph, and by place in the drawing."""

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.work import Progress, Work

_NAMES_PER_STEP = 10_000  # numpy's text functions hold the GIL
_CELLS = 256  # along each side; a cell's number then fits 16 bits, which numpy sorts in linear time


def find_by_name(graph: Graph, text: str) -> Work[Ints]:
    """The nodes whose name or id holds the text, in any case: whole matches, beginnings, others."""
    text, no_match = text.strip().lower(), 3
    if not text:
        return np.empty(0, dtype=np.int64)
    ranks = np.full(graph.node_count, no_match, dtype=np.uint8)
    key = graph.name_attribute
    for column in [graph.ids, graph.node_attributes[key]] if key else [graph.ids]:
        for start in range(0, graph.node_count, _NAMES_PER_STEP):
            step = slice(start, start + _NAMES_PER_STEP)
            names = np.strings.lower(column[step])
            place = np.strings.find(names, text)
            found = np.select([names == text, place == 0, place > 0], [0, 1, 2], no_match)
            ranks[step] = np.minimum(ranks[step], found)
            yield Progress("Searching", start / graph.node_count)
    return np.argsort(ranks, kind="stable")[: np.count_nonzero(ranks < no_match)]


def within_hops(structure: Structure, centers: Ints, hops: int) -> Ints:
    """The nodes that can reach one of the centers in this many steps: all that they hear from."""
    reached = np.zeros(structure.node_count, dtype=bool)
    reached[centers] = True
    rim = centers
    for _ in range(hops):
        before = reached.copy()
        reached[structure.incoming[rim].indices] = True
        rim = np.flatnonzero(reached & ~before)
    return np.flatnonzero(reached)


class SpatialIndex:
    """Points sorted into the cells of a grid, so that a search reads only those near by."""

    def __init__(self, positions: Floats) -> None:
        self.positions = positions
        axes = positions.T if len(positions) else np.zeros((2, 1))
        self._low = np.array([axis.min() for axis in axes])
        self._sides = np.maximum([axis.max() for axis in axes] - self._low, 1e-9) / (_CELLS - 1)
        columns, rows = self._cells(positions)
        cells = rows * _CELLS + columns
        self._order = np.argsort(cells, kind="stable")
        self._starts = np.r_[0, np.bincount(cells, minlength=_CELLS**2).cumsum()]

    def in_box(self, corner: Floats, opposite: Floats) -> Ints:
        low, high = np.minimum(corner, opposite), np.maximum(corner, opposite)
        (left, right), (bottom, top) = (
            ends.tolist() for ends in self._cells(np.array([low, high]))
        )
        rows = range(bottom * _CELLS, (top + 1) * _CELLS, _CELLS)
        near = np.concatenate(
            [self._order[self._starts[row + left] : self._starts[row + right + 1]] for row in rows]
        )
        points = self.positions[near]
        return np.sort(near[((points >= low) & (points <= high)).all(axis=1)])

    def along(self, start: Floats, end: Floats, reach: float) -> Ints:
        """The points within reach of a line, which may be a single point, nearest first."""
        near = self.in_box(np.minimum(start, end) - reach, np.maximum(start, end) + reach)
        distances = distances_to_lines(self.positions[near], start, end)
        return near[np.argsort(distances, kind="stable")[: np.count_nonzero(distances <= reach)]]

    def _cells(self, points: Floats) -> list[Ints]:
        return [
            np.clip((axis - low) / side, 0, _CELLS - 1).astype(np.uint16)
            for axis, low, side in zip(points.T, self._low, self._sides, strict=True)
        ]


def distances_to_lines(points: Floats, starts: Floats, ends: Floats) -> Floats:
    """From points to line segments. The arguments broadcast; their last axis is x and y."""
    step, offset = ends - starts, points - starts
    share = (offset * step).sum(axis=-1) / np.maximum((step * step).sum(axis=-1), 1e-300)
    return np.linalg.norm(offset - np.clip(share, 0, 1)[..., None] * step, axis=-1)
