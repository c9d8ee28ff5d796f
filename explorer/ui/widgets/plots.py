"""pyqtgraph plots in the app's manner: quiet, themed, and not for panning or zooming."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetrics, QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from explorer.arrays import Colors, Floats
from explorer.looks.look import Legend
from explorer.looks.theme import Theme
from explorer.ui.canvas.painting import font
from explorer.ui.widgets.text import explain


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str, tip: str, height: int = 130) -> None:
        super().__init__(background=None, enableMenu=False)
        explain(self, name, tip)
        self._height = height
        self.theme: Theme | None = None
        self.key = Legend("")  # for an exported picture, which has no panel to explain it
        self.setMinimumHeight(height)
        self.setMaximumHeight(round(2.4 * height))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAntialiasing(True)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.getAxis("left").setWidth(44)
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(tickFont=font(12), tickLength=0, maxTickLevel=0)
            self.getAxis(side).enableAutoSIPrefix(False)

    def sizeHint(self) -> QSize:
        return QSize(200, self._height)

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()  # the panel scrolls

    def set_theme(self, theme: Theme) -> bool:
        """Whether it changed."""
        if theme is self.theme:
            return False
        self.theme = theme
        self.setBackground(theme.window)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(theme.border)
            self.getAxis(side).setTextPen(theme.muted)
        return True

    def mark_heights(self, heights: Sequence[float], tick_format: str) -> None:
        """Label just these on the left axis, which is made wide enough for them."""
        ticks = [(at, format(at, tick_format) if at else "0") for at in heights]
        widest = max(QFontMetrics(font(12)).horizontalAdvance(text) for _, text in ticks)
        self.getAxis("left").setWidth(max(widest + 12, 44))
        self.getAxis("left").setTicks([ticks])

    def x_of(self, event: QMouseEvent) -> float:
        return self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint())).x()


class Bars(Plot):
    """A bar chart that reports which bar the pointer is on, and which is clicked."""

    def __init__(
        self,
        name: str,
        tip: str,
        on_hover: Callable[[int | None], object],
        on_click: Callable[[int], object],
    ) -> None:
        super().__init__(name, tip)
        self._on_hover, self._on_click = on_hover, on_click
        self._bars = pg.BarGraphItem(x=[0], height=[0], width=0.8, pen=pg.mkPen(None))
        self._level = pg.InfiniteLine(angle=0)
        self._level.hide()
        self.addItem(self._bars)
        self.addItem(self._level)
        self.heights: Floats = np.empty(0)
        self._hovered: int | None = None
        self._shown: object = None

    def show_bars(
        self,
        heights: Floats,
        colors: Colors,
        labels: Sequence[str],
        tick_format: str = ",.0f",
        level: float | None = None,
    ) -> None:
        """`level` is a height to compare with, drawn as a dashed line."""
        count = len(heights)
        if count != len(self.heights):
            self._hover(None)
        self.heights = heights
        wanted = heights.tobytes(), colors.tobytes(), tuple(labels), tick_format, level, self.theme
        if wanted == self._shown:  # most refreshes are about something else
            return
        self._shown = wanted
        self._bars.setVisible(count > 0)
        if count:
            brushes = [QBrush(QColor(*color)) for color in colors.tolist()]
            self._bars.setOpts(x=np.arange(count), height=heights, brushes=brushes)
        highest = float(heights.max(initial=level or 0)) or 1.0
        marks = [0, highest]
        self._level.setVisible(level is not None)
        if level is not None and self.theme is not None:
            self._level.setPen(pg.mkPen(self.theme.text, style=Qt.PenStyle.DashLine))
            self._level.setValue(level)
            marks = [level, *(mark for mark in marks if abs(mark - level) > 0.18 * highest)]
        self.setRange(
            xRange=(-0.6, max(count, 8) - 0.4), yRange=(-0.04 * highest, 1.08 * highest), padding=0
        )
        self.mark_heights(marks, tick_format)
        room = 36 // (max(map(len, labels), default=1) + 1)
        self.getAxis("bottom").setTicks(
            [list(enumerate(labels))[:: -(-count // max(room, 1)) or 1]]
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._bar_at(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (bar := self._bar_at(event)) is not None:
            self._on_click(bar)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _bar_at(self, event: QMouseEvent) -> int | None:
        bar = round(self.x_of(event))
        return bar if 0 <= bar < len(self.heights) else None

    def _hover(self, bar: int | None) -> None:
        if bar != self._hovered:
            self._hovered = bar
            self._on_hover(bar)


class Series(NamedTuple):
    label: str
    color: str
    values: tuple[float, ...]  # by depth
    is_band: bool = False  # broad and behind the others, so that a line on it stays visible


class DepthPlot(Plot):
    """Lines by depth, each with a marker of its own. A click goes to that depth."""

    _MARKERS = (("o", "●"), ("s", "■"), ("t1", "▲"), ("d", "◆"))

    def __init__(self, name: str, tip: str, on_depth: Callable[[int], object]) -> None:
        super().__init__(name, f"{tip} Click to go to a depth.", height=150)
        self._on_depth = on_depth
        self.series: list[Series] = []
        self._marker = pg.InfiniteLine(angle=90)

    def show_series(
        self, series: Sequence[Series], depth: int, theme: Theme, tick_format: str = ",.0f"
    ) -> None:
        self._marker.setValue(depth)
        if not self.set_theme(theme) and list(series) == self.series:
            return
        self.series = list(series)
        self.plotItem.clear()
        self._marker.setPen(pg.mkPen(theme.muted, style=Qt.PenStyle.DashLine))
        self.addItem(self._marker)
        keys: list[str] = []
        markers = iter(self._MARKERS)
        for label, color, values, is_band in series:
            symbol, sign = (None, "▬") if is_band else next(markers)
            pen = pg.mkPen(color, width=9 if is_band else 2)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            size = 11 - 1.5 * len(keys)  # lines often coincide
            self.plotItem.plot(
                values, pen=pen, symbol=symbol, symbolSize=size, symbolBrush=color, symbolPen=None
            )
            keys.append(f"<span style='color:{color}'>{sign}</span>&nbsp;{label}")
        self.setTitle(" &nbsp;".join(keys), color=theme.text, size="12px", justify="left")
        last = max((len(each.values) - 1 for each in series), default=1)
        top = max((value for each in series for value in each.values), default=0) or 1
        self.setRange(xRange=(-0.04 * last, 1.04 * last), yRange=(-0.1 * top, 1.1 * top), padding=0)
        self.mark_heights([0, top], tick_format)
        depths = range(0, last + 1, 1 + last // 13)
        self.getAxis("bottom").setTicks([[(at, str(at)) for at in depths]])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._on_depth(max(round(self.x_of(event)), 0))
