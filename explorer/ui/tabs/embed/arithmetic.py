"""One node's layer, worked out step by step."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QApplication

from explorer.looks.arithmetic_text import as_latex, as_text
from explorer.looks.embedding import embedding_look, gathering_look
from explorer.looks.layer_motion import vector_look
from explorer.models.arithmetic import ArithmeticStep, plain_node
from explorer.models.external import unknown_steps
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.embed.projections import Projections
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.embed.strips import Strips
from explorer.ui.tabs.layer_animation import LayerAnimation
from explorer.ui.tabs.model_panel import ModelPanel, ModelView
from explorer.ui.widgets.controls import Form, Picker, button, row
from explorer.ui.widgets.text import Label


class ArithmeticView(ModelView[EmbedState]):
    title = "Arithmetic"

    def __init__(self, panel: ModelPanel[EmbedState], projections: Projections) -> None:
        super().__init__(panel)
        self._projections, self._animation = projections, LayerAnimation(self.workspace)
        self._steps: Derived[list[ArithmeticStep]] = self.workspace.derived("Working out a node")
        self._example: Derived[int] = self.workspace.derived()
        self._heading = ""
        self.head = Picker("Head", "Each head has weights of its own.", panel.choose("head"))
        self._form, self.strips = Form(self.head), Strips(panel.light)
        self.copy_text = button("Copy text", "Copy all steps", lambda: self._copy(as_text))
        self.copy_latex = button("Copy LaTeX", "Copy all steps", lambda: self._copy(as_latex))
        self._controls = row(self._form, Label(), self.copy_text, self.copy_latex, stretch=0)
        self.add(self._controls, self.strips)

    def present(self, model: Model, trace: Trace) -> Display:
        workspace, graph, theme = self.workspace, self.workspace.graph, self.workspace.theme
        is_animated, depth = self._animation.suits(model), self._animation.follow(model)
        depths = Depths("Layer", model.depth, first=0 if is_animated else 1)
        layer, focus = max(depths.clamp(workspace.depth), 1), workspace.sheet.focus
        hues = self._projections.hues
        for each in (self.strips, self._controls):
            each.setVisible(model.traits.is_known)
        if not model.traits.is_known:
            self.say("No arithmetic", unknown_steps(model.title))
            return self.display(self.panel.look(embedding_look, trace, layer, hues), depths)
        node = self._example.get(graph, plain_node, graph) if focus is None else focus
        heads = trace.attention[layer - 1].heads if trace.attention else 1
        head = min(self.state.head, heads - 1)
        self.head.offer({at: f"{at + 1} of {heads}" for at in range(heads)}, head)
        self._form.setVisible(heads > 1)
        large = None if is_animated else self.strips
        if node is None:
            self.strips.show_steps([], theme)
            return self.display(self.panel.blank(graph.name), depths, large)
        arguments = graph, trace.epoch, node, layer, head
        scope = graph.structure, model.identity, node, layer, head
        steps = self._steps.get(scope, model.work_out, *arguments)
        clock, reached = workspace.clock, None
        if is_animated and depth < layer:
            reached = ("", *clock.names[: 0 if clock.phase is None else clock.phase + 1])
        self.strips.show_steps(steps or [], theme, reached)
        for each in (self.copy_text, self.copy_latex):
            each.setEnabled(bool(steps))
        heading = f"Node {graph.node_name(node)} in layer {layer}"
        self._heading = f"{model.title}: {heading}" + (f", head {head + 1}" if heads > 1 else "")
        self.say(heading, self._steps.error or _hint(focus is None, reached == ("",)))
        if is_animated:
            look = self.panel.look(
                vector_look if model.is_by_hand else embedding_look, trace, depth, hues
            )
            return self._animation.played(self.display(look, depths), model, trace, head)
        hears = model.traits.uses_edges
        look = self.panel.look(gathering_look, trace, layer, node, hears, hues, theme)
        senders = trace.graph.structure.neighbors(node)
        return self.display(look, depths, large, around=(node, senders))

    def _copy(self, write: Callable[[str, Sequence[ArithmeticStep]], str]) -> None:
        QApplication.clipboard().setText(write(self._heading, self.strips.steps))
        self.workspace.notices.tell("Copied the arithmetic.")


def _hint(is_example: bool, is_before: bool) -> str:
    if is_before:
        return "This is what goes in. Press play, or step through the phases."
    colors = "Red is positive and blue negative; point at a cell for its exact value."
    return f"Select any node to see it as v. {colors}" if is_example else colors
