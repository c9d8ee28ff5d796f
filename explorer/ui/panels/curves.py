"""A run's loss or accuracy by epoch."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from explorer.arrays import Floats
from explorer.looks.colors import hex_code, palette
from explorer.looks.theme import Theme
from explorer.runs.task import TRAIN, VALIDATION
from explorer.ui.widgets.plots import Plot

PART_COLORS = {TRAIN: hex_code(palette()[0]), VALIDATION: hex_code(palette()[1])}
_MOST_POINTS = 400


class CurvePlot(Plot):
    def __init__(self, name: str, is_share: bool, on_epoch: Callable[[int], object]) -> None:
        super().__init__(name, f"{name} by epoch. Click to look at an epoch.", height=92)
        self._is_share, self._on_epoch = is_share, on_epoch
        self.lines = {part: pg.PlotCurveItem(antialias=True) for part in PART_COLORS}
        for part, line in self.lines.items():
            line.setPen(pg.mkPen(PART_COLORS[part], width=2))
            self.addItem(line)
        self._marker = pg.InfiniteLine(angle=90)
        self.addItem(self._marker)

    def show_curves(self, values: Floats, epochs: int, epoch: int, theme: Theme) -> None:
        """`values` has a row per epoch so far, and a column per part."""
        if self.set_theme(theme):
            self._marker.setPen(pg.mkPen(theme.muted, style=Qt.PenStyle.DashLine))
        shown = np.unique(
            np.linspace(0, len(values) - 1, min(len(values), _MOST_POINTS), dtype=int)
        )
        highest = 0.0
        for part, line in self.lines.items():
            known = shown[np.isfinite(values[shown, part])]
            line.setData(known, values[known, part])
            highest = max(highest, values[known, part].max(initial=0))
        top = 1.0 if self._is_share else float(f"{highest or 1:.2g}")
        self.setRange(xRange=(0, max(epochs, 1) * 1.06), yRange=(-0.1 * top, 1.12 * top), padding=0)
        self.getAxis("left").setTicks([[(0, "0"), (top, "100%" if self._is_share else f"{top:g}")]])
        self.getAxis("bottom").setTicks([[(at, f"{at:,}") for at in (epochs // 2, epochs)]])
        self._marker.setValue(epoch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._on_epoch(max(round(self.x_of(event)), 0))
