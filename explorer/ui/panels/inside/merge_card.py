"""A class that the model merges: the two multisets, and why it cannot tell them apart."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.analysis.bound import Sight
from explorer.analysis.merges import Merges, find_merges
from explorer.arrays import Colors
from explorer.looks.theme import LIGHT, Theme
from explorer.looks.versus import class_paints
from explorer.ui.canvas.painting import font
from explorer.ui.panels.wl.chips import ChipLine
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
_ROW, _NAMES = 24, 76  # pixels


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
        if self._paints is None:
            return
        with QPainter(self) as painter:
            for index, (name, signature) in enumerate(self.rows):
                box = QRectF(0, index * _ROW, self.width(), _ROW)
                painter.setFont(font(13))
                painter.setPen(QColor(self._theme.text))
                name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAMES)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, name)
                box.setLeft(_NAMES + 4)
                ChipLine(painter, box, self._paints, self._theme.text).signature(signature)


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
