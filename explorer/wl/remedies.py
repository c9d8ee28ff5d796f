"""The ladder on one pair that WL does not separate, and what each outcome proves."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.wl.batch import GraphBatch
from explorer.wl.comparison import JointColors, join, retold
from explorer.wl.coverage import labels_given, with_these
from explorer.wl.labels import codes_of, edge_labels
from explorer.wl.ladder import LADDER, sort_graphs
from explorer.wl.refinement import combined, refine
from explorer.wl.starts import STARTS
from explorer.work import Work

ORDER = (
    "Click a test to see it. This is no strict order: triangles and walks separate some pairs "
    "that marks do not, and the reverse."
)


@dataclass(frozen=True)
class RungResult:
    separates: bool
    mark: str  # a few words for its row
    sentence: str


@dataclass(frozen=True, eq=False)
class Remedy:
    """The colors that a test starts from, refined."""

    joint: JointColors
    origin: str
    sentence: str = ""


def climb(
    left: Graph, right: Graph, start: str | None = None, edges: str | None = None
) -> Work[dict[str, RungResult]]:
    """Every test of the ladder. Each Progress carries the results so far."""
    union, colors = yield from join(left, right, start, edges)
    pair = Collection(union, np.array([0, left.node_count, union.node_count]))
    graphs = GraphBatch.of(pair, colors, codes_of(edge_labels(union, edges)))
    different = f"different{with_these(labels_given(union, start, edges))}"
    results: dict[str, RungResult] = {}
    for test in LADDER:
        result = yield from retold(_result(graphs, test, different), partial=results)
        results = results | {test: result}
    return results


def _result(graphs: GraphBatch, test: str, different: str) -> Work[RungResult]:
    about = LADDER[test].about
    try:
        found = yield from sort_graphs(graphs, test)
    except InputError as refusal:
        return RungResult(False, "too large", str(refusal))
    if found.keys[0] == found.keys[1]:
        outcome = "Both get the same result, which does not prove the graphs isomorphic."
        return RungResult(False, "the same", f"{about} {outcome}")
    if not found.steady.all():
        outcome = "It also tells a graph from its own shuffled copy, so this proves nothing."
        return RungResult(False, "false alarm", f"{about} {outcome}")
    outcome = (
        f"The results differ, though not for shuffled copies, which proves the graphs {different}."
    )
    return RungResult(True, "different", f"{about} {outcome}")


def mark_nodes(
    left: Graph,
    right: Graph,
    left_node: int,
    right_node: int,
    start: str | None = None,
    edges: str | None = None,
) -> Work[Remedy]:
    """Give one node in each graph a color of its own."""
    for graph, node in ((left, left_node), (right, right_node)):
        if not 0 <= node < graph.node_count:
            raise InputError(f"{graph.name} has no node number {node} to mark.")
    union, colors = yield from join(left, right, start, edges)
    marks = np.zeros(union.node_count, dtype=np.int64)
    marks[[left_node, left.node_count + right_node]] = 1
    joint = yield from _refined(left, right, union, combined(marks, colors), edges)
    outcome = "agree in every round"
    if joint.witness is not None:
        outcome = (
            f"differ from round {joint.witness.round}, which alone does not prove the graphs "
            "different"
        )
    sentence = f"Click to move the two marks on show. With these, the counts {outcome}."
    return Remedy(joint, "the marks", sentence)


def start_from(
    left: Graph, right: Graph, name: str, start: str | None = None, edges: str | None = None
) -> Work[Remedy]:
    """Add one of `STARTS` to the starting colors."""
    union, colors = yield from join(left, right, start, edges)
    counts = yield from STARTS[name].colors(union.structure)
    joint = yield from _refined(left, right, union, combined(counts, colors), edges)
    return Remedy(joint, STARTS[name].title)


def _refined(
    left: Graph, right: Graph, union: Graph, colors: Ints, edges: str | None
) -> Work[JointColors]:
    return JointColors(left, right, union, (yield from refine(union, start=colors, edges=edges)))
