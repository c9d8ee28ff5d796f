"""Type or paste edges, and get the graph."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPlainTextEdit

from explorer.ui.makers.maker import MakerDialog, Recipe
from explorer.ui.shell import Shell
from explorer.ui.state.clipboard import read_edge_list
from explorer.ui.widgets.controls import column
from explorer.ui.widgets.text import Label, explain

_FORMS = "One edge a line: a b, a-b or a,b. Write a->b for an arrow, and a-b-c for a path."


class EdgeListDialog(MakerDialog):
    joins = True

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._text = ""
        self.entry = QPlainTextEdit()
        self.entry.setTabChangesFocus(True)
        explain(self.entry, "Edges", _FORMS)
        self.entry.textChanged.connect(self._read)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.open_button.click)
        self.arrange("Type an edge list", column(Label(_FORMS), self.entry, stretch=1))
        self.entry.setFocus()

    def recipe(self) -> Recipe | None:
        return (read_edge_list, self._text) if self._text else None

    def _read(self) -> None:
        self._text = self.entry.toPlainText().rstrip()
        self.refresh()
