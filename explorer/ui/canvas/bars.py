"""The small controls that float over a canvas: finding and focusing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QWidget

from explorer.arrays import Ints
from explorer.graph.finding import find_by_name
from explorer.ui.canvas.view import View
from explorer.ui.state.derived import Derived
from explorer.ui.widgets.controls import icon_button
from explorer.ui.widgets.text import Label, explain
from explorer.wording import counted

_MOST_HOPS = 99


class Bar(QFrame):
    def __init__(self, view: View, *widgets: QWidget) -> None:
        super().__init__(view)
        self.view = view
        self.setObjectName("card")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFixedHeight(38)
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 2, 4, 2)
        row.setSpacing(0)
        for widget in widgets:
            row.addWidget(widget)
        self.hide()


class FindBar(Bar):
    def __init__(self, view: View) -> None:
        self.entry, self.tally = QLineEdit(), Label(role="muted", wraps=False)
        self.entry.setPlaceholderText("Find a node")
        self.entry.setMinimumWidth(60)
        explain(self.entry, "Find a node", "Part of a name or id. Enter goes to the next match.")
        self.tally.setContentsMargins(8, 0, 4, 0)
        self.all_button = icon_button("select-all", "Select all matches", self._select_all)
        super().__init__(
            view,
            self.entry,
            self.tally,
            icon_button("chevron-up", "Previous match", lambda: self._step(-1)),
            icon_button("chevron-down", "Next match", lambda: self._step(1)),
            self.all_button,
            icon_button("close", "Close", self._dismiss),
        )
        self._matches: Derived[Ints] = view.workspace.derived("Searching")
        self._at = 0
        self._is_due = False  # the match should be shown as soon as it is known
        self.entry.textChanged.connect(lambda: self._step(-self._at))

    def open(self) -> None:
        self.show()
        self.entry.setFocus()
        self.entry.selectAll()

    def refresh(self) -> None:
        if self.isHidden():
            self._matches.clear()
            return
        sheet, text = self.view.sheet, self.entry.text()
        matches = self._matches.get((sheet.graph, text), find_by_name, sheet.graph, text)
        if matches is None or len(matches) == 0:
            self.tally.setText("No match" if matches is not None and text.strip() else "")
            return
        self._at %= len(matches)
        self.tally.setText(f"{self._at + 1:,} of {len(matches):,}")
        if self._is_due:
            self._is_due = False
            sheet.select(matches[[self._at]])
            self.view.close_in_on(int(matches[self._at]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _step(self, steps: int) -> None:
        self._at, self._is_due = self._at + steps, True
        self.view.workspace.touch()

    def _select_all(self) -> None:
        if self._matches.value is not None:
            self.view.sheet.select(self._matches.value)
            self.view.reveal(self._matches.value)

    def _dismiss(self) -> None:
        self.hide()
        self.view.setFocus()
        self.view.workspace.touch()


class SpotlightBar(Bar):
    def __init__(self, view: View) -> None:
        self.text = Label(wraps=False)
        self.text.setContentsMargins(8, 0, 6, 0)
        self.fewer_button = icon_button("minus", "One hop fewer", lambda: self._widen(-1))
        self.more_button = icon_button("plus", "One hop more", lambda: self._widen(1))
        close = icon_button("close", "Show all nodes", lambda: view.sheet.set_spotlight(None))
        super().__init__(view, self.text, self.fewer_button, self.more_button, close)

    def refresh(self) -> None:
        spotlight, nodes = self.view.sheet.spotlight, self.view.spotlit
        self.setVisible(spotlight is not None)
        if spotlight is not None:
            count = "Nodes" if nodes is None else counted(len(nodes), "node")
            self.text.setText(f"{count} within {counted(spotlight.hops, 'hop')}")
            self.fewer_button.setEnabled(spotlight.hops > 1)
            self.more_button.setEnabled(spotlight.hops < _MOST_HOPS)

    def _widen(self, hops: int) -> None:
        spotlight = self.view.sheet.spotlight
        assert spotlight is not None
        self.view.sheet.set_spotlight(spotlight.hops + hops, spotlight.centers)
