"""Predictions that are worth explaining, for someone who has not picked one yet."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.explaining.names import pair_name
from explorer.graph.roles import TEST
from explorer.models.trace import Trace

_MOST = 30
_WALKS = 4000


@dataclass(frozen=True, eq=False)
class Suggestions:
    title: str
    nodes: Ints  # a row for each: its node, or the two ends of its link
    lines: list[str]


def suggestions(trace: Trace, labels_apply: bool) -> Suggestions:
    """`labels_apply` says that the task's labels are those of the trace's nodes."""
    task, graph, outputs = trace.task, trace.graph, trace.outputs
    if task.predicts_links:
        return _likely_links(trace)
    predicted = task.predict(outputs)
    is_wrong = task.is_labeled & (predicted != task.labels) if labels_apply else np.zeros(0, bool)
    if not task.classifies:
        order = -np.abs(predicted - task.labels) if is_wrong.any() else -predicted
        title = "The largest errors" if is_wrong.any() else "The highest predictions"
    else:
        order = -_lead(outputs) if is_wrong.any() else _lead(outputs)
        title = "The most confident mistakes" if is_wrong.any() else "The closest calls"
    nodes = np.argsort(order, kind="stable")
    if is_wrong.any():
        is_tested = is_wrong & (task.parts == TEST)
        if is_tested.sum() >= _MOST:
            is_wrong, title = is_tested, f"{title} in the test set"
        nodes = nodes[is_wrong[nodes]]

    def line(node: int) -> str:
        truth = f", truly {task.label_text(task.labels[node])}" if is_wrong.any() else ""
        return f"Node {graph.node_name(node)}: {task.describe(outputs[node])}{truth}"

    return Suggestions(title, nodes[:_MOST, None], list(map(line, nodes[:_MOST].tolist())))


def _lead(outputs: Floats) -> Floats:
    """Of the best class over the next."""
    return np.ptp(np.sort(outputs, axis=1)[:, -2:], axis=1)


def _likely_links(trace: Trace) -> Suggestions:
    """Among a sample of the pairs that have a neighbor in common."""
    task, graph, random = trace.task, trace.graph, np.random.default_rng(0)
    near = graph.structure.as_undirected().incoming
    middles = near.indices[random.integers(max(near.nnz, 1), size=(_WALKS if near.nnz else 0, 1))]
    steps = random.integers(np.diff(near.indptr)[middles], size=(len(middles), 2))
    pairs = near.indices[near.indptr[middles] + steps]
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    pairs = pairs[graph.structure.lacking(pairs)]
    outputs = task.example_outputs(trace.outputs[pairs])
    best = np.argsort(-task.answer_scores(outputs, 1), kind="stable")[:_MOST]
    lines = [f"{pair_name(graph, *pairs[at])}: {task.describe(outputs[at])}" for at in best]
    return Suggestions("Likely links that the model was not shown", pairs[best], lines)
