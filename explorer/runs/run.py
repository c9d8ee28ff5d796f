"""A model's training: its settings, inputs, curves, and weights at kept epochs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES, TEST
from explorer.inputs.recipe import Recipe
from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import ModelKind
from explorer.models.model import ALL_ON, Blueprint, Intervention, Model, Predictor
from explorer.models.phases import Flow, Phase
from explorer.models.trace import Trace, Weights
from explorer.models.traits import Traits
from explorer.tasks.metrics import ACCURACY, Scores
from explorer.tasks.task import Task
from explorer.wording import listed
from explorer.work import Work

if TYPE_CHECKING:
    from explorer.gnn.network import Network

_idle_networks: WeakKeyDictionary[Run, dict[bool, Network]] = WeakKeyDictionary()  # by precision


@dataclass(frozen=True, eq=False)
class TrainingCurves:
    """A row per epoch, from epoch 0 (untrained); a column for TRAIN, VALIDATION and TEST.

    Measured without dropout. A part that has no examples holds NaN.
    """

    loss: Floats
    score: Floats  # by the task's main metric
    scores: Mapping[str, Floats] = field(default_factory=dict)  # by each of its metrics

    def scores_at(self, epoch: int, part: int) -> Scores:
        """Those that could be measured."""
        values = {name: float(curve[epoch, part]) for name, curve in self.scores.items()}
        return {name: value for name, value in values.items() if not np.isnan(value)}


@dataclass(frozen=True, eq=False)
class Run(Model):
    """Training yields one of these per epoch. It outlives edits to the graph."""

    settings: ModelKind
    recipe: Recipe
    task: Task
    curves: TrainingCurves = field(repr=False)
    weights: Mapping[int, Weights] = field(repr=False)  # by epoch: the first, best, last and more
    best_epoch: int  # picked by validation; the last one where there is no validation
    remark: str = ""  # what the user should know of how it was trained
    trace: Trace | None = field(default=None, repr=False)  # of the best epoch, once finished
    outputs: int | None = None  # without labels: the last layer's width, if not the others'

    @property
    def title(self) -> str:
        return self.settings.title

    @property
    def inputs_title(self) -> str:
        return self.recipe.title

    @property
    def depth(self) -> int:
        return self.settings.layers

    @property
    def traits(self) -> Traits:
        return self.settings.traits

    @property
    def blueprint(self) -> Blueprint:
        return Blueprint(self.settings, self.recipe.choice, self.recipe.edges.names)

    @property
    def identity(self) -> object:
        return self.recipe

    @property
    def last_epoch(self) -> int:
        return len(self.curves.loss) - 1

    @property
    def kept_epochs(self) -> list[int]:
        return sorted(self.weights)

    @property
    def scores(self) -> Scores:
        """On the test set, at the best epoch. Empty where there is no test set."""
        return self.curves.scores_at(self.best_epoch, TEST)

    @property
    def scores_by_part(self) -> tuple[Scores, ...]:
        """At the best epoch: on the training, the validation and the test set."""
        return tuple(self.curves.scores_at(self.best_epoch, part) for part in PART_NAMES)

    @property
    def baseline(self) -> Scores:
        """The same scores of a trivial method, such as guessing the commonest class."""
        return self.task.baseline

    @property
    def test_accuracy(self) -> float | None:
        """At the best epoch. None where no test set has classes."""
        return self.scores.get(ACCURACY.name)

    def apply(
        self,
        data: Graph | Collection,
        epoch: int | None = None,
        intervention: Intervention = ALL_ON,
        *,
        double: bool = False,
        node: int | None = None,
    ) -> Work[Trace]:
        from explorer.gnn.machine import computed
        from explorer.gnn.tracing import trace

        graph, epoch = nodes_of(data), self.best_epoch if epoch is None else epoch
        if node is not None and not 0 <= node < graph.node_count:
            raise InputError(f"{graph.name} has no node number {node}.")

        def work() -> Work[Trace]:
            with self._borrowed(epoch, double) as network:
                return (yield from trace(network, self.recipe, data, epoch, intervention, node))

        return (yield from computed(work(), graph))

    def predictor(self, epoch: int) -> Predictor:
        """The network is built once, which on a small graph takes as long as a pass."""
        from explorer.gnn.machine import computed
        from explorer.gnn.tracing import trace

        network = cache(lambda: self.network(epoch))

        def outputs(data: Graph | Collection) -> Work[Floats]:
            return (yield from trace(network(), self.recipe, data, epoch, ALL_ON, None)).outputs

        return lambda data: computed(outputs(data), nodes_of(data))

    def work_out(
        self, graph: Graph, epoch: int, node: int, layer: int, head: int
    ) -> Work[list[ArithmeticStep]]:
        trace = yield from self.apply(graph, epoch, node=node)
        weights, settings = self.layer_weights(layer - 1, epoch), self.settings
        is_last = self.is_output_layer(layer)
        sheet = Worksheet(trace, weights, settings.act, node, layer, head, is_last)
        steps = list(settings.all_steps(sheet))
        if is_last and (formula := self.task.units_formula("h′(v)")):
            labels, values = (self.task.target,), trace.scores[node][None]
            title = "In the target's units"
            steps.append(ArithmeticStep(title, formula, labels, values, phase=steps[-1].phase))
        return steps

    def is_output_layer(self, layer: int) -> bool:
        """Whether this layer, counted from 1, gives the outputs and so has no activation."""
        return layer == self.depth and not self.task.whole_graphs

    def phases(self, layer: int) -> tuple[Phase, ...]:
        return self.settings.all_phases(self.recipe.edges, self.is_output_layer(layer))

    def flow(self, graph: Graph, epoch: int, layer: int, head: int) -> Work[Flow]:
        from explorer.gnn.flow import flow
        from explorer.gnn.machine import Place, computed
        from explorer.gnn.tracing import feed_of

        def work() -> Work[Flow]:
            feed = feed_of(self.recipe, self.task.message_graph(graph), Place())
            return (yield from flow(self.network(epoch), feed, layer, head, self.phases(layer)))

        return (yield from computed(work(), graph))

    def network(self, epoch: int, double: bool = False) -> Network:
        """The torch module with that epoch's weights."""
        from explorer.gnn.network import Network
        from explorer.gnn.tracing import fixed

        network = Network(self.settings, self.recipe, self.task, self.outputs)
        return fixed(network, self.weights_at(epoch), double)

    @contextmanager
    def _borrowed(self, epoch: int, double: bool) -> Iterator[Network]:
        """The last pass's network, unless another thread has it. Building takes half a pass."""
        idle = _idle_networks.setdefault(self, {})
        if (network := idle.pop(double, None)) is None:
            network = self.network(epoch, double)
        else:
            network.load_weights(self.weights_at(epoch))
        yield network
        idle[double] = network

    def layer_weights(self, layer: int, epoch: int | None = None) -> Weights:
        """One layer's weights, counted from 0, by their names in the layer's own file."""
        prefix = f"layers.{layer}."
        weights = self.weights_at(self.best_epoch if epoch is None else epoch)
        return {k.removeprefix(prefix): v for k, v in weights.items() if k.startswith(prefix)}

    def weights_at(self, epoch: int) -> Weights:
        if epoch not in self.weights:
            kept = listed(map(str, self.kept_epochs))
            raise InputError(f"The weights of epoch {epoch} were not kept. Kept epochs: {kept}.")
        return self.weights[epoch]
