"""How alike the nodes' embeddings are, and how far a node sees."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Ints, Matrix, dense
from explorer.graph.graph import Graph
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.tasks.task import Task
from explorer.wording import counted, listed


def _lengths(rows: Matrix) -> Floats:
    """1 for a zero row, so that they can be divided by."""
    lengths = np.sqrt((rows * rows).sum(axis=1))
    return np.where(lengths > 0, lengths, 1)


def unit_rows(rows: Matrix) -> Matrix:
    """Scaled to length 1, in float64; a zero row stays zero and sparse rows stay sparse."""
    from scipy import sparse

    rows = rows.astype(np.float64)
    return sparse.diags_array(1 / _lengths(rows)) @ rows


def cosines(rows: Matrix, node: int) -> Floats:
    """Each node's cosine similarity to this one; 0 where either vector is zero."""
    rows = rows.astype(np.float64)
    lengths = _lengths(rows)
    return np.clip(rows @ dense(rows[[node]])[0] / (lengths * lengths[node]), -1, 1)


@dataclass(frozen=True, eq=False)
class Nearest:
    node: int
    others: Ints  # the most similar first
    cosines: Floats
    linked: int  # how many of them are its neighbors in the graph


def nearest(trace: Trace, depth: int, node: int, count: int = 5) -> Nearest:
    similarity = cosines(trace.embeddings.matrices[depth], node)
    order = np.argsort(-similarity, kind="stable")[: count + 1]
    others = order[order != node][:count]
    linked = int(np.isin(others, trace.graph.structure.neighbors(node)).sum())
    return Nearest(node, others, similarity[others], linked)


def layer_story(model: Model, trace: Trace, depth: int) -> tuple[str, str]:
    """A heading and a sentence on the nodes' vectors at this depth."""
    width = counted(trace.embeddings.matrices[depth].shape[1], "number")
    if depth == 0:
        return f"{model.title}, inputs", f"Each node starts as {width}: {model.inputs_title}."
    hops = model.traits.hops(depth)
    source = f"the inputs within {counted(hops, 'hop')}" if hops else "its own inputs alone"
    if model.reach() is None:  # how far its messages go is not known
        return f"{model.title}, layer {depth}", f"Each node is {width}."
    return f"{model.title}, layer {depth}", f"Each node is {width}, made from {source}."


def make_up(task: Task | None, nodes: Ints) -> str:
    """The commonest true classes among these nodes; empty if none is known."""
    if not (task and task.classifies and len(labels := task.labels[nodes[task.is_labeled[nodes]]])):
        return ""
    shares = np.bincount(labels) / len(labels)
    order = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
    return "True classes: " + listed(
        (f"{task.class_names[at]} ({shares[at]:.0%})" for at in order), 3
    )


def hops_to(graph: Graph, node: int, depth: int) -> Ints:
    """How many edges each node's message travels to reach this one; -1 if more than `depth`."""
    hops = np.full(graph.node_count, -1)
    reached = np.array([node])
    for hop in range(depth + 1):
        hops[reached] = hop
        reached = np.unique(graph.structure.incoming[reached].indices)
        reached = reached[hops[reached] < 0]
    return hops
