"""The two things that move on the canvas: a round's colors, and one graph onto another."""

from collections.abc import Callable
from functools import partial
from operator import is_not

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.arrays import Floats, Ints
from explorer.looks.links import Routes
from explorer.looks.scene import Scene
from explorer.looks.wl import RoundPicture
from explorer.looks.wl_motion import Messages, bends_of, can_animate, messages, moment
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.chips import paint_dot, paint_tag, tag_width

Overlay = Callable[[QPainter, Scene], None]
_SMALLEST_RADIUS = 6
_MORPH_MILLISECONDS = 2000


class _Clock(QVariantAnimation):
    """Runs from 0 to 1, and refreshes the window as it goes."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.valueChanged.connect(workspace.touch)
        self.finished.connect(workspace.touch)

    @property
    def is_running(self) -> bool:
        return self.state() == QVariantAnimation.State.Running


class RoundAnimation(_Clock):
    """The canvas already has the new colors: this covers them with the old ones for a while."""

    _picture: RoundPicture | None = None
    _sent: tuple[Messages, ...] = ()

    def suits(self, picture: RoundPicture) -> bool:
        graphs = [sheet.graph for sheet in self._sheets(picture)]
        return all(map(can_animate, graphs)) and any(graph.edge_count for graph in graphs)

    def follow(self, picture: RoundPicture | None, seconds: float) -> None:
        """It plays whenever the picture is of the round after the last one."""
        last, self._picture = self._picture, picture
        if picture is last and seconds:
            return
        self.stop()
        if not (last and picture and seconds and self.suits(picture)):
            return
        is_next = picture.depth == last.depth + 1 and picture.sides == last.sides
        if is_next and picture.refinement is last.refinement:
            graph, labels = picture.graph, picture.refinement.edge_labels
            self._sent = tuple(messages(graph, last.colors, labels, side) for side in picture.sides)
            self.setDuration(round(1000 * seconds))
            self.start()

    def overlay(self, side: int) -> Overlay | None:
        if not self.is_running or self._picture is None:
            return None
        return partial(
            self._paint, self._picture, self._sheets(self._picture)[side], self._sent[side]
        )

    def _sheets(self, picture: RoundPicture) -> list[Sheet]:
        return list(self._workspace.document.layouters)[: len(picture.sides)]

    def _paint(
        self, picture: RoundPicture, sheet: Sheet, sent: Messages, painter: QPainter, scene: Scene
    ) -> None:
        if scene.radius < _SMALLEST_RADIUS or len(sheet.positions) != len(sent.degrees):
            return
        points = scene.camera.to_pixels(sheet.positions)
        painter.save()
        size = min(max(0.7 * scene.radius, 8), 13)
        room = max((tag_width(painter, tag, size) for tag in set(sent.tags)), default=0)
        bends = bends_of(sent, Routes(sheet.graph, points, scene.radius, scene.detours))
        now = moment(sent, points, scene.radius, self.currentValue(), room, bends)

        def paint_dots(centers: Floats, radius: float, colors: Ints) -> None:
            for (x, y), color in zip(centers.tolist(), colors.tolist(), strict=True):
                paint_dot(painter, QPointF(x, y), radius, color, picture.paints)

        def paint_nodes() -> None:
            painter.setOpacity(1 - now.changed)
            paint_dots(points, scene.radius + 0.3, sent.old_colors)
            painter.setOpacity(1)

        if now.gathered:
            paint_nodes()
            painter.setOpacity(now.gathered * (1 - now.changed) ** 3)
            painter.setPen(QPen(QColor(scene.theme.edge), 1))
            painter.setBrush(QColor(scene.theme.card))
            for tray in now.trays.tolist():
                painter.drawRoundedRect(QRectF(*tray), now.dot_radius + 2, now.dot_radius + 2)
            painter.setOpacity(1)
        painter.setOpacity((1 - now.changed) ** 3)
        for (x, y), tag in zip(now.dots.tolist(), sent.tags, strict=False):
            before = QPointF(x - now.dot_radius - room / 2, y)
            paint_tag(painter, before, tag, size, scene.theme.text, scene.theme.card)
        painter.setOpacity(1)
        paint_dots(now.dots, now.dot_radius, sent.old_colors[sent.senders])
        if not now.gathered:  # colors set out from under their nodes
            paint_nodes()
        painter.restore()


class Morph(_Clock):
    """Moves the first graph's nodes to the places of their images in the second, and back."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(workspace, parent)
        self.setDuration(_MORPH_MILLISECONDS)
        self.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._images: Ints | None = None
        self._is_wanted = False
        self._made: tuple[tuple[object, ...], float, Floats] | None = None

    def positions(self, images: Ints | None, is_wanted: bool) -> Floats | None:
        """None while the graph is at home."""
        document = self._workspace.document
        first, second = document.sheet, document.other_sheet
        if images is not self._images:
            self.stop()
            self._images, self._is_wanted = images, False
        if images is not None and is_wanted != self._is_wanted:
            self._is_wanted = is_wanted
            self.setDirection(self.Direction.Forward if is_wanted else self.Direction.Backward)
            if not self.is_running:
                self.start()
            first.refit.emit()
        if images is None or not (is_wanted or self.is_running):
            self._made = None
            return None
        share, home = self.currentValue(), first.positions
        given = images, home, second.positions
        made = self._made
        if made is None or made[1] != share or any(map(is_not, given, made[0], strict=True)):
            goal = second.positions[images] * (first.spacing / second.spacing)
            goal += home.mean(axis=0) - goal.mean(axis=0)
            made = self._made = given, share, home + share * (goal - home)
        return made[2]
