"""The likeliest answers' probabilities, before and after something is switched off."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.explaining.what_if import WhatIf
from explorer.looks.theme import LIGHT, Theme
from explorer.ui.canvas.painting import font
from explorer.ui.widgets.text import explain

_MOST, _ROW, _KEY = 3, 26, 18
_ALIGN = Qt.AlignmentFlag


class Chance(NamedTuple):
    answer: str
    before: float
    after: float

    @property
    def change(self) -> str:
        return f"{self.before:.0%} → {self.after:.0%}"


class Chances(QWidget):
    def __init__(self) -> None:
        super().__init__()
        explain(self, "Probabilities", "The thin bar is before, and the thick one after.")
        self.rows: list[Chance] = []
        self._theme = LIGHT

    def compare(self, found: WhatIf | None, theme: Theme) -> None:
        """It is hidden for an amount, which has no probabilities."""
        self.rows, self._theme = [], theme
        if found is not None:
            claim = found.why.claim
            before, after = claim.chances(found.why.scale.outputs), claim.chances(found.outputs)
            likeliest = np.argsort(-np.maximum(before, after), kind="stable")[:_MOST].tolist()
            likeliest.sort(key=lambda answer: -before[answer])
            self.rows = [Chance(claim.task.label_text(a), before[a], after[a]) for a in likeliest]
        self.setAccessibleDescription("; ".join(f"{r.answer} {r.change}" for r in self.rows))
        self.setFixedHeight(_KEY + _ROW * len(self.rows))
        self.setVisible(bool(self.rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width, right = self._theme, self.width(), _ALIGN.AlignRight | _ALIGN.AlignVCenter
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.window)
            metrics = painter.fontMetrics()
            longest = max((metrics.horizontalAdvance(row.answer) for row in self.rows), default=0)
            names = min(longest + 2, round(0.42 * width))
            room = width - names - metrics.horizontalAdvance("100% → 100%") - 12
            for index, row in enumerate(self.rows):
                box = QRectF(0, _KEY + index * _ROW, width, _ROW)
                name = metrics.elidedText(row.answer, Qt.TextElideMode.ElideRight, names)
                painter.setPen(theme.text)
                painter.drawText(box, _ALIGN.AlignVCenter, name)
                painter.drawText(box, right, row.change)
                for share, top, height, ink in (
                    (row.before, 4, 4, theme.edge),
                    (row.after, 10, 11, theme.accent),
                ):
                    bar = QRectF(names + 8, box.top() + top, max(share * room, 1), height)
                    painter.fillRect(bar, QColor(ink))
            painter.setFont(font(12))
            painter.setPen(theme.muted)
            painter.drawText(QRectF(0, 0, width, _KEY), right, "before → after")
