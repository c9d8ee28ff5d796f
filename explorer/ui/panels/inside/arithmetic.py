"""One node's layer, worked out step by step."""

from explorer.analysis.arithmetic import Step, plain_node, work_out
from explorer.analysis.projection import SteadyProjection
from explorer.looks.embedding import gathering_look
from explorer.runs.run import Run
from explorer.runs.trace import Trace
from explorer.ui.display import Depths, Display
from explorer.ui.panels.inside.strips import Strips
from explorer.ui.panels.model_panel import ModelPanel, ModelView
from explorer.ui.state.derived import Derived
from explorer.ui.widgets.controls import Form, Picker


class ArithmeticView(ModelView):
    title = "Arithmetic"

    def __init__(self, panel: ModelPanel, hues: SteadyProjection) -> None:
        super().__init__(panel)
        self._hues = hues
        self._steps: Derived[list[Step]] = self.workspace.derived("Working out a node")
        self._example: Derived[int] = self.workspace.derived()
        self.head = Picker("Head", "Each head has weights of its own.", panel.choose("head"))
        self._form, self.strips = Form(self.head), Strips(panel.light)
        self.add(self._form, self.strips)

    def present(self, run: Run, trace: Trace) -> Display:
        workspace, graph = self.workspace, self.workspace.graph
        depths = Depths("Layer", run.settings.layers, first=1)
        layer, focus = depths.clamp(workspace.depth), workspace.sheet.focus
        node = self._example.get(graph, plain_node, graph) if focus is None else focus
        heads = trace.attention[layer - 1].heads if trace.attention else 1
        head = self.panel.chosen_number("head", heads - 1)
        self.head.offer({at: f"{at + 1} of {heads}" for at in range(heads)}, head)
        self._form.setVisible(heads > 1)
        if node is None:
            self.strips.show_steps([], workspace.theme)
            return self.display(self.panel.blank(graph.name), depths)
        arguments = run, graph, trace.epoch, node, layer, head
        steps = self._steps.get(self.scope(run, node, layer, head), work_out, *arguments)
        self.strips.show_steps(steps or [], workspace.theme)
        self.say(
            f"Node {graph.node_name(node)} in layer {layer}",
            self._steps.error
            or ("Select any node to see it as v. " if focus is None else "")
            + "Red is positive and blue negative; point at a cell for its exact value.",
        )
        hears = run.settings.model != "mlp"
        look = self.panel.look(
            gathering_look, trace, layer, node, hears, self._hues, workspace.theme
        )
        return self.display(look, depths)
