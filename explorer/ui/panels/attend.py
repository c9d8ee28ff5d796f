"""The Attend tab: a GAT's attention, per layer and head."""

from typing import Any, ClassVar

import numpy as np

from explorer.arrays import Ints
from explorer.looks.attention import attention_look, head_weights
from explorer.looks.colors import amount_colors
from explorer.runs.run import Run
from explorer.runs.trace import Trace
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.panels.model_panel import ModelPanel
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Form, Picker
from explorer.ui.widgets.plots import Bars
from explorer.wording import counted

_MOST_BARS = 24


class AttendPanel(ModelPanel):
    about = "How much a GAT's nodes attend to each neighbor"
    invitation = (
        "A GAT learns how much each node should listen to each neighbor. Train one to see it."
    )
    needs_model = "gat"
    defaults: ClassVar[dict[str, Any]] = {"head": 0}

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._neighbors: Ints = np.empty(0, dtype=int)
        self.layer = Picker("Layer", "The layer whose attention is shown.", workspace.set_depth)
        self.head = Picker("Head", "Each head has weights of its own.", self.choose("head"))
        self.bars = Bars(
            "Attention by neighbor",
            "The selected node's weights, largest first. Click a bar to select that neighbor.",
            lambda bar: self.light(None if bar is None else self._neighbors[[bar]]),
            lambda bar: workspace.sheet.select(self._neighbors[[bar]]),
        )
        self.fill(Form(self.layer, self.head), self.bars)

    def show_trace(self, run: Run, trace: Trace) -> Display:
        workspace, node = self.workspace, self.workspace.sheet.focus
        depths = Depths("Layer", len(trace.attention), first=1)
        layer = depths.clamp(workspace.depth)
        heads = trace.attention[layer - 1].heads
        head = self.choices["head"]
        head = 0 if heads == 1 else None if head is None else min(head, heads - 1)
        choices: dict[int | None, str] = {at: f"{at + 1} of {heads}" for at in range(heads)}
        self.layer.offer({at: f"{at} of {depths.last}" for at in range(1, depths.last + 1)}, layer)
        self.head.offer(choices | ({None: "mean of all"} if heads > 1 else {}), head)
        self.heading.setText(f"Attention in layer {layer}")
        self.bars.setVisible(node is not None)
        if node is None:
            self.sentence.say(
                "Each arrow points at the node that listens: the thicker, the more it does. "
                "Select a node to see its weights."
            )
        else:
            self._show_node(trace, layer, head, node)
        look = self.look(attention_look, trace, layer, head, node, workspace.theme)
        pane = Pane(workspace.sheet, look, 0 if workspace.training.is_running else 0.15)
        return Display((pane,), depths, has_epochs=True)

    def _show_node(self, trace: Trace, layer: int, head: int | None, node: int) -> None:
        attention, theme = trace.attention[layer - 1], self.workspace.theme
        edges = attention.given_by(node)
        weights = head_weights(attention, head)[edges]
        largest = np.argsort(-weights, kind="stable")[:_MOST_BARS]
        self._neighbors = attention.source[edges][largest]
        names = ["self" if at == node else trace.graph.node_name(at)[:6] for at in self._neighbors]
        self.bars.set_theme(theme)
        colors = amount_colors(weights[largest] / weights.max(), theme.is_dark)
        self.bars.show_bars(weights[largest], colors, names, ".2f")
        others = counted(len(weights) - 1, "neighbor")
        self.sentence.say(
            f"Node {trace.graph.node_name(node)} shares a weight of 1 between itself and "
            f"{others}. Equal shares would be {1 / len(weights):.2f}."
        )
