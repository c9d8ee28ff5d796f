"""What the two views of the vs WL tab share."""

from collections.abc import Iterable

from explorer.looks.look import Look
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.panel import Panel, TabView
from explorer.ui.tabs.versus.state import VersusState
from explorer.ui.widgets.controls import Picker, icon_button, row

ATTRIBUTE = "attribute:"


def attribute_inputs(names: Iterable[str]) -> dict[str, str]:
    return {f"{ATTRIBUTE}{name}": f"the attribute '{name}'" for name in names}


class VersusView(TabView[VersusState]):
    def __init__(self, panel: Panel[VersusState]) -> None:
        super().__init__(panel)
        self.looks: Derived[tuple[Look, Look]] = self.workspace.derived()
        tip = "What the model and WL both start from."
        self.inputs = Picker("Inputs", tip, panel.choose("inputs"))
        self.redraw = icon_button(
            "dice-5-outline",
            "Draw other random weights",
            lambda: panel.change(seed=self.state.seed + 1),
        )
        self.inputs_row = row(self.inputs, self.redraw, stretch=0)
        self.inputs_row.setAccessibleName("Inputs")

    def blank_display(self) -> Display:
        document, blank = self.workspace.document, self.panel.blank
        other = document.sheets[-1]
        return Display((Pane(document.sheet, blank("")), Pane(other, blank("", other))))
