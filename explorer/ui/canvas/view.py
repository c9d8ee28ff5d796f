"""The part of the canvas that shows a pane: its camera, its pictures and its legend."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats
from explorer.looks.camera import Camera
from explorer.looks.look import Swatch, blank_look
from explorer.looks.scene import Emphasis, node_radius
from explorer.looks.theme import Theme
from explorer.ui.canvas.frames import Frame, Frames, render_frame
from explorer.ui.canvas.legend import paint_legend
from explorer.ui.canvas.painting import font
from explorer.ui.display import Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace

_ZOOM_RANGE = 1e-3, 2e3  # pixels between neighboring nodes


class View(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.pane = Pane(workspace.sheet, blank_look(0, workspace.theme, ""))
        self.camera = Camera(1, 1)
        self.frames = Frames()
        self.swatch_boxes: list[tuple[QRectF, Swatch]] = []
        self._keeps_fitting = True  # until the user takes over the camera or the drawing
        self._fitted_for: tuple[Floats, int, int] | None = None
        self._frame: Derived[Frame] = Derived(workspace.jobs, workspace.touch)
        self._next_fade_step = QTimer(self, singleShot=True, interval=12)
        self._next_fade_step.timeout.connect(self.update)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(260, 240)
        for sheet in workspace.document.layouters:
            sheet.refit.connect(lambda sheet=sheet: self.fit() if sheet is self.sheet else None)

    @property
    def sheet(self) -> Sheet:
        return self.pane.sheet

    @property
    def theme(self) -> Theme:
        return self.workspace.theme

    @property
    def positions(self) -> Floats:
        shown = self.pane.positions
        fits = shown is not None and len(shown) == self.sheet.graph.node_count
        return shown if shown is not None and fits else self.sheet.positions

    @property
    def radius(self) -> float:
        return node_radius(self.camera, self.sheet.spacing, self.sheet.graph.node_count)

    def pixel_of(self, node: int) -> QPointF:
        return QPointF(*self.camera.to_pixels(self.positions[node]))

    def show_pane(self, pane: Pane) -> None:
        self._keeps_fitting |= pane.sheet is not self.sheet
        self.pane, sheet = pane, pane.sheet
        self._follow_size()
        if self.workspace.document.layouters[sheet].is_waiting:
            self.frames.show(None, 0)
        else:
            emphasis = Emphasis(
                sheet.selected_nodes, sheet.selected_edges, self.workspace.lit.get(sheet)
            )
            frame = self._frame.get(
                sheet.graph,
                render_frame,
                *(sheet.graph, self.positions, sheet.spacing, pane.look, self.camera, self.theme),
                *(emphasis, self.devicePixelRatioF()),
            )
            if frame is not None or self._frame.error:
                self.frames.show(frame, pane.fade_seconds)
        self.update()

    def fit(self) -> None:
        self._keeps_fitting, self._fitted_for = True, None
        self.workspace.touch()

    def hold_still(self) -> None:
        self._keeps_fitting = False

    def look_through(self, camera: Camera) -> None:
        self.hold_still()
        self.camera = camera
        self.workspace.touch()

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        spacing = self.camera.scale * self.sheet.spacing
        factor = float(np.clip(spacing * factor, *_ZOOM_RANGE)) / spacing
        middle = (self.width() / 2, self.height() / 2)
        self.look_through(self.camera.zoomed(factor, np.array(middle) if pixel is None else pixel))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.workspace.touch()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.theme.canvas)
            self.frames.paint(painter, self.camera)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            frame = self.frames.latest
            if frame is not None and self.pane.overlay is not None:
                self.pane.overlay(painter, replace(frame.scene, camera=self.camera))
            self.paint_pointer(painter)
            if message := self._message():
                painter.setFont(font(17))
                painter.setPen(QColor(self.theme.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(30, 0, -30, 0), flags, message)
                self.swatch_boxes = []
            elif frame is not None:
                legend = frame.scene.legend
                self.swatch_boxes = paint_legend(
                    painter, legend, self.theme, self.width(), self.height()
                )
        if self.frames.is_fading:
            self._next_fade_step.start()

    def paint_pointer(self, painter: QPainter) -> None:
        """For subclasses: feedback that follows the mouse."""

    def _follow_size(self) -> None:
        self.camera = replace(self.camera, width=self.width(), height=self.height())
        last, size = self._fitted_for, (self.width(), self.height())
        if self._keeps_fitting and (
            last is None or last[0] is not self.positions or last[1:] != size
        ):
            self.camera = self.camera.fitted(self.positions, self.sheet.spacing)
            self._fitted_for = self.positions, *size

    def _message(self) -> str:
        document = self.workspace.document
        if document.layouters[self.sheet].is_waiting:
            return "Laying out…"
        if self.sheet.graph.node_count:
            return self._frame.error or ""
        if document.is_opening:
            return "Opening…"
        if self.workspace.tool == "draw":
            return "Click anywhere to add a node.\nDrag from one node to another to add an edge."
        return "This graph is empty.\nChoose Draw to add nodes, or pick one of the Examples."
