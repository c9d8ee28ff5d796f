"""A row to click that says whether a test or a model separates two graphs."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from explorer.looks.theme import LIGHT, Theme
from explorer.ui.canvas.painting import font
from explorer.ui.widgets.text import explain

_GREENS = "#12795b", "#5fd6ae"  # on light, and on dark
_SIGNS = {True: "✓ ", False: "✗ ", None: ""}
_COST_AT = 114  # pixels


class VerdictRow(QAbstractButton):
    def __init__(self, name: str, tip: str, cost: str = "") -> None:
        super().__init__()
        explain(self, name, tip)
        self.setText(name)
        self.setFixedHeight(26)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._theme, self._is_current = LIGHT, False
        self._cost = cost
        self.separates: bool | None = None  # None while it is not known

    def show_verdict(
        self, separates: bool | None, mark: str, is_current: bool, theme: Theme
    ) -> None:
        self.separates, self._is_current, self._theme = separates, is_current, theme
        self.setAccessibleDescription(f"{_SIGNS[separates]}{mark}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._theme, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        is_marked = self.isEnabled() and (self._is_current or self.hasFocus() or self.underMouse())
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isEnabled():
                painter.setPen(QPen(QColor(theme.accent if is_marked else theme.border)))
                painter.setBrush(QColor(theme.accent_wash if self._is_current else theme.card))
                painter.drawRoundedRect(box, 7, 7)
            box.adjust(11, 0, -11, 0)
            painter.setFont(font(14, bold=self._is_current or not self.isEnabled()))
            painter.setPen(QColor(theme.text))
            painter.drawText(box, middle, self.text())
            painter.setFont(font(12))
            painter.setPen(QColor(theme.muted))
            painter.drawText(box.adjusted(_COST_AT, 0, 0, 0), middle, self._cost)
            inks = {True: _GREENS[theme.is_dark], False: theme.warning, None: theme.muted}
            painter.setFont(font(14, bold=True))
            painter.setPen(QColor(inks[self.separates]))
            painter.drawText(
                box, middle | Qt.AlignmentFlag.AlignRight, self.accessibleDescription()
            )
