"""What all tabs have in common."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.arrays import Ints
from explorer.looks.look import Look, blank_look
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace


class Panel(QWidget):
    """Lays out controls and shows results. What it shows is computed by functions without Qt.

    A control stores its choice with `choose`; `refresh` then brings every widget up to date.
    It runs after any change while the tab is open, so whatever is slow goes through a Derived.
    """

    about = ""  # the tab's tooltip
    defaults: ClassVar[Mapping[str, Any]] = {}  # the tab's choices, as plain JSON values

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.workspace = workspace
        self.choices = dict(self.defaults)
        self._look: Derived[Look] = workspace.derived()
        self._blank: Look | None = None
        self._blank_for: object = None
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(16, 14, 16, 14)
        self.column.setSpacing(10)

    def refresh(self) -> Display:
        raise NotImplementedError

    def add(self, *widgets: QWidget, grows: QWidget | None = None) -> None:
        """Fill the tab from top to bottom."""
        for widget in widgets:
            self.column.addWidget(widget, 100 * (widget is grows))
        self.column.addStretch(1)

    def choose(self, name: str) -> Callable[[Any], None]:
        """A control's callback, which stores its value as this choice."""

        def store(value: Any) -> None:
            self.choices[name] = value
            self.workspace.touch()

        return store

    def look(self, make: Callable[..., Look], *arguments: Any) -> Look:
        """`make(*arguments)` for the open graph; a blank look until it is ready."""
        look = self._look.get(self.workspace.graph, make, *arguments)
        return look or self.blank(self._look.error or "")

    def blank(self, title: str) -> Look:
        wanted = self.workspace.graph.node_count, self.workspace.theme, title
        if self._blank is None or self._blank_for != wanted:
            self._blank, self._blank_for = blank_look(*wanted), wanted
        return self._blank

    def light(self, nodes: Ints | None) -> None:
        if nodes is None:
            self.workspace.unlight()
        else:
            self.workspace.light(nodes)
