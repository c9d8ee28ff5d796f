"""Two graphs under one color table, and an honest verdict on whether they are the same."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.wl.coverage import (
    LabelColumn,
    is_surely_kept,
    labels_given,
    labels_left_out,
    named,
    union_with,
    with_labels,
    with_these,
)
from explorer.wl.labels import check_edge_attribute, codes_of, edge_labels
from explorer.wl.refinement import Refinement, refine, starting_colors
from explorer.wl.starts import structural_start
from explorer.wording import counted
from explorer.work import Progress, Work

type Verdict = Literal["different", "isomorphic", "fooled", "undecided"]

TESTS = {"wl": "WL", "2fwl": "2-FWL"}
SEARCH_LIMIT = 2_000_000_000  # edges read
MOST_NODES_FOR_2FWL = 500  # in each graph; a round takes time cubic in this
_MOST_LABELS_TRIED_ALONE = 8
_SIDE_SEARCH_LIMIT = 20_000_000  # for the bare structures, which the user did not ask about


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
    edges: str | None = None
    left_out: tuple[LabelColumn, ...] = ()  # the graphs' labels besides `start` and `edges`
    # Of isomorphic graphs: whether a mapping keeps all their labels; None if the search gave up.
    labels_match: bool | None = None
    unmatched: tuple[LabelColumn, ...] = ()  # labels of which each alone rules out every mapping
    # Of graphs that are not isomorphic with the given labels: whether they are without, if known.
    structures_match: bool | None = None

    @property
    def given(self) -> list[LabelColumn]:
        """The labels that the verdict is about, beside the structure."""
        return labels_given(self.joint.union, self.start, self.edges)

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
        isomorphic = {True: "", False: ", but the labels differ", None: " in structure"}
        scope = "" if self.structures_match is False else with_these(self.given)
        return {
            "different": f"Different{scope}, from round {self.round}",
            "isomorphic": f"Isomorphic{isomorphic[self.labels_match]}",
            "fooled": f"{TESTS[self.test]} is fooled",
            "undecided": "Undecided",
        }[self.verdict]

    @property
    def sentence(self) -> str:
        """What was found, and what that proves."""
        test = TESTS[self.test]
        if self.verdict == "different":
            return f"{self._difference()} So the graphs are not isomorphic{self._scope()}"
        if self.verdict == "isomorphic":
            return (
                "An exact search found a mapping of one graph onto the other, and it was checked "
                f"edge by edge. {self._sameness()}"
            )
        if self.verdict == "fooled":
            return (
                f"{test} gives both graphs the same histogram in every round, yet an exact search "
                f"proved that no mapping turns one into the other{self._scope()}"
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
        notes = []
        if made := structural_start(self.start, *graphs):
            notes.append(f"Nodes start from their {made.title}, which any isomorphism keeps.")
        if self.given:
            notes.append(f"The verdict is about the structure with the {named(self.given)}.")
        if self.left_out and not self.labels_match:
            about = "It leaves out" if self.given else "The verdict is about the structure, without"
            notes.append(f"{about} the {named(self.left_out)}.")
        if any(graph.merged_edges for graph in graphs):
            notes.append("Repeated edges were merged into one.")
        if graphs[0].directed != graphs[1].directed:
            notes.append(
                "Only one graph is directed, so each edge of the other counts as two arrows. "
                "Treat both as undirected to ignore direction."
            )
        return tuple(notes)

    def _scope(self) -> str:
        """The end of a sentence that rules out a mapping."""
        ending = {
            True: ". Without them, the graphs are isomorphic.",
            False: ", nor without them.",
            None: ". Whether the bare structures match is left open.",
        }[self.structures_match]
        return f"{with_these(self.given)}{ending}" if self.given else "."

    def _sameness(self) -> str:
        same = "They are the same graph, up to the names of the nodes."
        if self.labels_match:
            return f"It keeps all their labels too. {same}" if self.left_out else same
        structure = "They have the same structure"
        if self.labels_match is None:
            return f"{structure}. The search for a mapping that keeps all labels reached its limit."
        if self.unmatched:
            return f"{structure}, but no mapping also keeps the {named(self.unmatched)}."
        return f"{structure}, but no mapping keeps all their labels at once."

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
    left: Graph,
    right: Graph,
    start: str | None = None,
    test: str = "wl",
    limit: int = SEARCH_LIMIT,
    edges: str | None = None,
) -> Work[Comparison]:
    """Run the test, and search exactly if it finds no difference.

    Once WL is done, every Progress carries an undecided Comparison with the colors.
    """
    if test not in TESTS:
        raise InputError(f"There is no test '{test}'. Choose from: {', '.join(TESTS)}.")
    if test == "2fwl" and (obstacle := why_no_2fwl(left, right)):
        raise InputError(obstacle)
    union, colors = yield from join(left, right, start, edges)
    refinement = yield from refine(union, start=colors, edges=edges)
    joint = JointColors(left, right, union, refinement)
    left_out = tuple(
        dict.fromkeys(
            label for graph in (left, right) for label in labels_left_out(graph, start, edges)
        )
    )
    so_far = Comparison(
        joint, "undecided", test, start, pending=True, edges=edges, left_out=left_out
    )
    undecided = replace(so_far, pending=False)
    witness = joint.witness
    depth = None if witness is None else witness.round
    if test == "2fwl":
        depth = yield from retold(round_of_2fwl(left, union, colors, edges), partial=so_far)
    if depth is not None:
        different = replace(undecided, verdict="different", round=depth)
        return (yield from retold(_match_structures(different, limit), partial=so_far))

    yield Progress("Searching for an isomorphism", partial=so_far)
    from explorer.wl.isomorphism import find_isomorphism

    codes = codes_of(refinement.edge_labels)
    search = find_isomorphism(union.structure, refinement.last_colors, limit, codes, True)
    outcome = yield from retold(search, partial=so_far)
    if not outcome.decided:
        return undecided
    if outcome.images is None:
        fooled = replace(undecided, verdict="fooled")
        return (yield from retold(_match_structures(fooled, limit), partial=so_far))
    isomorphic = replace(undecided, verdict="isomorphic", images=outcome.images)
    return (yield from retold(_match_labels(isomorphic, limit), partial=so_far))


def _match_labels(found: Comparison, limit: int) -> Work[Comparison]:
    """Look for a mapping that also keeps the labels which WL was not given.

    A few labels usually pin the mapping down. So the search is given only those that the last
    mapping may break, and the rest are merely checked.
    """
    from explorer.wl.isomorphism import Outcome, find_isomorphism

    left, right, images = found.joint.left, found.joint.right, found.images

    def keeping(*others: LabelColumn) -> Work[Outcome]:
        labels = [*found.given, *others]
        union = union_with(left, right, labels)
        both = with_labels(union, found.joint.refinement.last_colors, labels)
        return find_isomorphism(both.structure, both.colors, limit, both.labels)

    searched: list[LabelColumn] = []
    while images is not None:
        known = set(searched)
        doubted = [
            label
            for label in found.left_out
            if not is_surely_kept(label, left, right, images) and label not in known
        ]
        if not doubted:
            return replace(found, labels_match=True, images=images)
        searched += doubted[: max(len(searched), _MOST_LABELS_TRIED_ALONE)]
        outcome = yield from keeping(*searched)
        if not outcome.decided:
            return found
        images = outcome.images
    unmatched = []
    for label in searched[:_MOST_LABELS_TRIED_ALONE]:
        alone = outcome if len(searched) == 1 else (yield from keeping(label))
        if alone.decided and alone.images is None:
            unmatched.append(label)
    return replace(found, labels_match=False, unmatched=tuple(unmatched))


def _match_structures(found: Comparison, limit: int) -> Work[Comparison]:
    """Of graphs that are not isomorphic with the given labels: are they without?"""
    from explorer.wl.isomorphism import find_isomorphism

    if not found.given:
        return found
    left, right, union = found.joint.left, found.joint.right, found.joint.union
    bare = JointColors(left, right, union, (yield from refine(union)))
    if bare.witness is not None:
        return replace(found, structures_match=False)
    limit = min(limit, _SIDE_SEARCH_LIMIT)
    colors = bare.refinement.last_colors
    outcome = yield from find_isomorphism(union.structure, colors, limit, stable=True)
    return replace(found, structures_match=outcome.images is not None if outcome.decided else None)


def join(
    left: Graph, right: Graph, start: str | None, edges: str | None = None
) -> Work[tuple[Graph, Ints]]:
    """The union of two graphs, with only the attributes that WL reads, and its starting colors."""
    labels = []
    if made := structural_start(start, left, right):
        made.check_comparable()
    for graph in (left, right):
        if start is not None and not made:
            graph.attribute(start)  # refuses a name that it lacks
            labels.append(LabelColumn("node", start))
        if edges is not None:
            check_edge_attribute(edges, graph)
            labels.append(LabelColumn("edge", edges))
    union = union_with(left, right, labels)
    return union, (yield from starting_colors(union, start))


def why_no_2fwl(left: Graph, right: Graph) -> str | None:
    largest = max(left, right, key=lambda graph: graph.node_count)
    if largest.node_count <= MOST_NODES_FOR_2FWL:
        return None
    return (
        f"2-FWL takes graphs of up to {MOST_NODES_FOR_2FWL} nodes, "
        f"and {largest.name} has {largest.node_count:,}."
    )


def round_of_2fwl(
    left: Graph, union: Graph, colors: Ints, edges: str | None = None
) -> Work[int | None]:
    if 2 * left.node_count != union.node_count:
        return 0
    yield Progress("Starting 2-FWL")
    from explorer.wl.pair_refinement import pair_classes

    labels = codes_of(edge_labels(union, edges))
    classes, depth = yield from pair_classes(union.structure, 2, colors, labels, enough=2)
    return depth if classes.any() else None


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
