"""Why a model gives one embedding to nodes that WL tells apart."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from explorer.analysis.bound import ModelVsWL, random_against_wl
from explorer.analysis.equality import equal_rows, parts_per_class
from explorer.arrays import Ints
from explorer.graph.columns import as_column
from explorer.graph.graph import Graph
from explorer.graph.value_names import value_name
from explorer.inputs.edge_values import fingerprints
from explorer.models.traits import Heard, Summary
from explorer.wl.explain import Signature
from explorer.wl.labels import EdgeLabels, combined, value_codes
from explorer.work import Work

type Cause = Literal["aggregation", "weights", "precision"]
_CAUSES = {
    "aggregation": "the aggregation",
    "weights": "these weights",
    "precision": "floating-point precision",
}
_MOST_LISTED = 30
_FADED = 1e-7  # of a layer's largest value: a difference that the next layer may round away


@dataclass(frozen=True, eq=False)
class Merge:
    nodes: tuple[int, int]  # WL tells them apart, and the model does not
    layer: int  # in which the difference between them is lost
    witnesses: tuple[int, int]  # the nodes, at or near those, where that happens
    signatures: tuple[Signature, Signature]  # what the witnesses bring into that layer
    cause: Cause
    sentence: str

    def story(self, name: Callable[[int], str]) -> tuple[str, str]:
        """A heading and a sentence, given how to name a node."""
        sentence = self.sentence
        if set(self.nodes) != set(self.witnesses):
            sentence += f" Nodes {name(self.nodes[0])} and {name(self.nodes[1])} inherit the loss."
        return f"Lost in layer {max(self.layer, 1)} to {_CAUSES[self.cause]}", sentence


class MergedClass(NamedTuple):
    name: int  # as in ModelVsWL.named_classes
    parts: int  # how many WL classes it holds
    node: int  # one of its nodes


@dataclass(frozen=True, eq=False)
class Merges:
    classes: tuple[MergedClass, ...]  # those with the most parts first, and not all of many
    current: MergedClass
    explained: Merge  # within the current class


def find_merges(versus: ModelVsWL, depth: int, selected: Sequence[int] = ()) -> Work[Merges | None]:
    """The merged classes, with that of the last selected node explained, or else the first."""
    names = versus.named_classes(depth)
    parts = parts_per_class(names, versus.wl_colors(depth))
    listed = np.argsort(-parts, kind="stable")[: min((parts > 1).sum(), _MOST_LISTED)].tolist()
    if not listed:
        return None
    by_degree = np.argsort(-versus.trace.graph.structure.degrees, kind="stable")
    examples = np.empty(len(parts), dtype=np.int64)
    examples[names[by_degree]] = by_degree  # the shortest multiset to read
    picked = [node for node in selected if parts[names[node]] > 1] or [int(examples[listed[0]])]
    current = int(names[picked[-1]])
    classes = {
        name: MergedClass(name, int(parts[name]), int(examples[name]))
        for name in (*listed, current)
    }
    explained = yield from explain_merge(versus, depth, picked[-1], picked[0])
    return Merges(tuple(classes.values()), classes[current], explained)


def explain_merge(
    versus: ModelVsWL, depth: int, node: int, other: int | None = None
) -> Work[Merge]:
    """`node` must be in a merged class. `other` is used if it is merged with it."""
    classes, colors = versus.classes[depth], versus.wl_colors(depth)
    merged = np.flatnonzero((classes == classes[node]) & (colors != colors[node]))
    if other is None or other not in merged:
        degrees = versus.trace.graph.structure.degrees
        other = int(merged[degrees[merged].argmin()])
    layer, pair = _where_lost(versus, depth, (node, other))
    before = versus.named_classes(max(layer - 1, 0))
    one, two = (_signature(versus, before, at) for at in pair)
    cause, sentence = yield from _cause(versus, layer, pair)
    return Merge((node, other), layer, pair, (one, two), cause, sentence)


def _signature(versus: ModelVsWL, classes: Ints, node: int) -> Signature:
    around, edges, codes = _around(versus, node)
    kinds = combined(classes[around], codes)
    _, firsts, counts = np.unique(kinds, return_index=True, return_counts=True)
    signature = Signature(int(classes[node]), classes[around[firsts]], counts)
    if not versus.edge_values:
        return signature
    graph, names = versus.trace.graph, versus.trace.edges.names
    texts = as_column([_edge_text(graph, names, edge) for edge in edges[firsts].tolist()])
    labels = EdgeLabels(None, texts, value_codes(texts))
    return replace(signature, labels=labels, edges=np.arange(len(firsts)))


def _edge_text(graph: Graph, names: Sequence[str], edge: int) -> str:
    columns = graph.edge_attributes
    texts = (value_name(graph, n, columns[n][edge], "edge") for n in names if n in columns)
    return " ".join(filter(None, texts))


def _around(versus: ModelVsWL, node: int) -> tuple[Ints, Ints, Ints]:
    """A node's neighbors, the edges from them, and what WL tells those edges apart by."""
    structure, labels = versus.trace.graph.structure, versus.bound.edge_labels
    around = structure.neighbors(node)
    edges = structure.entry_edges[structure.incoming.indptr[node] :][: len(around)]
    return around, edges, np.zeros_like(edges) if labels is None else labels.codes[edges]


