"""Type a node's name or an edge's value right where it is drawn."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from explorer.errors import InputError
from explorer.graph.edge_edits import edge_text, set_edge_text
from explorer.graph.edits import Edit
from explorer.graph.graph import Graph
from explorer.graph.value_edits import rename
from explorer.looks.shapes import along
from explorer.ui.canvas.picking import PickingView
from explorer.ui.widgets.text import explain


class _Editor(QLineEdit):
    """Enter or a click elsewhere keeps what was typed; Esc drops it."""

    step = ""  # completes "Undo ..."

    def __init__(self, view: PickingView, name: str, tip: str) -> None:
        super().__init__(view)
        self._view = view
        self._item, self._content = 0, view.sheet.graph.content
        explain(self, name, tip)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedSize(160, 32)
        self.hide()
        self.editingFinished.connect(self._finish)

    def text_of(self, graph: Graph, item: int) -> str:
        raise NotImplementedError

    def edit_for(self, graph: Graph, item: int, text: str) -> Edit:
        raise NotImplementedError

    def anchor(self, item: int) -> QPointF:
        """The pixel from which the editor hangs."""
        raise NotImplementedError

    def open(self, item: int) -> None:
        graph = self._view.sheet.graph
        self._item, self._content = item, graph.content
        self.setText(self.text_of(graph, item))
        self.selectAll()
        self.show()
        self.setFocus()
        self.refresh()

    def refresh(self) -> None:
        view = self._view
        if not self.isHidden() and view.sheet.graph.content is not self._content:
            self._dismiss()
        if not self.isHidden():
            corner = self.anchor(self._item).toPoint() + QPoint(-self.width() // 2, 6)
            self.move(
                min(max(corner.x(), 0), view.width() - self.width()),
                min(max(corner.y(), 0), view.height() - self.height()),
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dismiss()
        else:
            super().keyPressEvent(event)
            event.accept()  # what is typed here is not meant for the canvas

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.hide()

    def _finish(self) -> None:
        sheet, text, content = self._view.sheet, self.text().strip(), self._content
        self._dismiss()
        if sheet.graph.content is content and text != self.text_of(sheet.graph, self._item):
            try:
                sheet.edit(self.step, self.edit_for(sheet.graph, self._item, text))
            except InputError as error:
                self._view.workspace.notices.warn(str(error))

    def _dismiss(self) -> None:
        self._content = None
        if self.hasFocus():
            self._view.setFocus()
        self.hide()


class NameEditor(_Editor):
    step = "rename"

    def __init__(self, view: PickingView) -> None:
        super().__init__(view, "Node name", "Type a name and press Enter.")

    def text_of(self, graph: Graph, item: int) -> str:
        return graph.node_name(item)

    def edit_for(self, graph: Graph, item: int, text: str) -> Edit:
        return rename(graph, item, text)

    def anchor(self, item: int) -> QPointF:
        return self._view.pixel_of(item) + QPointF(0, self._view.radius)


class EdgeEditor(_Editor):
    step = "edit edge value"

    def __init__(self, view: PickingView) -> None:
        super().__init__(view, "Edge value", "Type a weight, a label or both, and press Enter.")
        self.setPlaceholderText("weight or label")

    def text_of(self, graph: Graph, item: int) -> str:
        return edge_text(graph, item)

    def edit_for(self, graph: Graph, item: int, text: str) -> Edit:
        return set_edge_text(graph, item, text)

    def anchor(self, item: int) -> QPointF:
        return QPointF(*along(self._view.curves_of(np.array([item])), 0.5)[0])
