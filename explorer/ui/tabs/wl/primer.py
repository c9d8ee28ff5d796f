"""What the first round is about to do, shown while all nodes still have one color."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from explorer.arrays import Ints
from explorer.looks.wl import RoundPicture
from explorer.ui.canvas.painting import font
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.wl.figure import Figure, Spot
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.chips import paint_dot, paint_text
from explorer.wl.explain import signature
from explorer.wording import counted

_CAPTION, _TALLEST_ROW, _MOST_ROWS, _MOST_SPOKES = 26, 84, 3, 10


class _Row(NamedTuple):
    color: int  # in round 1
    nodes: Ints
    degree: int
    surroundings: str


class Primer(Figure):
    """For each of the largest classes to come: a node with its neighbors, and its next color."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The first round", "Point at a row to light up its nodes.", 160)
        self._rows: Derived[list[_Row]] = workspace.derived()

    def prepare(self, shown: Shown) -> object:
        return self._rows.get(shown.picture, _largest_classes, shown.picture)

    def draw(self, painter: QPainter, shown: Shown, picture: RoundPicture) -> None:
        rows, theme, width = self._rows.value, shown.workspace.theme, self.width()
        if not rows:
            return
        caption = "What round 1 will do" + ", for example" * (len(rows) == _MOST_ROWS)
        paint_text(painter, QRectF(0, 2, width, 16), caption, theme.muted)
        height = min((self.height() - _CAPTION) / len(rows), _TALLEST_ROW)
        elided = QFontMetrics(font(14)).elidedText
        for index, (color, nodes, degree, neighbors) in enumerate(rows):
            box = QRectF(0, _CAPTION + index * height, width, height)
            y = box.center().y()
            _paint_star(painter, QPointF(52, y), height / 2 - 11, degree, picture, theme.edge)
            room = int(width) - 148
            lead = elided(f"A node with {neighbors}", Qt.TextElideMode.ElideRight, room)
            text = f"{lead}\n{'gets' if color else 'keeps'} color {color}"
            paint_text(painter, box.adjusted(96, 0, -52, 0), text, theme.text, 14)
            paint_dot(painter, QPointF(width - 32, y), 15, color, picture.paints)
            tip = f"{counted(len(nodes), 'node')} with {neighbors}"
            self.spots.append(Spot(box, tip, nodes.copy))


def _surroundings(picture: RoundPicture, node: int) -> str:
    """All that round 1 can see: how many neighbors, and by which edges."""
    seen = signature(picture.graph, picture.refinement, node, 1)
    counts = seen.neighbor_counts.tolist()
    if seen.labels is None or seen.edges is None or not counts:
        return counted(sum(counts), "neighbor")
    edges = np.repeat(seen.edges, counts)
    more = f" and {len(edges) - _MOST_SPOKES:,} more" if len(edges) > _MOST_SPOKES else ""
    tags = ", ".join(map(seen.labels.tag, edges[:_MOST_SPOKES]))
    return f"the edges {{{tags}{more}}}"


def _largest_classes(picture: RoundPicture) -> list[_Row]:
    """Worked out before painting: the first look at a node's neighbors loads scipy."""
    colors = picture.refinement.colors(1)
    largest = np.argsort(-np.bincount(colors), kind="stable")[:_MOST_ROWS]
    rows = []
    for color in largest.tolist():
        nodes = np.flatnonzero(colors == color)
        degree = len(picture.graph.structure.neighbors(nodes[0]))
        rows.append(_Row(color, nodes, degree, _surroundings(picture, int(nodes[0]))))
    return rows


def _paint_star(
    painter: QPainter, center: QPointF, reach: float, degree: int, picture: RoundPicture, ink: str
) -> None:
    spokes = min(degree, _MOST_SPOKES)
    for spoke in range(spokes):
        turn = math.tau * spoke / spokes
        end = center + QPointF(-math.cos(turn), math.sin(turn)) * reach
        painter.setPen(QPen(QColor(ink), 1.5))
        painter.drawLine(center, end)
        paint_dot(painter, end, 5.5, 0, picture.paints)
    paint_dot(painter, center, min(12, reach / 2), 0, picture.paints)
