"""A confusion matrix whose cells can be pointed at, clicked, and reached with the keyboard."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.looks.class_marks import class_marks
from explorer.looks.colors import hex_code, ink_on, palette
from explorer.looks.confusion import ConfusionPicture
from explorer.looks.theme import LIGHT, Theme
from explorer.ui.canvas.painting import font
from explorer.ui.widgets.text import explain

type Cell = tuple[int, int]  # the actual class, then the predicted one

_TITLE, _KEY, _LEFT_KEY = 18, 22, 30
_WIDEST_CELL, _TALLEST_CELL, _SMALLEST_WITH_TEXT = 90, 64, 13
_MOVES = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_CENTER = Qt.AlignmentFlag.AlignCenter


class ConfusionMatrix(QWidget):
    def __init__(
        self,
        on_hover: Callable[[Cell | None], object],
        on_choice: Callable[[Cell], object],
        axes: tuple[str, str] = ("True", "Predicted"),
    ) -> None:
        super().__init__()
        explain(self, "Confusion matrix", "A row per true class. Click a cell to select its cases.")
        self._on_hover, self._on_choice = on_hover, on_choice
        self._axes = axes  # what the rows and the columns are
        self.picture: ConfusionPicture | None = None
        self.hovered: Cell | None = None
        self._chosen: Cell | None = None
        self._theme = LIGHT
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_picture(self, picture: ConfusionPicture, chosen: Cell | None, theme: Theme) -> None:
        if self._size != len(picture.counts):
            self.hovered = None
        self.picture, self._chosen, self._theme = picture, chosen, theme
        tallest = _TITLE + _KEY + self._growth * min(self._size * _TALLEST_CELL, 480) + 2
        self.setMinimumHeight(min(180, tallest))
        self.setMaximumHeight(tallest)
        self.update()

    def box_of(self, cell: Cell) -> QRectF:
        grid, size = self._grid, self._size
        width, height = grid.width() / size, grid.height() / size
        return QRectF(grid.left() + cell[1] * width, grid.top() + cell[0] * height, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is None:
            return
        grid, size, theme = self._grid, self._size, self._theme
        with QPainter(self) as painter:
            image = QImage(self.picture.colors.data, size, size, QImage.Format.Format_RGBA8888)
            painter.drawImage(grid, image)
            painter.setPen(QColor(theme.border))
            painter.drawRect(grid)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_keys(painter, self.picture)
            self._paint_counts(painter, self.picture)
            for cell, width in ((self.hovered, 1), (self._chosen, 2.5)):
                if cell is not None:
                    painter.setPen(QPen(QColor(theme.accent), width))
                    painter.drawRect(self.box_of(cell))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._cell_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (cell := self._cell_at(event.position())) is not None:
            self._on_choice(cell)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def event(self, event: QEvent) -> bool:
        is_shortcut = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut and event.key() in _MOVES:  # type: ignore[attr-defined]
            event.accept()  # or the timeline would take the arrow keys
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _MOVES or not self._size:
            super().keyPressEvent(event)
        elif self._chosen is None:
            self._on_choice((0, 0))
        else:
            (row, column), (down, right) = self._chosen, _MOVES[Qt.Key(event.key())]
            self._on_choice(((row + down) % self._size, (column + right) % self._size))

    @property
    def _size(self) -> int:
        return 0 if self.picture is None else len(self.picture.counts)

    @property
    def _growth(self) -> int:
        return 3 if self.property("is_large") else 1

    @property
    def _grid(self) -> QRectF:
        left, top = _TITLE + _LEFT_KEY, _TITLE + _KEY
        width = min(self.width() - left - 12, self._growth * self._size * _WIDEST_CELL)
        return QRectF(left, top, width, self.height() - top - 2)

    def _cell_at(self, point: QPointF) -> Cell | None:
        grid, size = self._grid, self._size
        row = int((point.y() - grid.top()) * size // grid.height())
        column = int((point.x() - grid.left()) * size // max(grid.width(), 1))
        return (row, column) if 0 <= row < size and 0 <= column < size else None

    def _hover(self, cell: Cell | None) -> None:
        if cell != self.hovered:
            self.hovered = cell
            self._on_hover(cell)
            self.update()

    def _paint_keys(self, painter: QPainter, picture: ConfusionPicture) -> None:
        """Each class as on the canvas; where there are many, every so often."""
        grid, colors = self._grid, palette()
        painter.setFont(font(12))
        painter.setPen(QColor(self._theme.muted))
        painter.drawText(QRectF(grid.left(), 0, grid.width(), _TITLE), _CENTER, self._axes[1])
        painter.rotate(-90)
        painter.drawText(QRectF(-grid.bottom(), 0, grid.height(), _TITLE), _CENTER, self._axes[0])
        painter.rotate(90)
        marks = class_marks(picture.confusion.class_names)
        room = self.box_of((0, 0))
        stride = math.ceil(max(17 / room.height(), 26 / room.width()))
        for code in range(0, self._size, stride):
            middle, color = self.box_of((code, code)).center(), colors[code % len(colors)]
            for x, y in ((middle.x(), grid.top() - 11), (grid.left() - 16, middle.y())):
                chip = QRectF(x - 12, y - 8, 24, 16)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(hex_code(color)))
                painter.drawRoundedRect(chip, 8, 8)
                painter.setPen(QColor(ink_on(color)))
                painter.drawText(chip, _CENTER, marks[code])
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def _paint_counts(self, painter: QPainter, picture: ConfusionPicture) -> None:
        room = self.box_of((0, 0))
        painter.setFont(font(15 if room.height() > 32 else 12))
        widest = painter.fontMetrics().horizontalAdvance(f"{picture.counts.max():,}")
        if room.height() >= _SMALLEST_WITH_TEXT and room.width() >= widest:
            for cell in zip(*picture.counts.nonzero(), strict=True):
                painter.setPen(QColor(ink_on(picture.colors[cell])))
                painter.drawText(self.box_of(cell), _CENTER, f"{picture.counts[cell]:,}")
