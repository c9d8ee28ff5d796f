"""Why a node has its color: the round's table, and where two nodes part."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.wl.labels import EdgeLabels, combined
from explorer.wl.refinement import Refinement
from explorer.wl.starts import Start
from explorer.wording import counted, listed

_MOST_SPELLED_OUT = 6


@dataclass(frozen=True, eq=False)
class Signature:
    """All that WL knows of a node when it picks the new color."""

    own: int
    neighbor_colors: Ints  # ascending; distinct, or distinct together with their edges' labels
    neighbor_counts: Ints
    labels: EdgeLabels | None = None
    edges: Ints | None = None  # with labels, one of the edges that each color comes by

    @property
    def items(self) -> list[tuple[int, int]]:
        """The multiset as colors with their counts. A small one is spelled out, one by one."""
        entries, counts = self._entries()
        return list(zip(self.neighbor_colors[entries].tolist(), counts.tolist(), strict=True))

    def item_labels(self, most: int, short: bool = False) -> list[str]:
        """The edge label of each of the first items; '' where WL reads none."""
        entries = self._entries()[0][:most]
        if self.labels is None or self.edges is None:
            return [""] * len(entries)
        return list(map(self.labels.tag if short else self.labels.text, self.edges[entries]))

    def multiset_text(self, most: int = 12) -> str:
        """'{0, 0, 2}' or '{single: 0, double: 0}'; with counts when there are many."""
        items = [f"{color}×{count}" if count > 1 else str(color) for color, count in self.items]
        for at, label in enumerate(self.item_labels(most)):
            items[at] = f"{label}: {items[at]}" if label else items[at]
        return "{" + (listed(items, most) if items else "") + "}"

    def _entries(self) -> tuple[Ints, Ints]:
        entries, counts = np.arange(len(self.neighbor_counts)), self.neighbor_counts
        if counts.sum() > _MOST_SPELLED_OUT:
            return entries, counts
        return np.repeat(entries, counts), np.ones(counts.sum(), dtype=np.int64)

    def __str__(self) -> str:
        return f"({self.own}, {self.multiset_text()})"


@dataclass(frozen=True, eq=False)
class TableRow:
    signature: Signature  # in the colors of the round before
    color: int
    count: int
    node: int  # one of the nodes that have this color

    def __str__(self) -> str:
        return f"{self.signature} → {self.color}, {counted(self.count, 'node')}"


@dataclass(frozen=True, eq=False)
class RoundTable:
    """A row for each class of a round, with the parts of a split class side by side.

    Rows are worked out when they are asked for, so a page of a huge table is cheap.
    """

    graph: Graph
    refinement: Refinement
    depth: int
    row_colors: Ints  # row -> color
    color_rows: Ints  # color -> row
    sizes: Ints  # color -> how many nodes
    examples: Ints  # color -> one node

    def __len__(self) -> int:
        return len(self.row_colors)

    def __getitem__(self, row: int) -> TableRow:
        color = int(self.row_colors[row])
        node = int(self.examples[color])
        found = signature(self.graph, self.refinement, node, self.depth)
        return TableRow(found, color, int(self.sizes[color]), node)


@dataclass(frozen=True, eq=False)
class Parting:
    """Where two nodes first differ."""

    round: int | None  # None if they never do
    signatures: tuple[Signature, Signature] | None  # None also for round 0, which has none
    sentence: str


@dataclass(frozen=True, eq=False)
class Heard:
    """What a node hears from each of its neighbors."""

    neighbors: Ints
    colors: Ints
    edges: Ints | None  # None where WL reads no edge labels
    kinds: Ints  # equal for equal color and label, and in their order


def heard_by(graph: Graph, refinement: Refinement, node: int, depth: int) -> Heard:
    """With the neighbors' colors of round `depth`."""
    structure, labels = graph.structure, refinement.edge_labels
    neighbors = structure.neighbors(node)
    colors = refinement.colors_of(neighbors, depth)
    if labels is None:
        return Heard(neighbors, colors, None, colors)
    edges = structure.entry_edges[structure.incoming.indptr[node] :][: len(neighbors)]
    return Heard(neighbors, colors, edges, combined(colors, labels.codes[edges]))


