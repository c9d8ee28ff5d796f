"""A matrix product drawn as on a blackboard, with its sums below it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from explorer.arrays import Floats
from explorer.looks.arithmetic_text import entry_text, sums
from explorer.looks.theme import Theme
from explorer.models.arithmetic import ArithmeticStep
from explorer.ui.canvas.painting import font

_SIZE, _LINE, _PADDING, _DIGITS = 12, 17, 9, 3
_MOST_ROWS_SUMMED = 4  # more would bury the next step under a wall of numbers
_SUMS = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


def paint_brackets(painter: QPainter, box: QRectF, color: QColor) -> None:
    painter.setPen(QPen(color, 1.2))
    for x, inward in ((box.left(), 4), (box.right(), -4)):
        top, bottom = box.top(), box.bottom()
        corners = (x + inward, top), (x, top), (x, bottom), (x + inward, bottom)
        painter.drawPolyline([QPointF(*corner) for corner in corners])


class ProductPicture:
    """With several vectors to multiply, the matrix stands once, above the sums for each."""

    def __init__(self, step: ArithmeticStep, width: float) -> None:
        product = step.product
        assert product is not None
        lines = sums(step, _DIGITS) if len(product.matrix) <= _MOST_ROWS_SUMMED else []
        self._sums, self._width = "\n".join(lines).replace(" = ", " =\u00a0"), width
        self._parts: list[str | Floats] = [f"{product.name} =", product.matrix]
        if len(product.vectors) == 1 or not self._sums:
            whose = [] if step.nodes is None else [f"{step.labels[0]}:"]
            bias: list[str | Floats] = [] if product.bias is None else ["+", product.bias[:, None]]
            result = product.results[0, :, None]
            self._parts = [*whose, product.matrix, product.vectors[0, :, None], *bias, "=", result]
        self._metrics = QFontMetricsF(font(_SIZE))
        self._rows = max(len(part) for part in self._parts if not isinstance(part, str))
        self._shrink = min(width / sum(self._width_of(part) + 6 for part in self._parts), 1)
        self._sums_top = self._shrink * _LINE * self._rows + 6
        room = QRectF(0, 0, width, 1e4)
        text_height = self._metrics.boundingRect(room, _SUMS, self._sums).height()
        self.height = round(self._sums_top + (text_height + 4 if self._sums else 0))

    def paint(self, painter: QPainter, corner: QPointF, theme: Theme) -> None:
        painter.save()
        painter.translate(corner)
        painter.setFont(font(_SIZE))
        painter.setPen(QColor(theme.muted))
        painter.drawText(QRectF(0, self._sums_top, self._width, self.height), _SUMS, self._sums)
        painter.scale(self._shrink, self._shrink)
        x, middle = 1.0, _LINE * self._rows / 2 + 1
        for part in self._parts:
            height = _LINE * (1 if isinstance(part, str) else len(part))
            box = QRectF(x, middle - height / 2, self._width_of(part), height)
            painter.setPen(QColor(theme.text))
            if isinstance(part, str):
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, part)
            else:
                _paint_entries(painter, box, part)
                paint_brackets(painter, box, QColor(theme.muted))
            x = box.right() + 6
        painter.restore()

    def _width_of(self, part: str | Floats) -> float:
        measure = self._metrics.horizontalAdvance
        if isinstance(part, str):
            return measure(part) + 2
        widest = max(measure(entry_text(value, _DIGITS)) for value in part.ravel().tolist())
        return (widest + _PADDING) * part.shape[1] + 2


def _paint_entries(painter: QPainter, box: QRectF, matrix: Floats) -> None:
    width = box.width() / matrix.shape[1]
    for row, values in enumerate(matrix.tolist()):
        for column, value in enumerate(values):
            cell = QRectF(box.left() + column * width, box.top() + row * _LINE, width, _LINE)
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, entry_text(value, _DIGITS))
