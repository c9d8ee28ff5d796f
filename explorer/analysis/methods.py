"""What can be asked to tell graphs apart: a test of the ladder, a ready model, or any Model."""

from dataclasses import dataclass, replace
from typing import Any

from explorer.analysis.control import COPIES, observe
from explorer.arrays import Array, Ints
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.inputs.edge_recipe import NONE
from explorer.inputs.recipe import INPUT_KINDS
from explorer.inputs.structure import count_ahead
from explorer.models.kind import ModelKind
from explorer.models.kinds import KINDS, settings_for
from explorer.models.model import Model
from explorer.runs.untrained import EXAMPLE_MODELS, untrained_run
from explorer.wl.batch import GraphBatch
from explorer.wl.labels import codes_of, edge_labels
from explorer.wl.ladder import rung_named, sort_graphs
from explorer.wl.refinement import starting_colors
from explorer.wl.starts import structural_start
from explorer.wording import counted, listed
from explorer.work import Work

LAYERS = 5  # of a ready model, which on all graphs of 8 nodes is as many rounds as WL needs


@dataclass(frozen=True, eq=False)
class Judgment:
    """How a method sorts a collection's graphs."""

    title: str
    about: str  # what it read, as in "from closed walks"
    keys: Ints  # for each graph: the same for those that it does not tell apart
    steady: Array  # for each graph, whether it does not tell it from its shuffled copies
    reason: str | None  # why some are not steady
    colors: Ints  # of the nodes, and
    edge_labels: Ints | None  # of the edges: the labels that two graphs must share to be the same
    model: Model | None = None
    epoch: int | None = None


@dataclass(frozen=True)
class LadderTest:
    name: str = "wl"
    start: str | None = None
    edges: str | None = None

    def judge(self, collection: Collection, within: Ints | None = None) -> Work[Judgment]:
        """Only graphs with the same number in `within` need be compared."""
        union, rung = collection.union, rung_named(self.name)
        made = structural_start(self.start, union)
        colors = yield from starting_colors(union, None if made else self.start)
        labels = codes_of(edge_labels(union, self.edges))
        graphs = GraphBatch.of(collection, colors, labels)
        found = yield from sort_graphs(graphs, self.name, made, within)
        start = "the bare structure" if self.start is None else f"'{self.start}'"
        about = f"from {made.title if made else start}"
        if self.edges is not None:
            about += f" and the edges' '{self.edges}'"
        reason = (made and made.ambiguity) or "Its result depends on the order of the nodes."
        return Judgment(rung.full_title, about, found.keys, found.steady, reason, colors, labels)


@dataclass(frozen=True)
class GivenModel:
    """A trained, hand-set or wrapped model."""

    model: Model
    epoch: int | None = None
    copies: int = COPIES

    def judge(self, collection: Collection, within: Ints | None = None) -> Work[Judgment]:
        model, union = self.model, self.model.readable(collection.union)
        seen = yield from observe(model, replace(collection, union=union), self.epoch, self.copies)
        inputs = model.inputs_title if union is collection.union else "features that are all 1"
        about = f"with {counted(model.depth, 'layer')}, from {inputs}"
        if seen.edge_labels is not None:
            about += " and the edges' values"
        facts = seen.keys, seen.steady, seen.reason, seen.colors, seen.edge_labels
        return Judgment(model.title, about, *facts, model, self.epoch)


@dataclass(frozen=True)
class ReadyModel:
    """One of our layers with random weights, built for the graphs at hand."""

    name: str
    inputs: str | tuple[str, ...] = "constant"
    edges: str | tuple[str, ...] = NONE
    layers: int = LAYERS
    seed: int = 0
    copies: int = COPIES

    def judge(self, collection: Collection, within: Ints | None = None) -> Work[Judgment]:
        title, settings = ready_model(self.name)
        inputs = self.inputs
        if inputs not in INPUT_KINDS and inputs in collection.union.node_attributes:
            inputs = (str(inputs),)
        settings = replace(settings, layers=self.layers, seed=self.seed)
        yield from count_ahead(inputs, collection.union)
        model = untrained_run(collection, settings, inputs, edges=self.edges)
        found = yield from GivenModel(model, copies=self.copies).judge(collection)
        return replace(found, title=title, about=f"untrained and {found.about}")


type Method = LadderTest | GivenModel | ReadyModel


def method_for(test: str | None, model: str | Model | None, **choices: Any) -> Method:
    """Plain WL, unless a test or a model is given. A choice of None is left to the default."""
    if test is not None and model is not None:
        raise InputError("Give a test or a model, not both.")
    chosen = {name: value for name, value in choices.items() if value is not None}
    chosen = {
        key: tuple(value) if isinstance(value, list) else value for key, value in chosen.items()
    }

    def only(subject: str, *names: str) -> dict[str, Any]:
        if others := [name for name in chosen if name not in names]:
            raise InputError(
                f"'{others[0]}' does not apply to {subject}, which takes: {listed(names)}."
            )
        return chosen

    if model is None:
        return LadderTest("wl" if test is None else test, **only("a test", "start", "edges"))
    if isinstance(model, str):
        return ReadyModel(model, **only("a model by name", "inputs", "edges", "layers", "seed"))
    return GivenModel(model, **only("a model that has its weights", "epoch"))


def ready_model(name: str) -> tuple[str, ModelKind]:
    if name in EXAMPLE_MODELS:
        return EXAMPLE_MODELS[name]
    if name not in KINDS:
        raise InputError(
            f"There is no model '{name}'. Choose from: {listed(EXAMPLE_MODELS | KINDS)}."
        )
    return KINDS[name].title, settings_for(name)
