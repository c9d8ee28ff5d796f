"""The legend: a title at the top of the picture, and the key along its bottom."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPen

from explorer.looks.camera import FOOTER, HEADER
from explorer.looks.look import Legend, Ramp, Swatch
from explorer.looks.theme import Theme
from explorer.ui.canvas.painting import font

_INSET, _GAP, _DOT, _RAMP_WIDTH, _LONGEST_LABEL = 20, 14, 7, 150, 200


def paint_legend(
    painter: QPainter, legend: Legend, theme: Theme, width: int, height: int
) -> list[tuple[QRectF, Swatch]]:
    """Returns where each swatch stands."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for size in (18, 16, 14):  # on a narrow canvas, smaller is better than cut off
        painter.setFont(font(size, bold=True))
        if painter.fontMetrics().horizontalAdvance(legend.title) <= width - 2 * _INSET:
            break
    _Row(painter, theme, HEADER / 2 + 4, width).text(legend.title, theme.text)
    painter.setFont(font(13))
    row = _Row(painter, theme, height - FOOTER / 2, width)
    boxes = []
    if legend.ramp is not None:
        row.ramp(legend.ramp)
    for index, swatch in enumerate(legend.swatches):
        later = len(legend.swatches) - index - 1 + legend.unlisted
        box = row.swatch(swatch, f"and {later:,} more" if later else "")
        if box is None:
            break
        boxes.append((box, swatch))
    if more := len(legend.swatches) - len(boxes) + legend.unlisted:
        row.text(f"and {more:,} more", theme.muted)
    row.text(legend.note, theme.muted)
    return boxes


class LegendLayer:
    """A legend painted once and kept, since a moving picture is painted many times a second."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._image = QImage()
        self._boxes: list[tuple[QRectF, Swatch]] = []

    def paint(
        self, painter: QPainter, legend: Legend, theme: Theme, width: int, height: int
    ) -> list[tuple[QRectF, Swatch]]:
        scale, short = painter.device().devicePixelRatioF(), HEADER + FOOTER
        if self._made_for != (wanted := (legend, theme, width, scale)):
            self._made_for = wanted
            size = round(width * scale), round(short * scale)
            self._image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
            self._image.setDevicePixelRatio(scale)
            self._image.fill(0)
            with QPainter(self._image) as layer:
                self._boxes = paint_legend(layer, legend, theme, width, short)
        cut = round(HEADER * scale)
        painter.drawImage(0, 0, self._image, 0, 0, -1, cut)
        painter.drawImage(0, height - FOOTER, self._image, 0, cut)
        return [(box.translated(0, height - short), swatch) for box, swatch in self._boxes]


class _Row:
    """Things set from left to right, each on a backdrop that keeps it legible over the graph."""

    def __init__(self, painter: QPainter, theme: Theme, y: float, width: int) -> None:
        self._painter, self._theme, self._y = painter, theme, y
        self._x, self._end = float(_INSET), width - _INSET

    def text(self, text: str, color: str) -> None:
        text = self._elided(text, self._end - self._x + 1)
        if text:
            self._write(self._take(self._width(text)), text, color)

    def swatch(self, swatch: Swatch, leave_room_for: str) -> QRectF | None:
        label = self._elided(swatch.label, _LONGEST_LABEL)
        width = 2 * _DOT + 5 + self._width(label)
        if self._x + width + _GAP + self._width(leave_room_for) > self._end:
            return None
        box, color = self._take(width), QColor(*swatch.color.tolist())
        self._painter.setPen(QPen(color, 2) if swatch.is_ring else Qt.PenStyle.NoPen)
        self._painter.setBrush(Qt.BrushStyle.NoBrush if swatch.is_ring else color)
        radius = _DOT - swatch.is_ring
        self._painter.drawEllipse(QPointF(box.left() + _DOT, self._y), radius, radius)
        self._write(box.adjusted(2 * _DOT + 5, 0, 0, 0), label, self._theme.text)
        return box.adjusted(-_GAP / 2, 0, _GAP / 2, 0)

    def ramp(self, ramp: Ramp) -> None:
        self.text(ramp.low, self._theme.text)
        box = self._take(_RAMP_WIDTH - _GAP).adjusted(-_GAP / 2, 9, _GAP / 2, -9)
        gradient = QLinearGradient(box.topLeft(), box.topRight())
        for index, color in enumerate(ramp.colors.tolist()):
            gradient.setColorAt(index / (len(ramp.colors) - 1), QColor(*color))
        self.text(ramp.high, self._theme.text)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(gradient)
        self._painter.drawRoundedRect(box, 5, 5)
        self._x += _GAP

    def _take(self, width: float) -> QRectF:
        box = QRectF(self._x, self._y - 14, width, 28)
        backdrop = QColor(self._theme.canvas)
        backdrop.setAlphaF(0.88)
        self._painter.fillRect(box.adjusted(-_GAP / 2, 0, _GAP / 2, 0), backdrop)
        self._x += width + _GAP
        return box

    def _write(self, box: QRectF, text: str, color: str) -> None:
        self._painter.setPen(QColor(color))
        baseline = self._y + self._painter.fontMetrics().capHeight() / 2
        self._painter.drawText(QPointF(box.left(), baseline), text)

    def _width(self, text: str) -> int:
        return self._painter.fontMetrics().horizontalAdvance(text)

    def _elided(self, text: str, room: float) -> str:
        return self._painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(room))
