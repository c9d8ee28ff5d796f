from torch import Tensor

from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import Rows
from explorer.gnn.parts import Layer, LayerSlot, Linear
from explorer.gnn.probe import Probe
from explorer.models.kinds.mlp import MLP


class MLPLayer(Layer):
    """h'_v = act(W h_v + b). It ignores the edges, so it shows what the other layers gain."""

    def __init__(self, settings: MLP, slot: LayerSlot) -> None:
        super().__init__(settings.activation, slot)
        self.outputs = slot.outputs or settings.width
        self.linear = Linear(slot.inputs, self.outputs, slot.random)

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        probe.begin(h)
        return self.activate(probe.own("transformed", self.linear(neighbors.own(h))))  # (n, d_out)
