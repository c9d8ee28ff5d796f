"""What the two views of the vs WL tab share."""

from collections.abc import Iterable

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.looks.look import Look
from explorer.ui.panels.panel import Panel
from explorer.ui.state.derived import Derived
from explorer.ui.widgets.controls import Picker, icon_button, row
from explorer.ui.widgets.text import Label

ATTRIBUTE = "attribute:"
_LAST_SEED = 2**31 - 1


def attribute_inputs(names: Iterable[str]) -> dict[str | None, str]:
    return {f"{ATTRIBUTE}{name}": f"the attribute '{name}'" for name in names}


class VersusView(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.panel, self.workspace = panel, panel.workspace
        self.looks: Derived[tuple[Look, Look]] = self.workspace.derived()
        self.heading, self.sentence = Label(role="heading"), Label()
        tip = "What the model and WL both start from."
        self.inputs = Picker("Inputs", tip, panel.choose("inputs"))
        self.redraw = icon_button(
            "dice-5-outline",
            "Draw other random weights",
            lambda: panel.choose("seed")(self.seed + 1),
        )
        self.inputs_row = row(self.inputs, self.redraw, stretch=0)
        self.inputs_row.setAccessibleName("Inputs")
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(8)
        self.column.addWidget(self.heading)
        self.column.addWidget(self.sentence)

    @property
    def seed(self) -> int:
        return self.panel.chosen_number("seed", _LAST_SEED)

    def say(self, heading: str, sentence: str) -> None:
        self.heading.setText(heading)
        self.sentence.say(sentence)
