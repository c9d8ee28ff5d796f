"""How alike the nodes' embeddings are, and how far a node sees."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Floats, Ints, Matrix, dense
from explorer.graph.graph import Graph
from explorer.models.model import Blueprint
from explorer.models.trace import Trace
from explorer.runs.untrained import untrained_run
from explorer.tasks.task import Task
from explorer.wording import listed
from explorer.work import Progress, Work

DEEP_LAYERS = 16
COLLAPSED = 0.05  # of the nodes' widest distance: with less left, they are over-smoothed


def _lengths(rows: Matrix) -> Floats:
    """1 for a zero row, so that they can be divided by."""
    lengths = np.sqrt((rows * rows).sum(axis=1))
    return np.where(lengths > 0, lengths, 1)


def _unit_rows(rows: Matrix) -> Matrix:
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


@dataclass(frozen=True, eq=False)
class Smoothing:
    """By depth, half the mean squared distance of unit vectors: one minus their cosine."""

    neighbors: Floats  # NaN without edges
    any_two: Floats  # NaN for a single node


def smoothing(trace: Trace) -> Smoothing:
    from scipy import sparse

    links = trace.graph.structure.incoming.astype(np.float64)
    links = links - sparse.diags_array(links.diagonal())
    count, ends = links.shape[0], links.sum(axis=0) + links.sum(axis=1)
    neighbors, any_two = [], []
    for rows in trace.embeddings.matrices:
        unit = _unit_rows(rows)
        squares = (unit * unit).sum(axis=1)
        neighbors.append(ends @ squares / 2 - (unit * (links @ unit)).sum())
        any_two.append(count * squares.sum() - (unit.sum(axis=0) ** 2).sum())
    return Smoothing(
        np.maximum(neighbors, 0) / (links.sum() or np.nan),
        np.maximum(any_two, 0) / (count * (count - 1) or np.nan),
    )


def deepened(blueprint: Blueprint, graph: Graph) -> Work[Trace]:
    """This kind of model with many more layers, and random weights."""
    yield Progress("Building a deep model")
    # One more, because a last layer is unlike the others.
    settings = replace(blueprint.settings, layers=DEEP_LAYERS + 1)
    run = untrained_run(graph, settings, blueprint.inputs, edges=blueprint.edges)
    trace = yield from run.apply(graph, double=True)
    return replace(trace, embeddings=trace.embeddings[:-1], attention=())


def smoothing_story(found: Smoothing, depth: int) -> str:
    near, far = found.neighbors[depth], found.any_two[depth]
    widest = np.max(found.any_two[: depth + 1])
    if np.isnan(near):
        return "Without edges, there is nothing to smooth."
    if widest < 1e-9:
        return "All nodes point the same way, so there is no difference to lose."
    if far < COLLAPSED * widest:
        return (
            f"Over-smoothed: any two nodes are {far / widest:.1%} as far apart as they once were. "
            "Little is left to tell them by."
        )
    return (
        f"Neighbors are {near / far:.0%} as far apart as any two nodes. A model over-smooths when "
        "both lines sink to 0."
    )
