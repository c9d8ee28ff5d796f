"""Loss or accuracy by epoch. The run on show is in the text's color, and each other has its own."""

from collections.abc import Callable, Mapping

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from explorer.arrays import Floats
from explorer.graph.roles import TRAIN, VALIDATION
from explorer.looks.theme import Theme
from explorer.tasks.task import Metric
from explorer.ui.canvas.painting import font
from explorer.ui.widgets.plots import Plot
from explorer.wording import amount

_MOST_POINTS = 400
_TAG_PIXELS, _TAG_WIDTH = 12, 92
# On light and on dark, deep enough to write a name in. The dashes tell runs apart without color.
_RUN_COLORS = (
    ("#b8500a", "#0b7f68", "#9537b0", "#1670b8", "#c22a5c"),
    ("#ffa95e", "#4fd6b5", "#d99bf0", "#74bdf7", "#ff8fb0"),
)
_DASHES = None, [4, 2], [1, 2], [7, 2, 1, 2], [9, 4]


def _height(curve: Floats) -> float:
    """Its highest value, unless that is a spike which would flatten all the rest."""
    return min(float(curve.max()), max(3 * float(np.quantile(curve, 0.9)), 1.0))


class CurvePlot(Plot):
    """Each curve is named at the right, in the order in which the curves end."""

    def __init__(self, name: str, on_epoch: Callable[[int], object]) -> None:
        super().__init__(name, f"{name} by epoch. Click or drag to look at an epoch.", height=96)
        self.setMaximumHeight(320)
        self._on_epoch = on_epoch
        self.lines: dict[str, pg.PlotCurveItem] = {}
        self._tags: dict[str, pg.TextItem] = {}
        self._marker = pg.InfiniteLine(angle=90)
        self.addItem(self._marker)
        self._ends: dict[str, float] = {}
        self._corner = 1, 1.0  # the last epoch and the highest value
        self.getViewBox().sigResized.connect(self._arrange)

    def show_curves(
        self,
        metric: Metric,
        values: Floats,
        others: Mapping[str, Floats],
        epochs: int,
        theme: Theme,
    ) -> None:
        """`values` has a row per epoch so far and a column per part; `others` are other runs'."""
        self.setAccessibleName(metric.heading)
        curves = {"training": values[:, TRAIN], "validation": values[:, VALIDATION]}
        main = "validation" if np.isfinite(values[:, VALIDATION]).any() else "training"
        curves = {k: v for k, v in {**others, **curves}.items() if np.isfinite(v).any()}
        if self.set_theme(theme) or list(curves) != list(self.lines):
            self._make_lines(list(curves), main, theme)
        highest, ends = 0.0, {}
        for name, curve in curves.items():
            known = np.flatnonzero(np.isfinite(curve))
            known = known[np.linspace(0, len(known) - 1, min(len(known), _MOST_POINTS), dtype=int)]
            self.lines[name].setData(known, curve[known])
            highest, ends[name] = max(highest, _height(curve[known])), curve[known[-1]]
        top = float(f"{highest or 1:.2g}") if metric.is_error else 1.0
        last = max([epochs, 1, *(len(curve) - 1 for curve in others.values())])
        self.getAxis("left").setTicks(
            [[(0, "0"), (top, "100%" if metric.is_share else amount(top, 2))]]
        )
        self.getAxis("left").setWidth(max(44, 8 * len(amount(top, 2))))
        self.getAxis("bottom").setTicks([[(at, f"{at:,}") for at in (last // 2, last)]])
        self._ends, self._corner = ends, (last, top)
        self._arrange()

    def show_epoch(self, epoch: int) -> None:
        self._marker.setValue(epoch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._on_epoch(max(round(self.x_of(event)), 0))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)

    def _make_lines(self, names: list[str], main: str, theme: Theme) -> None:
        for item in (*self.lines.values(), *self._tags.values()):
            self.removeItem(item)
        self.lines, self._tags = {}, {}
        self._marker.setPen(pg.mkPen(theme.accent))
        for index, name in enumerate(names):
            color = theme.text
            if name == main:
                pen = pg.mkPen(theme.text, width=2)
            elif name == "training":
                pen = pg.mkPen(theme.text, style=Qt.PenStyle.DotLine)
            else:
                color = _RUN_COLORS[theme.is_dark][index % len(_DASHES)]
                pen = pg.mkPen(color, width=1.6, dash=_DASHES[index % len(_DASHES)])
            self.lines[name] = pg.PlotCurveItem(pen=pen, antialias=True)
            self._tags[name] = pg.TextItem(name, color, anchor=(0, 0.5))
            self._tags[name].setFont(font(_TAG_PIXELS - 1, bold=name == main))
            self.addItem(self.lines[name])
            self.addItem(self._tags[name])

    def _arrange(self) -> None:
        """Names stand beside their curves' ends, pushed apart where they would overlap."""
        ends, (last, top), box = self._ends, self._corner, self.getViewBox()
        room = max(box.width(), 2 * _TAG_WIDTH)
        end = last * room / (room - _TAG_WIDTH)
        self.setRange(xRange=(0, end), yRange=(-0.1 * top, 1.12 * top), padding=0)
        names = sorted(ends, key=ends.__getitem__)
        gap = 1.22 * top * _TAG_PIXELS / max(box.height(), 1)
        steps = min(gap, top / max(len(names) - 1, 1)) * np.arange(len(names))
        heights = np.maximum.accumulate([ends[name] for name in names] - steps)
        heights = np.minimum(heights, top - steps.max(initial=0)) + steps
        for name, height in zip(names, heights, strict=True):
            self._tags[name].setPos(last, height)
