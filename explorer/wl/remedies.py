"""Ways to help WL on a pair that fools it, and what each outcome proves."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.wl.comparison import JointColors, join, round_of_2fwl, why_no_2fwl
from explorer.wl.coverage import labels_given, with_these
from explorer.wl.refinement import combined, refine
from explorer.work import Work

_NO_PROOF = "That does not prove the graphs isomorphic."


@dataclass(frozen=True, eq=False)
class Remedy:
    round: int | None  # the first whose histograms differ
    sentence: str
    joint: JointColors | None = None  # the node colors to show; 2-FWL colors pairs instead

    @property
    def separates(self) -> bool:
        return self.round is not None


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
    union, colors = join(left, right, start, edges)
    marks = np.zeros(union.node_count, dtype=np.int64)
    marks[[left_node, left.node_count + right_node]] = 1
    joint = yield from _refined(left, right, union, combined(marks, colors), edges)
    if joint.witness is None:
        sentence = "With these two nodes marked, the histograms still agree in every round."
        return Remedy(None, f"{sentence} {_NO_PROOF}", joint)
    sentence = (
        f"The histograms differ from round {joint.witness.round}, so no isomorphism maps one "
        "marked node to the other. That alone does not prove the graphs different: other marks "
        "might match."
    )
    return Remedy(joint.witness.round, sentence, joint)


def count_triangles(
    left: Graph, right: Graph, start: str | None = None, edges: str | None = None
) -> Work[Remedy]:
    """Start each node from the number of triangles that it lies in."""
    from explorer.wl.triangles import triangle_counts

    union, colors = join(left, right, start, edges)
    triangles = yield from triangle_counts(union.structure)
    joint = yield from _refined(left, right, union, combined(triangles, colors), edges)
    if joint.witness is None:
        sentence = "Starting from triangle counts, the histograms still agree in every round."
        return Remedy(None, f"{sentence} {_NO_PROOF}", joint)
    sentence = (
        f"Starting from triangle counts, the histograms differ from round {joint.witness.round}. "
        f"An isomorphism would keep those counts, so {_proof(left, start, edges)}."
    )
    return Remedy(joint.witness.round, sentence, joint)


def run_2fwl(
    left: Graph, right: Graph, start: str | None = None, edges: str | None = None
) -> Work[Remedy]:
    """Color pairs of nodes, not nodes."""
    if obstacle := why_no_2fwl(left, right):
        raise InputError(obstacle)
    depth = yield from round_of_2fwl(left, *join(left, right, start, edges), edges)
    if depth is None:
        sentence = "2-FWL colors pairs of nodes, and its counts of those too agree in every round."
        return Remedy(None, f"{sentence} {_NO_PROOF}")
    sentence = (
        f"2-FWL colors pairs of nodes, and its counts of those differ from its round {depth}. "
        f"An isomorphism would keep them equal, so {_proof(left, start, edges)}."
    )
    return Remedy(depth, sentence)


def _proof(graph: Graph, start: str | None, edges: str | None) -> str:
    return f"this proves the graphs different{with_these(labels_given(graph, start, edges))}"


def _refined(
    left: Graph, right: Graph, union: Graph, colors: Ints, edges: str | None
) -> Work[JointColors]:
    return JointColors(left, right, union, (yield from refine(union, start=colors, edges=edges)))