def _where_lost(
    versus: ModelVsWL, layer: int, pair: tuple[int, int]
) -> tuple[int, tuple[int, int]]:
    """Go down the layers to the first in which the model merges what WL tells apart."""
    while layer > 0:
        classes, colors = versus.classes[layer - 1], versus.wl_colors(layer - 1)
        (a, to_a), (b, to_b) = (_lined_up(versus, node, classes, colors) for node in pair)
        if not (np.array_equal(classes[a], classes[b]) and np.array_equal(to_a, to_b)):
            a, b = a[:1], b[:1]  # the two themselves may have been merged before
        if not np.array_equal(classes[a], classes[b]) or np.array_equal(colors[a], colors[b]):
            break
        at = int((colors[a] != colors[b]).argmax())
        layer, pair = layer - 1, (int(a[at]), int(b[at]))
    return layer, pair


def _lined_up(versus: ModelVsWL, node: int, classes: Ints, colors: Ints) -> tuple[Ints, Ints]:
    """The node and its neighbors, and their edges' labels. Sorted so, equal multisets pair off."""
    around, _, codes = _around(versus, node)
    order = np.lexsort((colors[around], codes, classes[around]))
    return np.r_[node, around[order]], codes[order]


def _cause(versus: ModelVsWL, layer: int, pair: tuple[int, int]) -> Work[tuple[Cause, str]]:
    model, graph = versus.model, versus.trace.graph
    if layer == 0:
        return "aggregation", (
            f"One has a self-loop and the other has not. {model.title} hears every node itself "
            "once, so a loop changes nothing."
        )
    loops = [node in graph.structure.neighbors(node) for node in pair]

    def agree(summary: Summary, classes: Ints, weighed: bool = False) -> bool:
        one, two = (
            summary(*_heard(versus, classes, node, weighed), has_loop)
            for node, has_loop in zip(pair, loops, strict=True)
        )
        return one == two

    aggregation, before = model.traits.aggregation, versus.classes[layer - 1]
    if agree(aggregation.keeps, before):
        return "aggregation", aggregation.blind_spot
    if agree(aggregation.keeps, before, weighed=True):
        return "aggregation", (
            "The edges' weights differ, but a weighted sum keeps only each class's total weight, "
            "and a mean only its share. Those are the same."
        )
    heard = np.concatenate([pair, *map(graph.structure.neighbors, pair)])
    if aggregation.averages is not None and len(np.unique(before[heard])) == 1:
        return "aggregation", (
            "The edges' values only change the attention, and any weighted mean of equal vectors "
            "is that same vector."
        )
    if aggregation.averages is not None and agree(aggregation.averages, before):
        return "weights", (
            "Both average the same vectors. With these weights, who is asking shifts all scores "
            "alike, and the softmax cancels that."
        )
    coarse = equal_rows(versus.trace.embeddings.matrices[layer - 1], _FADED)
    if agree(aggregation.keeps, coarse, weighed=True):
        return "precision", (
            "The difference has shrunk with every layer, and is now lost in floating-point "
            "rounding. Exact arithmetic would keep it."
        )
    if model.blueprint is None:
        return "weights", "The multisets differ, yet this layer gives both the same vector."
    settings, inputs, edges = model.blueprint
    redrawn = replace(settings, activation="elu", width=max(settings.width, 32))
    other = yield from random_against_wl(graph, redrawn, inputs, layer, settings.seed ^ 1, edges)
    if other.classes[layer][pair[0]] == other.classes[layer][pair[1]]:
        return "aggregation", (
            "The multisets differ, yet this layer aggregates their vectors to the same one. "
            "A second draw of weights did no better."
        )
    if settings.activation == "relu":
        return "weights", (
            "These particular weights lose the difference: ReLU cuts it off, or is linear where "
            "it would have to bend. The same model with other weights keeps it."
        )
    return "precision", (
        "The activation or the softmax is so flat here that floating-point rounding swallows the "
        "difference. Exact arithmetic would keep it."
    )


def _heard(versus: ModelVsWL, classes: Ints, node: int, weighed: bool) -> tuple[Hashable, Heard]:
    """A node's own kind and its neighbors'. A kind is a class, an edge's vector and its weight.

    If `weighed`, the weights are added up instead of telling kinds apart.
    """
    around, edges, _ = _around(versus, node)
    values, ones = versus.edge_values.take(edges), np.ones(len(edges))
    vectors = 0 * ones if values.vectors is None else fingerprints(values.vectors)
    weights = ones if values.weights is None else values.weights
    marks, amounts = (ones, weights) if weighed else (weights, ones)
    totals: defaultdict[Hashable, float] = defaultdict(float)
    for *kind, amount in np.column_stack([classes[around], vectors, marks, amounts]).tolist():
        totals[tuple(kind)] += amount
    heard = {kind: round(total, 9) for kind, total in totals.items() if round(total, 9)}
    return (int(classes[node]), 0, 1), heard
