"""Previous, a number to type, and next: for going through the graphs of a collection."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QWidget

from explorer.ui.widgets.controls import icon_button
from explorer.ui.widgets.text import explain

_NONE = -1


class Stepper(QWidget):
    def __init__(self, noun: str, on_choice: Callable[[int], object]) -> None:
        super().__init__()
        self._shown: tuple[int | None, int] | None = None
        self.number = QSpinBox(prefix="#")
        self.number.setKeyboardTracking(False)
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        explain(self.number, f"Number of the {noun}", "Type a number. Graphs count from 0.")
        self.number.valueChanged.connect(on_choice)
        self.number.editingFinished.connect(self.number.clearFocus)  # Space and arrows play again
        self.previous_button = icon_button("menu-left", f"Previous {noun}", lambda: self.step(-1))
        self.next_button = icon_button("menu-right", f"Next {noun}", lambda: self.step(1))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for each in (self.previous_button, self.number, self.next_button):
            layout.addWidget(each)
        for each in (self.previous_button, self.next_button):
            each.setFixedSize(26, 32)
            each.setStyleSheet("padding: 0")
            each.setIconSize(each.size())

    def step(self, steps: int) -> None:
        self.number.setValue(self.number.value() + steps)

    def show_number(self, number: int | None, count: int) -> None:
        if (number, count) == self._shown:  # the user may be typing
            return
        self._shown = number, count
        with QSignalBlocker(self.number):
            self.number.setSpecialValueText("–" if number is None else "")
            self.number.setRange(_NONE if number is None else 0, count - 1)
            self.number.setValue(_NONE if number is None else number)
        self.number.setFixedWidth(self.fontMetrics().horizontalAdvance(f"#{count}") + 26)
        self.previous_button.setEnabled(bool(number))
        self.next_button.setEnabled(number != count - 1)
