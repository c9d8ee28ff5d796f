import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import Rows, project
from explorer.gnn.parts import Dropout, Layer, LayerSlot, glorot
from explorer.gnn.probe import Probe
from explorer.models.kinds.gat import GAT, SLOPE


class AttentionLayer(Layer):
    """h'_i = act(sum of alpha_ij W h_j over j in N(i) and i, + b), per head.

    alpha_ij is the softmax over those j of a score e_ij, which GAT and GATv2 compute differently.
    Hidden layers concatenate or average their heads; the last layer averages.
    """

    def __init__(self, settings: GAT, slot: LayerSlot) -> None:
        super().__init__(settings.activation, slot)
        self.heads = settings.output_heads if self.is_last else settings.heads
        self.width = slot.outputs or settings.width
        self.averages = self.is_last or settings.join_heads == "average"
        self.outputs = self.width * (1 if self.averages else self.heads)
        shape = slot.inputs, self.heads * self.width
        self.weight = glorot(*shape, slot.random)
        self.feature_weight = glorot(*shape, slot.random) if settings.separate_features else None
        self.edge_weight = (
            glorot(slot.edge_inputs, shape[1], slot.random) if slot.edge_inputs else None
        )
        self.bias = nn.Parameter(torch.zeros(self.outputs))
        self.dropout = Dropout(settings.dropout, slot.random)

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        edges = neighbors.with_self
        probe.begin(h, edges)
        wh = probe.around("projected", self.by_head(project(h, self.weight)))  # (n, heads, d)
        e = self.scores(h, wh, edges, probe)  # (edges, heads)
        alpha = probe.attention = probe.edges("attention", edges.softmax(e))
        if self.feature_weight is not None:
            wh = self.by_head(project(h, self.feature_weight))
        probe.around("messages", wh)
        summed = edges.weighted_sum(self.dropout(alpha), self.dropout(wh))  # (n, heads, d)
        if probe.masked_heads:
            summed = summed.index_fill(1, torch.tensor(probe.masked_heads), 0)
        probe.own("heads", summed)
        joined = probe.own("aggregated", summed.mean(1) if self.averages else summed.flatten(1))
        return self.activate(probe.own("transformed", joined + self.bias))

    def scores(self, h: Rows, wh: Tensor, edges: Neighborhoods, probe: Probe) -> Tensor:
        raise NotImplementedError

    def by_head(self, h: Tensor) -> Tensor:
        return h.unflatten(1, (self.heads, self.width))


class GATLayer(AttentionLayer):
    """e_ij = LeakyReLU(a . [W h_i, W h_j]). Velickovic et al., 2018.

    Where edges have vectors x_ij, the bracket has a third part: W_edge x_ij.
    """

    def __init__(self, settings: GAT, slot: LayerSlot) -> None:
        super().__init__(settings, slot)
        # The two halves of a: for the attending node i, and for its neighbor j.
        self.a_own = glorot(self.heads, self.width, slot.random)
        self.a_neighbor = glorot(self.heads, self.width, slot.random)
        if self.edge_weight is not None:
            self.a_edge = glorot(self.heads, self.width, slot.random)

    def scores(self, h: Rows, wh: Tensor, edges: Neighborhoods, probe: Probe) -> Tensor:
        own = probe.own("own score", dot_by_head(wh, self.a_own))  # (n, heads)
        other = probe.around("neighbor score", dot_by_head(wh, self.a_neighbor))
        score = edges.pair_sums(own, other)  # (edges, heads)
        if self.edge_weight is not None:
            a_w = dot_by_head(self.by_head(self.edge_weight), self.a_edge)  # (d_edge, heads)
            score = score + probe.edges("edge score", project(edges.vectors, a_w))
        return probe.edges("rectified", leaky_relu(probe.edges("score", score), SLOPE))


def dot_by_head(vectors: Tensor, a: Tensor) -> Tensor:
    """(n, heads, d) and (heads, d) -> (n, heads). One matrix product beats many short sums."""
    blocks = torch.diag_embed(a.T).transpose(0, 1).flatten(0, 1)  # (heads d, heads)
    return project(vectors.flatten(1), blocks)
