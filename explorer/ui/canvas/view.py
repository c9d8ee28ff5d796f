"""The part of the canvas that shows a pane: its camera, its pictures and its legend."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats, Ints
from explorer.graph.finding import SpatialIndex, within_hops
from explorer.looks.camera import Camera
from explorer.looks.look import Swatch, blank_look
from explorer.looks.scene import Detail, Emphasis, node_radius
from explorer.looks.theme import Theme
from explorer.ui.canvas.frames import Frame, Frames, render_frame
from explorer.ui.canvas.legend import LegendLayer
from explorer.ui.canvas.painting import font
from explorer.ui.display import Pane
from explorer.ui.state.derived import Derived, same
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace

_ZOOM_RANGE = 1e-3, 2e3  # pixels between neighboring nodes
_LEGIBLE_SPACING = 30  # pixels between neighboring nodes
_MOST_EDGES_IN_MOTION = 100_000
_QUICKLY_DRAWN = 300  # nodes
_REST_MILLISECONDS, _GRACE_MILLISECONDS = 150, 120


class View(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.pane = Pane(workspace.sheet, blank_look(0, workspace.theme, ""))
        self.camera = Camera(1, 1)
        self.magnification = 1.0  # of nodes, lines, text and legend
        self.frames, self._legend = Frames(), LegendLayer()
        self.swatch_boxes: list[tuple[QRectF, Swatch]] = []
        self._keeps_fitting = True  # until the user takes over the camera or the drawing
        self._fitted_for: object = None
        self._camera_before: Camera | None = None  # the user's own, during a close-up
        self._is_outdated = False  # the picture is of another tab
        self._index: SpatialIndex | None = None
        self._drawn: Floats | None = None  # the positions last asked to be drawn
        self.spotlit: Ints | None = None  # the nodes in the sheet's spotlight
        self._spotlit: Derived[Ints] = workspace.derived("Finding neighbors")
        self._motion = workspace.wait(_REST_MILLISECONDS)
        # New colors that are ready within this time come with no blank picture in between.
        self._grace = workspace.wait(_GRACE_MILLISECONDS)
        self._frame: Derived[Frame] = Derived(workspace.jobs, workspace.touch)
        self._next_fade_step = QTimer(self, singleShot=True, interval=12)
        self._next_fade_step.timeout.connect(self.update)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(260, 240)
        for sheet in workspace.document.layouters:
            self._follow(sheet)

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
    def index(self) -> SpatialIndex:
        if self._index is None or self._index.positions is not self.positions:
            self._index = SpatialIndex(self.positions)
        return self._index

    @property
    def radius(self) -> float:
        return node_radius(self.camera, self.sheet.spacing, self.sheet.graph.node_count)

    def pixel_of(self, node: int) -> QPointF:
        return QPointF(*self.camera.to_pixels(self.positions[node]))

    def show_pane(self, pane: Pane) -> None:
        self._keeps_fitting |= pane.sheet is not self.sheet
        if pane.look.is_blank and not self.pane.look.is_blank:
            self._grace.start()
        self._follow_close_up(pane.close_up)
        self.pane, sheet = pane, pane.sheet
        self.spotlit = pane.close_up
        if sheet.spotlight is not None and pane.close_up is None:
            structure = sheet.graph.structure
            self.spotlit = self._spotlit.get(structure, within_hops, structure, *sheet.spotlight)
        self._follow_size()
        if self.positions is not self._drawn:
            self._drawn = self.positions
            self._note_motion()
        if self.workspace.document.layouters[sheet].is_waiting:
            self.frames.show(None, 0)
        elif not (self._grace.isActive() and pane.look.is_blank):
            lit = self.workspace.lit.get(sheet, self.spotlit)
            emphasis = Emphasis(sheet.selected_nodes, sheet.selected_edges, lit)
            most_edges = _MOST_EDGES_IN_MOTION if self._motion.isActive() else None
            frame = self._frame.get(
                sheet.graph,
                render_frame,
                self.devicePixelRatioF(),
                *(sheet.graph, self.positions, sheet.spacing, pane.look, self.camera, self.theme),
                *(emphasis, Detail(self.workspace.shows_names, most_edges)),
            )
            is_overdue = self._is_outdated and not self._grace.isActive()
            if (
                frame is not None
                or self._frame.error
                or is_overdue
                or self._shows_another_drawing()
            ):
                self.frames.show(frame, pane.fade_seconds)
                self._is_outdated = False
                self._grace.stop()
        self.update()

    def expect_another_subject(self) -> None:
        """The picture on show may stay for a moment only, however long the next one takes."""
        self._frame.clear()
        self._is_outdated = True
        self._grace.start()

    def fit(self) -> None:
        self._keeps_fitting, self._fitted_for = True, None
        self.workspace.touch()

    @property
    def is_held(self) -> bool:
        """Whether the camera is the user's, and no longer fits itself to the drawing."""
        return not self._keeps_fitting

    def hold_still(self) -> None:
        self._keeps_fitting = False

    def look_through(self, camera: Camera) -> None:
        self.hold_still()
        self.camera = camera
        self._note_motion()
        self.workspace.touch()

    def reveal(self, nodes: Ints) -> None:
        """Move and step back as little as it takes to have these nodes in view."""
        camera, wanted = self.camera, self.positions[nodes]
        if camera.shows(wanted, self.radius):
            return
        if len(nodes) > 1:  # keep the nodes that are in view there
            corners = camera.to_drawing([(0, 0), (camera.width, camera.height)])
            wanted = np.vstack([wanted, self.positions[self.index.in_box(*corners)]])
        fitted = camera.fitted(wanted, self.sheet.spacing)
        self.look_through(replace(fitted, scale=min(fitted.scale, camera.scale)))

    def close_in_on(self, node: int) -> None:
        """Have the node in view, near enough to tell it from its neighbors."""
        scale = _LEGIBLE_SPACING / self.sheet.spacing
        if self.camera.scale < scale:
            x, y = self.positions[node].tolist()
            self.look_through(replace(self.camera, x=x, y=y, scale=scale))
        self.reveal(np.array([node]))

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
                self.swatch_boxes = self._legend.paint(painter, frame.scene, self.camera)
            self.paint_mark(painter)
        if self.frames.is_fading:
            self._next_fade_step.start()

    def paint_pointer(self, painter: QPainter) -> None:
        """For subclasses: feedback that follows the mouse."""

    def paint_mark(self, painter: QPainter) -> None:
        """For subclasses: what lies over the legend too."""

    def _follow(self, sheet: Sheet) -> None:
        def if_shown(react: Callable[..., object]) -> Callable[..., object]:
            return lambda *news: react(*news) if sheet is self.sheet else None

        sheet.refit.connect(if_shown(self.fit))
        sheet.revealed.connect(if_shown(self.reveal))
        sheet.edited.connect(if_shown(self._note_edit))

    def _shows_another_drawing(self) -> bool:
        last = self.frames.latest
        return (
            last is not None
            and last.structure is not self.sheet.graph.structure
            and self._keeps_fitting
            and last.scene.camera != self.camera
        )

    def _note_edit(self) -> None:
        if self.frames.latest is not None and not self.frames.latest.look.is_blank:
            self._grace.start()
        if self.positions is not self._drawn:
            self.hold_still()

    def _note_motion(self) -> None:
        if self.sheet.graph.edge_count > _MOST_EDGES_IN_MOTION:
            self._motion.start()

    def _follow_close_up(self, nodes: Ints | None) -> None:
        """Close in on other nodes, and go back to where the user was when there are none."""
        last = self.pane.close_up
        if last is None and nodes is not None:
            self._camera_before = None if self._keeps_fitting else self.camera
        if nodes is not None and (last is None or not np.array_equal(last, nodes)):
            self._keeps_fitting, self._fitted_for = True, None
        elif nodes is None and last is not None:
            self.camera = self._camera_before or self.camera
            self._keeps_fitting, self._fitted_for = self._camera_before is None, None

    def _follow_size(self) -> None:
        last, positions = self.camera, self.positions
        self.camera = replace(
            last,
            width=self.width(),
            height=self.height(),
            key_rows=self.pane.look.key_rows_on(self.sheet.graph),
            magnification=self.magnification,
            node_size=self.pane.look.node_size,
        )
        # A narrower canvas, as when a second one opens, must not hide what was in view.
        is_cut = self.camera != last and last.shows(positions) and not self.camera.shows(positions)
        wanted = positions, self.spotlit, replace(self.camera, x=0, y=0, scale=1)
        if is_cut or (self._keeps_fitting and not same(wanted, self._fitted_for)):
            shown = positions if self.spotlit is None else positions[self.spotlit]
            self.camera = self.camera.fitted(shown, self.sheet.spacing)
            self._keeps_fitting, self._fitted_for = True, wanted

    def _message(self) -> str:
        document = self.workspace.document
        if document.layouters[self.sheet].is_waiting:
            return "Laying out…"
        if self.sheet.graph.node_count:
            is_slow = self.frames.latest is None and self.sheet.graph.node_count > _QUICKLY_DRAWN
            return self._frame.error or ("Drawing…" if is_slow else "")
        if document.is_opening:
            return "Opening…"
        if self.workspace.tool == "draw":
            return (
                "Click anywhere to add a node.\nDrag between nodes to add an edge.\n\n"
                "Or paste an edge list, or use the Graph menu to type or generate one."
            )
        # An example would take the place of both graphs of a comparison.
        other_way = "" if document.is_comparing else ", or pick one of the Examples"
        return f"This graph is empty.\nChoose Draw to add nodes{other_way}."
