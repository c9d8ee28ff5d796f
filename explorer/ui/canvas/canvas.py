"""The canvas: a view that turns mouse and key events into gestures for the current tool."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from explorer.arrays import Floats
from explorer.looks.look import Swatch
from explorer.looks.scene import two_way
from explorer.ui.canvas.picking import link_at, node_at
from explorer.ui.canvas.tools import TOOLS, Pointer, Tool
from explorer.ui.canvas.view import View
from explorer.ui.display import Pane
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.text import as_tooltip

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_ZOOM_PER_NOTCH = 1.2


class Canvas(View):
    activated = Signal()  # it is the one that actions should work on

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._tool: Tool = TOOLS["select"](self)
        self._pointer: Pointer | None = None
        self._pressed: Pointer | None = None
        self._drag: str | None = None  # "tool" or "pan", once the press has become a drag
        self._swatch: Swatch | None = None
        self._content = self.sheet.graph.content
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Graph canvas")
        for sheet in workspace.document.layouters:
            sheet.changed.connect(self._drop_outdated_gesture)

    @property
    def is_editable(self) -> bool:
        return self.pane.positions is None

    def show_pane(self, pane: Pane) -> None:
        tool = TOOLS[self.workspace.tool if pane.positions is None else "select"]
        if type(self._tool) is not tool or pane.sheet is not self.sheet:
            self._end_gesture()
            self._tool, self._content = tool(self), pane.sheet.graph.content
            self._pointer = None
            self.setCursor(tool.cursor)
        super().show_pane(pane)

    def edge_at(self, pixel: Floats) -> int | None:
        graph = self.sheet.graph
        bent = two_way(graph) if graph.directed else np.zeros(graph.edge_count, dtype=bool)
        return link_at(self.camera.to_pixels(self.positions), graph.edges, bent, self.radius, pixel)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.activated.emit()
        if event.button() == Qt.MouseButton.RightButton:
            self._end_gesture()
        self._pressed, self._drag = self._point(event), None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        last, at, start = self._pointer, self._point(event), self._pressed
        if start is None:
            self._hover_legend(event.position())
        elif self._drag or np.abs(at.pixel - start.pixel).sum() >= QApplication.startDragDistance():
            if self._drag is None:
                is_left = event.buttons() == Qt.MouseButton.LeftButton
                self._drag = "tool" if is_left and self._tool.takes_drag(start) else "pan"
                self.hold_still()
                last = start
            if self._drag == "tool":
                self._tool.drag(start, at)
            elif last is not None:
                self.look_through(self.camera.panned(*(at.pixel - last.pixel).tolist()))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, start, drag = self._point(event), self._pressed, self._drag
        self._pressed = self._drag = None
        if start is None or drag == "pan" or event.button() != Qt.MouseButton.LeftButton:
            return
        self._content = None  # the gesture's own edit does not end it
        if drag == "tool":
            self._tool.drop(start, at)
        elif self._swatch is not None and self.sheet in self.workspace.lit:
            self.sheet.select(self.workspace.lit[self.sheet])
        else:
            graph = self.sheet.graph
            self._tool.click(at)
            if self.sheet.graph is not graph:
                self.hold_still()
        self._content = self.sheet.graph.content
        self._point(event)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), _pixel(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._end_gesture()
            self.sheet.select()
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._hover_legend(QPointF(-1, -1))
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = self._describe(_pixel(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), text and as_tooltip(text), self)
            return True
        return super().event(event)

    def paint_pointer(self, painter: QPainter) -> None:
        at = self._pointer
        if at is None or self._swatch is not None or self._drag == "pan":
            return
        self._tool.paint(painter, at)
        if at.node is not None:
            painter.setPen(QPen(QColor(self.theme.accent), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.pixel_of(at.node), self.radius + 3, self.radius + 3)

    def _point(self, event: QMouseEvent) -> Pointer:
        pixel = _pixel(event.position())
        node = node_at(self.positions, self.camera, self.radius, pixel)
        self._pointer = Pointer(pixel, node, bool(event.modifiers() & _ADDING))
        return self._pointer

    def _describe(self, pixel: Floats) -> str:
        look, graph = self.pane.look, self.sheet.graph
        node = node_at(self.positions, self.camera, self.radius, pixel)
        if node is not None:
            detail = "" if look.describe is None else f": {look.describe(node)}"
            return f"Node {graph.node_name(node)}{detail}"
        arrows = look.arrows
        if arrows is None or arrows.describe is None:
            return ""
        points = self.camera.to_pixels(self.positions)
        arrow = link_at(points, arrows.pairs, arrows.bent, self.radius, pixel)
        return "" if arrow is None else arrows.describe(arrow)

    def _hover_legend(self, point: QPointF) -> None:
        swatch = next((swatch for box, swatch in self.swatch_boxes if box.contains(point)), None)
        if swatch is not self._swatch:
            self._swatch, groups = swatch, self.pane.look.groups
            self.workspace.unlight()
            if swatch is not None and swatch.group is not None and groups is not None:
                self.workspace.light(np.flatnonzero(groups == swatch.group), self.sheet)

    def _end_gesture(self) -> None:
        self._pressed = self._drag = None
        self._tool.cancel()
        self.update()

    def _drop_outdated_gesture(self) -> None:
        """After an undo or a new graph, the nodes that a gesture held on to may be gone."""
        content = self.sheet.graph.content
        if self._content not in (None, content):
            self._content, self._pointer = content, None
            self._end_gesture()
        elif self._content is None:
            self._pointer = None


def _pixel(point: QPointF) -> Floats:
    return np.array([point.x(), point.y()])
