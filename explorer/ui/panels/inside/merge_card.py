"""A class that the model merges: the two multisets, and why it cannot tell them apart."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.analysis.bound import Sight
from explorer.analysis.merges import Merges, find_merges
from explorer.arrays import Colors
from explorer.looks.colors import ink_on
from explorer.looks.theme import LIGHT, Theme
from explorer.looks.versus import class_paints
from explorer.ui.canvas.painting import font
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Picker
from explorer.ui.widgets.text import Card, explain
from explorer.wl.explain import Signature
from explorer.work import Work

_CAUSES = {
    "aggregation": "the aggregation",
    "weights": "these weights",
    "precision": "floating-point precision",
}
_ROW, _RADIUS, _NAMES, _MOST_SPELLED_OUT = 25, 10, 70, 7


@dataclass(frozen=True, eq=False)
class _Found:
    merges: Merges | None
    paints: Colors


def _find(sight: Sight, depth: int, selected: tuple[int, ...]) -> Work[_Found]:
    return _Found((yield from find_merges(sight, depth, selected)), class_paints(sight))


class Multisets(QWidget):
    """A row per node: its own class, then its neighbors' in braces."""

    def __init__(self) -> None:
        super().__init__()
        explain(
            self, "Multisets", "The node's own class, and its neighbors', going into the layer."
        )
        self.rows: list[tuple[str, Signature]] = []
        self._paints: Colors | None = None
        self._theme = LIGHT
        self.setFixedHeight(2 * _ROW)

    def show_rows(self, rows: list[tuple[str, Signature]], paints: Colors, theme: Theme) -> None:
        self.rows, self._paints, self._theme = rows, paints, theme
        self.setAccessibleDescription("; ".join(f"{name}: {each}" for name, each in rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (name, signature) in enumerate(self.rows):
                y = (index + 0.5) * _ROW
                painter.setFont(font(13))
                name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAMES)
                self._text(painter, 0, y, name)
                x = self._text(painter, self._disc(painter, _NAMES, y, signature.own), y, " {")
                is_short = signature.neighbor_counts.sum() <= _MOST_SPELLED_OUT
                for color, count in zip(
                    signature.neighbor_colors, signature.neighbor_counts, strict=True
                ):
                    if x > self.width() - 70 and not is_short:
                        x = self._text(painter, x, y, "…")
                        break
                    for _ in range(count if is_short else 1):
                        x = self._disc(painter, x, y, color)
                    if count > 1 and not is_short:
                        x = self._text(painter, x - 2, y, f"×{count:,}")
                self._text(painter, x, y, "}")

    def _text(self, painter: QPainter, x: float, y: float, text: str) -> float:
        painter.setFont(font(13))
        painter.setPen(QColor(self._theme.text))
        painter.drawText(QPointF(x, y + painter.fontMetrics().capHeight() / 2), text)
        return x + painter.fontMetrics().horizontalAdvance(text) + 3

    def _disc(self, painter: QPainter, x: float, y: float, color: int) -> float:
        assert self._paints is not None
        painter.setFont(font(11, bold=True))
        width = max(2 * _RADIUS, painter.fontMetrics().horizontalAdvance(str(color)) + 8)
        box = QRectF(x, y - _RADIUS, width, 2 * _RADIUS)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(*self._paints[color].tolist()))
        painter.drawRoundedRect(box, _RADIUS, _RADIUS)
        painter.setPen(QColor(ink_on(self._paints[color])))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(color))
        return box.right() + 3


class MergeCard(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._found: Derived[_Found] = workspace.derived("Explaining")
        tip = "Pick a merged class, or select one or two of its nodes on the canvas."
        self.classes = Picker("Merged class", tip, lambda node: workspace.sheet.select([node]))
        self.multisets = Multisets()
        self.column.insertWidget(0, self.classes)
        self.column.insertWidget(1, self.multisets)

    def show_merges(self, sight: Sight, depth: int) -> None:
        workspace, name = self._workspace, sight.trace.graph.node_name
        selected = tuple(workspace.sheet.selected_nodes[-2:].tolist())
        scope = workspace.graph, sight.run.recipe, depth
        found = self._found.get(scope, _find, sight, depth, selected)
        self.setVisible(found is not None and found.merges is not None)
        if found is None or found.merges is None:
            return
        merges, merge = found.merges, found.merges.explained
        offered = {
            each.node: f"Class {each.name} merges {each.parts:,} WL classes"
            for each in merges.classes
        }
        self.classes.offer(offered, merges.current.node)
        names = (f"Node {name(node)}" for node in merge.witnesses)
        rows = list(zip(names, merge.signatures, strict=True))
        self.multisets.show_rows(rows, found.paints, workspace.theme)
        heirs = " Nodes {} and {} inherit the loss.".format(*map(name, merge.nodes))
        self.say(
            f"Lost in layer {max(merge.layer, 1)} to {_CAUSES[merge.cause]}",
            merge.sentence + heirs * (set(merge.nodes) != set(merge.witnesses)),
        )
