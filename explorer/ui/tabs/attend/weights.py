"""One head's attention: on the whole graph, or that of the selected node."""

import numpy as np

from explorer.analysis.attention import HeadSummary, head_weights, headline, summarize
from explorer.arrays import Ints
from explorer.looks.attention import MEASURES, NODE_MEASURES
from explorer.looks.colors import rgba
from explorer.looks.look import Legend, Swatch
from explorer.models.kind import Rival
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.attend.state import AttendState
from explorer.ui.tabs.attend.view import AttentionView
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.ui.widgets.controls import Form, Picker, button, row
from explorer.ui.widgets.plots import Bars
from explorer.ui.widgets.text import Card, Label
from explorer.wording import counted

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
        tip = "Weights mostly mirror 1/degree. Their difference from uniform is what was learned."
        self.arrows = Picker("Arrows", tip, panel.choose("measure"))
        self.nodes = Picker("Nodes", "What the nodes' colors show.", panel.choose("nodes"))
        self.bars = Bars(
            "Attention by neighbor",
            "The selected node's weights, largest first. Click a bar to select that neighbor.",
            lambda bar: panel.light(None if bar is None else self._neighbors[[bar]]),
            lambda bar: workspace.sheet.pick(self._neighbors[[bar]]),
        )
        self.card = Card()
        self.rival = button(
            "Train its rival",
            "Train the other kind of attention, with the same settings",
            lambda: panel.train(**self._rival.choices) if self._rival else None,
        )
        self.card.column.addWidget(self.rival)
        place = row(self.layer, Label("  Head ", wraps=False), self.head, stretch=2)
        place.setAccessibleName("Layer")
        self.layer.setMinimumWidth(100)
        self._form = Form(place, self.arrows, self.nodes)
        self.add(self._form, self.bars, self.card, grows=(self.bars,))

    def present(self, model: Model, trace: Trace) -> Display:
        (layer, head), node = self.place(trace), self.workspace.sheet.focus
        layers, heads = len(trace.attention), trace.attention[layer - 1].heads
        settings = model.blueprint.settings if model.blueprint else None
        self._rival = settings.rival if settings else None
        choices: dict[int | None, str] = {at: f"{at + 1} of {heads}" for at in range(heads)}
        self.layer.offer({at: f"{at} of {layers}" for at in range(1, layers + 1)}, layer)
        self.head.offer(choices | ({None: "mean of all"} if heads > 1 else {}), head)
        self.arrows.offer(MEASURES, self.measure)
        self.nodes.offer(NODE_MEASURES, first_offered(NODE_MEASURES, self.state.nodes))
        self._form.show_row(self.nodes, node is None)
        self.bars.setVisible(node is not None)
        self.say(
            f"{settings.variant if settings else model.title}, attention in layer {layer}",
            "Each arrow points at the node that listens: the thicker, the more it does. "
            "Select a node to see its weights."
            if node is None
            else self._show_node(trace, layer, head, node),
        )
        arguments = trace, layer, head, self.known_task
        self._show_summary(self._summary.get(self.scope(model), summarize, *arguments))
        return self.display_attention(trace)

    def _show_node(self, trace: Trace, layer: int, head: int | None, node: int) -> str:
        attention, theme = trace.attention[layer - 1], self.workspace.theme
        edges = attention.given_by(node)
        weights = head_weights(attention, head, edges)
        largest, equal = np.argsort(-weights, kind="stable")[:_MOST_BARS], 1 / len(weights)
        self._neighbors = attention.source[edges][largest]
        names = ["self" if at == node else trace.graph.node_name(at)[:6] for at in self._neighbors]
        self.bars.set_theme(theme)
        colors = np.where(weights[largest, None] > equal, rgba(theme.accent), rgba(theme.edge))
        self.bars.show_bars(weights[largest], colors, names, ".2g", level=equal)
        above, others = (
            Swatch("more than an equal share", rgba(theme.accent)),
            Swatch("the others", rgba(theme.edge)),
        )
        self.bars.key = Legend("", (above, others), note="Dashed: an equal share")
        cut = f"Bars: the largest {_MOST_BARS}. " * (len(weights) > _MOST_BARS)
        return (
            f"Node {trace.graph.node_name(node)} shares a weight of 1 between itself and "
            f"{counted(len(weights) - 1, 'neighbor')}. {cut}The dashed line is an equal share."
        )

    def _show_summary(self, summary: HeadSummary | None) -> None:
        self.card.setVisible(summary is not None)
        if summary is not None:
            self.rival.setVisible(summary.informative is not None and self._rival is not None)
            self.rival.setText(f"Train {self._rival and self._rival.title} instead")
            self.card.say(*headline(summary, self._rival))
