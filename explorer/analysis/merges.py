"""Why a model gives one embedding to nodes that WL tells apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import gcd
from typing import Literal, NamedTuple

import numpy as np

from explorer.analysis.bound import Sight, inputs_like, random_sight
from explorer.analysis.equality import equal_rows, parts_per_class
from explorer.arrays import Ints
from explorer.runs.settings import Settings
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
    name: int  # as in Sight.named_classes
    parts: int  # how many WL classes it holds
    node: int  # one of its nodes


@dataclass(frozen=True, eq=False)
class Merges:
    classes: tuple[MergedClass, ...]  # those with the most parts first, and not all of many
    current: MergedClass
    explained: Merge  # within the current class


def find_merges(sight: Sight, depth: int, selected: Sequence[int] = ()) -> Work[Merges | None]:
    """The merged classes, with that of the last selected node explained, or else the first."""
    names = sight.named_classes(depth)
    parts = parts_per_class(names, sight.wl_colors(depth))
    listed = np.argsort(-parts, kind="stable")[: min((parts > 1).sum(), _MOST_LISTED)].tolist()
    if not listed:
        return None
    by_degree = np.argsort(-sight.trace.graph.structure.degrees, kind="stable")
    examples = np.empty(len(parts), dtype=np.int64)
    examples[names[by_degree]] = by_degree  # the shortest multiset to read
    picked = [node for node in selected if parts[names[node]] > 1] or [int(examples[listed[0]])]
    current = int(names[picked[-1]])
    classes = {
        name: MergedClass(name, int(parts[name]), int(examples[name]))
        for name in (*listed, current)
    }
    explained = yield from explain_merge(sight, depth, picked[-1], picked[0])
    return Merges(tuple(classes.values()), classes[current], explained)


def explain_merge(sight: Sight, depth: int, node: int, other: int | None = None) -> Work[Merge]:
    """`node` must be in a merged class. `other` is used if it is merged with it."""
    classes, colors = sight.classes[depth], sight.wl_colors(depth)
    merged = np.flatnonzero((classes == classes[node]) & (colors != colors[node]))
    if other is None or other not in merged:
        degrees = sight.trace.graph.structure.degrees
        other = int(merged[degrees[merged].argmin()])
    layer, pair = _where_lost(sight, depth, (node, other))
    before = sight.named_classes(max(layer - 1, 0))
    one, two = (_signature(sight, before, at) for at in pair)
    cause, sentence = yield from _cause(sight, layer, pair, one, two)
    return Merge((node, other), layer, pair, (one, two), cause, sentence)


def _signature(sight: Sight, classes: Ints, node: int) -> Signature:
    around = classes[sight.trace.graph.structure.neighbors(node)]
    return Signature(int(classes[node]), *np.unique(around, return_counts=True))


def _where_lost(sight: Sight, layer: int, pair: tuple[int, int]) -> tuple[int, tuple[int, int]]:
    """Go down the layers to the first in which the model merges what WL tells apart."""
    structure = sight.trace.graph.structure
    while layer > 0:
        classes, colors = sight.classes[layer - 1], sight.wl_colors(layer - 1)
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
    sight: Sight, layer: int, pair: tuple[int, int], one: Signature, two: Signature
) -> Work[tuple[Cause, str]]:
    settings, graph = sight.run.settings, sight.trace.graph
    if layer == 0:
        return "aggregation", (
            f"One has a self-loop and the other has not. {settings.title} hears every node itself "
            "once, so a loop changes nothing."
        )
    loops = [node in graph.structure.neighbors(node) for node in pair]
    if _kept(settings, one, loops[0]) == _kept(settings, two, loops[1]):
        return "aggregation", _by_design(settings)
    if settings.model == "gat" and _heard_by_gat(one, loops[0]) == _heard_by_gat(two, loops[1]):
        return "weights", (
            "Both average the same vectors. With these weights, who is asking shifts all scores "
            "alike, and the softmax cancels that."
        )
    coarse = equal_rows(sight.trace.embeddings.matrices[layer - 1], _FADED)
    first, second = (
        _kept(settings, _signature(sight, coarse, node), loop)
        for node, loop in zip(pair, loops, strict=True)
    )
    if first == second:
        return "precision", (
            "The difference has shrunk with every layer, and is now lost in floating-point "
            "rounding. Exact arithmetic would keep it."
        )
    inputs = inputs_like(sight.run.recipe)
    redrawn = replace(settings, activation="elu", width=max(settings.width, 32))
    other = yield from random_sight(graph, redrawn, inputs, layer, settings.seed ^ 1)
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


def _proportions(heard: Counter[int]) -> dict[int, int]:
    common = gcd(*heard.values())
    return {color: count // common for color, count in heard.items()}


def _heard_by_gat(signature: Signature, has_loop: bool) -> dict[int, int]:
    return _proportions(_multiset(signature) + Counter([] if has_loop else [signature.own]))


def _gathering(settings: Settings) -> str:
    return {"gin": settings.aggregation, "sage": settings.aggregator}.get(
        settings.model, settings.model
    )


def _kept(settings: Settings, signature: Signature, has_loop: bool) -> object:
    """All that this kind of layer can keep of a node's own class and its neighbors'."""
    own, how = signature.own, _gathering(settings)
    heard = _multiset(signature)
    if how == "sum" and settings.epsilon == 0 and not settings.train_epsilon:
        return heard + Counter([own])
    if how in ("mean", "gat"):
        return own, _proportions(heard) if how == "mean" else _heard_by_gat(signature, has_loop)
    if how == "gcn":  # the degrees enter too, so only a trial with other weights can tell
        return object()
    return own, {"max": set(heard), "mlp": None}.get(how, heard)


def _by_design(settings: Settings) -> str:
    return {
        "mean": "A mean keeps only the proportions, and those are the same. A sum would count.",
        "max": "A max keeps only which values occur, and those are the same. A sum would count.",
        "gat": "Attention takes a weighted mean over a node and its neighbors. That keeps only "
        "the proportions, and those are the same.",
        "mlp": "An MLP never looks at the neighbors.",
    }.get(
        _gathering(settings),
        "With ε = 0, a node's own vector is added like any neighbor's, and the totals are the "
        "same. Another ε would set it apart.",
    )
