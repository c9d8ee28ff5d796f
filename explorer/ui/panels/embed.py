"""The Embed tab: what each layer makes of the nodes."""

from typing import Any, ClassVar

from explorer.analysis.projection import SteadyProjection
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
    }

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        hues = SteadyProjection(3)  # one for all views, so that a node keeps its color among them
        self.map, self.smoothing = MapView(self, hues), SmoothingView(self, hues)
        self.arithmetic = ArithmeticView(self, hues)
        self.color = self.map.color
        workspace.document.opened.connect(lambda: self.choices.update(morph=0))
        self.fill({"map": self.map, "smoothing": self.smoothing, "arithmetic": self.arithmetic})
