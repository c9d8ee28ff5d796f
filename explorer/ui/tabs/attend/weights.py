"""One head's attention: on the whole graph, or that of the selected node."""

import numpy as np
from PySide6.QtWidgets import QCheckBox

from explorer.analysis.attention import (
    ROUNDING,
    HeadSummary,
    headline,
    node_story,
    ranking,
    summarize,
)
from explorer.arrays import Ints
from explorer.looks.attention import MEASURES, NODE_MEASURES, reading
from explorer.looks.close_up import is_crowded
from explorer.looks.colors import rgba
from explorer.models.kind import Rival
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.attend.state import AttendState
from explorer.ui.tabs.attend.view import AttentionView
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.ui.widgets.controls import Form, Picker, button, row
from explorer.ui.widgets.listing import Listing
from explorer.ui.widgets.plots import Bars
from explorer.ui.widgets.text import Card, Label, explain

_MOST_BARS = 24


class WeightsView(AttentionView):
    title = "Weights"

    def __init__(self, panel: ModelPanel[AttendState]) -> None:
        super().__init__(panel)
        workspace = self.workspace
        self._neighbors: Ints = np.empty(0, dtype=int)
        self._summary: Derived[HeadSummary] = workspace.derived("Measuring attention")
        self._rival: Rival | None = None
        self.layer = Picker("Layer", "The layer whose attention is shown.", workspace.set_depth)
        self.head = Picker("Head", "Each head has weights of its own.", panel.choose("head"))
        tip = "Weights fall with the degree. Their difference from uniform shows who is favored."
        self.arrows = Picker("Arrows", tip, panel.choose("measure"))
        self.nodes = Picker("Nodes", "What the nodes' colors show.", panel.choose("nodes"))
        self.bars = Bars(
            "Attention by neighbor",
            "The selected node's weights, largest first. Click a bar to select that neighbor.",
            lambda bar: panel.light(None if bar is None else self._neighbors[[bar]]),
            lambda bar: workspace.sheet.pick(self._neighbors[[bar]]),
        )
        self._focused: Ints = np.empty(0, dtype=int)
        self.focused = Listing(
            "The most focused nodes",
            "Those whose weights are least even. Click one to select it.",
            self._go_to_focused,
            lambda line: panel.light(None if line is None else self._focused[[line]]),
        )
        self._focused_title = Label("The most focused nodes", "strong")
        self.close_up = QCheckBox("Gather its neighbors around it")
        explain(self.close_up, "Close-up", "Only for the view: the drawing stays as it is.")
        self.close_up.clicked.connect(lambda is_on: panel.change(close_up=is_on))
        self.card = Card()
        self.rival = button(
            "Train its rival",
            "Train the other kind of attention, with the same settings",
            lambda: panel.train(**self._rival.choices) if self._rival else None,
        )
        self.card.column.addWidget(self.rival)
        place = row(self.layer, Label("  Head  ", wraps=False), self.head, stretch=2)
        place.setAccessibleName("Layer")
        self.layer.setMinimumWidth(100)
        self._form = Form(place, self.arrows, self.nodes)
        listed = self._focused_title, self.focused
        widgets = self._form, self.close_up, self.bars, self.card, *listed
        self.add(*widgets, grows=(self.bars, self.focused))

    def present(self, model: Model, trace: Trace) -> Display:
        (layer, head), node = self.place(trace), self.workspace.sheet.focus
        layers, heads = len(trace.attention), trace.attention[layer - 1].heads
        settings = model.blueprint.settings if model.blueprint else None
        self._rival = settings.rival if settings else None
        choices: dict[int | None, str] = {at: f"{at + 1} of {heads}" for at in range(heads)}
        numbers = {at: f"{trace.layer_of(at)} of {model.depth}" for at in range(1, layers + 1)}
        self.layer.offer(numbers, layer)
        self.head.offer(choices | ({None: "mean of all"} if heads > 1 else {}), head)
        self.arrows.offer(MEASURES, self.measure)
        self.nodes.offer(NODE_MEASURES, self.node_measure)
        self._form.show_row(self.nodes, node is None)
        self.bars.setVisible(node is not None)
        self.close_up.setVisible(node is not None and is_crowded(trace.graph))
        self.close_up.setChecked(self.state.close_up)
        display = self.display_attention(trace)  # the picture first, and the figures after it
        name = settings.variant if settings else model.title
        self.say(
            f"{name}, attention in layer {trace.layer_of(layer)}",
            reading(self.measure, trace.graph)
            if node is None
            else self._show_node(trace, layer, head, node),
        )
        arguments = trace, layer, head, self.known_task
        self._show_summary(self._summary.get(self.scope(model), summarize, *arguments))
        return display

    def _go_to_focused(self, line: int) -> None:
        self.workspace.unlight()  # or its neighbors would come up faded
        self.workspace.sheet.pick(self._focused[[line]])

    def _show_node(self, trace: Trace, layer: int, head: int | None, node: int) -> str:
        found, theme = ranking(trace.attention[layer - 1], head, node), self.workspace.theme
        weights, equal = found.weights[:_MOST_BARS], 1 / max(len(found.weights), 1)
        self._neighbors = found.sources[:_MOST_BARS]
        names = ["self" if at == node else trace.graph.node_name(at)[:6] for at in self._neighbors]
        self.bars.set_theme(theme)
        colors = np.where(weights[:, None] > equal + ROUNDING, rgba(theme.accent), rgba(theme.edge))
        self.bars.show_bars(weights, colors, names, ".2g", level=equal)
        return node_story(trace.graph.node_name(node), found, node, _MOST_BARS)

    def _show_summary(self, summary: HeadSummary | None) -> None:
        self.card.setVisible(summary is not None)
        focused = {} if summary is None else summary.focused
        self._focused = np.array(list(focused), dtype=int)
        self.focused.show_lines(list(focused.values()))
        for widget in (self._focused_title, self.focused):
            widget.setVisible(bool(focused))
        if summary is not None:
            self.rival.setVisible(summary.informative is not None and self._rival is not None)
            self.rival.setText(f"Train {self._rival and self._rival.title} instead")
            self.card.say(*headline(summary, self._rival))
