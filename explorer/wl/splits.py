"""A diagram of how classes split: a column per round, with each class beside its parent."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.wl.refinement import Refinement

MANY = -1  # in place of a color: several classes, each too thin to draw


@dataclass(frozen=True)
class SplitBlock:
    """The rows from `start` up to `start + size`, where each node has one row in all columns."""

    color: int  # or MANY
    start: int
    size: int
    classes: int  # more than 1 only for MANY


@dataclass(frozen=True, eq=False)
class SplitDiagram:
    rounds: range
    columns: tuple[tuple[SplitBlock, ...], ...]  # one for each of `rounds`
    order: Ints  # row -> node

    def nodes(self, block: SplitBlock) -> Ints:
        return self.order[block.start : block.start + block.size]


def split_diagram(
    refinement: Refinement, depth: int = 0, most_rounds: int = 12, resolution: int = 200
) -> SplitDiagram:
    """Up to `most_rounds` rounds around `depth`.

    Neighboring classes that each hold under 1 / `resolution` of the nodes become one block.
    """
    end = min(refinement.rounds + 1, max(most_rounds, depth + 1 + most_rounds // 2))
    rounds = range(max(0, end - most_rounds), end)
    count = len(refinement.last_colors)
    starts = np.zeros(count, dtype=np.int64)  # node -> the first row of its class
    columns = []
    for round_ in rounds:
        colors = refinement.colors(round_)
        sizes = np.bincount(colors)
        parent_starts = np.empty_like(sizes)
        parent_starts[colors] = starts
        ranked = np.lexsort((-sizes, parent_starts))
        class_starts = np.empty_like(sizes)
        class_starts[ranked] = np.cumsum(sizes[ranked]) - sizes[ranked]
        starts = class_starts[colors]
        columns.append(_blocks(ranked, sizes[ranked], count / resolution))
    return SplitDiagram(rounds, tuple(columns), np.argsort(starts))


def _blocks(colors: Ints, sizes: Ints, thinnest: float) -> tuple[SplitBlock, ...]:
    thin = sizes < thinnest
    firsts = np.flatnonzero(~thin | ~np.r_[False, thin][:-1]).tolist()
    rows = np.r_[0, np.cumsum(sizes)]
    return tuple(
        SplitBlock(
            int(colors[first]) if last == first + 1 else MANY,
            int(rows[first]),
            int(rows[last] - rows[first]),
            last - first,
        )
        for first, last in zip(firsts, [*firsts[1:], len(colors)], strict=False)
    )
