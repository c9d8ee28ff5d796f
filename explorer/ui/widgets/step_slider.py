"""A slider over whole steps, whose stops are numbered when they are few."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from explorer.ui.canvas.painting import font

_HANDLE, _STOP, _ROOM_PER_STOP, _LONGEST_STEP = 14, 11, 30, 110


class StepSlider(QAbstractSlider):
    def __init__(self, numbered: bool) -> None:
        super().__init__()
        self._numbered = numbered
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(160, 2 * _HANDLE + 8)

    def minimumSizeHint(self) -> QSize:
        return QSize(70, 2 * _HANDLE + 8)

    def point_of(self, value: int) -> QPointF:
        return QPointF(_HANDLE + 4 + (value - self.minimum()) * self._step, self.height() / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setValue(self.minimum() + round((event.position().x() - _HANDLE - 4) / self._step))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, value = self.palette(), self.value()
        accent, track = palette.accent().color(), palette.mid().color()
        start = self.point_of(self.minimum())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for end, color in ((self.maximum(), track), (value, accent)):
                painter.setPen(QPen(color, 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
                painter.drawLine(QLineF(start, self.point_of(end)))
            has_stops = self._numbered and self._step >= _ROOM_PER_STOP
            for stop in range(self.minimum(), self.maximum() + 1) if has_stops else ():
                painter.setPen(QPen(accent if stop < value else track, 2))
                painter.setBrush(palette.base())
                self._paint_stop(painter, stop, _STOP, palette.text().color())
            painter.setPen(
                QPen(palette.text().color(), 2) if self.hasFocus() else Qt.PenStyle.NoPen
            )
            painter.setBrush(accent)
            if has_stops:
                self._paint_stop(painter, value, _HANDLE, palette.highlightedText().color())
            else:
                painter.drawEllipse(self.point_of(value), 9, 9)

    @property
    def _step(self) -> float:
        room = max(self.width() - 2 * (_HANDLE + 4), 1) / max(self.maximum() - self.minimum(), 1)
        return min(room, _LONGEST_STEP) if self._numbered else room

    def _paint_stop(self, painter: QPainter, stop: int, radius: int, ink: QColor) -> None:
        box = QRectF(0, 0, 2 * radius, 2 * radius)
        box.moveCenter(self.point_of(stop))
        painter.drawEllipse(box)
        painter.setPen(ink)
        painter.setFont(font(radius + 1, bold=True))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(stop))
