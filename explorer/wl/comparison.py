"""Two graphs under one color table, and an honest verdict on whether they are the same."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import WEIGHT, Graph
from explorer.wl.refinement import Refinement, refine, starting_colors
from explorer.wording import counted
from explorer.work import Progress, Work

type Verdict = Literal["different", "isomorphic", "fooled", "undecided"]

TESTS = {"wl": "WL", "2fwl": "2-FWL"}
SEARCH_LIMIT = 2_000_000_000  # edges read
MOST_NODES_FOR_2FWL = 500  # in each graph; a round takes time cubic in this


@dataclass(frozen=True)
class Witness:
    """A color class of which the two graphs have different numbers of nodes."""

    round: int
    color: int
    left: int
    right: int


@dataclass(frozen=True, eq=False)
class JointColors:
    """WL on two graphs at once, so that a color means the same in both."""

    left: Graph
    right: Graph
    union: Graph  # the left graph's nodes, then the right one's
    refinement: Refinement  # of the union, until stable

    def colors(self, depth: int) -> tuple[Ints, Ints]:
        colors = self.refinement.colors(depth)
        return colors[: self.left.node_count], colors[self.left.node_count :]

    def histograms(self, depth: int) -> Ints:
        """(2, classes): how many nodes of each color are on the left, and on the right."""
        classes = self.refinement.class_count(depth)
        return np.array([np.bincount(side, minlength=classes) for side in self.colors(depth)])

    @cached_property
    def witness(self) -> Witness | None:
        """The most uneven class in the first round whose histograms differ."""

        def differ(depth: int) -> bool:
            return not np.array_equal(*self.histograms(depth))

        if not differ(self.refinement.rounds):
            return None
        depth = bisect_left(range(self.refinement.rounds), True, key=differ)
        left, right = self.histograms(depth)
        color = int(np.abs(left - right).argmax())
        return Witness(depth, color, int(left[color]), int(right[color]))


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    joint: JointColors
    verdict: Verdict
    test: str = "wl"
    start: str | None = None
    round: int | None = None  # the first in which the test's histograms differ
    images: Ints | None = None  # left node -> right node, checked edge by edge
    pending: bool = False  # a partial result: WL is done, and the rest is not

    @property
    def witness(self) -> Witness | None:
        """The class of nodes that shows the difference. 2-FWL colors pairs, so it has none."""
        return self.joint.witness if self.test == "wl" else None

    @cached_property
    def mapping(self) -> dict[str, str] | None:
        """The isomorphism, from the left graph's ids to the right one's."""
        if self.images is None:
            return None
        left, right = self.joint.left.ids, self.joint.right.ids[self.images]
        return dict(zip(left.tolist(), right.tolist(), strict=True))

    @property
    def headline(self) -> str:
        return {
            "different": f"Different, from round {self.round}",
            "isomorphic": "Isomorphic",
            "fooled": f"{TESTS[self.test]} is fooled",
            "undecided": "Undecided",
        }[self.verdict]

    @property
    def sentence(self) -> str:
        """What was found, and what that proves."""
        test = TESTS[self.test]
        if self.verdict == "different":
            return f"{self._difference()} So the graphs are not isomorphic."
        if self.verdict == "isomorphic":
            return (
                "An exact search found a mapping of one graph onto the other, and it was checked "
                "edge by edge. They are the same graph, up to the names of the nodes."
            )
        if self.verdict == "fooled":
            return (
                f"{test} gives both graphs the same histogram in every round, yet an exact search "
                "proved that no mapping turns one into the other."
            )
        if self.pending:
            return "Nothing has told the graphs apart so far, and the search has not finished."
        return (
            f"{test} gives both graphs the same histogram in every round, which proves nothing, "
            "and the exact search reached its limit."
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """What the verdict leaves out or takes for granted."""
        graphs = self.joint.left, self.joint.right
        ignored = []
        if any(key.lower() == WEIGHT for graph in graphs for key in graph.edge_attributes):
            ignored.append("edge weights")
        if any(graph.merged_edges for graph in graphs):
            ignored.append("repeated edges")
        notes = []
        if ignored:
            notes.append(
                f"The verdict is about the simple structure: {' and '.join(ignored)} were ignored."
            )
        if graphs[0].directed != graphs[1].directed:
            notes.append(
                "Only one graph is directed, so each edge of the other counts as two arrows. "
                "Treat both as undirected to ignore direction."
            )
        if self.start is not None:
            notes.append(
                f"A node may only map to one with the same '{self.start}'. "
                "The verdict is about the graphs with those values."
            )
        return tuple(notes)

    def _difference(self) -> str:
        if (witness := self.witness) is None:
            return f"In round {self.round}, 2-FWL counts different colors of node pairs in them."
        return (
            f"In round {witness.round}, color {witness.color} has {counted(witness.left, 'node')} "
            f"in the first graph and {witness.right:,} in the second."
        )

    def __repr__(self) -> str:
        return f"<Comparison: {self.headline}>"


def compare(
    left: Graph, right: Graph, start: str | None = None, test: str = "wl", limit: int = SEARCH_LIMIT
) -> Work[Comparison]:
    """Run the test, and search exactly if it finds no difference.

    Once WL is done, every Progress carries an undecided Comparison with the colors.
    """
    if test not in TESTS:
        raise InputError(f"There is no test '{test}'. Choose from: {', '.join(TESTS)}.")
    if test == "2fwl" and (obstacle := why_no_2fwl(left, right)):
        raise InputError(obstacle)
    union, colors = join(left, right, start)
    joint = JointColors(left, right, union, (yield from refine(union, start=colors)))
    so_far = Comparison(joint, "undecided", test, start, pending=True)
    undecided = replace(so_far, pending=False)
    witness = joint.witness
    depth = None if witness is None else witness.round
    if test == "2fwl":
        depth = yield from retold(round_of_2fwl(left, union, colors), partial=so_far)
    if depth is not None:
        return replace(undecided, verdict="different", round=depth)

    yield Progress("Searching for an isomorphism", partial=so_far)
    from explorer.wl.isomorphism import find_isomorphism

    search = find_isomorphism(union.structure, joint.refinement.last_colors, limit)
    outcome = yield from retold(search, partial=so_far)
    if not outcome.decided:
        return undecided
    if outcome.images is None:
        return replace(undecided, verdict="fooled")
    return replace(undecided, verdict="isomorphic", images=outcome.images)


def join(left: Graph, right: Graph, start: str | None) -> tuple[Graph, Ints]:
    """The union of two graphs, and its starting colors."""
    bare = [
        Graph(graph.structure, graph.ids, {} if start is None else {start: graph.attribute(start)})
        for graph in (left, right)
    ]
    union = Collection.of(bare, name=f"{left.name} and {right.name}").union
    return union, starting_colors(union, start)


def why_no_2fwl(left: Graph, right: Graph) -> str | None:
    largest = max(left, right, key=lambda graph: graph.node_count)
    if largest.node_count <= MOST_NODES_FOR_2FWL:
        return None
    return (
        f"2-FWL takes graphs of up to {MOST_NODES_FOR_2FWL} nodes, "
        f"and {largest.name} has {largest.node_count:,}."
    )


def round_of_2fwl(left: Graph, union: Graph, colors: Ints) -> Work[int | None]:
    if 2 * left.node_count != union.node_count:
        return 0
    yield Progress("Starting 2-FWL")
    from explorer.wl.pair_refinement import separating_round

    return (yield from separating_round(union.structure, colors))


def shuffled_copy(graph: Graph, seed: int = 0) -> Graph:
    """An isomorphic graph with its nodes reordered and renumbered, and no drawing yet."""
    order = np.random.default_rng(seed).permutation(graph.node_count)
    return replace(
        graph.subgraph(order),
        ids=np.arange(graph.node_count).astype(TEXT),
        positions=None,
        name=f"{graph.name}, shuffled",
    )


def retold[Result](work: Work[Result], **changes: Any) -> Work[Result]:
    """The same work, with these fields of each Progress replaced."""
    try:
        while True:
            yield replace(next(work), **changes)
    except StopIteration as stop:
        return stop.value
