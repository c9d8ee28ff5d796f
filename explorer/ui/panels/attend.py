"""The Attend tab: a GAT's attention, per layer and head."""

from typing import Any, ClassVar

from explorer.ui.panels.inside.heads import GridView, SwitchView
from explorer.ui.panels.inside.statistics import StatisticsView
from explorer.ui.panels.inside.weights import WeightsView
from explorer.ui.panels.model_panel import ModelPanel
from explorer.ui.state.workspace import Workspace


class AttendPanel(ModelPanel):
    invitation = (
        "A GAT learns how much each node should listen to each neighbor. Train one to see it."
    )
    needs_model = "gat"
    defaults: ClassVar[dict[str, Any]] = {
        "view": "weights",
        "head": 0,  # None for the mean of all
        "measure": "weight",
        "nodes": "received",
        "off": [],  # [layer, head] pairs, from 0
    }

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.weights, self.grid = WeightsView(self), GridView(self)
        self.statistics, self.switches = StatisticsView(self), SwitchView(self)
        self.layer, self.head, self.bars = self.weights.layer, self.weights.head, self.weights.bars
        workspace.document.opened.connect(lambda: self.choices.update(off=[]))
        self.fill(
            {
                "weights": self.weights,
                "grid": self.grid,
                "statistics": self.statistics,
                "switch": self.switches,
            }
        )
