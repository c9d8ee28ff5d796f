"""WL colors as they appear among text: a dot with its number in it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.arrays import Colors
from explorer.looks.colors import ink_on
from explorer.ui.canvas.painting import font
from explorer.wl.explain import Signature

CENTER = Qt.AlignmentFlag.AlignCenter
_RADIUS, _RADIUS_FOR_NUMBERS = 10, 6
_MORE_THAN_FIT = 1000  # chips


def paint_dot(
    painter: QPainter, center: QPointF, radius: float, color: int, paints: Colors
) -> None:
    box = QRectF(center.x() - radius, center.y() - radius, 2 * radius, 2 * radius)
    size = min(radius + 2, 17, 2.7 * radius / len(str(color)))
    paint_block(painter, box, radius, color, paints, size if size >= _RADIUS_FOR_NUMBERS + 2 else 0)


def paint_block(
    painter: QPainter, box: QRectF, rounding: float, color: int, paints: Colors, font_size: float
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(*paints[color].tolist()))
    painter.drawRoundedRect(box, rounding, rounding)
    if font_size:
        paint_text(painter, box, str(color), ink_on(paints[color]), font_size, bold=True)


def paint_text(
    painter: QPainter, box: QRectF, text: str, ink: str, size: float = 12, bold: bool = False
) -> None:
    painter.setFont(font(size, bold))
    painter.setPen(QColor(ink))
    painter.drawText(box, CENTER | Qt.TextFlag.TextDontClip, text)


def tag_width(painter: QPainter, tag: str, size: float) -> float:
    painter.setFont(font(size))
    return painter.fontMetrics().horizontalAdvance(tag) + 3


def paint_tag(
    painter: QPainter, center: QPointF, text: str, size: float, ink: str, paper: str
) -> None:
    """A few letters, on enough paper to read them over a line."""
    box = QRectF(0, 0, tag_width(painter, text, size), size + 1)
    box.moveCenter(center)
    painter.fillRect(box, QColor(paper))
    paint_text(painter, box, text, ink, size)


class ChipLine:
    """Text and chips, set from left to right in a box, and on so many more lines below it."""

    def __init__(
        self, painter: QPainter, box: QRectF, paints: Colors, ink: str, more_lines: int = 0
    ) -> None:
        self._painter, self._paints, self._ink, self._more_lines = painter, paints, ink, more_lines
        self.box, self._x = box, box.left()  # the box is that of the last line so far
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def text(self, text: str, size: int = 14) -> None:
        paint_text(self._painter, self._take(self._width(text, size)), text, self._ink, size)

    def chip(self, color: int) -> None:
        box = self._take(max(2 * _RADIUS, self._width(str(color), 13) + 6))
        paint_block(self._painter, box, _RADIUS, color, self._paints, 12)

    def signature(self, signature: Signature, room_after: float = 0, short: bool = False) -> None:
        """`short` cuts the edge labels down to their tags."""
        self.text("(")
        self.chip(signature.own)
        self.text(", {")
        indent = self._x
        labels = signature.item_labels(_MORE_THAN_FIT, short)
        for (color, count), label in zip(signature.items, labels, strict=False):
            times = f"×{count:,} " if count > 1 else ""
            before = f" {self._elided(label)}:" if label else ""
            needed = max(self._width(f"{color}", 13), 14) + self._width(f"{before}{times}…}})", 12)
            if self._x + needed + 8 > self.box.right() - room_after:
                if not self._more_lines:
                    self.text("…")
                    break
                self._more_lines -= 1
                self.box, self._x = self.box.translated(0, self.box.height()), indent
            if before:
                self.text(before, 12)
            self.chip(color)
            if times:
                self.text(times, 12)
        self.text("})")

    def _elided(self, label: str) -> str:
        self._painter.setFont(font(12))
        return self._painter.fontMetrics().elidedText(label, Qt.TextElideMode.ElideMiddle, 80)

    def _width(self, text: str, size: int) -> int:
        self._painter.setFont(font(size))
        return self._painter.fontMetrics().horizontalAdvance(text)

    def _take(self, width: float) -> QRectF:
        box = QRectF(self._x, self.box.center().y() - _RADIUS, width, 2 * _RADIUS)
        self._x += width + 1.5
        return box
