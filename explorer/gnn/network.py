"""A stack of layers that ends in a vector per node, or in a prediction per graph."""

import pkgutil
from collections.abc import Sequence
from functools import cached_property
from typing import Self, cast

import numpy as np
import torch
from torch import Tensor, nn

from explorer.gnn.machine import to_numpy
from explorer.gnn.ops.neighborhoods import POOLINGS, Neighborhoods
from explorer.gnn.ops.rows import Rows
from explorer.gnn.parts import Dropout, GraphMLP, LayerSlot, Linear
from explorer.gnn.probe import Probe
from explorer.inputs.recipe import Recipe
from explorer.models.kind import ModelKind
from explorer.models.trace import Weights
from explorer.tasks.task import Task


class Network(nn.Module):
    def __init__(
        self, settings: ModelKind, recipe: Recipe, task: Task, outputs: int | None = None
    ) -> None:
        super().__init__()
        self.settings, self.traits, self.task = settings, settings.traits, task
        # Its own generator, so that runs on other threads cannot disturb this one.
        self.random = random = np.random.Generator(np.random.SFC64([settings.seed, task.fold]))
        self.outputs = task.output_width or outputs or settings.width
        self.layers = nn.ModuleList()
        self.widths: list[int] = []
        self.skips, self.norms = nn.ModuleList(), nn.ModuleList()
        inputs, edge_inputs = recipe.width, recipe.edges.width
        make_layer = pkgutil.resolve_name(settings.edge_layer if edge_inputs else settings.layer)
        for depth in range(1, settings.layers + 1):
            is_last = depth == settings.layers and not task.whole_graphs
            slot = LayerSlot(
                inputs, self.outputs if is_last else None, random, edge_inputs, depth == 1
            )
            layer = make_layer(settings, slot)
            self.layers.append(layer)
            if settings.residual:
                fits = depth > 1 and not is_last and inputs == layer.outputs
                self.skips.append(nn.Identity() if fits else Linear(inputs, layer.outputs, random))
            if settings.layer_norm and not is_last:
                self.norms.append(nn.LayerNorm(layer.outputs))
            inputs = layer.outputs
            self.widths.append(inputs)
        if task.whole_graphs:
            make = GraphMLP if settings.predictor == "mlp" else Linear
            self.classify = make(sum(self.widths), self.outputs, random)
        self.input_dropout = Dropout(settings.input_dropout, random)
        self.dropout = Dropout(settings.dropout, random)

    @cached_property
    def _named_weights(self) -> list[tuple[str, nn.Parameter]]:
        return list(self.named_parameters())

    @property
    def draws_in_training(self) -> bool:
        """Whether chance makes a training pass differ from the pass that evaluates."""
        settings, traits = self.settings, self.traits
        drops = settings.dropout or settings.input_dropout
        return bool(drops or traits.fan_out or traits.reads_in_order)

    def train(self, mode: bool = True) -> Self:
        """Going through all modules takes as long as a small layer does, so only if it matters."""
        return super().train(mode) if self.draws_in_training else self

    def forward(
        self, h: Rows, neighbors: Sequence[Neighborhoods], probes: Sequence[Probe] | None = None
    ) -> list[Tensor]:
        """Each layer's output, given each layer's neighborhoods."""
        outputs = []
        for index in range(len(self.layers)):
            h = (self.dropout if index else self.input_dropout)(h)
            h = output = self.step(index, h, neighbors[index], probes[index] if probes else Probe())
            outputs.append(output)
        return outputs

    def step(self, index: int, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        """One layer, then its residual connection and its layer norm."""
        out = probe.own("output", self.layers[index](h, neighbors, probe))
        if self.settings.residual:
            skipped = probe.own("skipped", self.skips[index](neighbors.own(h)))
            out = probe.own("with residual", out + skipped)
        if index < len(self.norms):
            out = probe.own("layer norm", self.norms[index](out))
        return out

    def read_out(self, outputs: Sequence[Tensor], members: Neighborhoods) -> tuple[Tensor, Tensor]:
        """Each graph's vector and outputs. Every layer is read; GIN's paper adds the inputs."""
        return self.predict([self.pool(h, members) for h in outputs])

    def pool(self, h: Tensor, members: Neighborhoods) -> Tensor:
        return cast(Tensor, POOLINGS[self.settings.readout](members, h))

    def predict(self, pooled: list[Tensor]) -> tuple[Tensor, Tensor]:
        vectors = torch.cat(pooled, dim=1)
        return vectors, self.classify(self.dropout(vectors))

    def expect_graphs_of(self, nodes: float) -> None:
        """Before training, with their mean size."""
        if isinstance(self.classify, GraphMLP) and self.settings.readout == "sum":
            self.classify.scale.fill_(1 / max(nodes, 1))

    def copy_weights(self) -> Weights:
        return {name: to_numpy(values).copy() for name, values in self._named_weights}

    def load_weights(self, weights: Weights) -> None:
        self.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
