from torch import Tensor

from explorer.gnn.layers.sage_aggregators import AGGREGATORS
from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import Rows, concatenate, inverse_length
from explorer.gnn.parts import Layer, LayerSlot, Linear
from explorer.gnn.probe import Probe
from explorer.models.kinds.sage import GraphSAGE


class SAGELayer(Layer):
    """h'_v = act(W z / |z| + b), where z = [h_v, AGGREGATE(h_u over the neighbors u)].

    Hamilton, Ying and Leskovec, 2017. Concatenating keeps a node's own vector apart from its
    neighborhood's. The paper scales to length 1 after every activation; `normalize="after"` does
    so in the hidden layers.
    """

    def __init__(self, settings: GraphSAGE, slot: LayerSlot) -> None:
        super().__init__(settings.activation, slot)
        self.outputs = slot.outputs or settings.width
        self.normalize = settings.normalize
        self.aggregate = AGGREGATORS[settings.aggregator](settings, slot)
        self.linear = Linear(slot.inputs + self.aggregate.outputs, self.outputs, slot.random)

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        probe.begin(h, neighbors)
        own = neighbors.own(h)  # (n, d_in)
        around = probe.own("aggregated", self.aggregate(h, neighbors, probe))
        z = probe.own("concatenated", concatenate(own, around, neighbors.place))
        if self.normalize == "before":
            z = probe.own("normalized", z * inverse_length(own, around))
        out = self.activate(probe.own("transformed", self.linear(z)))  # (n, d_out)
        if self.normalize == "after" and not self.is_last:  # class scores need their length
            out = probe.own("activated", out) * inverse_length(out)
        return out
