from itertools import pairwise

import torch
from torch import Tensor, nn

from explorer.gnn.ops.neighborhoods import POOLINGS, Neighborhoods
from explorer.gnn.ops.rows import Rows, add_to
from explorer.gnn.parts import ACTIVATIONS, Layer, LayerSlot, Linear
from explorer.gnn.probe import Probe
from explorer.models.kinds.gin import GIN


class GINLayer(Layer):
    """h'_v = MLP((1 + eps) * h_v + sum of h_u over the neighbors u). Xu et al., 2019.

    A sum keeps how many neighbors hold each value, which a mean or a max loses.
    Where edges have weights, sums and means are weighted.
    """

    def __init__(self, settings: GIN, slot: LayerSlot) -> None:
        super().__init__(settings.activation, slot)
        self.outputs = slot.outputs or settings.width
        self.aggregate = POOLINGS[settings.aggregation]
        self.eps = nn.Parameter(torch.tensor(settings.epsilon), settings.train_epsilon)
        widths = [slot.inputs, *[settings.width] * (settings.mlp_layers - 1), self.outputs]
        self.mlp = Perceptron(widths, settings.activation, slot)

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        probe.begin(h, neighbors)
        return self.update(neighbors.own(h), self.aggregate(neighbors, h), probe)

    def update(self, h: Rows, around: Rows, probe: Probe) -> Tensor:
        own = probe.own("own", h * (1 + self.eps))  # (n, d_in)
        probe.own("aggregated", around)
        return self.activate(self.mlp(add_to(own, around), probe))  # (n, d_out)


class Perceptron(nn.ModuleList):
    """Linear maps with an activation between them."""

    def __init__(self, widths: list[int], activation: str, slot: LayerSlot) -> None:
        super().__init__(Linear(a, b, slot.random) for a, b in pairwise(widths))
        self.between = ACTIVATIONS[activation]

    def forward(self, z: Rows, probe: Probe) -> Tensor:
        probe.own("combined", z)
        *hidden, last = self
        for step, linear in enumerate(hidden, start=1):
            z = probe.own(f"mlp {step}", self.between(linear(z)))
        return probe.own("transformed", last(z))
