"""What the left mouse button does on the canvas. Dragging the background pans in every tool."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.arrays import Floats
from explorer.graph.edits import Move, Remove, append

if TYPE_CHECKING:
    from explorer.ui.canvas.canvas import Canvas


@dataclass(frozen=True, eq=False)
class Pointer:
    pixel: Floats
    node: int | None  # the one under it
    is_adding: bool  # Shift or Ctrl is held


class Tool:
    """A gesture is a click, or a drag from `start` that ends in a drop."""

    hint = ""
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    def takes_drag(self, start: Pointer) -> bool:
        return False

    def click(self, at: Pointer) -> None:
        pass

    def drag(self, start: Pointer, at: Pointer) -> None:
        pass

    def drop(self, start: Pointer, at: Pointer) -> None:
        pass

    def cancel(self) -> None:
        pass

    def paint(self, painter: QPainter, at: Pointer) -> None:
        pass


class SelectTool(Tool):
    hint = "Click a node or edge to select it. Drag a node to move it, or the background to pan."

    def takes_drag(self, start: Pointer) -> bool:
        return start.node is not None and self.canvas.is_editable

    def click(self, at: Pointer) -> None:
        sheet = self.canvas.sheet
        nodes = sheet.selected_nodes.tolist() if at.is_adding else []
        edges = sheet.selected_edges.tolist() if at.is_adding else []
        chosen, item = (
            (edges, self.canvas.edge_at(at.pixel)) if at.node is None else (nodes, at.node)
        )
        if item in chosen:
            chosen.remove(item)
        elif item is not None:
            chosen.append(item)
        sheet.select(nodes, edges)

    def drag(self, start: Pointer, at: Pointer) -> None:
        sheet, camera = self.canvas.sheet, self.canvas.camera
        assert sheet.graph.positions is not None
        if start.node not in sheet.selected_nodes:
            self.click(start)
        moved = sheet.graph.positions.copy()
        moved[sheet.selected_nodes] += camera.to_drawing(at.pixel) - camera.to_drawing(start.pixel)
        sheet.preview(moved)

    def drop(self, start: Pointer, at: Pointer) -> None:
        sheet = self.canvas.sheet
        sheet.edit("move", Move(sheet.selected_nodes, sheet.positions[sheet.selected_nodes]))

    def cancel(self) -> None:
        self.canvas.sheet.preview(None)


class DrawTool(Tool):
    hint = "Click to add a node. Drag or click from node to node for an edge; Esc ends a path."
    cursor = Qt.CursorShape.CrossCursor
    _from: int | None = None  # where the edge being drawn begins
    _has_left = False

    def takes_drag(self, start: Pointer) -> bool:
        return start.node is not None

    def click(self, at: Pointer) -> None:
        start = self._from
        if start is None and at.node is not None:
            self._from = at.node
            self.canvas.sheet.select([at.node])
        elif start is None:
            self._add(None, at)
        elif start == at.node:
            self.cancel()
        else:
            self._from = self._add(start, at)

    def drag(self, start: Pointer, at: Pointer) -> None:
        if self._has_left or at.node != start.node:
            self._from, self._has_left = start.node, True

    def drop(self, start: Pointer, at: Pointer) -> None:
        if self._has_left:  # out and back to the same node makes a self-loop
            self._add(start.node, at)
            self.cancel()
        else:  # a click by an unsteady hand
            self.click(at)

    def cancel(self) -> None:
        self._from, self._has_left = None, False

    def paint(self, painter: QPainter, at: Pointer) -> None:
        canvas = self.canvas
        color = QColor(canvas.theme.accent)
        end = QPointF(*at.pixel) if at.node is None else canvas.pixel_of(at.node)
        if self._from is not None:
            painter.setPen(QPen(color, 2, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(canvas.pixel_of(self._from), end))
        if at.node is None:
            color.setAlphaF(0.2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color)
            painter.drawEllipse(end, canvas.radius, canvas.radius)

    def _add(self, start: int | None, at: Pointer) -> int:
        """An edge from `start` to the pointer, with a new node if none is there, which it gives."""
        sheet = self.canvas.sheet
        graph = sheet.graph
        end = graph.node_count if at.node is None else at.node
        edges = [] if start is None else [(start, end)]
        if at.node is None:
            sheet.edit("add node", append(graph, [self.canvas.camera.to_drawing(at.pixel)], edges))
        elif start is not None and graph.structure.find_edge(start, end) is None:
            sheet.edit("add edge", append(graph, edges=edges))
        sheet.select([end])
        return end


class EraseTool(Tool):
    hint = "Click a node or edge to delete it."
    cursor = Qt.CursorShape.PointingHandCursor

    def click(self, at: Pointer) -> None:
        if at.node is not None:
            self.canvas.sheet.edit("delete node", Remove(nodes=np.array([at.node])))
        elif (edge := self.canvas.edge_at(at.pixel)) is not None:
            self.canvas.sheet.edit("delete edge", Remove(edges=np.array([edge])))


TOOLS: dict[str, type[Tool]] = {"draw": DrawTool, "select": SelectTool, "erase": EraseTool}
