"""What all tabs have in common."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, ClassVar

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.arrays import Ints
from explorer.looks.look import Look, blank_look
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace

_blank_look = lru_cache(maxsize=8)(blank_look)  # the same Look again is not drawn again


class Panel(QWidget):
    """Lays out controls and shows results. What it shows is computed by functions without Qt.

    A control stores its choice with `choose`; `refresh` then brings every widget up to date.
    It runs after any change while the tab is open, so whatever is slow goes through a Derived.
    """

    defaults: ClassVar[Mapping[str, Any]] = {}  # the tab's choices, as plain JSON values

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.workspace = workspace
        self.choices = dict(self.defaults)
        self._look: Derived[Look] = workspace.derived()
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

    def chosen(self, name: str, allowed: Iterable[Any]) -> Any:
        """This choice if it is allowed; else the default if that is; else the first allowed."""
        allowed = list(allowed)
        for wish in (self.choices.get(name), self.defaults[name]):
            if wish in allowed:
                return allowed[allowed.index(wish)]
        return allowed[0]

    def chosen_number(self, name: str, last: int) -> int:
        """This choice as a whole number from 0 to `last`."""
        wish = self.choices.get(name)
        return min(max(wish, 0), last) if isinstance(wish, int) else 0

    def look(self, make: Callable[..., Look], *arguments: Any) -> Look:
        """`make(*arguments)` for the open graph; a blank look until it is ready."""
        look = self._look.get(self.workspace.graph, make, *arguments)
        return look or self.blank(self._look.error or "")

    def blank(self, title: str, sheet: Sheet | None = None) -> Look:
        nodes = (sheet or self.workspace.sheet).graph.node_count
        return _blank_look(nodes, self.workspace.theme, title)

    def light(self, nodes: Ints | None) -> None:
        if nodes is None:
            self.workspace.unlight()
        else:
            self.workspace.light(nodes)
