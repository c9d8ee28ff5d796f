"""A table of who separates two graphs: WL, then a row to click for each model."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QVBoxLayout, QWidget

from explorer.analysis.pair_story import ModelVerdict
from explorer.looks.theme import LIGHT, Theme
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.ui.canvas.painting import font
from explorer.ui.widgets.text import explain

_GREENS = "#12795b", "#5fd6ae"  # on light, and on dark


class VerdictRow(QAbstractButton):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        explain(self, name, tip)
        self.setText(name)
        self.setFixedHeight(31)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._theme, self._is_current = LIGHT, False
        self.first_depth: int | None = None

    def show_verdict(
        self, first_depth: int | None, mark: str, is_current: bool, theme: Theme
    ) -> None:
        self.first_depth, self._is_current, self._theme = first_depth, is_current, theme
        self.setAccessibleDescription(f"✗ {mark}" if first_depth is None else f"✓ {mark}")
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
            painter.setFont(font(14, bold=True))
            painter.setPen(
                QColor(theme.warning if self.first_depth is None else _GREENS[theme.is_dark])
            )
            painter.drawText(
                box, middle | Qt.AlignmentFlag.AlignRight, self.accessibleDescription()
            )


class Verdicts(QWidget):
    def __init__(self, on_model: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName("Who separates the graphs")
        self.wl = VerdictRow("WL", "What WL cannot separate, none of these models can.")
        self.wl.setEnabled(False)
        self.models = {
            name: VerdictRow(title, f"Color both graphs by the embeddings of {title}")
            for name, (title, _) in EXAMPLE_MODELS.items()
        }
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        layout.addWidget(self.wl)
        for name, row in self.models.items():
            row.clicked.connect(lambda _=False, name=name: on_model(name))
            layout.addWidget(row)

    def show_verdicts(
        self,
        wl: int | None,
        models: Mapping[str, ModelVerdict],
        current: str,
        theme: Theme,
    ) -> None:
        self.wl.show_verdict(wl, "in no round" if wl is None else f"from round {wl}", False, theme)
        for name, row in self.models.items():
            row.show_verdict(models[name].first_depth, models[name].mark, name == current, theme)
