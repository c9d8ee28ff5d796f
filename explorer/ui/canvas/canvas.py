"""The canvas: a view that turns mouse and key events into gestures for the current tool."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from explorer.arrays import Floats
from explorer.graph.edits import Move
from explorer.looks.look import Swatch
from explorer.ui.canvas.bars import FindBar, SpotlightBar
from explorer.ui.canvas.describing import describe
from explorer.ui.canvas.editors import EdgeEditor, NameEditor
from explorer.ui.canvas.menu import show_menu
from explorer.ui.canvas.navigation import ARROWS, as_pixel, follow_gesture, follow_wheel
from explorer.ui.canvas.picking import PickingView
from explorer.ui.canvas.tools import TOOLS
from explorer.ui.canvas.tools.tool import Pointer, Tool
from explorer.ui.display import Pane
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.text import as_tooltip

_KEYS, _BUTTONS = Qt.KeyboardModifier, Qt.MouseButton
_NUDGE, _PAN_STEP = 10, 60  # pixels
_INSET = 12


class Canvas(PickingView):
    activated = Signal()  # it is the one that actions should work on

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._tool: Tool = TOOLS["select"](self)
        self._pointer: Pointer | None = None
        self._pressed: Pointer | None = None
        self._drag: str | None = None  # "tool" or "pan", once the press has become a drag
        self._swatch: Swatch | None = None
        self._content = self.sheet.graph.content
        self.menu_place: Floats | None = None  # where in the drawing a context menu is open
        self.is_marked = False  # as the one of two that actions work on
        self.find_bar, self.spotlight_bar = FindBar(self), SpotlightBar(self)
        self.name_editor, self.edge_editor = NameEditor(self), EdgeEditor(self)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Graph canvas")
        for sheet in workspace.document.layouters:
            sheet.changed.connect(self._drop_outdated_gesture)

    @property
    def is_editable(self) -> bool:
        return self.pane.positions is None

    @property
    def place(self) -> Floats | None:
        """Where in the drawing the user is pointing, if anywhere."""
        if self.menu_place is None and self._pointer is not None:
            return self.camera.to_drawing(self._pointer.pixel)
        return self.menu_place

    def show_pane(self, pane: Pane) -> None:
        tool = TOOLS[self.workspace.tool if pane.positions is None else "select"]
        if type(self._tool) is not tool or pane.sheet is not self.sheet:
            self._end_gesture()
            self._tool, self._content = tool(self), pane.sheet.graph.content
            self._pointer = None
            self.setCursor(tool.cursor)
        super().show_pane(pane)
        self.name_editor.refresh()
        self.edge_editor.refresh()
        top = _INSET // 2
        for bar in (self.find_bar, self.spotlight_bar):
            bar.refresh()
            if not bar.isHidden():
                bar.resize(min(bar.sizeHint().width(), self.width() - 2 * _INSET), bar.height())
                bar.move(self.width() - bar.width() - _INSET, top)
                top += bar.height() + _INSET // 2

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.activated.emit()
        if self._pressed is not None:  # a second button calls the gesture off
            self._end_gesture()
        else:
            self._pressed, self._drag = self._point(event), None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = self._point(event)
        is_plain = event.button() == _BUTTONS.LeftButton and not at.is_adding
        is_typing = is_plain and self.workspace.tool == "select" and not self.is_in_legend(at.pixel)
        is_typing = is_typing and self.pane.on_click is None
        if is_typing and at.node is not None:
            self.name_editor.open(at.node)
        elif is_typing and (edge := self.edge_at(at.pixel)) is not None:
            self.edge_editor.open(edge)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() and self._pressed is not None:  # the release went elsewhere
            self._end_gesture()
        last, at, start = self._pointer, self._point(event), self._pressed
        if start is None:
            self._hover_legend(event.position())
        elif self._drag or np.abs(at.pixel - start.pixel).sum() >= QApplication.startDragDistance():
            if self._drag is None:
                is_left = event.buttons() == _BUTTONS.LeftButton
                is_plain = is_left and not event.modifiers() & _KEYS.AltModifier
                self._drag = "tool" if is_plain and self._tool.takes_drag(start) else "pan"
                self.hold_still()
                last = start
            if self._drag == "tool":
                self._tool.drag(start, at)
            elif last is not None:
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                self.look_through(self.camera.panned(*(at.pixel - last.pixel).tolist()))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, start, drag = self._point(event), self._pressed, self._drag
        self._pressed = self._drag = None
        self.setCursor(self._tool.cursor)
        if start is None or drag == "pan":
            return
        if event.button() == _BUTTONS.RightButton:
            if not self._tool.is_busy:
                self._select_for_menu(at)
                show_menu(self, at.pixel)
            self._end_gesture()
        elif event.button() == _BUTTONS.LeftButton:
            self._content = None  # the gesture's own edit does not end it
            if drag == "tool":
                self._tool.drop(start, at)
            elif self._swatch is not None and self.sheet in self.workspace.lit:
                self.sheet.select(self.workspace.lit[self.sheet])
            elif not self.is_in_legend(at.pixel) and not self._pane_takes(at):
                self._tool.click(at)
            self._content = self.sheet.graph.content
            self._point(event)
            self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The mouse's menu waits for the release, since dragging with that button pans."""
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            node = self.sheet.focus
            middle = QPointF(self.rect().center()) if node is None else self.pixel_of(node)
            show_menu(self, as_pixel(middle))

    def wheelEvent(self, event: QWheelEvent) -> None:
        follow_wheel(self, event)
        if self._drag is None:
            self._pointer = None  # another node may be under it now

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, brush = event.key(), self.workspace.brush
        if key == Qt.Key.Key_Escape:
            self._back_out()
        elif key in ARROWS and event.modifiers() & _KEYS.ShiftModifier:
            self._nudge(*ARROWS[key])
        elif self.workspace.tool == "paint" and Qt.Key.Key_0 <= key <= Qt.Key.Key_9:
            brush.choose_by_number(key - ord("0"))
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.activated.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._hover_legend(QPointF(-1, -1))
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = describe(self, as_pixel(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), text and as_tooltip(text), self)
            return True
        if isinstance(event, QNativeGestureEvent):
            return follow_gesture(self, event)
        return super().event(event)

    def paint_mark(self, painter: QPainter) -> None:
        if self.is_marked:
            painter.fillRect(0, 0, self.width(), 3, QColor(self.theme.accent))

    def paint_pointer(self, painter: QPainter) -> None:
        at = self._pointer
        if at is not None and self._swatch is None and self._drag != "pan":
            self._tool.paint(painter, at)

    def _point(self, event: QMouseEvent) -> Pointer:
        pixel, slack = as_pixel(event.position()), self._tool.slack
        node = None if slack is None or self._drag == "pan" else self.node_at(pixel, slack)
        is_adding = bool(event.modifiers() & (_KEYS.ShiftModifier | _KEYS.ControlModifier))
        self._pointer = Pointer(pixel, self.camera.to_drawing(pixel), node, is_adding)
        return self._pointer

    def _pane_takes(self, at: Pointer) -> bool:
        if self.pane.on_click is None or at.is_adding or type(self._tool) is not TOOLS["select"]:
            return False
        return self.pane.on_click(at.node, self.edge_at(at.pixel) if at.node is None else None)

    def _select_for_menu(self, at: Pointer) -> None:
        sheet = self.sheet
        if at.node is not None:
            if at.node not in sheet.selected_nodes:
                sheet.select([at.node])
        elif (edge := self.edge_at(at.pixel)) is None:
            sheet.select()
        elif edge not in sheet.selected_edges:
            sheet.select(edges=[edge])

    def _back_out(self) -> None:
        if self.sheet.spotlight is not None and not self._tool.is_busy:
            self.sheet.set_spotlight(None)
        else:
            self._end_gesture()
            self.sheet.select()

    def _nudge(self, right: int, up: int) -> None:
        """Move the selected nodes, or the view if there are none."""
        sheet, nodes = self.sheet, self.sheet.selected_nodes
        if len(nodes) and self.is_editable:
            step = np.array([right, up]) * _NUDGE / self.camera.scale
            sheet.edit("move", Move(nodes, sheet.positions[nodes] + step))
        else:
            self.look_through(self.camera.panned(-right * _PAN_STEP, up * _PAN_STEP))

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
        self.setCursor(self._tool.cursor)
        self.update()

    def _drop_outdated_gesture(self) -> None:
        """After an undo or a new graph, the nodes that a gesture held on to may be gone."""
        content = self.sheet.graph.content
        if self._content not in (None, content):
            self._content, self._pointer = content, None
            self._end_gesture()
        elif self._content is None:
            self._pointer = None
