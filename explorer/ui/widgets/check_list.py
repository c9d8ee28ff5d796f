"""Any number of names, ticked off in a list."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget

from explorer.ui.widgets.text import explain

_MOST_ROWS_IN_VIEW = 4


def tick(is_on: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked


class CheckList(QListWidget):
    def __init__(self, name: str, tip: str, on_choice: Callable[[list[str]], object]) -> None:
        super().__init__()
        explain(self, name, tip)
        self._names: list[str] = []
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSpacing(2)
        self.itemChanged.connect(lambda _: on_choice(self.ticked))

    @property
    def ticked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]

    def offer(self, names: Sequence[str], ticked: Collection[str]) -> None:
        with QSignalBlocker(self):
            if list(names) != self._names:
                self._names = list(names)
                self.clear()
                self.addItems(self._names)
            for index, name in enumerate(names):
                self.item(index).setCheckState(tick(name in ticked))
        self.setFixedHeight((self.sizeHintForRow(0) + 4) * min(len(names), _MOST_ROWS_IN_VIEW) + 6)
