"""One file per layer, and the table that names them."""

from collections.abc import Callable

from explorer.gnn.layers.gat import GATLayer
from explorer.gnn.layers.gatv2 import GATv2Layer
from explorer.gnn.layers.gcn import GCNLayer
from explorer.gnn.layers.gin import GINLayer
from explorer.gnn.layers.mlp import MLPLayer
from explorer.gnn.layers.sage import SAGELayer
from explorer.gnn.parts import Layer, Slot
from explorer.runs.settings import Settings

LAYERS: dict[str, Callable[[Settings, Slot], Layer]] = {
    "sage": SAGELayer,
    "gat": lambda settings, slot: (GATv2Layer if settings.gatv2 else GATLayer)(settings, slot),
    "gin": GINLayer,
    "gcn": GCNLayer,
    "mlp": MLPLayer,
}
