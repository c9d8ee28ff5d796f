"""The tabs beside the canvas. The open one decides what the colors mean."""

import pkgutil
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from explorer.ui.panels.panel import Panel


class Tab(NamedTuple):
    place: str  # of its class, which is imported on demand: most need pyqtgraph, and that is slow
    about: str

    def load(self) -> type[Panel]:
        return pkgutil.resolve_name(f"{__name__}.{self.place}")


PANELS = {
    "Graph": Tab("graph:GraphPanel", "The graph itself, and its attributes"),
    "WL": Tab("wl.panel:WLPanel", "What Weisfeiler-Lehman refinement tells apart, by round"),
    "Train": Tab("train:TrainPanel", "Train a graph neural network on this graph"),
    "Embed": Tab("embed:EmbedPanel", "The vectors that each layer gives the nodes"),
    "Attend": Tab("attend:AttendPanel", "How much a GAT's nodes attend to each neighbor"),
    "vs WL": Tab("versus:VersusPanel", "What a model tells apart, beside what WL does"),
}
