"""What an animation paints over a canvas, and a round of WL as such an animation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterStateGuard, QPen

from explorer.arrays import Colors, Floats, Ints
from explorer.looks.links import Routes
from explorer.looks.motion import SMALLEST_RADIUS, bends_of
from explorer.looks.scene import Scene
from explorer.looks.wl_motion import SentColors, moment
from explorer.ui.state.phase_clock import PhaseClock
from explorer.ui.state.sheet import Sheet
from explorer.ui.widgets.chips import paint_dot, paint_tag, tag_width

# Given where the nodes and edges are on screen, and how many phases have passed.
type PhasePainter = Callable[[QPainter, Scene, Routes, float], None]


class PhaseOverlay:
    """A pane's overlay, which follows the clock."""

    def __init__(self, clock: PhaseClock, sheet: Sheet, paint: PhasePainter) -> None:
        self._clock, self._paint = clock, paint
        self._graph, self._positions = sheet.graph, sheet.positions

    def __call__(self, painter: QPainter, scene: Scene) -> None:
        self._paint_at(self._clock.position, painter, scene)

    def frozen(self) -> Callable[[QPainter, Scene], None]:
        """As it stands now, for any thread to paint."""
        return partial(self._paint_at, self._clock.position)

    def _paint_at(self, position: float | None, painter: QPainter, scene: Scene) -> None:
        if position is not None and scene.radius >= SMALLEST_RADIUS:
            points = scene.camera.to_pixels(self._positions)
            routes = Routes(self._graph, points, scene.radius, scene.detours)
            with QPainterStateGuard(painter):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint(painter, scene, routes, position)


@dataclass(frozen=True, eq=False)
class RoundPainter:
    sent: SentColors
    new_colors: Ints
    paints: Colors
    timing: tuple[int, int, int] = 0, 1, 2  # the phases in which colors travel, gather and change
    focus: int | None = None  # the only node whose messages are shown, enlarged

    def __call__(self, painter: QPainter, scene: Scene, routes: Routes, position: float) -> None:
        sent, theme = self.sent, scene.theme
        if self.focus is not None:
            sent = sent.heard_by(self.focus)
        size = min(max(0.7 * scene.radius, 8), 13)
        room = max((tag_width(painter, tag, size) for tag in set(sent.tags)), default=0)
        bends = bends_of(sent.senders, sent.receivers, routes)
        now = moment(sent, routes.points, scene.radius, position, room, bends, self.timing)

        painter.setOpacity(now.gathered * (1 - now.hashed))
        painter.setPen(QPen(QColor(theme.edge), 1))
        painter.setBrush(QColor(theme.card))
        for tray in now.trays.tolist() if now.gathered else ():
            painter.drawRoundedRect(QRectF(*tray), now.dot_radius + 2, now.dot_radius + 2)
        painter.setOpacity(now.emerged * (1 - now.hashed))
        for (x, y), tag in zip(now.dots.tolist(), sent.tags, strict=False):
            before = QPointF(x - now.dot_radius - room / 2, y)
            paint_tag(painter, before, tag, size, theme.text, theme.card)
        if now.hashed < 1:
            self._paint_dots(painter, now.dots, now.dot_radius, sent.old_colors[sent.senders])
        if now.hashed:
            nodes = np.arange(len(now.results)) if self.focus is None else [self.focus]
            painter.setOpacity(now.hashed)
            self._paint_dots(painter, now.results[nodes], now.result_radius, self.new_colors[nodes])

    def _paint_dots(self, painter: QPainter, centers: Floats, radius: float, colors: Ints) -> None:
        for (x, y), color in zip(centers.tolist(), colors.tolist(), strict=True):
            paint_dot(painter, QPointF(x, y), radius, color, self.paints)
