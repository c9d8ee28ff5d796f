"""A tiny model whose weights are typed, and which the usual layers compute."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES
from explorer.inputs.edge_recipe import NONE
from explorer.inputs.new_nodes import with_constant_features
from explorer.inputs.recipe import Recipe
from explorer.models.hand_weights import HandWeights
from explorer.models.trace import Trace
from explorer.runs.plan import Plan, StartingWeights
from explorer.runs.run import Run, TrainingCurves
from explorer.tasks import task_named
from explorer.tasks.splits import SplitRules
from explorer.tasks.targets import NO_TARGET
from explorer.work import Work

if TYPE_CHECKING:
    from explorer.gnn.network import Network

_LARGEST_RESULT = 1e12  # whose squares still add up in float32
# What the weights mean depends on these.
_KEPT_IN_TRAINING = "width", "activation"


@dataclass(frozen=True, eq=False)
class HandSet(Run):
    """It reads the graph's features as they are. Every layer ends in its activation."""

    hand: HandWeights = field(kw_only=True, repr=False)
    is_by_hand = True

    @classmethod
    def of(cls, hand: HandWeights) -> HandSet:
        task = task_named("unsupervised").for_data(Graph.from_edges([]), NO_TARGET, SplitRules())
        curves = TrainingCurves(*np.full((2, 1, len(PART_NAMES)), np.nan))
        recipe = Recipe("features", hand.inputs)
        return cls(hand.settings, recipe, task, curves, {0: hand.parameters()}, 0, hand=hand)

    @property
    def title(self) -> str:
        return f"{self.settings.title} by hand"

    def with_entry(self, layer: int, name: str, at: tuple[int, ...], value: float) -> HandSet:
        """The same model to the views, which keep their pictures until the next are ready."""
        return replace(self.of(self.hand.with_entry(layer, name, at, value)), recipe=self.recipe)

    def readable(self, graph: Graph) -> Graph:
        return with_constant_features(graph, self.recipe.width)

    def apply(self, *arguments: Any, **options: Any) -> Work[Trace]:
        """Nothing scales its inputs or holds its weights small, as for a trained model."""
        trace = yield from super().apply(*arguments, **options)
        for depth, rows in enumerate(trace.embeddings):
            if not (np.abs(rows) < _LARGEST_RESULT).all():
                where = f"after layer {depth}" if depth else "of the features"
                raise InputError(f"The numbers {where} pass {_LARGEST_RESULT:g}. Use smaller ones.")
        return trace

    def is_output_layer(self, layer: int) -> bool:
        return False

    def network(self, epoch: int, double: bool = False) -> Network:
        from explorer.gnn.network import Network
        from explorer.gnn.tracing import fixed

        # These are the hidden layers of the network that training would make of it.
        network = Network(replace(self.settings, layers=self.depth + 1), self.recipe, self.task)
        del network.layers[-1]
        return fixed(network, self.weights_at(epoch), double)

    def plan(self, data: Graph | Collection, **choices: Any) -> Plan:
        """To train on from these weights, under one more layer that gives the task's outputs."""
        settings = self.settings
        fixed = {
            name: getattr(settings, name) for name in (*_KEPT_IN_TRAINING, *settings.hand_settings)
        }
        if clash := [name for name in (*fixed, "layers", "inputs", "edges") if choices.get(name)]:
            raise InputError(f"The weights set by hand decide '{clash[0]}'. Leave it out.")
        self.recipe.inputs(nodes_of(data))  # refuses other features
        given = {**choices, **fixed, "inputs": "features", "edges": NONE}
        plan = Plan.for_data(data, settings.model, **given)
        layers = self.depth + (0 if plan.task(data).whole_graphs else 1)
        start = StartingWeights(self.recipe, self.weights_at(0))
        return replace(plan, settings=replace(plan.settings, layers=layers), start=start)
