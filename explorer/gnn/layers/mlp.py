from torch import Tensor

from explorer.gnn.neighborhoods import Neighborhoods
from explorer.gnn.parts import Layer, Linear, Slot
from explorer.gnn.probe import Probe
from explorer.gnn.rows import Rows
from explorer.runs.settings import Settings


class MLPLayer(Layer):
    """h'_v = act(W h_v + b). It ignores the edges, so it shows what the other layers gain."""

    def __init__(self, settings: Settings, slot: Slot) -> None:
        super().__init__(settings.activation, slot)
        self.outputs = slot.outputs or settings.width
        self.linear = Linear(slot.inputs, self.outputs, slot.random)

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        probe.begin(h)
        return self.activate(probe.own("transformed", self.linear(h)))  # (n, d_out)
