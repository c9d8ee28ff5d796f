from explorer.ui.display import Display
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.embed.arithmetic import ArithmeticView
from explorer.ui.tabs.embed.graphs import GraphsView
from explorer.ui.tabs.embed.map import MapView
from explorer.ui.tabs.embed.projections import Projections
from explorer.ui.tabs.embed.smoothing import SmoothingView
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.model_panel import ModelPanel


class EmbedPanel(ModelPanel[EmbedState]):
    invitation = (
        "Each layer of a model turns every node into a vector. Train one to see them as colors."
    )
    state_type = EmbedState

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        shared = self._projections = Projections()
        self.map, self.smoothing = MapView(self, shared), SmoothingView(self, shared)
        self.arithmetic, self.graphs = ArithmeticView(self, shared), GraphsView(self, shared)
        self.color = self.map.color
        workspace.document.opened.connect(lambda: shared.start(self.state))
        self.fill(
            {
                "map": self.map,
                "graphs": self.graphs,
                "smoothing": self.smoothing,
                "arithmetic": self.arithmetic,
            }
        )

    @property
    def view_name(self) -> str:
        return self.state.view

    def refresh(self) -> Display:
        self._projections.follow(self.state)
        return super().refresh()

    def saved_state(self) -> EmbedState:
        return self._projections.saved_in(self.state)
