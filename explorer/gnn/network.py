"""A stack of layers whose last one gives a score per class."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from explorer.gnn.layers import LAYERS
from explorer.gnn.neighborhoods import Neighborhoods
from explorer.gnn.parts import Dropout, Probe, Slot
from explorer.gnn.rows import Rows
from explorer.runs.run import Weights
from explorer.runs.settings import Settings


class Network(nn.Module):
    def __init__(self, settings: Settings, inputs: int, classes: int) -> None:
        super().__init__()
        # Its own generator, so that runs on other threads cannot disturb this one.
        random = torch.Generator().manual_seed(settings.seed)
        self.layers = nn.ModuleList()
        for depth in range(1, settings.layers + 1):
            slot = Slot(inputs, classes if depth == settings.layers else None, random)
            layer = LAYERS[settings.model](settings, slot)
            self.layers.append(layer)
            inputs = layer.outputs
        self.input_dropout = Dropout(settings.input_dropout, random)
        self.dropout = Dropout(settings.dropout, random)

    def forward(
        self, h: Rows, neighbors: Neighborhoods, probes: Sequence[Probe] | None = None
    ) -> list[Tensor]:
        """Each layer's output."""
        outputs = []
        for index, layer in enumerate(self.layers):
            h = (self.dropout if index else self.input_dropout)(h)
            h = output = layer(h, neighbors, probes[index] if probes else Probe())
            outputs.append(output)
        return outputs

    def copy_weights(self) -> Weights:
        return {name: values.detach().numpy().copy() for name, values in self.named_parameters()}

    def load_weights(self, weights: Weights) -> None:
        self.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
