"""A tiny model whose weights are typed, and which the usual layers compute."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES
from explorer.inputs.recipe import Recipe
from explorer.models.hand_weights import HandWeights
from explorer.runs.run import Run, TrainingCurves
from explorer.tasks import task_named
from explorer.tasks.splits import SplitRules
from explorer.tasks.targets import NO_TARGET

if TYPE_CHECKING:
    from explorer.gnn.network import Network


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

    def is_output_layer(self, layer: int) -> bool:
        return False

    def network(self, epoch: int, double: bool = False) -> Network:
        from explorer.gnn.network import Network
        from explorer.gnn.tracing import fixed

        # These are the hidden layers of the network that training would make of it.
        network = Network(replace(self.settings, layers=self.depth + 1), self.recipe, self.task)
        del network.layers[-1]
        return fixed(network, self.weights_at(epoch), double)
