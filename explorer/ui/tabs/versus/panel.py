from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.ui.display import Display
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.versus.nodes import TRAINED, NodesView
from explorer.ui.tabs.versus.pair import PairView
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.tabs.versus.view import ATTRIBUTE
from explorer.ui.widgets.controls import Picker


class VersusPanel(Panel[VersusState]):
    state_type = VersusState
    shows_model = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.nodes, self.pair = NodesView(self), PairView(self)
        self.examples = Picker(
            "Examples", "Open two graphs that some models cannot tell apart.", self.open_example
        )
        self.examples.setPlaceholderText("Two graphs that fool a model…")
        for widget in (self.heading, self.sentence):
            self.column.addWidget(widget)
        self.column.addWidget(self.nodes, 100)
        self.column.addWidget(self.pair, 100)
        self.add(self.examples)

    def refresh(self) -> Display:
        is_comparing = self.workspace.document.is_comparing
        shown, hidden = (self.pair, self.nodes) if is_comparing else (self.nodes, self.pair)
        hidden.hide()
        if self.bar is not None:
            self.bar.setVisible(not is_comparing)  # a pair is tried with random weights
        shown.show()
        self.examples.offer({name: spot.title for name, spot in BLIND_SPOTS.items()}, None)
        return shown.refresh()

    def model_shown(self) -> None:
        self.change(model=TRAINED, inputs=None)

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
