"""Test scores by the value of one setting: a line per model, with the spread and the baseline."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from explorer.looks.colors import hex_code, palette, rgba
from explorer.looks.look import Legend, Swatch
from explorer.looks.theme import Theme
from explorer.runs.results import Scoreboard
from explorer.runs.sweep import SweepLines
from explorer.ui.widgets.plots import Plot

_MARKERS = (("o", "●"), ("s", "■"), ("t1", "▲"), ("d", "◆"), ("t", "▼"), ("star", "★"))
_MOST_TICKS, _TICK_PIXELS = 12, 300
_NUDGE = 0.008  # of the width, between models, so that their bars do not hide each other


class SweepPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Sweep", "The mean test score ± its standard deviation.", height=170)
        self.board: Scoreboard | None = None
        self.lines: dict[str, pg.PlotDataItem] = {}

    def show_board(self, board: Scoreboard, theme: Theme) -> None:
        if not self.set_theme(theme) and board is self.board:
            return
        self.board, self.lines = board, {}
        self.plotItem.clear()
        found, metric = SweepLines.of(board), board.scores[0].metric
        places = found.places()
        first, last = min(places.values()), max(places.values())
        span, heights = last - first or 1, [*found.baseline.values()]
        keys, swatches = [], []
        for index, (title, line) in enumerate(found.lines.items()):
            color, (symbol, sign) = palette()[index], _MARKERS[index % len(_MARKERS)]
            code, nudge = hex_code(color), _NUDGE * span * (index - (len(found.lines) - 1) / 2)
            x = np.array([places[value] for value in line]) + nudge
            means = np.array([score.mean for score in line.values()])
            spreads = np.array([score.spread or 0 for score in line.values()])
            bars = pg.ErrorBarItem(x=x, y=means, height=2 * spreads, beam=span / 70, pen=code)
            self.addItem(bars)
            # Nothing lies between two choices, so no line joins them.
            pen = pg.mkPen(code, width=2) if found.option.limits else None
            self.lines[title] = self.plotItem.plot(
                x, means, pen=pen, symbol=symbol, symbolSize=9, symbolBrush=code, symbolPen=None
            )
            heights += [*(means - spreads), *(means + spreads)]
            keys.append(f"<span style='color:{code}'>{sign}</span>&nbsp;{title}")
            swatches.append(Swatch(title, color))
        self._draw_baseline({places[value]: y for value, y in found.baseline.items()}, span, theme)
        keys.append(f"<span style='color:{theme.muted}'>╌</span>&nbsp;baseline")
        self.setTitle(" &nbsp;".join(keys), color=theme.text, size="12px", justify="left")
        self.key = Legend(
            f"Test {metric.title}: mean ± standard deviation",
            (*swatches, Swatch("baseline (dashed)", rgba(theme.muted))),
        )
        low, high = min(heights), max(heights)
        margin = 0.08 * (high - low or abs(high) or 1)
        xs = first - 0.07 * span, last + 0.07 * span
        self.setRange(xRange=xs, yRange=(low - margin, high + margin), padding=0)
        (_, marks), *_ = self.getAxis("left").tickValues(low - margin, high + margin, _TICK_PIXELS)
        self.getAxis("left").setWidth(58)
        self.getAxis("left").setTicks([[(at, metric.text(at)) for at in marks]])
        ticks = [(place, found.option.text(value)) for value, place in places.items()]
        self.getAxis("bottom").setTicks([ticks[:: len(ticks) // _MOST_TICKS + 1]])
        self.getAxis("bottom").setLabel(f"Test {metric.title} by {found.option.label.lower()}")

    def _draw_baseline(self, heights: dict[float, float], span: float, theme: Theme) -> None:
        if heights:
            x, y = map(list, zip(*sorted(heights.items()), strict=True))
            x, y = [x[0] - span, *x, x[-1] + span], [y[0], *y, y[-1]]
            self.plotItem.plot(x, y, pen=pg.mkPen(theme.muted, style=Qt.PenStyle.DashLine))
