"""One node's layer, worked out step by step."""

from explorer.looks.embedding import embedding_look, gathering_look
from explorer.models.arithmetic import ArithmeticStep, plain_node
from explorer.models.external import unknown_steps
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.embed.projections import Projections
from explorer.ui.tabs.embed.state import EmbedState
from explorer.ui.tabs.embed.strips import Strips
from explorer.ui.tabs.model_panel import ModelPanel, ModelView
from explorer.ui.widgets.controls import Form, Picker


class ArithmeticView(ModelView[EmbedState]):
    title = "Arithmetic"

    def __init__(self, panel: ModelPanel[EmbedState], projections: Projections) -> None:
        super().__init__(panel)
        self._projections = projections
        self._steps: Derived[list[ArithmeticStep]] = self.workspace.derived("Working out a node")
        self._example: Derived[int] = self.workspace.derived()
        self.head = Picker("Head", "Each head has weights of its own.", panel.choose("head"))
        self._form, self.strips = Form(self.head), Strips(panel.light)
        self.add(self._form, self.strips)

    def present(self, model: Model, trace: Trace) -> Display:
        workspace, graph = self.workspace, self.workspace.graph
        depths = Depths("Layer", model.depth, first=1)
        layer, focus = depths.clamp(workspace.depth), workspace.sheet.focus
        self.strips.setVisible(model.traits.is_known)
        if not model.traits.is_known:
            self._form.hide()
            self.say("No arithmetic", unknown_steps(model.title))
            look = self.panel.look(embedding_look, trace, layer, self._projections.hues)
            return self.display(look, depths)
        node = self._example.get(graph, plain_node, graph) if focus is None else focus
        heads = trace.attention[layer - 1].heads if trace.attention else 1
        head = min(self.state.head, heads - 1)
        self.head.offer({at: f"{at + 1} of {heads}" for at in range(heads)}, head)
        self._form.setVisible(heads > 1)
        if node is None:
            self.strips.show_steps([], workspace.theme)
            return self.display(self.panel.blank(graph.name), depths, self.strips)
        arguments = graph, trace.epoch, node, layer, head
        steps = self._steps.get(self.scope(model, node, layer, head), model.work_out, *arguments)
        self.strips.show_steps(steps or [], workspace.theme)
        self.say(
            f"Node {graph.node_name(node)} in layer {layer}",
            self._steps.error
            or ("Select any node to see it as v. " if focus is None else "")
            + "Red is positive and blue negative; point at a cell for its exact value.",
        )
        hears = model.traits.uses_edges
        look = self.panel.look(
            gathering_look, trace, layer, node, hears, self._projections.hues, workspace.theme
        )
        return self.display(look, depths, self.strips)
