"""What all tabs have in common."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.arrays import Ints
from explorer.looks.look import Look, blank_look
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.tab_state import TabState
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.text import Label

_blank_look = lru_cache(maxsize=8)(blank_look)  # the same Look again is not drawn again


class Panel[State: TabState](QWidget):
    """Lays out controls and shows results. What it shows is computed by functions without Qt.

    A control reports a gesture with `choose`; `refresh` then brings every widget up to date.
    It runs after any change while the tab is open, so whatever is slow goes through a Derived.
    """

    state_type: type[State]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.workspace = workspace
        self.heading, self.sentence = Label(role="heading"), Label()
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

    @property
    def state(self) -> State:
        return self.workspace.state(self.state_type)

    def saved_state(self) -> State:
        return self.state

    def change(self, **choices: Any) -> None:
        self.workspace.set_state(replace(self.state, **choices))

    def choose(self, name: str) -> Callable[[Any], None]:
        """A control's callback, which sets this field of the state."""
        return lambda value: self.change(**{name: value})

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


class TabView[State: TabState](QWidget):
    """One of a tab's views. It writes the panel's heading and sentence while it is open."""

    title = ""
    about = ""

    def __init__(self, panel: Panel[State]) -> None:
        super().__init__()
        self.panel, self.workspace = panel, panel.workspace
        self.training = panel.workspace.training

    @property
    def state(self) -> State:
        return self.panel.state

    def refresh(self) -> Display:
        raise NotImplementedError

    def add(self, *widgets: QWidget, grows: tuple[QWidget, ...] = ()) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        for widget in widgets:
            layout.addWidget(widget, 100 if widget in grows else 0)
        layout.addStretch(1)

    def say(self, heading: str, sentence: str) -> None:
        self.panel.heading.setText(heading)
        self.panel.sentence.say(sentence)
