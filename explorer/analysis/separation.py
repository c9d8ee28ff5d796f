"""Which graphs a model tells apart, judging each by the multiset of its nodes' embeddings."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.analysis.bound import ModelVsWL, against_wl, random_against_wl
from explorer.arrays import Ints
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import NONE, EdgeChoice
from explorer.inputs.recipe import Inputs
from explorer.models.kind import ModelKind
from explorer.models.model import Model
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.work import Work


def unseparated_pairs(classes: Ints, offsets: Ints) -> int:
    """How many pairs of a collection's graphs have the same multiset of these node classes."""
    multisets = Counter(np.sort(classes[a:b]).tobytes() for a, b in pairwise(offsets.tolist()))
    return sum(count * (count - 1) // 2 for count in multisets.values())


def trained_pairs(collection: Collection, model: Model, epoch: int) -> Work[list[tuple[int, int]]]:
    """By depth, the pairs of graphs that the model leaves unseparated, and that WL does."""
    return _pairs_by_depth((yield from against_wl(model, collection.union, epoch)), collection)


def random_pairs(
    collection: Collection, settings: ModelKind, inputs: Inputs, edges: EdgeChoice = NONE
) -> Work[list[tuple[int, int]]]:
    """As `trained_pairs`, for a model with random weights."""
    work = random_against_wl(
        collection.union, settings, inputs, settings.layers, settings.seed, edges
    )
    return _pairs_by_depth((yield from work), collection)


def _pairs_by_depth(versus: ModelVsWL, collection: Collection) -> list[tuple[int, int]]:
    offsets = collection.offsets
    return [
        (unseparated_pairs(classes, offsets), unseparated_pairs(versus.wl_colors(depth), offsets))
        for depth, classes in enumerate(versus.classes)
    ]


@dataclass(frozen=True, eq=False)
class Trial:
    """One model on two graphs at once."""

    versus: ModelVsWL  # of their union
    offsets: Ints

    def separates(self, depth: int) -> bool:
        return not unseparated_pairs(self.versus.classes[depth], self.offsets)

    @property
    def layers(self) -> int:
        return self.versus.model.depth


@dataclass(frozen=True, eq=False)
class PairTrials:
    trials: dict[str, Trial]  # by example model
    first_depths: dict[str, int | None]  # at which each separates the graphs; None if at none

    @property
    def layers(self) -> int:
        return next(iter(self.trials.values())).layers


def try_models(
    left: Graph, right: Graph, start: str | None = None, seed: int = 0
) -> Work[PairTrials]:
    """Every example model with random weights, from the attribute `start` or a constant."""
    pair = Collection.of([left, right])
    trials, layers = {}, None
    for name, (_, settings) in EXAMPLE_MODELS.items():
        inputs = "constant" if start is None else [start]
        versus = yield from random_against_wl(pair.union, settings, inputs, layers, seed)
        trials[name] = Trial(versus, pair.offsets)
        layers = trials[name].layers
    first_depths = {
        name: next(filter(trial.separates, range(trial.layers + 1)), None)
        for name, trial in trials.items()
    }
    return PairTrials(trials, first_depths)
