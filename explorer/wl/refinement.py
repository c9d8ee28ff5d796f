"""WL refinement: in each round, a node's color and its neighbors' colors make its new color."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.arguments import whole_number
from explorer.graph.graph import Graph
from explorer.wl.labels import EdgeLabels, codes_of, combined, edge_labels, value_codes
from explorer.wl.starts import structural_start
from explorer.work import Progress, Work

__all__ = ["Refinement", "combined", "refine", "starting_colors"]

_EDGES_PER_STEP = 4_000_000


@dataclass(frozen=True, eq=False)
class Refinement:
    """Every round's coloring, kept as the tree of splits, in memory linear in the nodes.

    Colors are numbered in order of birth, so round k uses 0 to classes[k] - 1. When a class
    splits, its largest part keeps the color.
    """

    last_colors: Ints  # node -> its color in the last round
    parent: Ints  # color -> the color that it split from; -1 for a starting color
    born: Ints  # color -> the round in which it first appears
    rounds: int  # the last round; if `stable`, the first one that the next does not split
    stable: bool
    edge_labels: EdgeLabels | None = None  # what it told the edges apart by

    @property
    def classes(self) -> list[int]:
        """The number of color classes in each round, from round 0."""
        return np.cumsum(np.bincount(self.born, minlength=self.rounds + 1)).tolist()

    def class_count(self, depth: int) -> int:
        return bisect_right(self.born, depth)

    def colors(self, depth: int) -> Ints:
        """Each node's color in a round. Past stability, the stable colors."""
        known = self._known_colors(depth)
        ancestor = self.parent.astype(np.int64)
        ancestor[:known] = np.arange(known)
        while ancestor.max(initial=-1) >= known:  # each pass halves the way up the tree
            ancestor = ancestor[ancestor]
        return ancestor[self.last_colors]

    def histogram(self, depth: int) -> Ints:
        """How many nodes have each color in a round."""
        return np.bincount(self.colors(depth))

    def colors_of(self, nodes: Ints, depth: int) -> Ints:
        """`colors(depth)[nodes]`, at a cost that does not grow with the graph."""
        known = self._known_colors(depth)
        colors = self.last_colors[nodes].astype(np.int64)
        while (late := colors >= known).any():
            colors[late] = self.parent[colors[late]]
        return colors

    def _known_colors(self, depth: int) -> int:
        if depth < 0:
            raise InputError(f"There is no round {depth}: rounds count from 0.")
        if depth > self.rounds and not self.stable:
            raise InputError(
                f"Round {depth} was not computed: refinement stopped at {self.rounds}."
            )
        return self.class_count(depth)


def starting_colors(graph: Graph, start: str | Ints | None) -> Work[Ints]:
    """One color, or a color per value: of an attribute, of one of `STARTS`, or as given."""
    if made := structural_start(start, graph):
        return (yield from made.colors(graph.structure))
    if start is None:
        return np.zeros(graph.node_count, dtype=np.int64)
    values = graph.attribute(start) if isinstance(start, str) else np.asarray(start)
    if values.shape != (graph.node_count,):
        raise InputError(f"WL needs one starting color for each of the {graph.node_count:,} nodes.")
    return value_codes(values)


def refine(
    graph: Graph,
    rounds: int | None = None,
    start: str | Ints | None = None,
    edges: str | Ints | None = None,
) -> Work[Refinement]:
    """Refine for so many rounds, or until the coloring is stable.

    With `edges`, an edge attribute or a value for each edge, a node sees the multiset of
    (edge label, neighbor's color).
    """
    from explorer.wl.partition import COLORS, ROUND, run_rounds, starting_partition
    from explorer.wl.rows import rows_of

    last_round = graph.node_count  # each round adds a color
    if rounds is not None:
        last_round = min(whole_number(rounds, "The number of rounds"), last_round)
    labels = edge_labels(graph, edges)
    rows = rows_of(graph.structure, codes_of(labels))
    partition = starting_partition((yield from starting_colors(graph, start)), rows)
    while True:
        stable = run_rounds(partition, rows, last_round, _EDGES_PER_STEP)
        done, colors = int(partition.state[ROUND]), partition.state[COLORS]
        if stable or done == last_round:
            parent, born = partition.parent[:colors].copy(), partition.born[:colors].copy()
            return Refinement(partition.node_colors, parent, born, done, stable, labels)
        yield Progress(f"Refining: round {done:,}")
