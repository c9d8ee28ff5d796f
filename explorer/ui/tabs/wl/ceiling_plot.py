"""The WL ceiling by round, beside the same for shuffled labels."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from explorer.analysis.ceiling import Ceiling
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.plots import Plot

_MOST_POINTS = 30


class CeilingPlot(Plot):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The WL ceiling by round", "Click to go to a round.", 112)
        self._workspace = workspace
        self._drawn: object = None
        self._last = 0
        self._now = pg.InfiniteLine()
        self.addItem(self._now)
        self._legend = self.addLegend(
            offset=(-4, -2), colCount=2, verSpacing=0, labelTextSize="9pt"
        )
        self.real, self.shuffled = self.plot(name="real labels"), self.plot(name="shuffled")
        self.getAxis("left").setTicks([[(0, "0"), (0.5, "50%"), (1, "100%")]])

    def show_ceiling(self, ceiling: Ceiling, depth: int) -> None:
        theme = self._workspace.theme
        self._now.setValue(min(depth, len(ceiling.correct) - 1))
        if (ceiling, theme) == self._drawn:
            return
        self._drawn, self._last = (ceiling, theme), len(ceiling.correct) - 1
        self.set_theme(theme)
        self._now.setPen(theme.border, width=5)
        self._legend.setLabelTextColor(theme.muted)
        for _, label in self._legend.items:
            label.setText(label.text)
        for curve, values, ink, style in (
            (self.real, ceiling.fractions, theme.accent, Qt.PenStyle.SolidLine),
            (self.shuffled, ceiling.shuffled, theme.muted, Qt.PenStyle.DashLine),
        ):
            has_points = self._last < _MOST_POINTS
            pen = pg.mkPen(ink, width=2 if has_points else 1, style=style)
            symbol = "o" if has_points else None
            curve.setData(
                values,
                pen=pen,
                symbol=symbol,
                symbolSize=6,
                symbolBrush=ink,
                symbolPen=None,
                antialias=has_points,
            )
        self.setRange(xRange=(0, max(self._last, 1)), yRange=(0, 1), padding=0.08)
        ticks = range(0, self._last + 1, self._last // 6 + 1)
        self.getAxis("bottom").setTicks([[(at, f"{at:,}") for at in ticks]])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._workspace.set_depth(int(np.clip(round(self.x_of(event)), 0, self._last)))
