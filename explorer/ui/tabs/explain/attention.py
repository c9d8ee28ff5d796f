"""Attention against measured effect, a dot for each edge."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from explorer.explaining.agreement import Agreement, agreement
from explorer.explaining.examination import Examination
from explorer.explaining.explanation import Explanation
from explorer.looks.explanation import effect_colors
from explorer.looks.theme import Theme
from explorer.models.trace import Trace
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.explain.examiner import Examiner
from explorer.ui.tabs.explain.state import ExplainState
from explorer.ui.tabs.explain.subject_view import SubjectView
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.ui.widgets.plots import Plot
from explorer.ui.widgets.text import Label

_NEAR = 12  # pixels


def _judged(why: Explanation, trace: Trace) -> tuple[Agreement, str]:
    found = agreement(why, trace)
    return found, found.sentence


class AgreementPlot(Plot):
    def __init__(
        self, on_hover: Callable[[int | None], object], on_click: Callable[[int], object]
    ) -> None:
        tip = "A dot for each edge. Point at one to find it, or click to switch it off."
        super().__init__("Attention against effect", tip, height=190)
        self._on_hover, self._on_click = on_hover, on_click
        self.found: Agreement | None = None
        self._hovered: int | None = None
        self._zero, self._dots = pg.InfiniteLine(angle=0), pg.ScatterPlotItem(size=9, pen=None)
        self.addItem(self._zero)
        self.addItem(self._dots)
        self.getAxis("left").setWidth(58)

    def show_agreement(self, found: Agreement, theme: Theme) -> None:
        if not self.set_theme(theme) and found is self.found:
            return
        self.found, effects = found, found.why.effects
        colors = effect_colors(np.array([1.0, -1.0]), 1.3, theme).tolist()
        brushes = [pg.mkBrush(*color[:3], 190) for color in colors]
        self._dots.setData(found.attention, effects, brush=[brushes[int(e < 0)] for e in effects])
        self._zero.setPen(pg.mkPen(theme.muted, style=Qt.PenStyle.DashLine))
        self.setLabel("bottom", "attention along the edge", color=theme.muted)
        self.setLabel("left", "effect", color=theme.muted)
        low, high = float(effects.min(initial=0)), float(effects.max(initial=0))
        widest = float(found.attention.max(initial=0)) or 1
        self.setRange(xRange=(0, widest), yRange=(low, high if high > low else 1), padding=0.07)

    def dot_of(self, place: int) -> QPointF:
        """In the widget's pixels, for the edge at this place in the ranking."""
        assert self.found is not None
        spot = QPointF(self.found.attention[place], self.found.why.effects[place])
        return QPointF(self.mapFromScene(self.getViewBox().mapViewToScene(spot)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._edge_at(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (edge := self._edge_at(event)) is not None:
            self._on_click(edge)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _edge_at(self, event: QMouseEvent) -> int | None:
        if self.found is None or not len(self.found.attention):
            return None
        box = self.getViewBox()
        at = box.mapSceneToView(self.mapToScene(event.position().toPoint()))
        wide, high = box.viewPixelSize()
        gaps = np.hypot(
            (self.found.attention - at.x()) / wide, (self.found.why.effects - at.y()) / high
        )
        return self.found.why.ranking.items[gaps.argmin()] if gaps.min() <= _NEAR else None

    def _hover(self, edge: int | None) -> None:
        if edge != self._hovered:
            self._hovered = edge
            self._on_hover(edge)


class AgreementView(SubjectView):
    title = "Attention"
    about = "Whether the edges that get the most attention are those that matter"

    def __init__(self, panel: ModelPanel[ExplainState], examiner: Examiner) -> None:
        super().__init__(panel, examiner)
        self._agreement: Derived[tuple[Agreement, str]] = examiner.derived(
            "Following the attention"
        )
        self.plot = AgreementPlot(self.light_edge, lambda edge: self.try_without([edge]))
        note = (
            "Attention says where a node listens, and not whether what it hears helps. Heads are "
            "averaged, and weights multiplied along each path."
        )
        self.fill(self.plot, Label(note, role="muted"), grows=0)

    def applies(self) -> bool:
        model = self.training.model
        return model is not None and model.traits.has_attention

    def explain(self, found: Examination, trace: Trace) -> Display:
        why = found.why
        judged = self._agreement.get(None, _judged, why, trace)
        self.say("Does attention explain it?", "…" if judged is None else judged[1])
        self.plot.setVisible(judged is not None)
        if judged is not None:
            self.plot.show_agreement(judged[0], self.workspace.theme)
        return self.picture(found)
