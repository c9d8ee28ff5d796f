from dataclasses import replace

from torch import Tensor

from explorer.gnn.layers.gin import GINLayer
from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import Rows
from explorer.gnn.parts import ACTIVATIONS, LayerSlot, Linear
from explorer.gnn.probe import Probe
from explorer.models.kinds.gin import GIN


class GINELayer(GINLayer):
    """h'_v = MLP((1 + eps) * h_v + sum of act(h_u + W_edge x_uv + b)). Hu et al., 2020.

    x_uv is the edge's vector. The activation binds it to its neighbor: a plain sum would forget
    which neighbor came by which edge. The first layer embeds its inputs, to make room for both.
    """

    def __init__(self, settings: GIN, slot: LayerSlot) -> None:
        super().__init__(settings, replace(slot, inputs=settings.width))
        self.embed = Linear(slot.inputs, settings.width, slot.random) if slot.is_first else None
        self.edge = Linear(slot.edge_inputs, settings.width, slot.random)
        self.bind = ACTIVATIONS[settings.activation]

    def forward(self, h: Rows, neighbors: Neighborhoods, probe: Probe) -> Tensor:
        probe.begin(h, neighbors)
        if self.embed is not None:
            h = probe.around("neighbors embedded", probe.own("embedded", self.embed(h)))
        assert isinstance(h, Tensor)
        sent = neighbors.messages
        messages = self.bind(self.edge(sent.vectors).add_(h.index_select(0, sent.sources)))
        probe.messages("messages", messages, sent)
        return self.update(neighbors.own(h), self.aggregate(sent.heard, messages), probe)