def signature_pattern(refinement: Refinement) -> str:
    heard = "neighbors' colors" if refinement.edge_labels is None else "edge: neighbor's color"
    return f"(own color, {{{heard}}})"


def signature(graph: Graph, refinement: Refinement, node: int, depth: int) -> Signature:
    """What gives the node its color in round `depth`."""
    _check_has_round_before(depth)
    own = int(refinement.colors_of(np.array([node]), depth - 1)[0])
    heard = heard_by(graph, refinement, node, depth - 1)
    _, firsts, counts = np.unique(heard.kinds, return_index=True, return_counts=True)
    edges = None if heard.edges is None else heard.edges[firsts]
    return Signature(own, heard.colors[firsts], counts, refinement.edge_labels, edges)


def round_table(graph: Graph, refinement: Refinement, depth: int) -> RoundTable:
    _check_has_round_before(depth)
    colors = refinement.colors(depth)
    sizes = np.bincount(colors)
    examples = np.empty(len(sizes), dtype=np.int64)
    examples[colors] = np.arange(len(colors))
    row_colors = np.argsort(refinement.colors_of(examples, depth - 1), kind="stable")
    return RoundTable(graph, refinement, depth, row_colors, np.argsort(row_colors), sizes, examples)


def parting(
    graph: Graph, refinement: Refinement, a: int, b: int, names: tuple[str, str] | None = None
) -> Parting:
    """`names` replace the nodes' own, which two compared graphs may share."""
    first, second = names or (graph.node_name(a), graph.node_name(b))
    both = f"{first} and {second}"
    unshared = _colors_ever(refinement, a) ^ _colors_ever(refinement, b)
    if not unshared:
        if not refinement.stable:
            return Parting(None, None, f"{both} share a color up to round {refinement.rounds:,}.")
        return Parting(
            None,
            None,
            f"{both} never differ: their unfolding trees are equal at every depth. That does not "
            "prove that a symmetry of the graph maps one to the other.",
        )
    depth = int(refinement.born[min(unshared)])
    if depth == 0:
        return Parting(0, None, f"{both} start with different colors.")
    one, other = (signature(graph, refinement, node, depth) for node in (a, b))
    return Parting(
        depth,
        (one, other),
        f"{both} first differ in round {depth:,}. Both had color {one.own}, but {first} sees "
        f"{one.multiset_text()} and {second} sees {other.multiset_text()}.",
    )


def story(refinement: Refinement, depth: int, start: str | None, made: Start | None = None) -> str:
    """What happened in a round, in a sentence or two. `made` is a start that is no attribute."""
    if depth == 0:
        colors = "the same color" if start is None else f"a color for their '{start}'"
        if made is not None:
            colors = f"a color for their {made.title}"
        labels = refinement.edge_labels
        seen = "colors" if labels is None else "colors and edge labels"
        if refinement.rounds == 0:
            return (
                f"Nodes start with {colors}. Those of one color all see the same {seen} around "
                "them, so no round splits a class."
            )
        return (
            f"Nodes start with {colors}. Press play: in each round, nodes whose neighbors' "
            f"{seen.replace('and', 'or')} differ get different colors."
        )
    if depth >= refinement.rounds:
        return (
            "No further round splits a class. Nodes that share a color now look the same to WL "
            "in every round."
        )
    new = refinement.class_count(depth) - refinement.class_count(depth - 1)
    return (
        f"Round {depth:,} added {counted(new, 'color')}. Nodes that still share a color look the "
        f"same to WL as far as {counted(depth, 'hop')} away."
    )


def _colors_ever(refinement: Refinement, node: int) -> set[int]:
    colors, color = set(), int(refinement.last_colors[node])
    while color >= 0:
        colors.add(color)
        color = int(refinement.parent[color])
    return colors


def _check_has_round_before(depth: int) -> None:
    if depth < 1:
        raise InputError("Round 0 holds the starting colors; multisets begin with round 1.")
