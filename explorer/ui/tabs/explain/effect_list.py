"""A ranked list in which each line has a bar: to the right for, to the left against."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from explorer.explaining.explanation import Ranking
from explorer.explaining.names import signed
from explorer.looks.explanation import effect_colors
from explorer.looks.theme import LIGHT, Theme
from explorer.ui.widgets.listing import Listing

type _Index = QModelIndex | QPersistentModelIndex
MOST_ROWS = 200
PICTURE = 88, 64
_ROW, _BAR, _GAP = 24, 0.26, 6
_ALIGN = Qt.AlignmentFlag


class Row(NamedTuple):
    name: str
    effect: float
    is_off: bool = False
    detail: str = ""  # a second line
    picture: QImage | None = None


def rows_of[Item](
    ranking: Ranking[Item], name: Callable[[Item], str], off: Container[Item] = ()
) -> list[Row]:
    pairs = zip(ranking.items[:MOST_ROWS], ranking.effects.tolist(), strict=False)
    return [Row(name(item), effect, item in off) for item, effect in pairs]


class EffectList(Listing):
    def __init__(
        self,
        name: str,
        tip: str,
        on_choice: Callable[[int], object],
        on_hover: Callable[[int | None], object] = lambda _: None,
    ) -> None:
        super().__init__(name, tip, on_choice, on_hover)
        self.rows: list[Row] = []
        self.theme, self.strongest = LIGHT, 1.0
        self.setItemDelegate(_Painter(self))
        self.setMinimumHeight(3 * _ROW)

    def show_rows(self, rows: Sequence[Row], theme: Theme) -> None:
        self.rows, self.theme = list(rows), theme
        self.strongest = max((abs(row.effect) for row in rows), default=0) or 1.0
        self.show_lines([f"{row.name}: {signed(row.effect)}" for row in rows])
        self.viewport().update()


class _Painter(QStyledItemDelegate):
    def __init__(self, listing: EffectList) -> None:
        super().__init__(listing)
        self._list = listing

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        has_pictures = any(row.picture is not None for row in self._list.rows[:1])
        return QSize(1, PICTURE[1] + 4 if has_pictures else _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, theme = self._list.rows[index.row()], self._list.theme
        box, states = option.rect.adjusted(_GAP, 0, -_GAP, 0), QStyle.StateFlag
        painter.save()
        if option.state & (states.State_MouseOver | states.State_HasFocus):
            painter.fillRect(option.rect, theme.accent_wash)
        if row.picture is not None:
            painter.drawImage(box.left(), box.top() + 2, row.picture)
            painter.fillRect(box.left(), box.bottom(), box.width(), 1, theme.border)
            box.setLeft(box.left() + PICTURE[0] + _GAP)
            self._write(painter, box.adjusted(0, 2, 0, -2), row.name, theme.text, _ALIGN.AlignTop)
            box.adjust(0, _ROW - 2, 0, -2)
            self._write(painter, box, row.detail, theme.muted, _ALIGN.AlignTop)
            box.setTop(box.bottom() - _ROW + 4)
        painter.setPen(theme.text)
        painter.drawText(box, _ALIGN.AlignRight | _ALIGN.AlignVCenter, signed(row.effect))
        box.setRight(box.right() - painter.fontMetrics().horizontalAdvance("−0.0000") - _GAP)
        bar = QRect(box)
        if row.picture is None:
            bar.setLeft(box.right() - round(_BAR * option.rect.width()))
            box.setRight(bar.left() - _GAP)
            font = painter.font()
            font.setStrikeOut(row.is_off)
            painter.setFont(font)
            text = f"{row.name} (off)" if row.is_off else row.name
            ink = theme.muted if row.is_off else theme.text
            self._write(painter, box, text, ink, _ALIGN.AlignVCenter)
        self._bar(painter, QRectF(bar), row.effect / self._list.strongest)
        painter.restore()

    def _bar(self, painter: QPainter, box: QRectF, share: float) -> None:
        theme, middle = self._list.theme, box.center()
        color = effect_colors(np.array([share]), 1, theme, least=0.5)[0]
        bar = QRectF(middle.x(), middle.y() - 5, share * box.width() / 2, 10)
        painter.fillRect(bar.normalized(), QColor(*color.tolist()))
        painter.fillRect(QRectF(middle.x() - 0.5, box.top(), 1, box.height()), theme.border)

    @staticmethod
    def _write(painter: QPainter, box: QRect, text: str, ink: str, at: Qt.AlignmentFlag) -> None:
        painter.setPen(ink)
        cut = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, at, cut)
