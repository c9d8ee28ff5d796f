"""How a graph is colored and labeled, and the legend that says what the colors mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.arrays import Bools, Colors, Floats, Ints
from explorer.looks.colors import rgba
from explorer.looks.theme import Theme

MOST_SWATCHES = 40


@dataclass(frozen=True, eq=False)
class Swatch:
    label: str
    color: Colors
    group: int | None = None  # its value in Look.groups, for lighting those nodes up
    is_ring: bool = False


@dataclass(frozen=True, eq=False)
class Ramp:
    colors: Colors
    low: str
    high: str


@dataclass(frozen=True, eq=False)
class Legend:
    title: str
    swatches: tuple[Swatch, ...] = ()
    unlisted: int = 0  # classes that have no swatch
    ramp: Ramp | None = None
    note: str = ""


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
    label: Callable[[int], str] | None = None  # a few characters inside a node
    describe: Callable[[int], str] | None = None  # a line for a node's tooltip
    groups: Ints | None = None  # node -> its class in the legend
    rings: Colors | None = None  # around nodes; none where transparent
    edge_colors: Colors | None = None
    arrows: Arrows | None = None
    shows_numbers: bool = False  # names that are mere numbers stand beside their nodes too

    @property
    def is_blank(self) -> bool:
        """Whether it says nothing about any node or edge."""
        parts = self.label, self.describe, self.groups, self.rings, self.edge_colors, self.arrows
        return all(part is None for part in parts)

    def ringed(self, rings: Colors, *keys: Swatch) -> Self:
        """With these rings, whose keys come first in the legend."""
        legend = replace(self.legend, swatches=(*keys, *self.legend.swatches))
        return replace(self, rings=rings, legend=legend)


def blank_look(node_count: int, theme: Theme, title: str) -> Look:
    """For when there is no result to show."""
    return Look(np.broadcast_to(rgba(theme.blank_node), (node_count, 4)), Legend(title))
