"""What a run is to learn, from what, and with which settings. No test set had a say in defaults."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import is_missing
from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import EdgeChoice, chosen_attributes
from explorer.inputs.features import has_words
from explorer.inputs.recipe import Inputs, Recipe, default_inputs
from explorer.inputs.structure import split_inputs
from explorer.models.edge_use import EdgeUse, edge_use
from explorer.models.kind import CLOSE_FIT, Choices, ModelKind, Situation
from explorer.models.kinds import settings_for
from explorer.models.trace import Weights
from explorer.tasks import default_task, task_named
from explorer.tasks.targets import NO_TARGET, default_target
from explorer.tasks.task import Task
from explorer.wording import listed

DEVICES = ("auto", "cpu", "cuda")
_MANY_IDENTITIES, _LARGE_GRAPH = 1000, 200_000  # nodes
_ALWAYS: Choices = {"balance": "auto", "input_coding": "adaptive"}
# For every kind of layer; each puts its own `suited_defaults` on top.
_SUITED: dict[Situation, Choices] = {
    # Thousands of words and a few labels call for heavy dropout.
    "words": {},
    # With one-hot identity, a layer may learn a few labels by heart and tell the neighbors nothing.
    "few labels": {},
    # Each identity's weights get a sliver of the gradient, which the usual decay would outweigh.
    "many identities": {"input_dropout": 0.5, "weight_decay": 0.0, "epochs": 100},
    "collection": {
        "layers": 4,
        "width": 32,
        "epochs": 300,
        "batch_size": 64,
        "learning_rate": 0.005,
        "weight_decay": 5e-3,
    },
    # A quantity needs a closer fit than a class does. These go on top of a collection's.
    "amounts of graphs": {**CLOSE_FIT, "epochs": 300, "batch_size": 256},
    "large": {},
    "links": {},
    "links from words": {"input_dropout": 0.7, "dropout": 0.3},
}


@dataclass(frozen=True, eq=False)
class StartingWeights:
    """Weights to begin the first layers with, and the inputs that they are meant for."""

    recipe: Recipe
    weights: Weights


@dataclass(frozen=True)
class Plan:
    settings: ModelKind
    task_type: type[Task]
    target: str
    inputs: str | tuple[str, ...]  # a kind, or the names of attributes
    device: str = "auto"
    edges: tuple[str, ...] | None = None  # the edge attributes to read; None for the usual ones
    start: StartingWeights | None = None

    @classmethod
    def for_data(
        cls,
        data: Graph | Collection,
        model: str,
        target: str | None = None,
        inputs: Inputs = None,
        task: str | None = None,
        device: str = "auto",
        edges: EdgeChoice = None,
        **choices: Any,
    ) -> Plan:
        """These choices, over the defaults that suit the data."""
        chosen, is_collection = settings_for(model, **choices), isinstance(data, Collection)
        for name in choices:
            if not chosen.options()[name].applies(is_collection):
                kind = "a collection" if is_collection else "a single graph"
                raise InputError(f"The setting '{name}' does not apply to {kind}.")
        if device not in DEVICES:
            raise InputError(f"There is no device '{device}'. Choose from: {listed(DEVICES)}.")
        learned, target = task_and_target(data, task, target)
        inputs = inputs or default_inputs(data, target)
        inputs = inputs if isinstance(inputs, str) else tuple(inputs)
        suited = {**_ALWAYS, **(learned.defaults or {})}
        for situation in _situations(data, learned, target, inputs):
            suited |= {**_SUITED[situation], **chosen.suited_defaults.get(situation, {})}
        edges = None if edges is None else chosen_attributes(nodes_of(data), edges)
        return cls(chosen.of(**suited | choices), learned, target, inputs, device, edges)

    def task(self, data: Graph | Collection, fold: int = 0) -> Task:
        if nodes_of(data).node_count == 0:
            raise InputError("There is nothing to train on: the graph has no nodes.")
        return self.task_type.for_data(data, self.target, self.settings.split_rules(fold))

    def fold_count(self, data: Graph | Collection) -> int:
        """How many runs a seed takes, to test on all that can be tested."""
        return self.settings.split_rules().fold_count(data) if self.task_type.has_labels else 1

    def recipe(self, data: Graph | Collection, task: Task) -> Recipe:
        if self.start is not None:
            return replace(self.start.recipe)  # a copy, since it is the run's identity
        data = data if isinstance(data, Collection) else task.message_graph(data)
        settings = self.settings
        recipe = Recipe.for_data(data, self.inputs, task, settings.seed, settings.input_coding)
        return replace(recipe, edges=self.edge_use(data).recipe)

    def edge_use(self, data: Graph | Collection) -> EdgeUse:
        return edge_use(nodes_of(data), self.settings, self.edges)


def task_and_target(
    data: Graph | Collection, task: str | None, target: str | None
) -> tuple[type[Task], str]:
    """What is left open follows from the other, and from the data."""
    if task is None:
        target = target or default_target(data)
        return default_task(data, target), target
    learned = task_named(task)
    if learned.has_labels:
        return learned, target or default_target(data)
    if target and target != NO_TARGET:
        raise InputError(f"The task '{task}' learns from the edges, so it takes no target.")
    return learned, NO_TARGET


def _situations(
    data: Graph | Collection, task: type[Task], target: str, inputs: Inputs
) -> list[Situation]:
    if isinstance(data, Collection):
        if task.defaults is not None:
            return []
        is_amount = task.label_type is np.float64
        return ["collection", "amounts of graphs"] if is_amount else ["collection"]
    size: list[Situation] = ["large"] if data.node_count >= _LARGE_GRAPH else []
    is_words = split_inputs(inputs)[0] == "features" and has_words(data)
    if task.predicts_links:
        return ["links", "links from words", *size] if is_words else ["links", *size]
    if task.defaults is not None:
        return size
    if is_words:
        return ["words", *size]
    if inputs == "identity" and data.node_count >= _MANY_IDENTITIES:
        return ["many identities", *size]
    if inputs == "identity" and _is_mostly_unlabeled(data, target):
        return ["few labels"]
    return size


def _is_mostly_unlabeled(graph: Graph, target: str) -> bool:
    labels = graph.node_attributes.get(target)
    return labels is not None and 2 * int(is_missing(labels).sum()) > len(labels)
