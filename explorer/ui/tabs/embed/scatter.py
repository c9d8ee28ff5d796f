"""A scatter plot of the nodes that shares its colors, selection and pointer with the canvas."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.arrays import Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.look import Look
from explorer.looks.miniatures import encircled, scatter_scene
from explorer.looks.scene import Emphasis, Scene
from explorer.looks.theme import Theme
from explorer.ui.canvas.canvas import Canvas
from explorer.ui.canvas.painting import font, render_image
from explorer.ui.canvas.picking import SLACK
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.text import explain

Picture = tuple[Floats, Scene, QImage]
_NO_EDGES = np.empty(0, dtype=np.int64)
_SHORTEST_LASSO = 6  # pixels across; anything less is a click


def _draw(
    graph: Graph,
    points: Floats,
    look: Look,
    size: tuple[int, int],
    theme: Theme,
    emphasis: Emphasis,
    scale: float,
) -> Picture:
    scene = scatter_scene(graph, points, look, size, theme, emphasis)
    return points, scene, render_image(scene, scale)


class Scatter(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        tip = "Each dot is a node. Click one, or drag around several, to select; Shift adds."
        explain(self, "Embedding plot", tip)
        self._workspace = workspace
        self.picture: Derived[Picture] = workspace.derived()
        self._canvas: Canvas | None = None
        self._lasso: list[QPointF] = []
        self.hovered: int | None = None  # here or on the canvas
        self.nearest: Ints = np.empty(0, dtype=np.int64)  # joined to the selected node by lines
        self.caption = ""
        self.setMouseTracking(True)
        self.setMinimumHeight(170)
        self.setMaximumHeight(560)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.CrossCursor)
        workspace.sheet.changed.connect(self._forget_pointer)

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())

    def show_points(self, points: Floats | None, look: Look) -> None:
        workspace, sheet = self._workspace, self._workspace.sheet
        if points is None:
            self.picture.clear()
        else:
            emphasis = Emphasis(sheet.selected_nodes, _NO_EDGES, workspace.lit.get(sheet))
            size, scale = (self.width(), self.height()), self.devicePixelRatioF()
            arguments = sheet.graph, points, look, size, workspace.theme, emphasis, scale
            self.picture.get(sheet.graph, _draw, *arguments)
        self.update()

    def pixel_of(self, node: int) -> QPointF:
        assert self.picture.value is not None
        points, scene, _ = self.picture.value
        return QPointF(*scene.camera.to_pixels(points[node]))

    def mark_hovered(self, painter: QPainter, scene: Scene) -> None:
        """The canvas's overlay: where the node under the pointer here is in the graph."""
        if self._canvas is not None and self.hovered is not None and self.underMouse():
            self._ring(painter, self._canvas.pixel_of(self.hovered), scene.radius + 6)

    def showEvent(self, event: QShowEvent) -> None:
        if self._canvas is None and (canvases := self.window().findChildren(Canvas)):
            self._canvas = next(each for each in canvases if not each.isHidden())
            self._canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Canvas) and self.isVisible():
            if event.type() == QEvent.Type.Leave:
                self._hover(None)
            elif isinstance(event, QMouseEvent) and not event.buttons():
                pixel = np.array(event.position().toTuple())
                self._hover(watched.node_at(pixel))
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._workspace.touch()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lasso = [event.position()]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._lasso:
            self._lasso.append(event.position())
            self.update()
        self._hover(None if self._lasso else self._node_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        corners = np.array([point.toTuple() for point in (*self._lasso, event.position())])
        self._lasso, sheet = [], self._workspace.sheet
        if self.picture.value is None:
            return
        points, scene, _ = self.picture.value
        if np.ptp(corners, axis=0).max() >= _SHORTEST_LASSO:
            nodes = encircled(scene.camera.to_pixels(points), corners)
        else:
            node = self._node_at(event.position())
            nodes = np.array([] if node is None else [node], dtype=np.int64)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            nodes = np.r_[np.setdiff1d(sheet.selected_nodes, nodes), nodes]
        sheet.pick(nodes)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, frame = self._workspace.theme, QPainterPath()
        frame.addRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(frame, QColor(theme.card))
            painter.setClipPath(frame)
            painter.setFont(font(12))
            if self.picture.value is not None:
                painter.drawImage(0, 0, self.picture.value[2])
                self._paint_marks(painter, self.picture.value[1].radius)
            painter.setPen(QColor(theme.muted))
            painter.drawText(8, self.height() - 7, self.caption)
            painter.setClipping(False)
            painter.strokePath(frame, QPen(QColor(theme.border)))

    def _paint_marks(self, painter: QPainter, radius: float) -> None:
        theme, sheet = self._workspace.theme, self._workspace.sheet
        painter.setPen(QPen(QColor(theme.accent), 1))
        if sheet.focus is not None and len(sheet.selected_nodes) == 1:
            for other in self.nearest.tolist():
                painter.drawLine(self.pixel_of(sheet.focus), self.pixel_of(other))
        wash = QColor(theme.accent)
        wash.setAlphaF(0.12)
        painter.setBrush(wash)
        painter.drawPolygon(QPolygonF(self._lasso))
        if self.hovered is not None:
            self._ring(painter, self.pixel_of(self.hovered), radius + 4)
            painter.setPen(QColor(theme.text))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            name = f"Node {sheet.graph.node_name(self.hovered)}"
            painter.drawText(self.rect().adjusted(0, 0, -8, -4), corner, name)

    def _ring(self, painter: QPainter, center: QPointF, radius: float) -> None:
        painter.setPen(QPen(QColor(self._workspace.theme.text), 2.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(center, radius, radius)

    def _node_at(self, point: QPointF) -> int | None:
        if self.picture.value is None:
            return None
        points, scene, _ = self.picture.value
        gaps = np.linalg.norm(scene.camera.to_pixels(points) - np.array(point.toTuple()), axis=1)
        return int(gaps.argmin()) if gaps.min() <= scene.radius + SLACK else None

    def _hover(self, node: int | None) -> None:
        if node != self.hovered:
            self.hovered = node
            self.update()
            if self._canvas is not None:
                self._canvas.update()

    def _forget_pointer(self) -> None:
        """After an edit, the numbers of the nodes may mean others, or none."""
        self.hovered, self.nearest = None, self.nearest[:0]
        picture = self.picture.value
        if picture is not None and len(picture[0]) != self._workspace.graph.node_count:
            self.picture.clear()
