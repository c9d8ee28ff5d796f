from explorer.analysis.separation import OWN
from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.ui.display import Display
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.versus.nodes import NodesView
from explorer.ui.tabs.versus.pair import PairView
from explorer.ui.tabs.versus.power import PowerView
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.tabs.versus.view import ATTRIBUTE
from explorer.ui.widgets.controls import Picker, Segments


class VersusPanel(Panel[VersusState]):
    state_type = VersusState
    shows_model = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.nodes, self.pair, self.power = NodesView(self), PairView(self), PowerView(self)
        self.views = {"nodes": self.nodes, "pair": self.pair, "power": self.power}
        self.view = Segments("View", "What to look at.", self.choose("view"))
        self.examples = Picker(
            "Examples", "Open two graphs that some models cannot tell apart.", self.open_example
        )
        self.examples.setPlaceholderText("Two graphs that fool a model…")
        for widget in (self.view, self.heading, self.sentence):
            self.column.addWidget(widget)
        for view in self.views.values():
            self.column.addWidget(view, 100)
        self.add(self.examples)

    def refresh(self) -> Display:
        shown = self.views[self.offer_views(self.view, self.views, self.state.view)]
        for view in self.views.values():
            if view is not shown:
                view.hide()
        if self.bar is not None:  # a pair needs no training
            self.bar.setVisible(shown is not self.pair or self.workspace.training.model is not None)
        shown.show()
        self.examples.offer({name: spot.title for name, spot in BLIND_SPOTS.items()}, None)
        self.examples.setVisible(shown is not self.power)
        return shown.refresh()

    def model_shown(self) -> None:
        self.change(model=OWN, inputs=None, test=None)

    def open_example(self, name: str) -> None:
        """Open one of `BLIND_SPOTS`, with a model that fails on it."""
        spot = BLIND_SPOTS[name]

        def show() -> None:
            left, right = spot.build()
            self.workspace.document.show(left, spot.text, right)
            inputs = "constant" if spot.start is None else f"{ATTRIBUTE}{spot.start}"
            self.change(model=spot.contender, inputs=inputs)
            self.workspace.set_depth(1)

        self.workspace.touch()
        self.workspace.may_discard(show)
