"""Individualize and refine: is a colored graph a copy of a model?

Single out nodes of the model, refining after each, until every node has its own color. That is
its trail. A copy must offer choices that refine in just the same way, and they give the mapping.

The model's automorphisms say how soon to give up. At each level, a copy has as many choices that
look right and are wrong as the model itself has: its rivals. One failure more, and the graph is
no copy, however many choices are left. The same goes for the choices that look wrong at once.
"""

from collections.abc import Generator

import numpy as np

from explorer.arrays import Ints
from explorer.wl import descent
from explorer.wl.descent import NO_NODE, Cursor, Trail
from explorer.wl.partition import COLORS, ROUND, Partition, starting_partition
from explorer.wl.rows import Rows

type Search[Result] = Generator[int, None, Result]  # yields the effort spent, in edges read

EFFORT_PER_STEP = 1_000_000
_EFFORT_OF_A_CALL = 1_000


class Prototype:
    """A graph that others are matched against. Colors run from 0 without gaps."""

    def __init__(self, graph: Rows, partition: Partition, trail: Trail) -> None:
        self._graph, self._partition, self._trail = graph, partition, trail
        self._per_color = descent.effort_per_color(graph)
        self._counting = self._count_rivals()  # goes on from one search to the next
        self._rivals_known = False

    @classmethod
    def of(cls, graph: Rows, colors: Ints) -> Search[Prototype]:
        p = starting_partition(colors, graph)
        births = np.zeros((len(colors), 3), dtype=np.int32)
        descent.single_out(p, graph, NO_NODE, births, True)
        levels = []
        # Large classes first, since they split the most.
        for power in reversed(range(len(colors).bit_length())):
            for color in np.flatnonzero(p.color_end - p.color_start > 2**power).tolist():
                while p.color_end[color] - p.color_start[color] > 2**power:
                    node = int(p.order[p.color_start[color]])
                    levels.append((p.state[COLORS], p.state[ROUND], color, node, 0, len(colors)))
                    descent.single_out(p, graph, node, births, True)
                    yield _EFFORT_OF_A_CALL
        levels.append((p.state[COLORS], p.state[ROUND], 0, 0, 0, 0))
        by_level = np.array(levels, dtype=np.int32).T.copy()
        return cls(graph, p, Trail(p.order.copy(), births, *by_level))

    @property
    def order(self) -> Ints:
        return self._trail.order

    def find_in(self, graph: Rows, colors: Ints) -> Search[Ints | None]:
        """The images of `order` in a graph with as many nodes of each color, if it is a copy."""
        p = starting_partition(colors, graph)
        alike = descent.single_out(p, graph, NO_NODE, self._trail.births, False)
        if not alike or p.state[COLORS] != self._trail.colors[0]:
            return None
        # With no rivals counted yet, this never backtracks, which is enough for most copies.
        was_known = self._rivals_known
        found = yield from self._while_counting(self._follow(p, graph, 0))
        if not found and not was_known:
            # Not `yield from`: giving up this search would then end the counting for good.
            while effort := next(self._counting, 0):
                yield effort
            found = yield from self._follow(p, graph, 0)
        return p.order if found else None

    def _while_counting(self, search: Search[bool]) -> Search[bool]:
        """Give two thirds of the effort to counting rivals, which may cut a long search short."""
        owed = 0
        try:
            while True:
                while owed > 0 and (effort := next(self._counting, 0)):
                    owed -= effort
                    yield effort
                yield (effort := next(search))
                owed += 2 * effort
        except StopIteration as stop:
            return bool(stop.value)

    def _follow(self, p: Partition, graph: Rows, top: int) -> Search[bool]:
        first, *tallies = np.zeros((4, len(self._trail.colors)), dtype=np.int64)
        first[top] = NO_NODE
        cursor = Cursor(np.array([top], dtype=np.int64), first, *tallies)
        effort = min(EFFORT_PER_STEP, 2 * self._per_color * len(p.order))
        while True:
            outcome, spent = descent.follow(self._trail, self._graph, p, graph, cursor, top, effort)
            yield spent + _EFFORT_OF_A_CALL
            if outcome != descent.PAUSED:
                return outcome == descent.FOUND

    def _count_rivals(self) -> Search[None]:
        """Match the model against itself, from the last level up.

        Every automorphism found so far fixes the choices above the current level, so one try
        speaks for a whole orbit.
        """
        p, trail = self._partition, self._trail
        orbit = np.arange(len(p.order))
        for level in reversed(range(len(trail.colors) - 1)):
            before = int(trail.colors[level]), int(trail.rounds[level])
            descent.take_back(p, *before)
            color, chosen = trail.chosen_color[level], trail.chosen_node[level]
            members = p.order[p.color_start[color] : p.color_end[color]].copy()
            rivals = []
            for node in np.unique(orbit[members]).tolist():
                if orbit[node] != node or node == orbit[chosen]:
                    continue
                if descent.step(trail, p, self._graph, level, node):
                    if (yield from self._follow(p, self._graph, level + 1)):
                        descent.join_orbits(orbit, trail.order, p.order)
                    else:
                        rivals.append(node)
                new_colors = int(p.state[COLORS]) - before[0]
                descent.take_back(p, *before)
                yield _EFFORT_OF_A_CALL + self._per_color * new_colors
            if rivals:
                trail.rivals[level] = np.isin(orbit[members], orbit[rivals]).sum()
            trail.strays[level] = (orbit[members] != orbit[chosen]).sum() - trail.rivals[level]
        self._rivals_known = True
