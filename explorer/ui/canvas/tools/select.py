"""Select by clicking or with a rubber band, and move what is selected."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.arrays import Floats, Ints
from explorer.graph.edits import Move
from explorer.ui.canvas.marks import mark_nodes
from explorer.ui.canvas.tools.tool import Pointer, Tool


class SelectTool(Tool):
    hint = "Click or drag a box to select; Shift adds. Right-drag to pan, scroll to zoom."
    _corner: Floats | None = None  # where the rubber band began, in the drawing
    _is_moving = False

    @property
    def slack(self) -> float | None:
        return None if self.is_busy else super().slack

    @property
    def is_busy(self) -> bool:
        return self._is_moving or self._corner is not None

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
        sheet = self.canvas.sheet
        if start.node is None or not self.canvas.is_editable:
            self._corner = start.place
            return
        if not self._is_moving:
            self._is_moving = True
            self.canvas.workspace.document.layouters[sheet].stop()
            if start.node not in sheet.selected_nodes:
                self.click(start)
        assert sheet.graph.positions is not None
        moved = sheet.graph.positions.copy()
        moved[sheet.selected_nodes] += at.place - start.place
        sheet.preview(moved)

    def drop(self, start: Pointer, at: Pointer) -> None:
        sheet, nodes = self.canvas.sheet, self.canvas.sheet.selected_nodes
        if self._is_moving:
            sheet.edit("move", Move(nodes, sheet.positions[nodes]))
        elif start.is_adding:
            sheet.select(np.r_[nodes, np.setdiff1d(self._boxed(at), nodes)], sheet.selected_edges)
        else:
            sheet.select(self._boxed(at))
        self.cancel()

    def cancel(self) -> None:
        if self._is_moving:
            self.canvas.sheet.preview(None)
        self._corner, self._is_moving = None, False

    def paint(self, painter: QPainter, at: Pointer) -> None:
        accent = self.canvas.theme.accent
        if not self.is_busy:
            self.mark_target(painter, at, accent)
        elif self._corner is not None:
            mark_nodes(painter, self.canvas, self._boxed(at), accent)
            wash = QColor(accent)
            wash.setAlphaF(0.1)
            painter.setPen(QPen(QColor(accent), 1))
            painter.setBrush(wash)
            corner = QPointF(*self.canvas.camera.to_pixels(self._corner))
            painter.drawRect(QRectF(corner, QPointF(*at.pixel)).normalized())

    def _boxed(self, at: Pointer) -> Ints:
        assert self._corner is not None
        return self.canvas.nodes_in_box(self._corner, at.place)
