"""How many nodes have each color: in one graph, or in two, bar beside bar."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from explorer.arrays import Ints
from explorer.looks.wl import RoundPicture
from explorer.ui.tabs.wl.figure import Figure, Spot
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.chips import paint_text
from explorer.wording import counted

_CAPTION, _LINE, _WIDEST_CLASS = 22, 18, 64
_ROOM_PER_BAR = 12


class Histogram(Figure):
    def __init__(self) -> None:
        super().__init__("Nodes per color", "Point at a bar to light up its class.", 110)
        self.is_beside_2fwl = False

    def prepare(self, shown: Shown) -> object:
        return self.caption

    @property
    def caption(self) -> str:
        assert self.shown is not None
        if self.is_beside_2fwl:
            return "Plain WL's colors of nodes, not 2-FWL's colors of pairs"
        return _caption(self.shown.picture, self.classes)

    @property
    def classes(self) -> Ints:
        """The colors that have a bar: all of them in order, if there is room."""
        assert self.shown is not None
        picture = self.shown.picture
        most = max(self.width() // (_ROOM_PER_BAR * len(picture.sides)), 1)
        return (
            np.arange(len(picture.ranking))
            if len(picture.ranking) <= most
            else picture.ranking[:most]
        )

    @property
    def heights(self) -> Ints:
        """The first graph's bars, then the second one's."""
        assert self.shown is not None
        return self.shown.picture.counts[:, self.classes].ravel()

    def draw(self, painter: QPainter, shown: Shown, picture: RoundPicture) -> None:
        theme, classes = shown.workspace.theme, self.classes
        counts = picture.counts[:, classes]
        if not picture.counts.any(axis=1).all():  # one of two graphs is yet to be drawn
            counts = counts.sum(axis=0, keepdims=True)
        paint_text(painter, QRectF(0, 0, self.width(), 16), self.caption, theme.muted)
        step = min(self.width() / len(classes), _WIDEST_CLASS)
        left, floor = (self.width() - step * len(classes)) / 2, self.height() - _LINE
        unit = (floor - _CAPTION - _LINE) / max(int(counts.max()), 1)
        bar = 0.8 * step / len(counts)
        # Where numbers would collide, only every few classes have theirs.
        every = int((7.5 * len(str(classes.max())) + 3) // step) + 1
        for index, (color, sizes) in enumerate(
            zip(classes.tolist(), counts.T.tolist(), strict=True)
        ):
            box = QRectF(left + index * step, _CAPTION, step, self.height() - _CAPTION)
            is_uneven = sizes[0] != sizes[-1]
            if is_uneven:
                painter.fillRect(box.adjusted(0.5, 0, -0.5, 0), theme.warning_wash)
            paint = QColor(*picture.paints[color].tolist())
            for side, size in enumerate(sizes):
                x, height = box.left() + 0.1 * step + side * bar, max(size * unit, 1.5 * (size > 0))
                _paint_bar(painter, QRectF(x, floor - height, bar, height), paint, side == 1)
            # One number stands over equal bars.
            numbers = sizes if is_uneven else sizes[:1]
            room = 0.8 * step / len(numbers)
            for side, size in enumerate(numbers):
                if 7 * len(str(counts.max())) <= step / len(numbers):
                    x, y = box.left() + 0.1 * step + side * room, floor - size * unit - 17
                    ink = theme.warning if is_uneven else theme.text
                    paint_text(painter, QRectF(x, y, room, 16), str(size), ink, 11, is_uneven)
            if index % every == 0:
                paint_text(
                    painter, QRectF(box.left(), floor, step, _LINE), str(color), theme.muted, 11
                )
            tip = f"Color {color}: {counted(sizes[0], 'node')}"
            tip += f" in the first graph, {sizes[-1]:,} in the second" * (len(sizes) > 1)
            self.spots.append(Spot(box, tip, partial(picture.members, color)))
        painter.setPen(QColor(theme.border))
        painter.drawLine(QLineF(0, floor, self.width(), floor))


def _paint_bar(painter: QPainter, box: QRectF, paint: QColor, is_striped: bool) -> None:
    if not is_striped:
        painter.fillRect(box, paint)
    elif box.height():
        painter.fillRect(box, QColor(paint.red(), paint.green(), paint.blue(), 70))
        painter.setPen(QPen(paint, 1.5))
        painter.setBrush(QBrush(paint, Qt.BrushStyle.BDiagPattern))
        painter.drawRect(box.adjusted(1.5, 0.75, -0.75, 0))


def _caption(picture: RoundPicture, classes: Ints) -> str:
    counts = picture.counts
    is_cut = len(classes) < counts.shape[1]
    if len(counts) == 1 or not counts.any(axis=1).all():
        which = f"in the {len(classes)} largest classes" if is_cut else "of each color"
        return f"Nodes {which}: at most {counts.max():,}" if len(classes) > 12 else f"Nodes {which}"
    uneven = int((counts[0] != counts[1]).sum())
    outcome = (
        f"{counted(uneven, 'color')} uneven" if uneven else f"equal in round {picture.depth:,}"
    )
    cut = f", {len(classes)} shown" * is_cut
    return f"First (solid) and second (striped): {outcome}{cut}"
