"""Steps of arithmetic: short vectors as numbers, long ones as heat strips."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.arrays import Floats, Ints
from explorer.looks.amounts import number_text, short_number
from explorer.looks.arithmetic_text import entry_text, unlisted_note
from explorer.looks.colors import ink_on, signed_colors
from explorer.looks.theme import LIGHT, Theme
from explorer.models.arithmetic import ArithmeticStep
from explorer.ui.canvas.painting import font
from explorer.ui.tabs.embed.products import ProductPicture
from explorer.ui.widgets.text import as_tooltip
from explorer.wording import counted

_TITLE, _ROW, _GAP, _LABELS, _INDENT = 22, 19, 9, 46, 14  # pixels
_PLAIN_WIDTH, _MOST_ZOOM = 620, 1.7  # on the stage
_MOST_LONG_NUMBERS, _MOST_NUMBERS, _MOST_CELLS = 4, 8, 128
_LEFT, _CENTER, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | side
    for side in (
        Qt.AlignmentFlag.AlignLeft,
        Qt.AlignmentFlag.AlignHCenter,
        Qt.AlignmentFlag.AlignRight,
    )
)


class _Place(NamedTuple):
    step: ArithmeticStep
    top: int  # of its title
    rows: int  # the top of its first row
    picks: Ints  # (rows, cells): the entry that each cell shows
    note: str
    product: ProductPicture | None
    is_reached: bool  # or else only its title is shown


def _cell_entries(values: Floats) -> Ints:
    """Where a cell stands for several entries, it shows the one that is farthest from 0."""
    count, width = values.shape
    size = -(-width // _MOST_CELLS)
    padded = np.pad(np.abs(values), ((0, 0), (0, -width % size)))
    starts = np.arange(0, width, size)
    return starts + padded.reshape(count, len(starts), size).argmax(axis=2)


def _note(step: ArithmeticStep) -> str:
    notes = [unlisted_note(step)] if step.unlisted else []
    if step.values.size and step.values.shape[1] > _MOST_NUMBERS:
        low, high = (number_text(float(end)) for end in (step.values.min(), step.values.max()))
        notes.insert(0, f"{counted(step.values.shape[1], 'number')}, {low} to {high}")
    return "; ".join(notes)


class Strips(QWidget):
    def __init__(self, on_nodes: Callable[[Ints | None], object]) -> None:
        super().__init__()
        self._on_nodes, self._theme = on_nodes, LIGHT
        self._places: list[_Place] = []
        self._pointed: int | None = None
        self._reached: tuple[str, ...] | None = None
        self._zoom = 1.0
        self.steps: Sequence[ArithmeticStep] = ()
        self.setAccessibleName("The arithmetic, step by step")
        self.setMouseTracking(True)

    def show_steps(
        self, steps: Sequence[ArithmeticStep], theme: Theme, reached: tuple[str, ...] | None = None
    ) -> None:
        """While a layer plays, only steps of the `reached` phases have numbers. The last is lit."""
        if steps is self.steps and theme is self._theme and reached == self._reached:
            return
        self.steps, self._theme, self._reached = steps, theme, reached
        self._arrange()
        self.setAccessibleDescription("; ".join(f"{s.title}: {s.formula}" for s in steps))
        self.update()

    def cell(self, step: int, row: int, column: int) -> QRectF:
        box = self._cell(step, row, column)
        return QRectF(box.topLeft() * self._zoom, box.size() * self._zoom)

    def describe(self, point: QPointF) -> tuple[str, int | None]:
        """The exact value under the pointer, and whose row it is in."""
        for step, _, rows, picks, *_, is_reached in self._places:
            row = int((point.y() / self._zoom - rows) // _ROW)
            if is_reached and 0 <= row < len(step.labels):
                share = (point.x() / self._zoom - _LABELS) / (self._width - _LABELS)
                entry = picks[row, min(max(int(share * picks.shape[1]), 0), picks.shape[1] - 1)]
                name = step.columns[entry] if step.columns else f"entry {entry + 1:,}"
                text = f"{step.labels[row]}, {name}: {number_text(step.values[row, entry], '.6g')}"
                return text, None if step.nodes is None else int(step.nodes[row])
        return "", None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        text, node = self.describe(event.position())
        QToolTip.showText(event.globalPosition().toPoint(), text and as_tooltip(text), self)
        self._point_at(node)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        playing = self._reached[-1] if self._reached else ""
        with QPainter(self) as painter:
            painter.scale(self._zoom, self._zoom)
            for index, place in enumerate(self._places):
                if playing and place.step.phase == playing:
                    box = QRectF(0, place.top, self._width, _TITLE - 1)
                    painter.fillRect(box, self._theme.accent_wash)
                self._paint_titles(painter, index, place)
                if place.product is not None:
                    place.product.paint(painter, QPointF(_INDENT, place.top + _TITLE), self._theme)
                if place.is_reached and place.step.labels:
                    self._paint_rows(painter, index, place)

    @property
    def _width(self) -> float:
        return self.width() / self._zoom

    def _arrange(self) -> None:
        roomy = min(max(self.width() / _PLAIN_WIDTH, 1), _MOST_ZOOM)
        self._zoom = roomy if self.property("is_large") else 1.0
        self._places, top = [], 0
        for step in self.steps:
            is_reached = self._reached is None or step.phase in self._reached
            rows = bottom = top + _TITLE
            note, product = "", None
            if is_reached:
                if step.product is not None:
                    product = ProductPicture(step, max(self._width - _INDENT, 1))
                note = _note(step)
                rows += (product.height if product else 0) + (_ROW if step.columns else 0)
                bottom = rows + _ROW * len(step.labels) + (_ROW - 4 if note else 0) + _GAP
            picks = _cell_entries(step.values)
            self._places.append(_Place(step, top, rows, picks, note, product, is_reached))
            top = bottom
        if self.steps:  # while the next are worked out, the panel keeps its place
            self.setFixedHeight(round(top * self._zoom))

    def _cell(self, step: int, row: int, column: int) -> QRectF:
        place = self._places[step]
        width = (self._width - _LABELS) / place.picks.shape[1]
        return QRectF(_LABELS + column * width, place.rows + row * _ROW, width, _ROW)

    def _point_at(self, node: int | None) -> None:
        if node != self._pointed:
            self._pointed = node
            self._on_nodes(None if node is None else np.array([node]))

    def _paint_titles(self, painter: QPainter, index: int, place: _Place) -> None:
        step, theme = place.step, self._theme
        line = QRectF(0, place.top, self._width, _TITLE)
        painter.setFont(font(13, bold=True))
        title = f"{index + 1}. {step.title}"
        self._write(painter, line, _LEFT, title, theme.text if place.is_reached else theme.muted)
        line.setLeft(painter.fontMetrics().horizontalAdvance(title) + 10)
        painter.setFont(font(13))
        self._write(painter, line, _RIGHT, step.formula, theme.accent)
        painter.setFont(font(12))
        for column, name in enumerate(step.columns if place.is_reached else ()):
            self._write(painter, self._cell(index, -1, column), _CENTER, name, theme.muted)
        below = QRectF(0, place.rows + _ROW * len(step.labels), self._width, _ROW - 4)
        self._write(painter, below, _RIGHT, place.note, theme.muted)

    def _paint_rows(self, painter: QPainter, index: int, place: _Place) -> None:
        step, theme = place.step, self._theme
        values = np.take_along_axis(step.values, place.picks, axis=1)
        scale = np.abs(values).max()
        has_numbers = values.shape[1] <= _MOST_NUMBERS
        shares = values / (scale or 1) * (0.6 if has_numbers else 1)
        colors = signed_colors(shares, theme.is_dark)
        for row, label in enumerate(step.labels):
            strip = QRectF(_LABELS, place.rows + row * _ROW, self._width - _LABELS, _ROW - 2)
            self._write(
                painter, QRectF(0, strip.top(), _LABELS - 7, _ROW - 2), _RIGHT, label, theme.text
            )
            cells = colors[row].tobytes()
            painter.drawImage(
                strip, QImage(cells, values.shape[1], 1, QImage.Format.Format_RGBA8888)
            )
            for column, value in enumerate(values[row].tolist() if has_numbers else ()):
                cell = self._cell(index, row, column).adjusted(0, 0, 0, -2)
                painter.fillRect(QRectF(cell.left() - 1, cell.top(), 2, _ROW), theme.window)
                is_roomy = values.shape[1] <= _MOST_LONG_NUMBERS
                text = entry_text(value, 3) if is_roomy else short_number(value)
                self._write(painter, cell, _CENTER, text, ink_on(colors[row, column]))

    def _write(
        self, painter: QPainter, box: QRectF, side: Qt.AlignmentFlag, text: str, color: str
    ) -> None:
        painter.setPen(QColor(color))
        fitted = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(box.width())
        )
        painter.drawText(box, side, fitted)
