"""Take figures of what the window shows."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPicture
from PySide6.QtWidgets import QGraphicsView, QWidget

from explorer.looks.theme import Theme
from explorer.ui.canvas.painting import font
from explorer.ui.export.figures import PlotFigure, ViewFigure

if TYPE_CHECKING:
    from explorer.ui.window import Window

_LOWEST_PLOT = 60  # pixels; what is lower and paints itself is a control
_MARGIN, _TITLE_HEIGHT = 12, 28


def view_figure(window: Window) -> ViewFigure | None:
    """None while a canvas has no picture yet."""
    frames = [canvas.frames.latest for canvas in window.stage.shown]
    scenes = tuple(frame.scene for frame in frames if frame is not None)
    return ViewFigure(scenes) if len(scenes) == len(frames) else None


def plots_on_show(window: Window) -> dict[str, QWidget]:
    """The open tab's widgets that paint a picture of their own, by name."""
    return {
        widget.accessibleName(): widget
        for widget in window.tabs.panel(window.tabs.title).findChildren(QWidget)
        if inspect.isfunction(type(widget).paintEvent)
        and widget.isVisible()
        and widget.accessibleName()
        and widget.height() >= _LOWEST_PLOT
    }


def plot_figure(plot: QWidget, theme: Theme) -> PlotFigure:
    """The plot under its name, recorded as vectors."""
    size = plot.width() + 2 * _MARGIN, plot.height() + 2 * _MARGIN + _TITLE_HEIGHT
    picture = QPicture()
    picture.setBoundingRect(QRect(0, 0, *size))
    with QPainter(picture) as painter:
        painter.fillRect(0, 0, *size, theme.canvas)
        painter.setFont(font(14, bold=True))
        painter.setPen(QColor(theme.text))
        title = painter.fontMetrics().elidedText(
            plot.accessibleName(), Qt.TextElideMode.ElideRight, plot.width()
        )
        painter.drawText(QPointF(_MARGIN, _MARGIN + 14), title)
        painter.translate(_MARGIN, _MARGIN + _TITLE_HEIGHT)
        if isinstance(plot, QGraphicsView):
            _draw_items(plot, painter)
        else:
            plot.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
    return PlotFigure(picture, size, plot.accessibleName())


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
