"""The diagram of how classes split: a column for each round."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.looks.wl import RoundPicture
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.wl.figure import Figure, Spot
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.chips import paint_block, paint_text
from explorer.wl.splits import MANY, SplitDiagram, split_diagram
from explorer.wording import counted

_HEADER, _WIDEST_COLUMN, _MOST_ROUNDS, _RESOLUTION = 22, 124, 10, 100


class Splits(Figure):
    def __init__(self, workspace: Workspace) -> None:
        tip = "Each block is a class, as tall as it has nodes, beside the one that it split from."
        super().__init__("How classes split", tip, 160)
        self._diagram: Derived[SplitDiagram] = workspace.derived()

    def prepare(self, shown: Shown) -> object:
        refinement, depth = shown.picture.refinement, shown.picture.depth
        around = depth if refinement.rounds >= _MOST_ROUNDS else 0
        return self._diagram.get(
            refinement, split_diagram, refinement, around, _MOST_ROUNDS, _RESOLUTION
        )

    def draw(self, painter: QPainter, shown: Shown, picture: RoundPicture) -> None:
        diagram, theme = self._diagram.value, shown.workspace.theme
        if diagram is None:
            return
        step = min(self.width() / len(diagram.rounds), _WIDEST_COLUMN)
        unit = (self.height() - _HEADER - 4) / len(diagram.order)
        for index, (depth, blocks) in enumerate(zip(diagram.rounds, diagram.columns, strict=True)):
            left, is_current = index * step, depth == picture.depth
            title = f"Round {depth}" if step > 70 else str(depth)
            ink = theme.accent if is_current else theme.muted
            paint_text(painter, QRectF(left, 0, step, _HEADER - 4), title, ink, 12, is_current)
            for block in blocks:
                box = QRectF(left, _HEADER + block.start * unit, step, block.size * unit)
                inner = box.adjusted(4, 0.5, -4, -0.5)
                if block.color == MANY:
                    painter.fillRect(inner, theme.blank_node)
                    if inner.height() >= 42 and inner.width() >= 44:
                        paint_text(
                            painter, inner, f"{block.classes:,}\nsmall\nclasses", theme.text, 11
                        )
                    what = f"in {block.classes:,} small classes"
                else:
                    fits = inner.height() >= 11 and inner.width() >= 8 * len(str(block.color))
                    paint_block(painter, inner, 2, block.color, picture.paints, 11 * fits)
                    what = f"color {block.color}"
                tip = f"Round {depth:,}, {what}: {counted(block.size, 'node')}"
                self.spots.append(Spot(box, tip, partial(diagram.nodes, block), depth))
            if is_current:
                painter.setPen(QPen(QColor(theme.accent), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                frame = QRectF(left + 1, _HEADER - 3, step - 2, self.height() - _HEADER + 2)
                painter.drawRoundedRect(frame, 5, 5)
