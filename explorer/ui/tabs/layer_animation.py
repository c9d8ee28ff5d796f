"""A model's layer, played in phases on the canvas of any view that steps through layers."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from explorer.analysis.bound import ModelVsWL
from explorer.looks.colors import ink_on, signed_colors
from explorer.looks.layer_motion import CARD_HEIGHT, Cards, Dots, LayerMotion, around, card_width
from explorer.looks.links import Routes
from explorer.looks.motion import can_animate, captioned
from explorer.looks.scene import Scene
from explorer.looks.theme import Theme
from explorer.looks.versus import class_paints
from explorer.looks.wl_motion import messages, round_phases
from explorer.models.model import Model
from explorer.models.phases import GATHER, TRANSFORM, TRAVEL, Flow
from explorer.models.trace import Trace
from explorer.ui.canvas.painting import font
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.phase_overlay import PhaseOverlay, RoundPainter

_CELL = 0.34  # of a strip, in font sizes


class LayerAnimation:
    """In a refresh: `follow` says which depth to show, and `played` adds the phases to that."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._clock = workspace, workspace.clock
        self._flow: Derived[Flow] = workspace.derived("Following the layer")

    def suits(self, model: Model) -> bool:
        return can_animate(self._workspace.graph) and bool(model.phases(1))

    def follow(self, model: Model, may_play: bool = True) -> int:
        """The depth to show: while the chosen layer plays, the depth before it."""
        workspace = self._workspace
        depth = min(max(workspace.depth, 0), model.depth)
        plays = may_play and self.suits(model) and not workspace.training.is_running

        def names_at(layer: int) -> tuple[str, ...]:
            return tuple(phase.name for phase in model.phases(layer)) if plays else ()

        return self._clock.follow((workspace.graph.structure, model.identity), depth, names_at)

    def played(self, display: Display, model: Model, trace: Trace, head: int = 0) -> Display:
        """With the layer at work on the last canvas."""
        clock, sheet, theme = self._clock, self._workspace.sheet, self._workspace.theme
        if clock.phase is None:
            return display
        layer, look, graph = clock.depth, display.panes[-1].look, sheet.graph
        scope = graph.structure, model.identity, layer, head
        flow = self._flow.get(scope, model.flow, graph, trace.epoch, layer, head)
        overlay = None
        if flow is not None:
            motion = LayerMotion(flow, clock.names, look.node_colors, sheet.focus)
            overlay = PhaseOverlay(clock, sheet, _LayerPainter(motion))
        if sheet.focus is not None:
            look = around(look, graph, sheet.focus, theme)
        step = f"Layer {layer}"
        if trace.attention and trace.attention[layer - 1].heads > 1:
            step += f", head {head + 1}"
        look = captioned(look, step, model.phases(layer), clock.phase)
        return replace(display, panes=(*display.panes[:-1], Pane(sheet, look, 0, overlay=overlay)))

    def beside_wl(self, display: Display, versus: ModelVsWL) -> Display:
        """With the round that bounds the layer on the first of two canvases, in step with it."""
        model, trace, bound = versus.model, versus.trace, versus.bound
        display, clock = self.played(display, model, trace), self._clock
        if clock.phase is None:
            return display
        before, after = (model.traits.wl_round(clock.depth - back) for back in (1, 0))
        if after != before + 1:  # a layer that reads degrees starts with two rounds at once
            return display
        sheet, look, names = self._workspace.sheet, display.panes[0].look, clock.names
        timing = names.index(TRAVEL), names.index(GATHER), names.index(TRANSFORM)
        sent = messages(trace.graph, bound.colors(before), bound.edge_labels)
        paint = RoundPainter(sent, bound.colors(after), class_paints(versus), timing, sheet.focus)
        if sheet.focus is not None:
            look = around(look, sheet.graph, sheet.focus, self._workspace.theme)
        phase = sum(clock.phase >= begins for begins in timing[1:])
        look = captioned(look, f"WL round {after}", round_phases(bool(sent.tags)), phase)
        pane = Pane(sheet, look, 0, overlay=PhaseOverlay(clock, sheet, paint))
        return replace(display, panes=(pane, display.panes[1]))


@dataclass(frozen=True)
class _LayerPainter:
    motion: LayerMotion

    def __call__(self, painter: QPainter, scene: Scene, routes: Routes, position: float) -> None:
        for marks in self.motion.at(routes, position, scene.camera):
            painter.setOpacity(marks.opacity)
            if isinstance(marks, Dots):
                _paint_dots(painter, marks)
            elif marks.texts:
                _paint_numbers(painter, marks, scene.theme)
            elif len(marks.centers):
                _paint_strips(painter, marks, scene.theme)


def _paint_dots(painter: QPainter, dots: Dots) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    each = zip(dots.centers.tolist(), dots.radii.tolist(), dots.colors.tolist(), strict=True)
    for center, radius, color in each:
        painter.setBrush(QColor(*color))
        painter.drawEllipse(QPointF(*center), radius, radius)


def _paint_numbers(painter: QPainter, cards: Cards, theme: Theme) -> None:
    painter.setFont(font(cards.size))
    for index, (center, text) in enumerate(zip(cards.centers.tolist(), cards.texts, strict=True)):
        box = QRectF(0, 0, cards.size * card_width(text), cards.size * CARD_HEIGHT)
        box.moveCenter(QPointF(*center))
        rim, fill, ink = theme.accent, QColor(theme.card), theme.text
        if cards.colors is not None:
            color = cards.colors[index]
            rim, fill, ink = theme.canvas, QColor(*color.tolist()), ink_on(color)
        painter.setPen(QPen(QColor(rim), 1))
        painter.setBrush(fill)
        painter.drawRoundedRect(box, 5, 5)
        painter.setPen(QColor(ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _paint_strips(painter: QPainter, cards: Cards, theme: Theme) -> None:
    """Red is positive and blue negative, as in the arithmetic."""
    shares = np.nan_to_num(cards.vectors / (np.abs(cards.vectors).max() or 1))
    count, width = shares.shape
    cells = signed_colors(np.sign(shares) * np.sqrt(np.abs(shares)), theme.is_dark).tobytes()
    image = QImage(cells, width, count, QImage.Format.Format_RGBA8888)
    painter.setPen(QPen(QColor(theme.accent), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for index, center in enumerate(cards.centers.tolist()):
        box = QRectF(0, 0, cards.size * max(_CELL * width, 2), cards.size)
        box.moveCenter(QPointF(*center))
        painter.drawImage(box, image, QRectF(0, index, width, 1))
        painter.drawRect(box)
