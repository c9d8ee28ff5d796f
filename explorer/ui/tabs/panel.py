"""What all tabs have in common."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.arrays import Ints
from explorer.looks.edge_styles import EdgeStyles
from explorer.looks.look import Look, blank_look
from explorer.looks.missing_links import held_out_styles, restyled
from explorer.models.kind import ModelKind
from explorer.tasks.task import Task
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.tab_state import TabState, first_offered
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.model_bar import ModelBar
from explorer.ui.widgets.controls import Segments
from explorer.ui.widgets.text import Label, as_tooltip

WORKING = "Working…"  # the canvas's title until its colors are ready
_blank_look = lru_cache(maxsize=8)(blank_look)  # the same Look again is not drawn again


class Panel[State: TabState](QWidget):
    """Lays out controls and shows results. What it shows is computed by functions without Qt.

    A control reports a gesture with `choose`; `refresh` then brings every widget up to date.
    It runs after any change while the tab is open, so whatever is slow goes through a Derived.
    """

    state_type: type[State]
    shows_model = False  # then the model bar stands above it

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.workspace = workspace
        self.heading, self.sentence = Label(role="heading"), Label()
        self._look: Derived[Look] = workspace.derived()
        self._held_out: Derived[EdgeStyles] = workspace.derived()
        self.bar = (
            ModelBar(workspace, self.get_ready, self._take_model) if self.shows_model else None
        )
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(20, 12, 20, 12)
        self.column.setSpacing(10)

    def refresh(self) -> Display:
        raise NotImplementedError

    def opened(self) -> None:
        """The user has come from another tab."""
        self._look.clear()
        if self.shows_model:
            self.start_inspecting()

    def start_inspecting(self) -> None:
        """Put down a tool that edits, so that a click on a node cannot change the numbers."""
        if self.workspace.tool != "select" and self.workspace.graph.node_count:
            self.workspace.set_tool("select")

    @property
    def kind_to_train(self) -> type[ModelKind]:
        """What the model bar's Train button trains."""
        return type(self.workspace.training.settings)

    def get_ready(self, kind: type[ModelKind] | None = None) -> None:
        """Before the model bar starts a run. The user may have named its kind."""
        if kind is not None:
            self.workspace.training.choose(model=kind.model)

    def model_shown(self) -> None:
        """After the user has trained or chosen a model in the bar."""

    def offer_views(
        self, chooser: Segments, views: Mapping[str, TabView[State]], *wishes: str | None
    ) -> str:
        """Offer the views that apply, and give the name of the first wished for among them."""
        titles = {name: view.title for name, view in views.items() if view.applies()}
        shown = first_offered(titles, *wishes)
        chooser.offer(titles, shown)
        for name in titles:
            if views[name].about:
                chooser.buttons[name].setToolTip(as_tooltip(views[name].about))
        return shown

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
        model = self.workspace.training.model if self.shows_model else None
        scope = self.workspace.graph, make, model and model.identity
        return self._look.get(scope, make, *arguments) or self.blank(self._look.error or WORKING)

    def marking_held_out(self, display: Display, task: Task) -> Display:
        """With the edges set apart that this task hides from its model."""
        graph = self.workspace.graph
        if not task.predicts_links:
            self._held_out.clear()
        elif styles := self._held_out.get((graph, task), held_out_styles, graph, task):
            panes = (replace(pane, look=restyled(pane.look, styles)) for pane in display.panes)
            return replace(display, panes=tuple(panes))
        return display

    def blank(self, title: str, sheet: Sheet | None = None) -> Look:
        nodes = (sheet or self.workspace.sheet).graph.node_count
        return _blank_look(nodes, self.workspace.theme, title)

    def light(self, nodes: Ints | None) -> None:
        if nodes is None:
            self.workspace.unlight()
        else:
            self.workspace.light(nodes)

    def _take_model(self) -> None:
        self.start_inspecting()
        self.model_shown()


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

    def applies(self) -> bool:
        """Whether it is offered, given the data and the model."""
        return True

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
