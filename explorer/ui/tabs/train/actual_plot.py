"""Predicted against actual amounts. A dot is a node or a graph; on the diagonal it is right."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QRubberBand

from explorer.analysis.residuals import Residuals
from explorer.arrays import Floats, Ints
from explorer.looks.amounts import scale_colors
from explorer.looks.residuals import round_marks
from explorer.looks.theme import Theme
from explorer.ui.widgets.plots import Plot

_MOST_DOTS = 3000  # of more, the worst tenth of that and an even sample of the rest
_SHADES = 33
_SLACK = 7  # pixels


class ActualPlot(Plot):
    """It reports places in the residuals' items."""

    def __init__(
        self, on_hover: Callable[[int | None], object], on_choice: Callable[[Ints], object]
    ) -> None:
        tip = "A dot on the line is predicted exactly. Click one, or drag around several."
        super().__init__("Predicted against actual", tip, height=190)
        self._on_hover, self._on_choice = on_hover, on_choice
        self.residuals: Residuals | None = None
        self.hovered: int | None = None
        self._drawn: Ints = np.empty(0, dtype=np.int64)
        self._brushes: list[object] = []
        self._pressed: QPoint | None = None
        self._band = QRubberBand(QRubberBand.Shape.Rectangle, self.viewport())
        self._line, self._dots = pg.PlotCurveItem(), pg.ScatterPlotItem(size=7)
        self.rings = pg.ScatterPlotItem(size=13, brush=None)
        for item in (self._line, self._dots, self.rings):
            self.addItem(item)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_residuals(self, residuals: Residuals, chosen: Ints, theme: Theme) -> None:
        """`chosen` are the nodes or graphs to ring."""
        if is_new_theme := self.set_theme(theme):
            self._paint_in(theme)
        if is_new_theme or residuals is not self.residuals:
            if self.residuals is None or not np.array_equal(residuals.items, self.residuals.items):
                self.hovered = None
            self.residuals = residuals
            self._draw(residuals)
        ringed = np.flatnonzero(np.isin(residuals.items, chosen))[:_MOST_DOTS]
        ringed = ringed if self.hovered is None else np.append(ringed, self.hovered)
        self.rings.setData(residuals.actual[ringed], residuals.predicted[ringed])

    def pixels(self) -> Floats:
        """Where each item's dot is."""
        assert self.residuals is not None
        to = self._dots.sceneTransform() * self.viewportTransform()
        x, y = self.residuals.actual, self.residuals.predicted
        return np.column_stack([to.m11() * x + to.dx(), to.m22() * y + to.dy()])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None:
            self._hover(next(iter(self._near(point).tolist()), None))
        else:
            self._band.setGeometry(QRect.span(self._pressed, point))
            self._band.show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, end, self._pressed = self._pressed, event.position().toPoint(), None
        self._band.hide()
        if start is None or self.residuals is None:
            return
        if (end - start).manhattanLength() < _SLACK:
            self._on_choice(self._near(end))
            return
        low, high = np.sort([(start.x(), start.y()), (end.x(), end.y())], axis=0)
        pixels = self.pixels()
        self._on_choice(np.flatnonzero(((pixels >= low) & (pixels <= high)).all(axis=1)))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _paint_in(self, theme: Theme) -> None:
        shades = scale_colors(np.linspace(-1, 1, _SHADES), -1, 1, theme, is_signed=True)
        self._brushes = [pg.mkBrush(*color) for color in shades.tolist()]
        self._line.setPen(pg.mkPen(theme.muted, style=Qt.PenStyle.DashLine))
        self._dots.setPen(pg.mkPen(theme.edge, width=0.6))
        self.rings.setPen(pg.mkPen(theme.text, width=2))
        self.setLabel("bottom", "actual", color=theme.muted)
        self.setLabel("left", "predicted", color=theme.muted)

    def _draw(self, residuals: Residuals) -> None:
        order, worst = residuals.worst_first(), _MOST_DOTS // 10
        rest = order[worst :: 1 + len(order) // (_MOST_DOTS - worst)]
        self._drawn = drawn = np.r_[order[:worst], rest][::-1]
        shades = np.rint((residuals.errors[drawn] / residuals.reach + 1) * (_SHADES // 2))
        brushes = [self._brushes[shade] for shade in shades.astype(int).tolist()]
        self._dots.setData(residuals.actual[drawn], residuals.predicted[drawn], brush=brushes)
        both = np.r_[residuals.actual, residuals.predicted]
        low, high = float(both.min()), float(both.max())
        self._line.setData([low, high], [low, high])
        margin = 0.06 * (high - low) or 1.0
        span = low - margin, high + margin
        self.setRange(xRange=span, yRange=span, padding=0)
        ticks = [(at, residuals.task.label_text(at)) for at in round_marks(*span)]
        for side in ("left", "bottom"):
            self.getAxis(side).setTicks([ticks])
        widest = max(self.fontMetrics().horizontalAdvance(text) for _, text in ticks)
        self.getAxis("left").setWidth(widest + 26)

    def _near(self, point: QPoint) -> Ints:
        """The place of the dot at this point, or none."""
        if self.residuals is None:
            return self._drawn
        gaps = np.linalg.norm(self.pixels()[self._drawn] - (point.x(), point.y()), axis=1)
        return self._drawn[[gaps.argmin()] if gaps.min() <= _SLACK else []]

    def _hover(self, place: int | None) -> None:
        if place != self.hovered:
            self.hovered = place
            self._on_hover(place)
