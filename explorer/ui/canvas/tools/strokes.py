"""Tools that work on all that a stroke passes over, as one step of undo."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.arrays import Floats, Ints
from explorer.graph.edits import Remove
from explorer.looks.colors import class_colors, hex_code
from explorer.ui.canvas.marks import mark_edges, mark_nodes
from explorer.ui.canvas.tools.tool import Pointer, Tool

_NOTHING = np.empty(0, dtype=np.int64)
_ERASER = 3.0  # its radius in pixels


class StrokeTool(Tool):
    _last: Floats | None = None  # how far the stroke has come, in the drawing
    _nodes: Ints = _NOTHING
    _edges: Ints = _NOTHING

    @property
    def is_busy(self) -> bool:
        return self._last is not None

    def drag(self, start: Pointer, at: Pointer) -> None:
        self.sweep(start.place if self._last is None else self._last, at.place)
        self._last = at.place

    def sweep(self, start: Floats, end: Floats) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        self._last, self._nodes, self._edges = None, _NOTHING, _NOTHING


class PaintTool(StrokeTool):
    hint = "Click or drag over nodes to give them the chosen class. Keys 0 to 9 choose a class."
    cursor = Qt.CursorShape.CrossCursor

    def click(self, at: Pointer) -> None:
        self.sweep(at.place, at.place)
        self.drop(at, at)

    def sweep(self, start: Floats, end: Floats) -> None:
        touched = self.canvas.nodes_along(start, end, self.canvas.workspace.brush.radius)
        self._nodes = np.union1d(self._nodes, touched)

    def drop(self, start: Pointer, at: Pointer) -> None:
        self.canvas.workspace.brush.paint(self.canvas.sheet, self._nodes)
        self.cancel()

    def paint(self, painter: QPainter, at: Pointer) -> None:
        canvas, brush = self.canvas, self.canvas.workspace.brush
        color = canvas.theme.blank_node
        if brush.name in brush.classes:
            color = hex_code(class_colors(np.array(brush.classes.index(brush.name))))
        mark_nodes(painter, canvas, self._nodes, color, is_filled=True)
        mark_nodes(painter, canvas, canvas.nodes_along(at.place, at.place, brush.radius), color)
        wash, size = QColor(color), brush.radius + 3
        wash.setAlphaF(0.3)
        painter.setPen(QPen(QColor(color), 1.5))
        painter.setBrush(wash)
        painter.drawEllipse(QPointF(*at.pixel), size, size)


class EraseTool(StrokeTool):
    hint = "Click a node or edge to delete it, or drag across several."
    cursor = Qt.CursorShape.PointingHandCursor

    def click(self, at: Pointer) -> None:
        if at.node is not None:
            self._erase("delete node", Remove(nodes=np.array([at.node])))
        elif (edge := self.canvas.edge_at(at.pixel)) is not None:
            self._erase("delete edge", Remove(edges=np.array([edge])))

    def sweep(self, start: Floats, end: Floats) -> None:
        self._nodes = np.union1d(self._nodes, self.canvas.nodes_along(start, end, _ERASER))
        self._edges = np.union1d(self._edges, self.canvas.edges_along(start, end))

    def drop(self, start: Pointer, at: Pointer) -> None:
        if len(self._nodes) or len(self._edges):
            self._erase("erase", Remove(self._nodes, self._edges))
        self.cancel()

    def paint(self, painter: QPainter, at: Pointer) -> None:
        warning = self.canvas.theme.warning
        mark_edges(painter, self.canvas, self._edges, warning)
        mark_nodes(painter, self.canvas, self._nodes, warning, is_filled=True)
        self.mark_target(painter, at, warning)

    def _erase(self, text: str, removal: Remove) -> None:
        """The neighborhood stays in focus, so that the next click finds the same things faded."""
        sheet = self.canvas.sheet
        spotlight, gone = sheet.spotlight, np.sort(removal.nodes)
        sheet.edit(text, removal)
        if spotlight is not None and len(left := np.setdiff1d(spotlight.centers, gone)):
            sheet.spotlight = spotlight._replace(centers=left - np.searchsorted(gone, left))
