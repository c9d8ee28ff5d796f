"""Feedback that follows the pointer, drawn over the finished picture."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.arrays import Floats
from explorer.looks.colors import rgba
from explorer.looks.links import tipped
from explorer.looks.shapes import Curves
from explorer.ui.canvas.painting import paint_marks
from explorer.ui.canvas.picking import PickingView

_MOST_MARKS = 500  # of more, a sample: they are painted anew at every move of the pointer


def mark_nodes(
    painter: QPainter, view: PickingView, nodes: ArrayLike, color: str, is_filled: bool = False
) -> None:
    chosen = np.asarray(nodes, dtype=np.int64)
    chosen = chosen[:: 1 + len(chosen) // _MOST_MARKS]
    radius = view.radius + (0.3 if is_filled else 3)
    painter.setPen(Qt.PenStyle.NoPen if is_filled else QPen(QColor(color), 1.5))
    painter.setBrush(QColor(color) if is_filled else Qt.BrushStyle.NoBrush)
    for x, y in view.camera.to_pixels(view.positions[chosen]).tolist():
        painter.drawEllipse(QPointF(x, y), radius, radius)


def mark_edges(painter: QPainter, view: PickingView, edges: ArrayLike, color: str) -> None:
    chosen = np.asarray(edges, dtype=np.int64)
    if len(chosen):
        mark_curves(painter, view, view.curves_of(chosen[-_MOST_MARKS:]), color, width=3)


def mark_curves(
    painter: QPainter, view: PickingView, controls: Floats, color: str, width: float
) -> None:
    """As edges of the view's graph: with arrowheads if it is directed."""
    count = len(controls)
    curves = Curves(controls, np.broadcast_to(rgba(color), (count, 4)), np.full(count, width))
    is_directed = view.sheet.graph.directed
    paint_marks(painter, tipped(curves, view.radius) if is_directed else [curves])
