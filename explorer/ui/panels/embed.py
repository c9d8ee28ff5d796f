"""The Embed tab: what each layer makes of the nodes."""

from typing import Any, ClassVar

from explorer.analysis.projection import SteadyProjection
from explorer.ui.display import Display
from explorer.ui.panels.inside.arithmetic import ArithmeticView
from explorer.ui.panels.inside.map import MapView
from explorer.ui.panels.inside.smoothing import SmoothingView
from explorer.ui.panels.model_panel import ModelPanel
from explorer.ui.state.workspace import Workspace


class EmbedPanel(ModelPanel):
    invitation = (
        "Each layer of a model turns every node into a vector. Train one to see them as colors."
    )
    defaults: ClassVar[dict[str, Any]] = {
        "view": "map",
        "color": "embedding",
        "dimension": 0,
        "projection": "pca",
        "morph": 0,  # percent of the way from the drawing to the embedding
        "deep": False,
        "head": 0,
        "hues_turn": None,  # how the projections stand, which depends on what was shown before
        "plane_turn": None,
    }

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        hues = SteadyProjection(3)  # one for all views, so that a node keeps its color among them
        plane = SteadyProjection(2)
        self._projections = {"hues_turn": hues, "plane_turn": plane}
        self._turns: dict[str, object] = dict.fromkeys(self._projections)  # as last stored
        self.map, self.smoothing = MapView(self, hues, plane), SmoothingView(self, hues)
        self.arithmetic = ArithmeticView(self, hues)
        self.color = self.map.color
        workspace.document.opened.connect(self._start_afresh)
        self.fill({"map": self.map, "smoothing": self.smoothing, "arithmetic": self.arithmetic})

    def refresh(self) -> Display:
        for name, projection in self._projections.items():
            if self.choices[name] is not self._turns[name]:  # set by a project or a tour
                projection.resume(self.choices[name])
        display = super().refresh()
        self._turns = {name: projection.turn for name, projection in self._projections.items()}
        self.choices.update(self._turns)
        return display

    def _start_afresh(self) -> None:
        self.choices.update(morph=0, hues_turn=None, plane_turn=None)
