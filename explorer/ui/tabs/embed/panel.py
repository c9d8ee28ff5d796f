from functools import partial

from explorer.models.hand_weights import hand_kinds
from explorer.ui.display import Display
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.embed.arithmetic import ArithmeticView
from explorer.ui.tabs.embed.graphs import GraphsView
from explorer.ui.tabs.embed.hand_editor import HandEditor
from explorer.ui.tabs.embed.map import MapView
from explorer.ui.tabs.embed.projections import Projections
from explorer.ui.tabs.embed.smoothing import SmoothingView
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.ui.widgets.controls import button, row
from explorer.ui.widgets.text import Label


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
        self.editor = HandEditor(workspace)
        assert self.bar is not None
        self.hand_buttons = {
            name: button(
                kind.title,
                f"A tiny {kind.title} whose weights you type",
                partial(self.bar.by_hand_asked.emit, name),
            )
            for name, kind in hand_kinds().items()
        }
        self._by_hand = row(Label("By hand:", wraps=False), *self.hand_buttons.values())
        self.column.addWidget(self.editor)
        self.fill(
            {
                "map": self.map,
                "graphs": self.graphs,
                "smoothing": self.smoothing,
                "arithmetic": self.arithmetic,
            }
        )
        self.column.insertWidget(self.column.count() - 1, self._by_hand)

    @property
    def view_name(self) -> str:
        return self.state.view

    def refresh(self) -> Display:
        self._projections.follow(self.state)
        self.editor.refresh()
        training = self.workspace.training
        self._by_hand.setVisible(training.model is None and not training.is_active)
        return super().refresh()

    def saved_state(self) -> EmbedState:
        return self._projections.saved_in(self.state)
