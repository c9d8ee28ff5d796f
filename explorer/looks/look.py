"""How a graph is colored and labeled, and the legend that says what the colors mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from explorer.arrays import Bools, Colors, Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.colors import rgba
from explorer.looks.edge_styles import EdgeKey, EdgeStyles, edge_styles, key_rows
from explorer.looks.node_text import vector_text
from explorer.looks.theme import Theme

MOST_SWATCHES = 40
_MOST_IN_TWO_ROWS = 16
_VECTOR_NODE_SIZE = 1.5


@dataclass(frozen=True, eq=False)
class Swatch:
    label: str
    color: Colors
    group: int | None = None  # its value in Look.groups, for lighting those nodes up
    is_ring: bool = False
    size: int | None = None  # how many nodes are in its group; the look counts them


@dataclass(frozen=True, eq=False)
class Ramp:
    colors: Colors
    low: str
    high: str


@dataclass(frozen=True)
class Legend:
    title: str
    swatches: tuple[Swatch, ...] = ()
    unlisted: int = 0  # classes that have no swatch
    ramp: Ramp | None = None
    note: str = ""
    # The scene adds these two, since it knows what is drawn.
    subtitle: str = ""  # what the text in and beside the nodes is
    edge_keys: tuple[EdgeKey, ...] = ()

    def rows(
        self,
        room: float,
        indent: float,
        swatch_width: Callable[[str], float],
        text_width: Callable[[str], float],
    ) -> list[list[Swatch]]:
        """The swatches that the key has room for, in their order. The widths include the gaps.

        A few classes may take a second row. Of many, it would name just a few more.
        The largest class always stays. Then come what is no class, and the others by size.
        """
        widths = {each: swatch_width(each.label) for each in self.swatches}
        most_rows = 2 if len(widths) + self.unlisted <= _MOST_IN_TWO_ROWS else 1

        def wrapped(chosen: set[Swatch]) -> list[list[Swatch]]:
            entries: list[tuple[list[Swatch], float]]
            entries = [([each], width) for each, width in widths.items() if each in chosen]
            if more := self.more_text(len(chosen)):
                entries.append(([], text_width(more)))
            rows: list[list[Swatch]] = [[]]
            x = indent
            for entry, width in entries:
                if x and x + width > room:
                    rows.append([])
                    x = 0
                rows[-1] += entry
                x += width
            return rows

        classes = [each for each in self.swatches if each.size is not None]
        classes.sort(key=lambda each: -(each.size or 0))
        others = [each for each in self.swatches if each.size is None]
        ranked = [*classes[:1], *others, *classes[1:]]
        for count in range(len(ranked), 0, -1):
            if len(rows := wrapped(set(ranked[:count]))) <= most_rows:
                return rows
        return [ranked[:1]]

    def more_text(self, shown: int) -> str:
        """What stands for the rest, after so many swatches."""
        more = len(self.swatches) - shown + self.unlisted
        return f"and {more:,} more" if more else ""


@dataclass(frozen=True, eq=False)
class Arrows:
    """Directed marks drawn over the edges, which fade behind them."""

    pairs: Ints  # (k, 2), from and to
    colors: Colors
    widths: Floats  # in plain edge widths
    bent: Bools  # curved aside, to make room for an arrow the other way
    describe: Callable[[int], str] | None = None


@dataclass(frozen=True, eq=False)
class Look:
    node_colors: Colors
    legend: Legend
    label: Callable[[int], str] | None = None  # a few characters inside a node; never its name
    describe: Callable[[int], str] | None = None  # a line for a node's tooltip
    groups: Ints | None = None  # node -> its class in the legend
    rings: Colors | None = None  # around nodes; none where transparent
    edge_colors: Colors | None = None  # a transparent edge is left out
    arrows: Arrows | None = None
    label_meaning: str = ""  # completes "In a node: ...", such as "its WL color"
    node_size: float = 1.0  # above 1 for labels that need more room
    edge_styles: EdgeStyles | None = None  # in place of those that show the edges' own values
    describe_edge: Callable[[int], str] | None = None  # a line for an edge's tooltip
    named: Ints | None = None  # the only nodes to get their names, if not all that have room

    @property
    def is_blank(self) -> bool:
        """Whether it says nothing about any node or edge."""
        parts = self.label, self.describe, self.groups, self.rings, self.edge_colors, self.arrows
        return self.node_colors.strides[0] == 0 and all(part is None for part in parts)

    @cached_property
    def counted_legend(self) -> Legend:
        """With the size of each swatch's group."""
        if self.groups is None or not self.legend.swatches:
            return self.legend
        groups = self.groups
        swatches = tuple(
            each
            if each.group is None
            else replace(each, size=int(np.count_nonzero(groups == each.group)))
            for each in self.legend.swatches
        )
        return replace(self.legend, swatches=swatches)

    def styles_on(self, graph: Graph) -> EdgeStyles:
        return self.edge_styles or edge_styles(graph)

    def key_rows_on(self, graph: Graph) -> int:
        return key_rows(graph) if self.edge_styles is None else 2

    def with_vectors(self, vectors: Floats, meaning: str) -> Self:
        """With each node's short vector written in it, and nodes large enough for that."""
        return replace(
            self,
            label=lambda node: vector_text(vectors[node]),
            label_meaning=meaning,
            node_size=_VECTOR_NODE_SIZE if vectors.shape[1] > 1 else 1.0,
        )

    def ringed(self, rings: Colors, *keys: Swatch) -> Self:
        """With these rings, whose keys come first in the legend."""
        legend = replace(self.legend, swatches=(*keys, *self.legend.swatches))
        return replace(self, rings=rings, legend=legend)


def blank_look(node_count: int, theme: Theme, title: str) -> Look:
    """For when there is no result to show."""
    return Look(np.broadcast_to(rgba(theme.blank_node), (node_count, 4)), Legend(title))
