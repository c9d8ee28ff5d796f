"""A graph that is open for editing, with its selection. Every edit is one step of undo."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from explorer.arrays import Floats, Ints
from explorer.graph.edits import Edit, SwitchDirection
from explorer.graph.geometry import typical_spacing
from explorer.graph.graph import Graph


def empty_graph() -> Graph:
    return Graph.from_edges([], positions=np.empty((0, 2)))


class Spotlight(NamedTuple):
    """The neighborhood that the views close in on, while all else fades."""

    centers: Ints
    hops: int


class Sheet(QObject):
    changed = Signal()
    edited = Signal()  # by the user, undo and redo included
    refit = Signal()  # the drawing is a new one, so views should take in all of it
    revealed = Signal(object)  # these nodes should be brought into view

    def __init__(self, undo_stack: QUndoStack, parent: QObject) -> None:
        super().__init__(parent)
        self._undo_stack = undo_stack
        self._preview: Floats | None = None
        self.graph = empty_graph()  # always has positions
        self.spacing = 1.0
        self.is_shown = True  # the views have been refreshed since the nodes were last renumbered
        self.spotlight: Spotlight | None = None
        self._switched: tuple[object, Edit] | None = None
        self.selected_nodes: Ints = np.empty(0, dtype=np.int64)  # in the order of selecting
        self.selected_edges: Ints = np.empty(0, dtype=np.int64)

    @property
    def positions(self) -> Floats:
        """Where the nodes are drawn just now."""
        assert self.graph.positions is not None
        return self.graph.positions if self._preview is None else self._preview

    @property
    def focus(self) -> int | None:
        """The node that the panels work out: the last one selected."""
        return int(self.selected_nodes[-1]) if len(self.selected_nodes) else None

    def replace(self, graph: Graph) -> None:
        """Show another graph, outside undo."""
        self._set(graph, graph.ids is self.graph.ids)
        self.measure()

    def edit(self, text: str, edit: Edit, refit: bool = False) -> None:
        """`text` completes "Undo ...". `refit` is for edits that change the whole drawing."""
        self._undo_stack.push(_Command(self, text, edit, refit))

    def switch_direction(self) -> None:
        """Switching straight back brings back the two-way pairs that were merged."""
        edit: Edit = SwitchDirection()
        if self._switched is not None and self._switched[0] is self.graph.content:
            edit = self._switched[1]
        text = "make undirected" if self.graph.directed else "make directed"
        command = _Command(self, text, edit, False)
        self._undo_stack.push(command)
        self._switched = self.graph.content, command.next

    def set_spotlight(self, hops: int | None, centers: ArrayLike | None = None) -> None:
        """Close in on what lies within so many hops of the centers, by default the selection."""
        nodes = self.selected_nodes if centers is None else np.array(centers, dtype=np.int64)
        self.spotlight = None if hops is None else Spotlight(nodes, hops)
        self.refit.emit()
        self.changed.emit()

    def preview(self, positions: Floats | None) -> None:
        """Draw the nodes elsewhere for now, as during a drag. The next edit ends it."""
        self._preview = positions
        self.changed.emit()

    def measure(self) -> None:
        """Take node size and view from the drawing anew. Plain edits leave both alone."""
        self.spacing = typical_spacing(self.positions)
        self.refit.emit()
        self.changed.emit()

    def select(self, nodes: ArrayLike = (), edges: ArrayLike = ()) -> None:
        self.selected_nodes = np.array(nodes, dtype=np.int64)
        self.selected_edges = np.array(edges, dtype=np.int64)
        self.changed.emit()

    def pick(self, nodes: ArrayLike) -> None:
        """Select what was clicked in a view, unless that view's numbers are out of date."""
        if self.is_shown:
            self.select(nodes)

    def _set(self, graph: Graph, has_same_nodes: bool) -> None:
        old, self.graph, self._preview = self.graph, graph, None
        # Indices mean nothing once nodes or edges have been renumbered.
        nodes = self.selected_nodes if has_same_nodes else ()
        if not has_same_nodes:
            self.spotlight, self.is_shown = None, False
        self.select(nodes, self.selected_edges if graph.structure is old.structure else ())

    def _apply(self, edit: Edit, refit: bool, content: object) -> Edit:
        graph, inverse = edit.apply(self.graph)
        if content not in (None, graph.content):
            graph = graph.with_content(content)
        self._set(graph, graph.node_count == self.graph.node_count)
        self.edited.emit()
        if refit:
            self.measure()
        return inverse


class _Command(QUndoCommand):
    def __init__(self, sheet: Sheet, text: str, edit: Edit, refit: bool) -> None:
        super().__init__(text)
        self._sheet, self.next, self._refit = sheet, edit, refit
        self._content: object = None  # that of the graph which `next` leads back to

    def redo(self) -> None:
        content, self._content = self._content, self._sheet.graph.content
        self.next = self._sheet._apply(self.next, self._refit, content)

    def undo(self) -> None:
        self.redo()  # the edit at hand is now the inverse
