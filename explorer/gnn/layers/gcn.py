import torch
from torch import Tensor, nn

from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import Rows, project
from explorer.gnn.parts import Layer, LayerSlot, glorot
from explorer.gnn.probe import Probe
from explorer.models.kinds.gcn import GCN


class GCNLayer(Layer):
    """h'_v = act(sum of W h_u / sqrt(d_u d_v) over u in N(v) and v, + b). Kipf and Welling, 2017.

    d counts a node's neighbors and the node itself. Where edges have weights, each term is
    multiplied by its edge's, and d adds them up.
    """

    def __init__(self, settings: GCN, slot: LayerSlot) -> None:
        super().__init__(settings.activation, slot)
        self.outputs = slot.outputs or settings.width
        self.weight = glorot(slot.inputs, self.outputs, slot.random)
        self.bias = nn.Parameter(torch.zeros(self.outputs))

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        edges = neighbors.with_self
        probe.begin(h, edges)
        wh = probe.around("messages", project(h, self.weight))  # (n, d_out)
        probe.edges("weights", edges.degree_weights)
        summed = probe.own("aggregated", edges.degree_weighted_sum(wh))
        return self.activate(probe.own("transformed", summed + self.bias))
