"""Scatter plots. That of the nodes shares its colors, selection and pointer with the canvas."""

from typing import NamedTuple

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

_NO_EDGES = np.empty(0, dtype=np.int64)
_SHORTEST_LASSO = 6  # pixels across; anything less is a click


class ScatterPicture(NamedTuple):
    points: Floats
    scene: Scene
    image: QImage
    look: Look


def _draw(
    points: Floats,
    look: Look,
    size: tuple[int, int],
    theme: Theme,
    emphasis: Emphasis,
    scale: float,
) -> ScatterPicture:
    scene = scatter_scene(points, look, size, theme, emphasis)
    return ScatterPicture(points, scene, render_image(scene, scale), look)


class Scatter(QWidget):
    """Dots to point at and to click. A subclass says what they stand for."""

    has_lasso = False

    def __init__(self, workspace: Workspace, name: str, tip: str) -> None:
        super().__init__()
        explain(self, name, tip)
        self.workspace = workspace
        self.picture: Derived[ScatterPicture] = workspace.derived()
        self._lasso: list[QPointF] = []
        self.hovered: int | None = None
        self.caption = ""
        self.setMouseTracking(True)
        self.setMinimumHeight(140)
        self.setMaximumHeight(560)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def selected(self) -> Ints:
        raise NotImplementedError

    def name_of(self, dot: int) -> str:
        raise NotImplementedError

    def choose(self, dots: Ints, is_adding: bool) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())

    def show_points(
        self, scope: object, points: Floats, look: Look, lit: Ints | None = None
    ) -> None:
        size, emphasis = (self.width(), self.height()), Emphasis(self.selected, _NO_EDGES, lit)
        arguments = points, look, size, self.workspace.theme, emphasis, self.devicePixelRatioF()
        self.picture.get(scope, _draw, *arguments)
        self.update()

    def show_nothing(self) -> None:
        self.picture.clear()
        self.hovered = None
        self.update()

    def pixel_of(self, dot: int) -> QPointF:
        picture = self.picture.value
        assert picture is not None
        return QPointF(*picture.scene.camera.to_pixels(picture.points[dot]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.workspace.touch()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lasso = [event.position()] if self.has_lasso else []

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._lasso:
            self._lasso.append(event.position())
            self.update()
        self._hover(None if self._lasso else self._dot_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        corners = np.array([point.toTuple() for point in (*self._lasso, event.position())])
        self._lasso, picture = [], self.picture.value
        if picture is None:
            return
        if np.ptp(corners, axis=0).max() >= _SHORTEST_LASSO:
            dots = encircled(picture.scene.camera.to_pixels(picture.points), corners)
        else:
            dot = self._dot_at(event.position())
            dots = np.array([] if dot is None else [dot], dtype=np.int64)
        self.choose(dots, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, frame = self.workspace.theme, QPainterPath()
        frame.addRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(frame, QColor(theme.card))
            painter.setClipPath(frame)
            painter.setFont(font(12))
            if self.picture.value is not None:
                painter.drawImage(0, 0, self.picture.value.image)
                self._paint_marks(painter, self.picture.value.scene.radius)
            painter.setPen(QColor(theme.muted))
            if self.hovered is None:
                painter.drawText(8, self.height() - 7, self.caption)
            painter.setClipping(False)
            painter.strokePath(frame, QPen(QColor(theme.border)))

    def _paint_marks(self, painter: QPainter, radius: float) -> None:
        theme = self.workspace.theme
        painter.setPen(QPen(QColor(theme.accent), 1))
        wash = QColor(theme.accent)
        wash.setAlphaF(0.12)
        painter.setBrush(wash)
        painter.drawPolygon(QPolygonF(self._lasso))
        picture = self.picture.value
        if picture is not None and self.hovered is not None and self.hovered < len(picture.points):
            self._ring(painter, self.pixel_of(self.hovered), radius + 4)
            painter.setPen(QColor(theme.text))
            painter.drawText(8, self.height() - 7, self.name_of(self.hovered))

    def _ring(self, painter: QPainter, center: QPointF, radius: float) -> None:
        painter.setPen(QPen(QColor(self.workspace.theme.text), 2.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(center, radius, radius)

    def _dot_at(self, point: QPointF) -> int | None:
        if self.picture.value is None:
            return None
        points, scene, *_ = self.picture.value
        gaps = np.linalg.norm(scene.camera.to_pixels(points) - np.array(point.toTuple()), axis=1)
        return int(gaps.argmin()) if gaps.min() <= scene.radius + SLACK else None

    def _hover(self, dot: int | None) -> None:
        if dot != self.hovered:
            self.hovered = dot
            self.update()


class NodeScatter(Scatter):
    has_lasso = True

    def __init__(self, workspace: Workspace) -> None:
        tip = "Each dot is a node. Click one, or drag around several, to select; Shift adds."
        super().__init__(workspace, "Embedding plot", tip)
        self._canvas: Canvas | None = None
        self.nearest: Ints = np.empty(0, dtype=np.int64)  # joined to the selected node by lines
        workspace.sheet.changed.connect(self._forget_pointer)

    @property
    def selected(self) -> Ints:
        return self.workspace.sheet.selected_nodes

    def name_of(self, dot: int) -> str:
        return f"Node {self.workspace.graph.node_name(dot)}"

    def choose(self, dots: Ints, is_adding: bool) -> None:
        self.workspace.sheet.pick(
            np.r_[np.setdiff1d(self.selected, dots), dots] if is_adding else dots
        )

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

    def _paint_marks(self, painter: QPainter, radius: float) -> None:
        painter.setPen(QPen(QColor(self.workspace.theme.accent), 1))
        if len(self.selected) == 1:
            for other in self.nearest.tolist():
                painter.drawLine(self.pixel_of(self.selected[0]), self.pixel_of(other))
        super()._paint_marks(painter, radius)

    def _hover(self, dot: int | None) -> None:
        if dot != self.hovered and self._canvas is not None:
            self._canvas.update()
        super()._hover(dot)

    def _forget_pointer(self) -> None:
        """After an edit, the numbers of the nodes may mean others, or none."""
        self.hovered, self.nearest = None, self.nearest[:0]
        picture = self.picture.value
        if picture is not None and len(picture.points) != self.workspace.graph.node_count:
            self.picture.clear()
