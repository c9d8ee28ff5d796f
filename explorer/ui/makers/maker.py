"""What the dialogs have in common: a live preview, and the ways to take the graph."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QWidget

from explorer.graph.geometry import typical_spacing
from explorer.graph.graph import TARGET, Graph
from explorer.graph.layout import positions_of
from explorer.looks.attributes import graph_look
from explorer.looks.camera import Camera
from explorer.looks.scene import build_scene
from explorer.looks.theme import Theme
from explorer.ui.canvas.painting import render_image
from explorer.ui.shell import Shell
from explorer.ui.state.derived import Derived
from explorer.ui.widgets.controls import button, column, row
from explorer.ui.widgets.text import Label
from explorer.work import Work

_WIDTH, _HEIGHT = 400, 340
_MOST_TO_PREVIEW = 50_000  # nodes and edges

Recipe = tuple[Any, ...]  # a function that makes the graph, then its arguments


@dataclass(frozen=True, eq=False)
class GraphPreview:
    graph: Graph  # with the positions shown
    image: QImage


class MakerDialog(QDialog):
    """It never blocks the window, and keeps what was entered for the next time."""

    joins = False  # whether added nodes are the open graph's nodes of the same name

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, workspace = window, window.workspace
        self._graph: Derived[Graph] = workspace.derived("Making the graph")
        self._preview: Derived[GraphPreview] = workspace.derived("Laying out")
        self._wish: Callable[[Graph], None] | None = None  # what to do once the graph is made
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.picture.setObjectName("card")
        self.picture.setAccessibleName("Preview")
        self.picture.setFixedSize(_WIDTH + 10, _HEIGHT + 10)
        self.summary, self.problem = Label(role="muted"), Label(role="warning")
        self.add_button = button(
            "Add to this graph",
            "Put it into the graph that is open."
            + " Nodes of the same name become one." * self.joins,
            lambda: self.ask(self._add),
        )
        self.open_button = button(
            "Open",
            "Show it in place of the graph that is open, or of the marked one of two.",
            lambda: self.ask(self._open),
            primary=True,
        )
        self.open_button.setMinimumWidth(100)
        workspace.changed.connect(self.refresh)

    @classmethod
    def show_for(cls, window: Shell) -> None:
        dialog = window.findChild(cls) or cls(window)  # type: ignore[arg-type, unused-ignore]
        dialog.show()
        dialog.activateWindow()
        dialog.refresh()

    def recipe(self) -> Recipe | None:
        """None while there is nothing to make."""
        raise NotImplementedError

    def arrange(self, title: str, controls: QWidget) -> None:
        self.setWindowTitle(title)
        controls.setMinimumWidth(320)
        close = button("Close", "Leave the graph as it is.", self.reject)
        grid = QGridLayout(self)
        grid.setContentsMargins(18, 18, 18, 16)
        grid.setSpacing(14)
        grid.addWidget(column(controls, self.problem, stretch=0), 0, 0)
        grid.addWidget(self.picture, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(
            row(self.summary, close, self.add_button, self.open_button, stretch=0), 1, 0, 1, 2
        )
        self.open_button.setDefault(True)

    def refresh(self) -> None:
        if self.isHidden():
            return
        recipe = self.recipe()
        if recipe is None:
            self._graph.clear()
        graph = None if recipe is None else self._graph.get(None, *recipe)
        is_busy, theme = self._graph.is_busy, self._window.workspace.theme
        self.problem.say(self._graph.error)
        self.summary.setText("Working…" if is_busy else "" if graph is None else graph.summary())
        for each in (self.add_button, self.open_button):
            each.setEnabled(is_busy or graph is not None)
        preview = None
        if graph is None or graph.node_count + graph.edge_count > _MOST_TO_PREVIEW:
            self.picture.setText("" if graph is None else "Too large to preview")
        elif preview := self._preview.get(graph, _draw, graph, theme, self.devicePixelRatioF()):
            self.picture.setPixmap(QPixmap.fromImage(preview.image))
        else:
            self.picture.setText(self._preview.error or "Laying out…")
        wish = self._wish
        if wish is not None and not is_busy:
            self._wish = None
            if graph is not None:
                self.accept()
                wish(graph if preview is None else preview.graph)

    def done(self, result: int) -> None:
        self._wish = None
        self._graph.clear()
        self._preview.clear()
        super().done(result)

    def ask(self, wish: Callable[[Graph], None]) -> None:
        self._wish = wish
        self._window.workspace.touch()

    def _add(self, graph: Graph) -> None:
        self._window.workspace.clipboard.add(
            self._window.sheet, lambda: graph, "add", joins=self.joins
        )

    def _open(self, graph: Graph) -> None:
        document = self._window.workspace.document
        if document.is_comparing:
            document.put(self._window.sheet, graph)
        else:
            self._window.open(graph)


def _draw(graph: Graph, theme: Theme, scale: float) -> Work[GraphPreview]:
    positions = yield from positions_of(graph)
    spacing = typical_spacing(positions)
    camera = Camera(_WIDTH, _HEIGHT, has_title=False, key_rows=0).fitted(positions, spacing)
    look = graph_look(graph, TARGET if TARGET in graph.node_attributes else None, theme)
    scene = build_scene(graph, positions, spacing, look, camera, theme)
    return GraphPreview(graph.with_positions(positions), render_image(scene, scale))
