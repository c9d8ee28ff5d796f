"""The vs WL tab: what a model tells apart, beside what WL does."""

from typing import Any, ClassVar

from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.ui.display import Display, Pane
from explorer.ui.panels.inside.versus_nodes import NodesView
from explorer.ui.panels.inside.versus_pair import PairView
from explorer.ui.panels.inside.versus_view import ATTRIBUTE
from explorer.ui.panels.panel import Panel
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Picker


class VersusPanel(Panel):
    defaults: ClassVar[dict[str, Any]] = {
        "model": None,  # a contender, or "trained"; None is the trained one if there is one
        "inputs": None,  # "constant", "features" or "attribute:NAME"; None is the model's own
        "seed": 0,
    }

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.nodes, self.pair = NodesView(self), PairView(self)
        self.examples = Picker(
            "Examples", "Open two graphs that some models cannot tell apart.", self.open_example
        )
        self.examples.setPlaceholderText("Two graphs that fool a model…")
        self.column.addWidget(self.nodes, 100)
        self.column.addWidget(self.pair, 100)
        self.add(self.examples)

    def refresh(self) -> Display:
        is_comparing = self.workspace.document.is_comparing
        shown, hidden = (self.pair, self.nodes) if is_comparing else (self.nodes, self.pair)
        hidden.hide()
        shown.show()
        self.examples.offer({name: spot.title for name, spot in BLIND_SPOTS.items()}, None)
        display = shown.present()
        if display is not None:
            return display
        sheet = self.workspace.sheet
        other = self.workspace.document.other_sheet if is_comparing else sheet
        return Display((Pane(sheet, self.blank("")), Pane(other, self.blank("", other))))

    def open_example(self, name: str) -> None:
        """Open one of `BLIND_SPOTS`, with a model that fails on it."""
        spot = BLIND_SPOTS[name]

        def show() -> None:
            left, right = spot.build()
            self.workspace.document.show(left, spot.text, right)
            inputs = "constant" if spot.start is None else f"{ATTRIBUTE}{spot.start}"
            self.choices.update(model=spot.contender, inputs=inputs)
            self.workspace.set_depth(1)

        self.workspace.touch()
        self.window().may_discard(show)  # type: ignore[attr-defined]
