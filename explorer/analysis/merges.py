"""Why a model gives one embedding to nodes that WL tells apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from explorer.analysis.bound import ModelVsWL, random_against_wl
from explorer.analysis.equality import equal_rows, parts_per_class
from explorer.arrays import Ints
from explorer.models.traits import Summary
from explorer.wl.explain import Signature
from explorer.work import Work

type Cause = Literal["aggregation", "weights", "precision"]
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
    cause, sentence = yield from _cause(versus, layer, pair, one, two)
    return Merge((node, other), layer, pair, (one, two), cause, sentence)


def _signature(versus: ModelVsWL, classes: Ints, node: int) -> Signature:
    around = classes[versus.trace.graph.structure.neighbors(node)]
    return Signature(int(classes[node]), *np.unique(around, return_counts=True))


def _where_lost(
    versus: ModelVsWL, layer: int, pair: tuple[int, int]
) -> tuple[int, tuple[int, int]]:
    """Go down the layers to the first in which the model merges what WL tells apart."""
    structure = versus.trace.graph.structure
    while layer > 0:
        classes, colors = versus.classes[layer - 1], versus.wl_colors(layer - 1)
        # Sorted by class, equal multisets pair off, each neighbor with one merged with it.
        a, b = (
            np.r_[node, around[np.lexsort((colors[around], classes[around]))]]
            for node in pair
            for around in [structure.neighbors(node)]
        )
        if not np.array_equal(classes[a], classes[b]):
            a, b = a[:1], b[:1]  # the two themselves may have been merged before
        if not np.array_equal(classes[a], classes[b]) or np.array_equal(colors[a], colors[b]):
            break
        at = int((colors[a] != colors[b]).argmax())
        layer, pair = layer - 1, (int(a[at]), int(b[at]))
    return layer, pair


def _cause(
    versus: ModelVsWL, layer: int, pair: tuple[int, int], one: Signature, two: Signature
) -> Work[tuple[Cause, str]]:
    model, graph = versus.model, versus.trace.graph
    if layer == 0:
        return "aggregation", (
            f"One has a self-loop and the other has not. {model.title} hears every node itself "
            "once, so a loop changes nothing."
        )
    loops = [node in graph.structure.neighbors(node) for node in pair]

    def agree(summary: Summary, one: Signature, two: Signature) -> bool:
        first = summary(one.own, _multiset(one), loops[0])
        return first == summary(two.own, _multiset(two), loops[1])

    aggregation = model.traits.aggregation
    if agree(aggregation.keeps, one, two):
        return "aggregation", aggregation.blind_spot
    if aggregation.averages is not None and agree(aggregation.averages, one, two):
        return "weights", (
            "Both average the same vectors. With these weights, who is asking shifts all scores "
            "alike, and the softmax cancels that."
        )
    coarse = equal_rows(versus.trace.embeddings.matrices[layer - 1], _FADED)
    if agree(aggregation.keeps, *(_signature(versus, coarse, node) for node in pair)):
        return "precision", (
            "The difference has shrunk with every layer, and is now lost in floating-point "
            "rounding. Exact arithmetic would keep it."
        )
    if model.blueprint is None:
        return "weights", "The multisets differ, yet this layer gives both the same vector."
    settings, inputs = model.blueprint
    redrawn = replace(settings, activation="elu", width=max(settings.width, 32))
    other = yield from random_against_wl(graph, redrawn, inputs, layer, settings.seed ^ 1)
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


def _multiset(signature: Signature) -> Counter[int]:
    return Counter(np.repeat(signature.neighbor_colors, signature.neighbor_counts).tolist())
