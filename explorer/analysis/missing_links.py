"""What a model that predicts links makes of one node's pairs, and of the held-out ones."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Bools, Floats, Ints, sigmoid
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.models.trace import Trace
from explorer.tasks.links import Links
from explorer.tasks.metrics import ROC_AUC, ranking_scores
from explorer.tasks.task import Task
from explorer.wording import counted, listed

_MOST_RANKS_TOLD = 3


def links_of(task: Task) -> Links:
    if not isinstance(task, Links):
        raise InputError("This model predicts no links. Train one with the task 'links'.")
    return task


@dataclass(frozen=True, eq=False)
class LikelyLinks:
    """The edges that a node lacks, the likeliest first. In a directed graph, arrows out of it."""

    node: int
    nodes: Ints  # their other ends
    scores: Floats  # from 0 to 1. They rank pairs, and are no probabilities: most pairs are no edge
    candidates: int  # how many nodes it has no edge to
    held_out: Ints  # the other ends of its edges that were hidden from the model, the best first
    ranks: Ints  # the place that each of those would take among the candidates, from 1

    @classmethod
    def of(cls, trace: Trace, graph: Graph, node: int, most: int = 8) -> LikelyLinks:
        """`graph` is the one that the model was applied to, with all its edges."""
        task = links_of(trace.task)
        everyone = np.arange(graph.node_count)
        pairs = np.column_stack([np.full_like(everyone, node), everyone])
        logits, linked = task.pair_logits(trace.outputs, pairs), _targets(graph, node)
        others = np.delete(everyone, np.append(linked, node))
        others = others[np.argsort(-logits[others], kind="stable")]
        hidden = np.setdiff1d(linked, _targets(trace.graph, node))
        hidden = hidden[np.argsort(-logits[hidden], kind="stable")]
        ranks = 1 + np.searchsorted(-logits[others], -logits[hidden], side="right")
        return cls(node, others[:most], sigmoid(logits[others[:most]]), len(others), hidden, ranks)

    def lines(self, graph: Graph) -> list[str]:
        rows = enumerate(zip(self.nodes.tolist(), self.scores, strict=True), start=1)
        return [
            f"{rank}. To {graph.node_name(at)}, score {score:.2f}" for rank, (at, score) in rows
        ]

    def summary(self, graph: Graph) -> str:
        if not self.candidates:
            return "It has an edge to every other node."
        opening = f"It lacks {counted(self.candidates, 'link')}."
        if not len(self.held_out):
            return f"{opening} The likeliest:"
        ranks = listed(
            (
                f"{rank:,} (to {graph.node_name(at)})"
                for at, rank in zip(self.held_out.tolist(), self.ranks.tolist(), strict=True)
            ),
            _MOST_RANKS_TOLD,
        )
        edges = "edge" if len(self.held_out) == 1 else "edges"
        return f"{opening} Among them, its held-out {edges} would rank {ranks}. The likeliest:"


def _targets(graph: Graph, node: int) -> Ints:
    outgoing = graph.structure.outgoing
    return outgoing.indices[outgoing.indptr[node] : outgoing.indptr[node + 1]]


@dataclass(frozen=True, eq=False)
class ScoredPairs:
    """Some of the task's pairs, as far as their nodes are still in the graph."""

    pairs: Ints
    linked: Bools
    parts: Ints
    logits: Floats

    @classmethod
    def of(cls, trace: Trace, *parts: int) -> ScoredPairs:
        task = links_of(trace.task)
        pairs = task.numbers_in(trace.graph)[task.pairs]
        chosen = np.isin(task.pair_parts, parts) & (pairs >= 0).all(axis=1)
        logits = task.pair_logits(trace.outputs, pairs[chosen])
        return cls(pairs[chosen], task.linked[chosen], task.pair_parts[chosen], logits)

    @property
    def is_wrong(self) -> Bools:
        return (self.logits > 0) != self.linked

    def mistakes(self, most: int) -> Ints:
        """Places in `pairs`, the surest mistake first."""
        wrong = np.flatnonzero(self.is_wrong)
        return wrong[np.argsort(-np.abs(self.logits[wrong]), kind="stable")[:most]]

    def describe(self, place: int, graph: Graph) -> str:
        source, target = map(graph.node_name, self.pairs[place].tolist())
        truth = "an edge" if self.linked[place] else "no edge"
        score = sigmoid(self.logits[place : place + 1])[0]
        return f"{source} {'→' if graph.directed else '–'} {target}: {truth}, score {score:.2f}"

    def summary(self) -> str:
        linked, says_yes = self.linked, self.logits > 0
        auc = ranking_scores(linked, self.logits).get(ROC_AUC.name)
        return (
            f"A score above 0.5 goes to {(linked & says_yes).sum():,} of "
            f"{counted(int(linked.sum()), 'edge')}, and to {(~linked & says_yes).sum():,} of "
            f"{counted(int((~linked).sum()), 'unlinked pair')}."
        ) + ("" if auc is None else f" {ROC_AUC.title} {ROC_AUC.text(auc)}.")
