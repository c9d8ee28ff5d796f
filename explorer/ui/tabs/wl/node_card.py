"""The selected node worked out, or the round in which two selected nodes part."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintDevice, QPainter, QPaintEvent, QPicture, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.chips import ChipLine
from explorer.ui.widgets.controls import button
from explorer.ui.widgets.text import Card, explain
from explorer.wl.explain import parting, signature, signature_pattern

_LINE, _MOST_LINES = 24, 4


class _Steps(QWidget):
    """For each node, a line that shows how it got its color in a round."""

    def __init__(self) -> None:
        super().__init__()
        self._steps: tuple[Shown, list[int], int] | None = None

    def show_steps(self, shown: Shown, nodes: list[int], depth: int) -> None:
        self._steps, picture = (shown, nodes, depth), shown.picture
        texts = (str(signature(picture.graph, picture.refinement, n, depth)) for n in nodes)
        explain(self, " and ".join(texts), f"{signature_pattern(picture.refinement)} → new color")
        self._fit()
        self.show()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._paint(self)

    def _fit(self) -> None:
        self.setFixedHeight(self._paint(QPicture()))

    def _paint(self, device: QPaintDevice) -> int:
        """Returns the height that it took."""
        if self._steps is None:
            return 0
        shown, nodes, depth = self._steps
        picture, ink = shown.picture, shown.workspace.theme.text
        colors = picture.refinement.colors_of(np.array(nodes), depth).tolist()
        box = QRectF(0, 0, self.width(), _LINE)
        with QPainter(device) as painter:
            for node, color in zip(nodes, colors, strict=True):
                line = ChipLine(painter, box, picture.paints, ink, _MOST_LINES // len(nodes) - 1)
                if len(nodes) > 1:
                    name = shown.name(node)
                    line.text(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 90))
                    line.text(": ")
                line.signature(signature(picture.graph, picture.refinement, node, depth), 50)
                line.text(" → ")
                line.chip(color)
                box = line.box.translated(0, _LINE)
        return round(box.top())


class NodeCard(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._said: object = None
        self._round = 0
        self.steps = _Steps()
        tip = "Go to the round in which the two nodes get different colors."
        self.go_button = button("Show that round", tip, lambda: workspace.set_depth(self._round))
        self.column.addWidget(self.steps)
        self.column.addWidget(self.go_button)

    def show_round(self, shown: Shown) -> None:
        nodes, picture = shown.focus, shown.picture
        if self._said == (picture, nodes):
            return
        self._said = picture, nodes
        self.steps.hide()
        self.go_button.hide()
        if len(nodes) == 2:
            self._show_parting(shown, *nodes)
        elif nodes:
            title = f"Node {shown.name(nodes[0])} has color {picture.colors[nodes[0]]}"
            self.say(title, "" if picture.depth else "That is the color it starts with.")
            if picture.depth:
                self.steps.show_steps(shown, nodes, picture.depth)
        else:
            self.say(
                "",
                "Select a node to see how it got its color, or two (Shift) to see where they part.",
            )

    def _show_parting(self, shown: Shown, a: int, b: int) -> None:
        picture, names = shown.picture, (shown.name(a), shown.name(b))
        found = parting(picture.graph, picture.refinement, a, b, names)
        if not found.round:
            self.say("", f"Nodes {found.sentence}")
            return
        self._round = found.round
        self.say(f"These two first differ in round {found.round:,}")
        self.steps.show_steps(shown, [a, b], found.round)
        self.go_button.setVisible(picture.depth != found.round)
