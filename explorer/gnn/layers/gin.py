from itertools import pairwise

import torch
from torch import Tensor, nn

from explorer.gnn.neighborhoods import POOLINGS, Neighborhoods
from explorer.gnn.parts import ACTIVATIONS, Layer, Linear, Slot
from explorer.gnn.probe import Probe
from explorer.gnn.rows import Rows
from explorer.runs.settings import Settings


class GINLayer(Layer):
    """h'_v = MLP((1 + eps) * h_v + sum of h_u over the neighbors u). Xu et al., 2019.

    A sum keeps how many neighbors hold each value, which a mean or a max loses.
    """

    def __init__(self, settings: Settings, slot: Slot) -> None:
        super().__init__(settings.activation, slot)
        self.outputs = slot.outputs or settings.width
        self.aggregate = POOLINGS[settings.aggregation]
        self.eps = nn.Parameter(torch.tensor(settings.epsilon), settings.train_epsilon)
        widths = [slot.inputs, *[settings.width] * (settings.mlp_layers - 1), self.outputs]
        self.mlp = nn.ModuleList(Linear(a, b, slot.random) for a, b in pairwise(widths))
        self.between = ACTIVATIONS[settings.activation]

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        probe.begin(h, neighbors)
        z = probe.own("own", h * (1 + self.eps))  # (n, d_in)
        z += probe.own("aggregated", self.aggregate(neighbors, h))  # type: ignore[operator]
        probe.own("combined", z)
        *hidden, last = self.mlp
        for step, linear in enumerate(hidden, start=1):
            z = probe.own(f"mlp {step}", self.between(linear(z)))
        return self.activate(probe.own("transformed", last(z)))  # (n, d_out)
