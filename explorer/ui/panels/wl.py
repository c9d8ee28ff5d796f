"""The WL tab: refinement, round by round."""

from typing import Any, ClassVar

import numpy as np

from explorer.looks.look import Look
from explorer.looks.wl import wl_look
from explorer.ui.display import Depths, Display, Pane
from explorer.ui.panels.panel import Panel
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Form, Picker
from explorer.ui.widgets.plots import Bars
from explorer.ui.widgets.text import Card, Label
from explorer.wl.refinement import Refinement, refine
from explorer.wording import counted, listed

_FADE_SECONDS = 0.5


class WLPanel(Panel):
    about = "Weisfeiler-Lehman refinement: which nodes can be told apart in k rounds"
    defaults: ClassVar[dict[str, Any]] = {"start": None}

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.refinement: Derived[Refinement] = workspace.derived("Refining")
        self._shown: Look | None = None
        self.heading, self.sentence, self.node = Label(role="heading"), Label(), Card()
        self.start = Picker("Start from", "The colors of round 0.", self.choose("start"))
        self.caption = Label(role="muted")
        self.histogram = Bars(
            "Nodes per color class",
            "Point at a bar to light up its class; click to select it.",
            lambda bar: self.light(None if bar is None else self._members(bar)),
            lambda bar: workspace.sheet.select(self._members(bar)),
        )
        widgets = self.heading, self.sentence, Form(self.start), self.caption, self.histogram
        self.add(*widgets, self.node, grows=self.histogram)

    def refresh(self) -> Display:
        workspace, graph = self.workspace, self.workspace.graph
        start = self.choices["start"] if self.choices["start"] in graph.node_attributes else None
        self.start.offer({None: "one color"} | {key: key for key in graph.node_attributes}, start)
        self.histogram.set_theme(workspace.theme)
        refinement = self.refinement.get((graph, start), refine, graph, None, start)
        if refinement is None or graph.node_count == 0:
            self.heading.setText("Refining…" if self.refinement.is_busy else "Nothing to refine")
            self.sentence.say(self.refinement.error or "WL colors each node by its surroundings.")
            self._show_histogram(self.blank(graph.name))
            self.node.hide()
            return Display((Pane(workspace.sheet, self.blank(graph.name)),))
        pace = min(Depths.seconds_per_step, 15 / max(refinement.rounds, 1))
        depths = Depths(
            "Round", refinement.rounds, 0, f"from {start or 'one color'}", max(pace, 0.02)
        )
        depth = depths.clamp(workspace.depth)
        classes = counted(refinement.class_count(depth), "color class", "color classes")
        self.heading.setText(f"{classes}, stable" if depth == refinement.rounds else classes)
        self.sentence.say(_story(refinement, depth, start))
        look = self.look(wl_look, refinement, depth)
        self._show_histogram(look)
        self._show_node(refinement, depth)
        return Display((Pane(workspace.sheet, look, min(_FADE_SECONDS, pace / 2)),), depths)

    def _members(self, bar: int) -> Any:
        assert self._shown is not None
        return np.flatnonzero(self._shown.groups == self._shown.legend.swatches[bar].group)

    def _show_histogram(self, look: Look) -> None:
        if look is self._shown:
            return
        self._shown, swatches = look, look.legend.swatches
        sizes = np.bincount(look.groups if look.groups is not None else [0])
        heights = sizes[[swatch.group or 0 for swatch in swatches]].astype(float)
        colors = np.array([swatch.color for swatch in swatches])
        self.histogram.show_bars(heights, colors, [swatch.label for swatch in swatches])
        which = f"the {len(swatches)} largest classes" if look.legend.unlisted else "each class"
        self.caption.setText(f"Nodes in {which}")

    def _show_node(self, refinement: Refinement, depth: int) -> None:
        graph, node = self.workspace.graph, self.workspace.sheet.focus
        self.node.show()
        if node is None:
            self.node.say("", "Select a node to see how it got its color.")
            return
        body = "That is the color it starts with."
        if depth > 0:
            before = refinement.colors(depth - 1)
            around = listed(map(str, np.sort(before[graph.structure.neighbors(node)])), 24)
            body = f"In round {depth - 1} it had color {before[node]}, and its neighbors: {around}."
        self.node.say(
            f"Node {graph.node_name(node)} has color {refinement.colors(depth)[node]}", body
        )


def _story(refinement: Refinement, depth: int, start: str | None) -> str:
    if depth == refinement.rounds:
        return (
            "No further round splits a class. Nodes that share a color now will look the same "
            "to WL in every round."
        )
    if depth == 0:
        return (
            f"Nodes start with {f'a color for their {start}' if start else 'the same color'}. "
            "Press play: in each round, nodes whose neighbors' colors differ get different colors."
        )
    new = refinement.class_count(depth) - refinement.class_count(depth - 1)
    return (
        f"Round {depth:,} added {counted(new, 'color')}. Nodes that still share a color look the "
        f"same as far as {counted(depth, 'hop')} away."
    )
