from torch import Tensor

from explorer.gnn.neighborhoods import Neighborhoods
from explorer.gnn.parts import Layer, Linear, Probe, Slot
from explorer.gnn.rows import Rows, concatenate, inverse_length
from explorer.runs.settings import Settings


class SAGELayer(Layer):
    """h'_v = act(W z / |z| + b), where z = [h_v, mean of h_u over the neighbors u].

    Hamilton, Ying and Leskovec, 2017. Concatenating keeps a node's own vector apart from its
    neighborhood's. The paper scales to length 1 after the activation: `normalize="after"`.
    """

    def __init__(self, settings: Settings, slot: Slot) -> None:
        super().__init__(settings.activation, slot)
        self.outputs = slot.classes or settings.width
        self.normalize = settings.normalize
        self.linear = Linear(2 * slot.inputs, self.outputs, slot.random)

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        around = probe.nodes("aggregated", neighbors.mean(h))  # (n, d_in)
        z = probe.nodes("concatenated", concatenate(h, around))  # (n, 2 d_in)
        if self.normalize == "before":
            z = probe.nodes("normalized", z * inverse_length(h, around))
        out = self.activate(probe.nodes("transformed", self.linear(z)))  # (n, d_out)
        if self.normalize == "after" and not self.is_last:  # class scores need their length
            out = probe.nodes("activated", out) * inverse_length(out)
        return out
