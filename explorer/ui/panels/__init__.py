"""The tabs beside the canvas. The open one decides what the colors mean."""

from explorer.ui.panels.attend import AttendPanel
from explorer.ui.panels.embed import EmbedPanel
from explorer.ui.panels.graph import GraphPanel
from explorer.ui.panels.panel import Panel
from explorer.ui.panels.train import TrainPanel
from explorer.ui.panels.versus import VersusPanel
from explorer.ui.panels.wl import WLPanel

PANELS: dict[str, type[Panel]] = {
    "Graph": GraphPanel,
    "WL": WLPanel,
    "Train": TrainPanel,
    "Embed": EmbedPanel,
    "Attend": AttendPanel,
    "vs WL": VersusPanel,
}
