"""What a GAT's weights say beyond the degrees, which fix most of their size."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.graph.attention_examples import INFORMATIVE
from explorer.graph.columns import is_text
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST
from explorer.models.kind import Rival
from explorer.models.trace import Attention, Trace
from explorer.tasks.task import Task
from explorer.wording import counted

ROUNDING = 1e-6  # a weight this near to an equal share is one
_NEARLY_UNIFORM = 0.99  # of the entropy of equal shares
NOTICEABLE = 0.01  # a smaller difference from an equal share is not worth a mark
_MOST_FOCUSED = 20


def head_weights(attention: Attention, head: int | None, edges: slice = slice(None)) -> Floats:
    """One head's weights, or with None the mean of all."""
    return attention.weight[edges].mean(axis=1) if head is None else attention.weight[edges, head]


def equal_shares(attention: Attention) -> Floats:
    """Each edge's weight if its target favored no one."""
    return 1 / np.bincount(attention.target)[attention.target]


def entropy_shares(attention: Attention, weights: Floats) -> Floats:
    """Each node's entropy over that of equal shares; NaN where it has only itself to attend to."""
    choices = np.bincount(attention.target, minlength=attention.node_count)
    entropy = np.bincount(
        attention.target, -weights * np.log(np.maximum(weights, 1e-30)), len(choices)
    )
    return np.clip(entropy / np.log(np.where(choices > 1, choices, np.nan)), 0, 1)


def received(attention: Attention, weights: Floats) -> Floats:
    """For each node, the sum of the weights that other nodes give it."""
    given = weights * (attention.source != attention.target)
    return np.bincount(attention.source, given, attention.node_count).astype(np.float64, copy=False)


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


class FocusRanking(NamedTuple):
    """Whom one node attends to, itself included, with the largest weight first."""

    sources: Ints
    weights: Floats


def ranking(attention: Attention, head: int | None, node: int) -> FocusRanking:
    edges = attention.given_by(node)
    weights = head_weights(attention, head, edges)
    order = np.argsort(-weights, kind="stable")
    return FocusRanking(attention.source[edges][order], weights[order])


def node_story(name: str, found: FocusRanking, node: int, bars: int) -> str:
    """A model that adds no self-loops may give a node nothing of its own, or no one to hear."""
    others = int((found.sources != node).sum())
    if not others:
        return f"Node {name} has no neighbor to attend to."
    among = counted(others, "neighbor")
    among = f"between itself and {among}" if node in found.sources else f"among {among}"
    cut = f"Bars: the largest {bars}. " if len(found.sources) > bars else ""
    return f"Node {name} shares a weight of 1 {among}. {cut}The dashed line is an equal share."


def most_focused(
    trace: Trace, attention: Attention, head: int | None, shares: Floats
) -> dict[int, str]:
    """The nodes with the lowest of these entropy shares, each with a line on its favorite."""
    name, lines = trace.graph.node_name, {}
    known = np.nan_to_num(shares, nan=1)
    lowest = np.argpartition(known, min(_MOST_FOCUSED, len(known) - 1))[:_MOST_FOCUSED]
    for node in lowest[np.argsort(known[lowest], kind="stable")].tolist():
        sources, weights = ranking(attention, head, node)
        if len(weights) > 1 and weights[0] - weights[-1] > ROUNDING:
            favorite = "itself" if sources[0] == node else f"node {name(sources[0])}"
            equal = f"equal: {1 / len(weights):.3f}"
            lines[node] = f"Node {name(node)}: {weights[0]:.3f} to {favorite} ({equal})"
    return lines


@dataclass(frozen=True, eq=False)
class HeadSummary:
    entropy: float  # the mean of the nodes' entropy shares; NaN without edges
    same_class: float  # NaN without labels
    same_class_if_equal: float
    informative: float | None  # of the test nodes, where the graph says which edges are
    remark: str  # that the attention is uniform, or how nearly; empty if it is not
    focused: dict[int, str]  # from `most_focused`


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
    remark, gap = "", float(np.abs(weights - equal).max(initial=0))
    if np.isnan(entropy):
        remark = "No node has a neighbor to weigh against another, so there is no choice."
    elif gap < ROUNDING:
        remark = "Attention is uniform: " + (
            "a node and its neighbors bring the same vector to this layer, so all score the same."
            if _neighbors_are_alike(trace, layer)
            else "these weights give all of a node's neighbors the same score."
        )
    elif entropy > _NEARLY_UNIFORM:
        remark = f"Attention is nearly uniform: all within {_rounded_up(gap)} of an equal share."
        if head is None and _lowest_entropy(attention) <= _NEARLY_UNIFORM:
            remark += " Single heads favor some neighbors, and their mean evens that out."
    focused = most_focused(trace, attention, head, shares)
    return HeadSummary(entropy, same, by_chance, informative, remark, focused)


def summarize_heads(trace: Trace, layer: int, task: Task | None) -> list[HeadSummary]:
    return [summarize(trace, layer, head, task) for head in range(trace.attention[layer - 1].heads)]


def heads_story(heads: list[HeadSummary], head: int | None) -> str:
    """Above the bars of all heads, where a remark on one of them must say which."""
    if not heads or head is None or not (remark := heads[head].remark):
        return "A bar for each head. The dashed lines are what uniform attention would give."
    if all(each.remark == remark for each in heads):
        return remark
    return f"In head {head + 1}, {remark[0].lower()}{remark[1:]}"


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
    return (
        f"Mean entropy: {entropy_text(summary.entropy)} of uniform",
        summary.remark or classes,
    )


def entropy_text(share: float) -> str:
    """100% is kept for attention that is uniform."""
    if 0.9995 <= share < 1 - ROUNDING:
        return "over 99.9%"
    return f"{share:.1%}"


def _neighbors_are_alike(trace: Trace, layer: int) -> bool:
    attention, rows = (
        trace.attention[layer - 1],
        trace.embeddings.matrices[trace.layer_of(layer) - 1],
    )
    seen = rows @ np.random.default_rng(0).normal(size=rows.shape[1])
    gaps = np.abs(seen[attention.source] - seen[attention.target])
    return bool(gaps.max() <= 100 * ROUNDING * abs(rows).max())


def _lowest_entropy(attention: Attention) -> float:
    return min(float(np.nanmean(entropy_shares(attention, head))) for head in attention.weight.T)


def _rounded_up(gap: float) -> str:
    step = 10 ** (np.floor(np.log10(gap)) - 1)
    return np.format_float_positional(np.ceil(gap / step) * step, 2, fractional=False, trim="-")
