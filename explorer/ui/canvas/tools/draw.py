"""Add nodes and edges."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.graph.edits import append
from explorer.looks.shapes import BEND, link_curves
from explorer.ui.canvas.marks import mark_curves, mark_nodes
from explorer.ui.canvas.tools.tool import Pointer, Tool

_SNAP = 14.0  # pixels from which the end of an edge jumps to a node


class DrawTool(Tool):
    hint = "Click to add a node. Drag or click from node to node for an edge; Esc ends a path."
    cursor = Qt.CursorShape.CrossCursor
    _from: int | None = None  # where the edge being drawn begins
    _has_left = False

    @property
    def slack(self) -> float | None:
        return _SNAP if self.is_busy else super().slack

    @property
    def is_busy(self) -> bool:
        return self._from is not None

    def takes_drag(self, start: Pointer) -> bool:
        return start.node is not None

    def click(self, at: Pointer) -> None:
        start = self._from
        if start is None and at.node is not None:
            self._from = at.node
            self.canvas.sheet.select([at.node])
        elif not self._can_end(at):
            return
        elif start is None:
            self._add(None, at)
        elif start == at.node:
            self.cancel()
        else:
            self._from = self._add(start, at)

    def drag(self, start: Pointer, at: Pointer) -> None:
        # Leaving and coming back makes a self-loop, so a slip over the rim must not count.
        is_far = np.linalg.norm(at.pixel - start.pixel) > self.canvas.radius + _SNAP
        if at.node != start.node and (at.node is not None or is_far):
            self._from, self._has_left = start.node, True

    def drop(self, start: Pointer, at: Pointer) -> None:
        if self._has_left:
            if self._can_end(at):
                self._add(start.node, at)
            self.cancel()
        else:  # a click by an unsteady hand
            self.click(start)

    def cancel(self) -> None:
        self._from, self._has_left = None, False

    def paint(self, painter: QPainter, at: Pointer) -> None:
        canvas, start = self.canvas, self._from
        if start is not None and (start != at.node or self._has_left):
            self._paint_edge(painter, start, at)
        if at.node is not None:
            mark_nodes(painter, canvas, [at.node], canvas.theme.accent)
        if at.node is not None or not self._can_end(at):
            return
        ghost = QColor(canvas.theme.accent)
        ghost.setAlphaF(0.2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ghost)
        painter.drawEllipse(QPointF(*at.pixel), canvas.radius, canvas.radius)

    def _can_end(self, at: Pointer) -> bool:
        return at.node is not None or self.canvas.is_free(at.place)

    def _paint_edge(self, painter: QPainter, start: int, at: Pointer) -> None:
        canvas, structure = self.canvas, self.canvas.sheet.graph.structure
        end = at.place if at.node is None else canvas.positions[at.node]
        points = canvas.camera.to_pixels([canvas.positions[start], end])
        is_bent = (
            structure.directed
            and at.node is not None
            and structure.find_edge(at.node, start) is not None
        )
        pair = np.array([[0, int(start != at.node)]])
        curve = link_curves(points, pair, np.array([BEND if is_bent else 0]), canvas.radius)
        mark_curves(painter, canvas, curve, canvas.theme.accent, width=2)

    def _add(self, start: int | None, at: Pointer) -> int:
        """An edge from `start` to the pointer, with a new node if none is there, which it gives."""
        sheet = self.canvas.sheet
        graph = sheet.graph
        end = graph.node_count if at.node is None else at.node
        edges = [] if start is None else [(start, end)]
        if at.node is None:
            sheet.edit("add node", append(graph, [at.place], edges))
        elif start is not None and graph.structure.find_edge(start, end) is None:
            sheet.edit("add edge", append(graph, edges=edges))
        # A node left selected in the other graph would be taken as one to compare with this one.
        for each in self.canvas.workspace.document.sheets:
            each.select([end] if each is sheet else [])
        return end
