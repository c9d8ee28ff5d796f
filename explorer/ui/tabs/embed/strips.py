"""Steps of arithmetic: short vectors as numbers, long ones as heat strips."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.arrays import Floats, Ints
from explorer.looks.amounts import number_text, short_number
from explorer.looks.colors import ink_on, signed_colors
from explorer.looks.theme import LIGHT, Theme
from explorer.models.arithmetic import ArithmeticStep
from explorer.ui.canvas.painting import font
from explorer.ui.widgets.text import as_tooltip
from explorer.wording import counted

_TITLE, _ROW, _GAP, _LABELS = 22, 19, 9, 46  # pixels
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


def _cell_entries(values: Floats) -> Ints:
    """Where a cell stands for several entries, it shows the one that is farthest from 0."""
    count, width = values.shape
    size = -(-width // _MOST_CELLS)
    padded = np.pad(np.abs(values), ((0, 0), (0, -width % size)))
    starts = np.arange(0, width, size)
    return starts + padded.reshape(count, len(starts), size).argmax(axis=2)


def _note(step: ArithmeticStep) -> str:
    notes = [f"{step.unlisted:,} more neighbors count too"] if step.unlisted else []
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
        self.steps: Sequence[ArithmeticStep] = ()
        self.setAccessibleName("The arithmetic, step by step")
        self.setMouseTracking(True)

    def show_steps(self, steps: Sequence[ArithmeticStep], theme: Theme) -> None:
        if steps is self.steps and theme is self._theme:
            return
        self.steps, self._theme, self._places, top = steps, theme, [], 0
        for step in steps:
            rows, note = top + _TITLE + _ROW * bool(step.columns), _note(step)
            self._places.append(_Place(step, top, rows, _cell_entries(step.values), note))
            top = rows + _ROW * len(step.labels) + (_ROW - 4) * bool(note) + _GAP
        if steps:  # while the next are worked out, the panel keeps its place
            self.setFixedHeight(top)
        self.setAccessibleDescription("; ".join(f"{s.title}: {s.formula}" for s in steps))
        self.update()

    def cell(self, step: int, row: int, column: int) -> QRectF:
        place = self._places[step]
        width = (self.width() - _LABELS) / place.picks.shape[1]
        return QRectF(_LABELS + column * width, place.rows + row * _ROW, width, _ROW)

    def describe(self, point: QPointF) -> tuple[str, int | None]:
        """The exact value under the pointer, and whose row it is in."""
        for step, _, rows, picks, _ in self._places:
            row = int((point.y() - rows) // _ROW)
            if 0 <= row < len(step.labels):
                share = (point.x() - _LABELS) / (self.width() - _LABELS)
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

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, place in enumerate(self._places):
                self._paint_titles(painter, index, place)
                if place.step.labels:
                    self._paint_rows(painter, index, place)

    def _point_at(self, node: int | None) -> None:
        if node != self._pointed:
            self._pointed = node
            self._on_nodes(None if node is None else np.array([node]))

    def _paint_titles(self, painter: QPainter, index: int, place: _Place) -> None:
        step, theme = place.step, self._theme
        line = QRectF(0, place.top, self.width(), _TITLE)
        painter.setFont(font(13, bold=True))
        title = f"{index + 1}. {step.title}"
        self._write(painter, line, _LEFT, title, theme.text)
        line.setLeft(painter.fontMetrics().horizontalAdvance(title) + 10)
        painter.setFont(font(13))
        self._write(painter, line, _RIGHT, step.formula, theme.accent)
        painter.setFont(font(12))
        for column, name in enumerate(step.columns):
            self._write(painter, self.cell(index, -1, column), _CENTER, name, theme.muted)
        below = QRectF(0, place.rows + _ROW * len(step.labels), self.width(), _ROW - 4)
        self._write(painter, below, _RIGHT, place.note, theme.muted)

    def _paint_rows(self, painter: QPainter, index: int, place: _Place) -> None:
        step, theme = place.step, self._theme
        values = np.take_along_axis(step.values, place.picks, axis=1)
        scale = np.abs(values).max(axis=0 if step.columns else None)
        has_numbers = values.shape[1] <= _MOST_NUMBERS
        shares = values / np.where(scale > 0, scale, 1) * (0.6 if has_numbers else 1)
        colors = signed_colors(shares, theme.is_dark)
        for row, label in enumerate(step.labels):
            strip = QRectF(_LABELS, place.rows + row * _ROW, self.width() - _LABELS, _ROW - 2)
            self._write(
                painter, QRectF(0, strip.top(), _LABELS - 7, _ROW - 2), _RIGHT, label, theme.text
            )
            cells = colors[row].tobytes()
            painter.drawImage(
                strip, QImage(cells, values.shape[1], 1, QImage.Format.Format_RGBA8888)
            )
            for column, value in enumerate(values[row].tolist() if has_numbers else ()):
                cell = self.cell(index, row, column).adjusted(0, 0, 0, -2)
                painter.fillRect(QRectF(cell.left() - 1, cell.top(), 2, _ROW), theme.window)
                is_roomy = values.shape[1] <= _MOST_LONG_NUMBERS
                text = number_text(value, ".3g") if is_roomy else short_number(value)
                self._write(painter, cell, _CENTER, text, ink_on(colors[row, column]))

    def _write(
        self, painter: QPainter, box: QRectF, side: Qt.AlignmentFlag, text: str, color: str
    ) -> None:
        painter.setPen(QColor(color))
        fitted = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(box.width())
        )
        painter.drawText(box, side, fitted)
