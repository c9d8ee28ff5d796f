"""Take figures of what the window shows."""

import inspect
from functools import reduce

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsView, QWidget

from explorer.looks.theme import Theme
from explorer.ui.export.figures import PlotFigure, ViewFigure
from explorer.ui.export.marks import Notebook
from explorer.ui.shell import Shell
from explorer.ui.tabs.embed.scatter import Scatter

_LOWEST_PLOT = 60  # pixels; what is lower and paints itself is a control


def view_figure(window: Shell) -> ViewFigure | None:
    """None while a canvas has no picture yet, or only the sketch that it shows in motion."""
    frames = [canvas.frames.latest for canvas in window.stage.shown]
    scenes = tuple(frame.scene for frame in frames if frame and frame.scene.is_complete)
    return ViewFigure(scenes) if len(scenes) == len(frames) else None


def plots_on_show(window: Shell) -> dict[str, QWidget]:
    """The open tab's widgets that paint a picture of their own, by name."""
    plots = [
        widget
        for widget in window.tabs.panel(window.tabs.title).findChildren(QWidget)
        if inspect.isfunction(type(widget).paintEvent)
        and widget.isVisible()
        and widget.accessibleName()
        and widget.height() >= _LOWEST_PLOT
    ]
    wholes = (plot for plot in plots if plot.parentWidget() not in plots)
    return {plot.accessibleName(): plot for plot in wholes}


def plot_figure(plot: QWidget, theme: Theme) -> PlotFigure:
    notebook = Notebook((plot.width(), plot.height()))
    with QPainter(notebook) as painter:
        if isinstance(plot, QGraphicsView):
            _draw_items(plot, painter)
        else:
            plot.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
    used = reduce(QRectF.united, (mark.box for mark in notebook.marks), QRectF())
    box = used.toAlignedRect().intersected(plot.rect())
    picture = plot.picture.value if isinstance(plot, Scatter) else None
    scene = None if picture is None else picture[1]
    return PlotFigure(tuple(notebook.marks), box, plot.accessibleName(), theme, scene)


def _draw_items(plot: QGraphicsView, painter: QPainter) -> None:
    # In export mode, pyqtgraph draws shapes where it would stamp cached pixels.
    items = [item for item in plot.scene().items() if isinstance(item, pg.GraphicsItem)]
    for item in items:
        item.setExportMode(True, {"antialias": True})
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shown = plot.mapToScene(plot.viewport().rect()).boundingRect()
        plot.scene().render(painter, QRectF(plot.viewport().rect()), shown)
    finally:
        for item in items:
            item.setExportMode(False)
