"""Which graphs a model tells apart, judging each by the multiset of its nodes' embeddings."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.bound import ModelVsWL, against_wl, random_against_wl, wl_start
from explorer.analysis.control import observe
from explorer.arrays import Ints
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import NONE, EdgeChoice
from explorer.inputs.recipe import Inputs
from explorer.models.kind import ModelKind
from explorer.models.model import Model
from explorer.runs.untrained import EXAMPLE_MODELS, untrained_run
from explorer.wl.batch import multiset_classes, pairs_within
from explorer.wl.comparison import JointColors
from explorer.wl.refinement import refine
from explorer.wording import counted
from explorer.work import Work

OWN = "trained"  # the user's model, beside the names of the example models


def unseparated_pairs(classes: Ints, offsets: Ints) -> int:
    """How many pairs of a collection's graphs have the same multiset of these node classes."""
    return pairs_within(multiset_classes(classes, offsets))


@dataclass(frozen=True)
class PairCounts:
    """By depth, over all pairs of a collection's graphs."""

    graphs: int
    unseparated: list[int]  # by the model, false alarms included
    by_wl: list[int]  # unseparated, from those of the inputs that a shuffled copy keeps
    false_alarms: list[int]
    reason: str | None

    def sentence(self, name: str, depth: int) -> str:
        sentence = (
            f"Among all {self.graphs:,} graphs, {name} leaves "
            f"{counted(self.unseparated[depth], 'pair')} unseparated, and WL {self.by_wl[depth]:,}."
        )
        if alarms := self.false_alarms[depth]:
            sentence += (
                f" That includes {counted(alarms, 'false alarm')}: it tells those graphs even from "
                f"their own shuffled copies. {self.reason}"
            )
        return sentence


def count_pairs(collection: Collection, model: Model, epoch: int | None = None) -> Work[PairCounts]:
    seen, union = (yield from observe(model, collection, epoch)), collection.union
    start = wl_start(model, union, seen.colors)
    bound = yield from refine(union, model.depth + 1, start, seen.edge_labels)
    everyone = np.zeros(len(collection), dtype=np.int64)
    unsteady = pairs_within(everyone) - pairs_within(everyone[seen.steady])
    unseparated = [unsteady + pairs_within(keys[seen.steady]) for keys in seen.classes]
    alarms = [
        left - pairs_within(keys) for left, keys in zip(unseparated, seen.classes, strict=True)
    ]
    by_wl = [
        unseparated_pairs(bound.colors(model.traits.wl_round(depth)), collection.offsets)
        for depth in range(len(seen.classes))
    ]
    return PairCounts(len(collection), unseparated, by_wl, alarms, seen.reason)


def random_pairs(
    collection: Collection, settings: ModelKind, inputs: Inputs, edges: EdgeChoice = NONE
) -> Work[PairCounts]:
    """As `count_pairs`, for a model with random weights."""
    model = untrained_run(collection.union, settings, inputs, edges=edges)
    return (yield from count_pairs(collection, model))


@dataclass(frozen=True, eq=False)
class Trial:
    """One model on two graphs at once."""

    title: str
    versus: ModelVsWL  # of their union
    offsets: Ints
    first_depth: int | None  # at which it separates the graphs; None for a false alarm too
    false_alarm: str | None  # why it tells a graph from its own shuffled copy, if that mattered
    wl_round: int | None  # the first that separates them, from all that the model soundly reads

    @property
    def layers(self) -> int:
        return self.versus.model.depth


def try_models(
    left: Graph, right: Graph, start: str | None = None, seed: int = 0, edges: EdgeChoice = NONE
) -> Work[dict[str, Trial]]:
    """Every example model with random weights, from a constant or from `start`.

    That is a node attribute, or where none has the name, a kind of inputs.
    """
    pair = Collection.of([left, right])
    inputs = (start,) if start and start in pair.union.node_attributes else start or "constant"
    trials, layers = {}, None
    for name, (title, settings) in EXAMPLE_MODELS.items():
        versus = yield from random_against_wl(pair.union, settings, inputs, layers, seed, edges)
        trials[name] = yield from _trial(title, versus, pair)
        layers = trials[name].layers
    return trials


def try_model(left: Graph, right: Graph, model: Model, epoch: int | None = None) -> Work[Trial]:
    pair = Collection.of(map(model.readable, (left, right)))
    versus = yield from against_wl(model, pair.union, epoch)
    return (yield from _trial(model.title, versus, pair))


def _trial(title: str, versus: ModelVsWL, pair: Collection) -> Work[Trial]:
    model, offsets = versus.model, pair.offsets
    differ = (not unseparated_pairs(classes, offsets) for classes in versus.classes)
    depth = next((at for at, differs in enumerate(differ) if differs), None)
    start, reason = versus.classes[0], None
    if depth is not None:
        seen = yield from observe(model, pair, versus.trace.epoch)
        if (reason := seen.reason) is not None:
            depth, start = None, seen.colors
    graph = versus.trace.graph
    start = wl_start(model, graph, start)
    stable = yield from refine(graph, None, start, versus.edge_values.classes())
    witness = JointColors(pair[0], pair[1], graph, stable).witness
    return Trial(title, versus, offsets, depth, reason, None if witness is None else witness.round)
