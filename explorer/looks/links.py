"""How a graph's edges are drawn: as lines, arrows, two-way pairs, bonds and self-loops."""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Bools, Colors, Floats, Ints
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.looks.detours import can_detour, detours
from explorer.looks.edge_styles import SOLID, EdgeStyles, Style
from explorer.looks.shapes import (
    BEND,
    Curves,
    Dashes,
    Lines,
    Shapes,
    as_complex,
    link_curves,
    shifted,
    with_tips,
)

RADIUS_FOR_TIPS = 3.5  # on smaller nodes, arrowheads would be specks
PARALLEL_GAP = 3.2  # between the lines of a bond, in plain edge widths
_SHORTEST_DASH = 1.4  # pixels
_two_way: WeakKeyDictionary[Structure, Bools] = WeakKeyDictionary()


def _no_edges() -> Ints:
    return np.empty(0, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Detours:
    """The few edges that leave their usual way because of a node, or cannot."""

    edges: Ints = field(default_factory=_no_edges)  # in rising order
    bends: Floats = field(default_factory=lambda: np.empty(0))
    stuck: Ints = field(default_factory=_no_edges)  # these are drawn across the nodes in their way


@dataclass(frozen=True, eq=False)
class Routes:
    """The ways that a graph's edges take in one picture."""

    graph: Graph
    points: Floats
    radius: float
    detours: Detours = field(default_factory=Detours)

    def around(self, edges: Ints, obstacles: Ints) -> Routes:
        """With these edges bent around these nodes."""
        if not can_detour(len(edges), len(obstacles), self.radius):
            return self
        usual = self.bends(edges)
        bends, stuck = detours(self.points, self.graph.edges[edges], usual, obstacles, self.radius)
        changed = bends != usual
        return replace(self, detours=Detours(edges[changed], bends[changed], edges[stuck]))

    @property
    def has_tips(self) -> bool:
        return _has_tips(self.graph, self.radius)

    def bends(self, which: Ints) -> Floats:
        bends = BEND * two_way(self.graph)[which] if self.has_tips else np.zeros(len(which))
        if len(self.detours.edges):
            changed = np.isin(which, self.detours.edges)
            bends[changed] = self.detours.bends[np.searchsorted(self.detours.edges, which[changed])]
        return bends

    def curves(self, which: Ints) -> Floats:
        """The way that each of these edges takes, from rim to rim."""
        graph, bends = self.graph, self.bends(which)
        pairs = graph.edges[which]
        looped = pairs[pairs[:, 0] == pairs[:, 1], 0]
        if len(looped):  # a loop finds its direction from all of its node's edges
            has_loop = np.zeros(graph.node_count, dtype=bool)
            has_loop[looped] = True
            near = has_loop[graph.edges[:, 0]] | has_loop[graph.edges[:, 1]]
            near[which] = False
            pairs = np.vstack([pairs, graph.edges[near]])
            bends = np.pad(bends, (0, len(pairs) - len(bends)))
        return link_curves(self.points, pairs, bends, self.radius)[: len(which)]

    def shapes(self, which: Ints, colors: Colors, width: float, styles: EdgeStyles) -> list[Shapes]:
        """These edges in their styles. `width` is that of a plain one."""
        colors = np.broadcast_to(colors, (len(which), 4))
        widths = np.broadcast_to(width, len(which))
        if styles.widths is not None:
            widths = width * styles.widths.take(which)
        if styles.codes is None:
            return self._styled(which, colors, widths, SOLID, width)
        shapes, codes = [], styles.codes.take(which)
        for code, sample in enumerate(styles.styles):
            part = np.flatnonzero(codes == code)
            # One color for all stays one, which the rasterizer is quicker with.
            inks = colors[: len(part)] if colors.strides[0] == 0 else colors.take(part, axis=0)
            shapes += self._styled(which.take(part), inks, widths.take(part), sample.style, width)
        return shapes

    def rim_to_rim(
        self, which: Ints, colors: Colors, width: float, styles: EdgeStyles
    ) -> list[Shapes]:
        """As `shapes`, but without the lines' ends that the nodes would hide."""
        edges = np.sort(which)
        curved = replace(self, detours=Detours(edges, self.bends(edges)))
        return curved.shapes(which, colors, width, styles)

    def inner_sides(self, which: Ints) -> Floats:
        """1 or -1 for each edge: the side to which the others of these turn, as in a ring."""
        pairs = self.graph.edges[which]
        start, end = as_complex(self.points[pairs]).T
        pull = np.zeros(self.graph.node_count, dtype=complex)
        np.add.at(pull, pairs[:, 0], end - start)
        np.add.at(pull, pairs[:, 1], start - end)
        return np.where((pull[pairs].sum(axis=1) * (end - start).conjugate()).imag < 0, -1.0, 1.0)

    def _styled(
        self, which: Ints, colors: Colors, widths: Floats, style: Style, plain: float
    ) -> list[Shapes]:
        if len(which) == 0:
            return []
        unit = dash_unit(plain)
        if len(style) > 1 and self.radius >= RADIUS_FOR_TIPS:
            controls = self.curves(which)
            shapes: list[Shapes] = []
            aside = self.inner_sides(which) * parallel_gap(plain, self.radius)
            for index, (offset, dashes) in enumerate(style):
                way = shifted(controls, offset * aside, self.radius)
                curves = Curves(way, colors, widths, Dashes(dashes, unit))
                shapes += tipped(curves, self.radius) if self.has_tips and not index else [curves]
            return shapes
        pattern = Dashes(style[0].dashes, unit)
        if self.has_tips:
            return tipped(Curves(self.curves(which), colors, widths, pattern), self.radius)
        pairs = self.graph.edges.take(which, axis=0)
        lines = Lines(self.points, pairs, colors, widths, pattern)  # a loop's line has no length
        is_curved = pairs[:, 0] == pairs[:, 1]
        if len(self.detours.edges):
            is_curved |= np.isin(which, self.detours.edges)
            keep = ~is_curved
            lines = lines._replace(pairs=pairs[keep], colors=colors[keep], widths=widths[keep])
        if len(bent := np.flatnonzero(is_curved)) == 0:
            return [lines]
        return [lines, Curves(self.curves(which[bent]), colors[bent], widths[bent], pattern)]


def dash_unit(plain_width: float) -> float:
    return max(plain_width, _SHORTEST_DASH)


def parallel_gap(plain_width: float, radius: float) -> float:
    return min(PARALLEL_GAP * plain_width, 0.6 * radius)


def edges_in_view(graph: Graph, sides: Ints, radius: float) -> Ints:
    """All but those with both ends beyond one side. `sides` has a bit a side for each node."""
    if not sides.any():
        return np.arange(graph.edge_count)
    first, second = sides.take(graph.edges[:, 0]), sides.take(graph.edges[:, 1])
    may_show = first & second == 0
    if _has_tips(graph, radius):  # a curve between points on different sides can bend into view
        may_show |= two_way(graph) & (first != second)
    return np.flatnonzero(may_show)


def two_way(graph: Graph) -> Bools:
    """Which edges of a directed graph have one running the other way."""
    if graph.structure not in _two_way:
        source, target = graph.edges.astype(np.int64).T
        _two_way[graph.structure] = np.isin(source << 32 | target, target << 32 | source)
    return _two_way[graph.structure]


def tip_length(radius: float) -> float:
    return 0.42 * radius + 1


def tipped(curves: Curves, radius: float) -> list[Shapes]:
    return list(with_tips(curves, tip_length(radius))) if radius >= RADIUS_FOR_TIPS else [curves]


def _has_tips(graph: Graph, radius: float) -> bool:
    return graph.directed and radius >= RADIUS_FOR_TIPS
