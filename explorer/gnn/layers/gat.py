import torch
from torch import Tensor, nn

from explorer.gnn.neighborhoods import Neighborhoods
from explorer.gnn.parts import Dropout, Layer, Probe, Slot, glorot
from explorer.gnn.rows import Rows
from explorer.runs.settings import Settings

SLOPE = 0.2


class GATLayer(Layer):
    """h'_i = act(sum of alpha_ij W h_j over j in N(i) and i), per head. Velickovic et al., 2018.

    alpha_ij = softmax over those j of e_ij, and e_ij = LeakyReLU(a . [W h_i, W h_j]).
    Hidden layers concatenate their heads; the last layer has one head.
    """

    def __init__(self, settings: Settings, slot: Slot) -> None:
        super().__init__(settings.activation, slot)
        self.heads = 1 if self.is_last else settings.heads
        width = slot.classes or settings.width
        self.outputs = self.heads * width
        self.weight = glorot(slot.inputs, self.outputs, slot.random)
        self.feature_weight = (
            glorot(slot.inputs, self.outputs, slot.random) if settings.separate_features else None
        )
        # The two halves of a: for the attending node i, and for its neighbor j.
        self.a_own = glorot(self.heads, width, slot.random)
        self.a_neighbor = glorot(self.heads, width, slot.random)
        self.bias = nn.Parameter(torch.zeros(self.outputs))
        self.dropout = Dropout(settings.dropout, slot.random)

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        edges = neighbors.with_self
        wh = self._by_head(h @ self.weight)  # (heads, n, d)
        own = (wh * self.a_own[:, None]).sum(dim=2).index_select(1, edges.target)
        other = (wh * self.a_neighbor[:, None]).sum(dim=2).index_select(1, edges.source)
        score = probe.edges("score", own + other)  # (heads, edges)
        e = probe.edges("rectified", nn.functional.leaky_relu(score, SLOPE))
        alpha = probe.edges("attention", edges.softmax(e))
        if self.feature_weight is not None:
            wh = self._by_head(h @ self.feature_weight)
        summed = edges.weighted_sum(self.dropout(alpha), self.dropout(wh))  # (heads, n, d)
        if probe.masked_heads:
            summed = summed.index_fill(0, torch.tensor(probe.masked_heads), 0)
        joined = probe.nodes("aggregated", summed.transpose(0, 1).flatten(1))
        return self.activate(probe.nodes("transformed", joined + self.bias))

    def _by_head(self, h: Tensor) -> Tensor:
        return h.unflatten(1, (self.heads, -1)).transpose(0, 1).contiguous()
