"""All heads at a glance: to pick one, or to switch some off."""

from dataclasses import replace

from PySide6.QtCore import Qt

from explorer.analysis.ablation import Ablation, switch_off
from explorer.analysis.projection import SteadyProjection
from explorer.looks.attention import MEASURES, ablation_look, enlarged_look
from explorer.looks.embedding import embedding_look
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.attend.head_grid import Head, HeadGrid
from explorer.ui.tabs.attend.state import AttendState
from explorer.ui.tabs.attend.view import AttentionView
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.ui.tabs.panel import WORKING
from explorer.ui.widgets.controls import Form, Picker, button
from explorer.ui.widgets.text import Label
from explorer.wording import counted


class GridView(AttentionView):
    title = "All heads"

    def __init__(self, panel: ModelPanel[AttendState]) -> None:
        super().__init__(panel)
        tip = "Heads differ most clearly in how they depart from uniform attention."
        self.arrows = Picker("Arrows", tip, panel.choose("measure"))
        self.heads = HeadGrid(self.workspace, "Click to see it on the graph.", self._enlarge)
        self.add(Form(self.arrows), self.heads)

    @property
    def node_measure(self) -> str:
        """As in the small pictures, which have the canvas's legend."""
        return "focus"

    def present(self, model: Model, trace: Trace) -> Display:
        (layer, head), node = self.place(trace), self.workspace.sheet.focus
        self.say(
            "All heads" + ("" if node is None else f" of node {trace.graph.node_name(node)}"),
            "All on one scale. Click one for the graph.",
        )
        self.arrows.offer(MEASURES, self.measure)
        heads = range(trace.attention[layer - 1].heads) if head is None else [head]
        current = [(layer - 1, at) for at in heads]
        self.heads.show_heads(trace, self.scope(model), self.measure, current)
        return replace(self.display_attention(trace, enlarged_look), large=self.heads)

    def _enlarge(self, head: Head) -> None:
        self.panel.change(head=head[1])
        self.workspace.set_depth(head[0] + 1)


class SwitchView(AttentionView):
    title = "Switch off"

    def __init__(self, panel: ModelPanel[AttendState]) -> None:
        super().__init__(panel)
        self._off: tuple[Head, ...] = ()
        self._hues = SteadyProjection(3)
        self._ablation: Derived[Ablation] = self.workspace.derived("Applying the model")
        self.heads = HeadGrid(self.workspace, "Click to switch it off or on.", self._toggle)
        self.outcome = Label(role="strong")
        self.all_on = button(
            "Switch all on", "Switch every head on again", lambda: self._choose(set())
        )
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.add(self.outcome, self.heads, self.all_on)

    def present(self, model: Model, trace: Trace) -> Display:
        workspace, wished = self.workspace, self.state.off
        self._off = tuple(
            (layer, head)
            for layer, attention in enumerate(trace.attention)
            for head in range(attention.heads)
            if (layer, head) in wished
        )
        self.say(
            f"{counted(len(self._off), 'head')} off" if self._off else "What does a head add?",
            "Click a head to set its output to 0.",
        )
        self.all_on.setEnabled(bool(self._off))
        self.heads.show_heads(trace, self.scope(model), self.measure, off=self._off)
        is_own = not workspace.training.is_edited
        collection = workspace.document.collection if is_own else None
        is_scored = self.known_task is not None or (is_own and model.task.predicts_links)
        arguments = model, trace, self._off, is_scored, collection
        found = self._ablation.get(self.scope(model), switch_off, *arguments)
        self.outcome.setText(self._ablation.error or "…" if found is None else found.sentence)
        if found is not None:  # room for one more line, so that the heads stay under the pointer
            lines = found.sentence.count("\n") + (1 if self._off else 2)
            self.outcome.setMinimumHeight(lines * (self.outcome.fontMetrics().lineSpacing() + 2))
        if found is None:
            look = self.panel.blank(WORKING)
        elif trace.classifies_nodes:
            look = self.panel.look(ablation_look, found, model.task, workspace.theme)
        else:
            look = self.panel.look(embedding_look, found.masked, model.depth, self._hues)
        return Display((Pane(workspace.sheet, look),), has_epochs=True)

    def _toggle(self, head: Head) -> None:
        self._choose(set(self._off) ^ {head})

    def _choose(self, off: set[Head]) -> None:
        self._off = tuple(sorted(off))
        self.panel.change(off=self._off)
