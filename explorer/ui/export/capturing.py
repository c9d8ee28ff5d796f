"""Take figures of what the window shows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsView, QWidget

from explorer.looks.drawing import Framing
from explorer.looks.theme import Theme
from explorer.ui.exhibits import exhibits_in, paints_itself
from explorer.ui.export.figures import PlotFigure, ViewFigure
from explorer.ui.export.marks import record
from explorer.ui.export.wl_figures import table_figure, trees_figure
from explorer.ui.shell import Shell
from explorer.ui.tabs.embed.scatter import Scatter
from explorer.ui.tabs.phase_overlay import PhaseOverlay
from explorer.ui.tabs.wl.panel import WLPanel
from explorer.ui.tabs.wl.trees import Trees


def view_figure(window: Shell) -> ViewFigure | None:
    """None while a canvas has no picture yet."""
    frames = [canvas.frames.latest for canvas in window.stage.shown]
    drawings = tuple(frame.drawing.framed(Framing()) for frame in frames if frame is not None)
    moving = (canvas.pane.overlay for canvas in window.stage.shown)
    phases = tuple(each.frozen() if isinstance(each, PhaseOverlay) else None for each in moving)
    return ViewFigure(drawings, phases) if len(drawings) == len(frames) else None


def figures_on_offer(window: Shell) -> dict[str, Callable[[], PlotFigure]]:
    """All but the view that the open tab has to export, by name."""
    theme, panel = window.workspace.theme, window.tabs.panel(window.tabs.title)
    figures: dict[str, Callable[[], PlotFigure]] = {
        f"Plot: {name}": partial(plot_figure, plot, theme)
        for name, plot in plots_on_show(window).items()
        if not isinstance(plot, Trees)
    }
    if isinstance(panel, WLPanel) and (shown := panel.shown) is not None:
        if shown.picture.table is not None:
            figures["The round's table"] = partial(table_figure, shown.picture, theme)
        if names := {node: shown.name(node) for node in shown.roots}:
            figures["The unfolding tree"] = partial(trees_figure, shown.picture, names, theme)
    return figures


def plots_on_show(window: Shell) -> dict[str, QWidget]:
    """The open tab's widgets that paint a picture of their own, by name."""
    large, panel = window.showcase.exhibit, window.tabs.panel(window.tabs.title)
    exhibits = [*([] if large is None else [large]), *exhibits_in(panel)]
    return {each.accessibleName(): each for each in exhibits if paints_itself(each)}


def plot_figure(plot: QWidget, theme: Theme) -> PlotFigure:
    """A plot that the panel or the canvas explains has a `key`, which does so in a picture."""

    def paint(painter: QPainter) -> None:
        if isinstance(plot, QGraphicsView):
            _draw_items(plot, painter)
        else:
            plot.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)

    figure = PlotFigure(*record((plot.width(), plot.height()), paint), plot.accessibleName(), theme)
    if isinstance(plot, Scatter) and plot.picture.value is not None:
        scene = plot.picture.value[1]
        return replace(figure, legend=scene.legend, scene=scene)
    return replace(figure, legend=getattr(plot, "key", figure.legend))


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
