"""A class that the model merges: the two multisets, and why it cannot tell them apart."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from explorer.analysis.bound import ModelVsWL
from explorer.analysis.merges import Merges, find_merges
from explorer.arrays import Colors
from explorer.looks.scene import Scene
from explorer.looks.theme import LIGHT, Theme
from explorer.looks.versus import class_paints
from explorer.ui.canvas.painting import font
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.chips import ChipLine
from explorer.ui.widgets.controls import Picker
from explorer.ui.widgets.text import Card, explain
from explorer.wl.explain import Signature
from explorer.work import Work

_ROW, _NAMES = 24, 76  # pixels
_LONGEST_TAG = 22


@dataclass(frozen=True, eq=False)
class _Found:
    merges: Merges | None
    paints: Colors


def _find(versus: ModelVsWL, depth: int, selected: tuple[int, ...]) -> Work[_Found]:
    return _Found((yield from find_merges(versus, depth, selected)), class_paints(versus))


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
        self.classes = Picker("Merged class", tip, lambda node: workspace.sheet.pick([node]))
        self.multisets = Multisets()
        self._witnesses: tuple[int, ...] = ()
        self.column.insertWidget(0, self.classes)
        self.column.insertWidget(1, self.multisets)

    def point_out(self, painter: QPainter, scene: Scene) -> None:
        """The canvases' overlay: a tag on each of the two nodes that the card is about."""
        sheet, theme = self._workspace.sheet, scene.theme
        nodes = [node for node in self._witnesses if node < sheet.graph.node_count]
        painter.setFont(font(12, bold=True))
        pixels = scene.camera.to_pixels(sheet.positions[nodes])
        # The higher node's tag stands above it and the other's below, so that they never meet.
        for at, side in zip(np.argsort(pixels[:, 1]).tolist(), (-1, 1), strict=False):
            text = f"Node {sheet.graph.node_name(nodes[at])}"[:_LONGEST_TAG]
            center = QPointF(*pixels[at])
            box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 12, 19)
            box.moveCenter(center + QPointF(0, side * (scene.radius + 19)))
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.drawLine(center + QPointF(0, side * scene.radius), box.center())
            painter.setBrush(QColor(theme.accent))
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(QColor(theme.on_accent))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def show_merges(self, versus: ModelVsWL, depth: int) -> None:
        workspace, name = self._workspace, versus.trace.graph.node_name
        selected = tuple(workspace.sheet.selected_nodes[-2:].tolist())
        scope = workspace.graph, versus.model.identity, depth
        found = self._found.get(scope, _find, versus, depth, selected)
        self.setVisible(found is not None and found.merges is not None)
        self._witnesses = ()
        if found is None or found.merges is None:
            return
        merges, merge = found.merges, found.merges.explained
        self._witnesses = merge.witnesses
        offered = {
            each.node: f"Class {each.name} merges {each.parts:,} WL classes"
            for each in merges.classes
        }
        self.classes.offer(offered, merges.current.node)
        names = (f"Node {name(node)}" for node in merge.witnesses)
        rows = list(zip(names, merge.signatures, strict=True))
        self.multisets.show_rows(rows, found.paints, workspace.theme)
        self.say(*merge.story(name))
