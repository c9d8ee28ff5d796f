"""The tabs beside the canvas. The open one decides what the colors mean."""

import pkgutil
from typing import Any, NamedTuple

from explorer.ui.state.tab_state import TabState
from explorer.ui.tabs.attend.state import AttendState
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.explain.state import ExplainState
from explorer.ui.tabs.graph.state import GraphState
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.tabs.wl.state import WLState


class Tab(NamedTuple):
    state: type[TabState]
    panel: str  # its class, which is imported on demand: most need pyqtgraph, and that is slow
    about: str

    def load(self) -> type[Panel[Any]]:
        package = self.state.__module__.removesuffix(".state")
        return pkgutil.resolve_name(f"{package}.panel:{self.panel}")


TABS = {
    "Graph": Tab(GraphState, "GraphPanel", "The graph itself, and its attributes"),
    "WL": Tab(WLState, "WLPanel", "What Weisfeiler-Lehman refinement tells apart, by round"),
    "Train": Tab(TrainState, "TrainPanel", "Train a graph neural network on this graph"),
    "Embed": Tab(EmbedState, "EmbedPanel", "The vectors that each layer gives the nodes"),
    "Attend": Tab(AttendState, "AttendPanel", "How much a GAT's nodes attend to each neighbor"),
    "Explain": Tab(ExplainState, "ExplainPanel", "Why the model predicts what it does"),
    "vs WL": Tab(VersusState, "VersusPanel", "What a model tells apart, beside what WL does"),
}
