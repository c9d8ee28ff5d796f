from itertools import pairwise

import torch
from torch import Tensor, nn

from explorer.gnn.neighborhoods import Neighborhoods
from explorer.gnn.parts import ACTIVATIONS, Layer, Linear, Probe, Slot
from explorer.gnn.rows import Rows
from explorer.runs.settings import Settings


class GINLayer(Layer):
    """h'_v = MLP((1 + eps) * h_v + sum of h_u over the neighbors u). Xu et al., 2019.

    A sum keeps how many neighbors hold each value, which a mean or a max loses.
    """

    def __init__(self, settings: Settings, slot: Slot) -> None:
        super().__init__(settings.activation, slot)
        self.outputs = slot.classes or settings.width
        self.eps = nn.Parameter(torch.tensor(float(settings.epsilon)), settings.train_epsilon)
        widths = [slot.inputs, *[settings.width] * (settings.mlp_layers - 1), self.outputs]
        self.mlp = nn.ModuleList(Linear(a, b, slot.random) for a, b in pairwise(widths))
        self.between = ACTIVATIONS[settings.activation]

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        own = probe.nodes("own", h * (1 + self.eps))  # (n, d_in)
        around = probe.nodes("aggregated", neighbors.sum(h))
        z = probe.nodes("combined", own + around)  # type: ignore[operator]
        *hidden, last = self.mlp
        for step, linear in enumerate(hidden, start=1):
            z = probe.nodes(f"mlp {step}", self.between(linear(z)))
        return self.activate(probe.nodes("transformed", last(z)))  # (n, d_out)
