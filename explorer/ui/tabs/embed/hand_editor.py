"""The weights and features of a model that is set by hand, as matrices to type into."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from explorer.arrays import Floats, dense
from explorer.models.arithmetic import SUBSCRIPTS, plain_node
from explorer.models.hand_weights import HandWeights
from explorer.ui.state.hand_editing import HandEditing
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.embed.products import paint_brackets
from explorer.ui.widgets.controls import Picker, button, row
from explorer.ui.widgets.number_cell import NumberCell
from explorer.ui.widgets.text import Label
from explorer.wording import counted

_MOST_NODES, _MOST_LAYERS = 8, 3
_ROOM = 356  # pixels, in the narrowest panel


class MatrixBox(QWidget):
    """Cells between brackets, after a name. Columns may have headings."""

    def __init__(
        self,
        name: str,
        shape: tuple[int, ...],
        on_value: Callable[[int, int, float, object], object],
        on_problem: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._name = name
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 2, 5, 2)
        grid.setSpacing(2)
        label = Label(f"{name} =", "strong", wraps=False)
        label.setContentsMargins(0, 0, 6, 0)
        grid.addWidget(label, 1, 0, shape[0], 1)
        self.cells = {
            at: NumberCell(partial(on_value, *at), on_problem) for at in np.ndindex(shape)
        }
        for (down, across), cell in self.cells.items():
            grid.addWidget(cell, down + 1, across + 1)
        self._headings = [Label(role="muted") for _ in range(shape[1])]
        for across, heading in enumerate(self._headings):
            heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(heading, 0, across + 1)
            heading.hide()

    def show_values(self, values: Floats, headings: list[str] | None = None) -> None:
        for (down, across), cell in self.cells.items():
            column = f"of node {headings[across]}" if headings else f"column {across + 1}"
            cell.show_value(f"{self._name}, row {down + 1}, {column}", float(values[down, across]))
        for label, text in zip(self._headings, headings or (), strict=False):
            label.say(label.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 36))

    def paintEvent(self, event: QPaintEvent) -> None:
        first, *rest = self.cells.values()
        if rest:
            box = QRectF(first.geometry().united(rest[-1].geometry())).adjusted(-3, -1, 3, 1)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_brackets(painter, box, self.palette().text().color())


class HandEditor(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._editing = workspace, HandEditing(workspace)
        editing = self._editing
        self.variant = Picker("Variant", "Which form of the layer.", self._choose_variant)
        self.layers = Picker("Layers", "How many layers.", lambda n: editing.choose(layers=n))
        self.layers.setFixedWidth(104)
        tip = "Start training from these weights, with one more layer that gives the outputs"
        self.train_button = button("Train this", tip, editing.train)
        self.caption, self.problem = Label(role="muted"), Label(role="warning")
        self.boxes: dict[str, MatrixBox] = {}
        self._layer, self._nodes = 0, list[int]()
        self._built_for: object = None
        self._matrices = QWidget()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(6)
        choices = row(self.variant, self.layers, self.train_button, stretch=0)
        for widget in (choices, self.caption, self._matrices, self.problem):
            self._column.addWidget(widget)
        self.problem.hide()

    def refresh(self) -> None:
        hand, workspace = self._editing.hand, self._workspace
        self.setVisible(hand is not None)
        if hand is None:
            return
        settings, graph = hand.settings, workspace.graph
        variants = settings.hand_variants
        self.variant.offer({title: title for title in variants}, hand.variant)
        depths = sorted({*range(1, _MOST_LAYERS + 1), settings.layers})
        self.layers.offer({n: counted(n, "layer") for n in depths}, settings.layers)
        self._layer = min(max(workspace.depth, 1), settings.layers) - 1
        self.caption.setText(
            f"Type or drag the weights of layer {self._layer + 1}, and the inputs h."
        )
        written = _as_written(hand, self._layer)
        self._nodes = []
        if graph.features is not None and graph.features.shape[1] == hand.inputs:
            self._nodes = self._nodes_to_show()
        if self._nodes and graph.features is not None:
            written["h"] = dense(graph.features[self._nodes]).T
        shapes = {name: values.shape for name, values in written.items()}
        if shapes != self._built_for:
            self._build(shapes)
        names = [graph.node_name(node) for node in self._nodes]
        for name, values in written.items():
            self.boxes[name].show_values(values, names if name == "h" else None)

    def _nodes_to_show(self) -> list[int]:
        graph, focus = self._workspace.graph, self._workspace.sheet.focus
        if graph.node_count <= _MOST_NODES:
            return list(range(graph.node_count))
        node = plain_node(graph) if focus is None else focus
        near = graph.structure.neighbors(node)[:_MOST_NODES].tolist()
        return list(dict.fromkeys([node, *near]))[:_MOST_NODES]

    def _build(self, shapes: dict[str, tuple[int, ...]]) -> None:
        """As many side by side as fit."""
        old, self._matrices, self._built_for = self._matrices, QWidget(), shapes
        self._column.replaceWidget(old, self._matrices)
        old.hide()
        old.deleteLater()
        lines, room = QVBoxLayout(self._matrices), 0
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(4)
        self.boxes = {}
        for name, shape in shapes.items():
            title = "ε" if name == "epsilon" else name.translate(SUBSCRIPTS)
            title += "ᵀ" if name[0] in "ab" and shape[1] > 1 else ""
            box = MatrixBox(title, shape, partial(self._set, name), self.problem.say)
            self.boxes[name], width = box, box.sizeHint().width() + 10
            if width > room:
                line, room = QHBoxLayout(), _ROOM + 10
                line.setSpacing(10)
                line.addStretch(1)
                lines.addLayout(line)
            line.insertWidget(line.count() - 1, box, 0, Qt.AlignmentFlag.AlignVCenter)
            room -= width

    def _set(self, name: str, down: int, across: int, value: float, drag: object) -> None:
        if (hand := self._editing.hand) is None or self._layer >= len(hand.layers):
            return
        if name == "h":
            self._editing.set_feature(self._nodes[across], down, value, drag)
        elif (weights := hand.layers[self._layer].get(name)) is not None:
            at = [(), (down + across,), (down, across)][weights.ndim]
            self._editing.set_weight(self._layer, name, at, value, drag)

    def _choose_variant(self, title: str) -> None:
        if (hand := self._editing.hand) is not None:
            self._editing.choose(**hand.settings.hand_variants[title])


def _as_written(hand: HandWeights, layer: int) -> dict[str, Floats]:
    """A vector stands as a column beside its matrix, unless it is longer than that is high."""
    height = hand.settings.width
    return {
        name: values[:, None] if values.shape == (height,) else np.atleast_2d(values)
        for name, values in hand.layers[layer].items()
    }
