"""What a GAT's weights say beyond the degrees, which fix most of their size."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.graph.attention_examples import INFORMATIVE
from explorer.graph.columns import is_text
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST
from explorer.models.kind import Rival
from explorer.models.trace import Attention, Trace
from explorer.tasks.task import Task

ROUNDING = 1e-6  # a weight this near to an equal share is one
_NEARLY_UNIFORM = 0.99  # of the entropy of equal shares
_MOSTLY = 0.7


def head_weights(attention: Attention, head: int | None, edges: slice = slice(None)) -> Floats:
    """One head's weights, or with None the mean of all."""
    return attention.weight[edges].mean(axis=1) if head is None else attention.weight[edges, head]


def equal_shares(attention: Attention) -> Floats:
    """Each edge's weight if its target favored no one."""
    return 1 / np.bincount(attention.target)[attention.target]


def entropy_shares(attention: Attention, weights: Floats) -> Floats:
    """Each node's entropy over that of equal shares; NaN where it has only itself to attend to."""
    choices = np.bincount(attention.target)
    entropy = np.bincount(attention.target, -weights * np.log(np.maximum(weights, 1e-30)))
    return np.clip(entropy / np.log(np.where(choices > 1, choices, np.nan)), 0, 1)


def received(attention: Attention, weights: Floats) -> Floats:
    """For each node, the sum of the weights that other nodes give it."""
    given = weights * (attention.source != attention.target)
    return np.bincount(attention.source, given).astype(np.float64, copy=False)


def same_class_share(attention: Attention, weights: Floats, labels: Ints) -> float:
    """Of the weight that passes between two labeled nodes, the share that stays in a class."""
    giver, taker = labels[attention.target], labels[attention.source]
    known = (giver >= 0) & (taker >= 0) & (attention.source != attention.target)
    total = float(weights[known].sum())
    return float(weights[known & (giver == taker)].sum()) / total if total else np.nan


def informative_share(
    graph: Graph, attention: Attention, weights: Floats, among: Bools
) -> float | None:
    """The share of these nodes whose one largest weight is on an edge marked as informative."""
    marks = graph.edge_attributes.get(INFORMATIVE)
    if marks is None or is_text(marks):
        return None
    source, target = graph.edges[marks > 0].astype(np.int64).T
    if not graph.directed:
        source, target = np.r_[source, target], np.r_[target, source]
    right = np.isin(attention.target << 32 | attention.source, target << 32 | source)
    best = np.full((2, graph.node_count), -1.0)
    np.maximum.at(best, (right.astype(np.intp), attention.target), weights)
    asked = among & (best[1] >= 0)
    return float((best[1] > best[0] + ROUNDING)[asked].mean()) if asked.any() else None


@dataclass(frozen=True, eq=False)
class HeadSummary:
    entropy: float  # the mean of the nodes' entropy shares; NaN without edges
    same_class: float  # NaN without labels
    same_class_if_equal: float
    informative: float | None  # of the test nodes, where the graph says which edges are
    remark: str  # that the attention is uniform, and why; empty if it is not


def summarize(trace: Trace, layer: int, head: int | None, task: Task | None) -> HeadSummary:
    """`layer` counts from 1. `task` holds the labels of the trace's nodes, if they are known."""
    attention = trace.attention[layer - 1]
    weights, equal = head_weights(attention, head), equal_shares(attention)
    shares = entropy_shares(attention, weights)
    entropy = float(np.nanmean(shares)) if np.isfinite(shares).any() else np.nan
    same = by_chance = np.nan
    informative = None
    if task is not None and task.classifies:
        same, by_chance = (same_class_share(attention, w, task.labels) for w in (weights, equal))
        informative = informative_share(trace.graph, attention, weights, task.parts == TEST)
    remark = ""
    if np.isnan(entropy):
        remark = "No node has a neighbor, so each gives all of its attention to itself."
    elif np.abs(weights - equal).max() < ROUNDING:
        remark = "Attention is uniform: " + (
            "a node and its neighbors bring the same vector to this layer, so all score the same."
            if _neighbors_are_alike(trace, layer)
            else "these weights give all of a node's neighbors the same score."
        )
    elif entropy > _NEARLY_UNIFORM:
        remark = f"Attention is nearly uniform: {_why_nearly(trace, layer, head, by_chance)}."
    return HeadSummary(entropy, same, by_chance, informative, remark)


def summarize_heads(trace: Trace, layer: int, task: Task | None) -> list[HeadSummary]:
    return [summarize(trace, layer, head, task) for head in range(trace.attention[layer - 1].heads)]


def headline(summary: HeadSummary, rival: Rival | None) -> tuple[str, str]:
    """A title and a sentence on one head."""
    if summary.informative is not None:
        return (
            f"Right neighbor first for {summary.informative:.0%} of test nodes",
            f"This graph marks the edges that hold the answer. {rival.difference if rival else ''}",
        )
    if np.isnan(summary.entropy):
        return "", summary.remark
    classes = "The lower it is, the more the nodes favor some neighbors."
    if np.isfinite(summary.same_class):
        classes = (
            f"Same-class neighbors get {summary.same_class:.1%}; uniform attention would give "
            f"them {summary.same_class_if_equal:.1%}."
        )
    return f"All nodes: entropy {summary.entropy:.1%} of uniform", summary.remark or classes


def _neighbors_are_alike(trace: Trace, layer: int) -> bool:
    attention, rows = trace.attention[layer - 1], trace.embeddings.matrices[layer - 1]
    seen = rows @ np.random.default_rng(0).normal(size=rows.shape[1])
    gaps = np.abs(seen[attention.source] - seen[attention.target])
    return bool(gaps.max() <= 100 * ROUNDING * abs(rows).max())


def _why_nearly(trace: Trace, layer: int, head: int | None, same_class: float) -> str:
    if trace.epoch == 0:
        return "an untrained model scores all neighbors about the same"
    if head is None and trace.attention[layer - 1].heads > 1:
        return "what single heads prefer is evened out in their mean"
    if same_class > _MOSTLY:
        return f"{same_class:.0%} of neighbors share a node's class, so a plain mean serves well"
    return "the scores of a node's neighbors differ too little for the softmax to favor one"
