from torch import Tensor
from torch.nn.functional import leaky_relu

from explorer.gnn.layers.gat import AttentionLayer, dot_by_head
from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import Rows, project
from explorer.gnn.parts import LayerSlot, glorot
from explorer.gnn.probe import Probe
from explorer.models.kinds.gat import GAT, SLOPE


class GATv2Layer(AttentionLayer):
    """e_ij = a . LeakyReLU(W_own h_i + W h_j). Brody, Alon and Yahav, 2022.

    A GAT head ranks the neighbors in one order for all nodes. With the LeakyReLU before the dot
    product, the order can depend on who is asking. Where edges have vectors x_ij, W_edge x_ij
    is added before the LeakyReLU.
    """

    def __init__(self, settings: GAT, slot: LayerSlot) -> None:
        super().__init__(settings, slot)
        self.own_weight = glorot(slot.inputs, self.heads * self.width, slot.random)
        self.a = glorot(self.heads, self.width, slot.random)

    def scores(self, h: Rows, wh: Tensor, edges: Neighborhoods, probe: Probe) -> Tensor:
        own = probe.own("own projected", self.by_head(project(h, self.own_weight)))  # (n, heads, d)
        pairs = edges.pair_sums(own, wh)  # (edges, heads, d)
        if self.edge_weight is not None:
            pairs = pairs + self.by_head(project(edges.vectors, self.edge_weight))
        rectified = probe.edges("rectified", leaky_relu(probe.edges("paired", pairs), SLOPE))
        return probe.edges("score", dot_by_head(rectified, self.a))  # (edges, heads)
