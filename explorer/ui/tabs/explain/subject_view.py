"""What the views of one prediction share: which it is, and what a click does."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from explorer.explaining.examination import Examination
from explorer.explaining.subject import ends_of, why_not
from explorer.models.intervention import ALL_ON, Intervention
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.tasks.task import Task
from explorer.ui.display import Display, Pane
from explorer.ui.state.sheet import Sheet
from explorer.ui.tabs.explain.examiner import Examiner
from explorer.ui.tabs.explain.overview import Overview
from explorer.ui.tabs.explain.state import ExplainState, SwitchedOff
from explorer.ui.tabs.model_panel import ModelPanel, ModelView
from explorer.ui.widgets.controls import button, column


def selected_subject(sheet: Sheet, task: Task) -> tuple[int, ...] | None:
    """The nodes that name the prediction to explain. None while too few are selected."""
    ends, nodes = ends_of(task), sheet.selected_nodes.tolist()
    if ends == 2 and not nodes and len(sheet.selected_edges):
        nodes = sheet.graph.edges[sheet.selected_edges[-1]].tolist()
    return tuple(nodes[len(nodes) - ends :]) if len(nodes) >= ends else None


class SubjectView(ModelView[ExplainState]):
    def __init__(self, panel: ModelPanel[ExplainState], examiner: Examiner) -> None:
        super().__init__(panel)
        self.examiner, self.overview = examiner, Overview(self)
        self.found: Examination | None = None
        self.back = button("Pick another", "Go back to the whole graph (Esc)", self._deselect)

    def fill(self, *widgets: QWidget, grows: int) -> None:
        """What it shows once there is a subject. The widget at `grows` takes the spare room."""
        self.body = column(*widgets, stretch=grows)
        self.add(self.overview, self.body, self.back, grows=(self.overview, self.body))

    def explain(self, found: Examination, trace: Trace) -> Display:
        raise NotImplementedError

    def clicked(self, node: int | None, edge: int | None) -> bool:
        """An edge of the field is tried out in What if. All else selects as usual."""
        if self.found is None or edge is None or self.found.why.claim.task.predicts_links:
            return False
        return self.try_without(edges=[self.own_edge(edge)])

    def present(self, model: Model, trace: Trace) -> Display:
        reason, sheet = why_not(model), self.workspace.sheet
        nodes = None if reason else selected_subject(sheet, model.task)
        if nodes is None:
            self.examiner.stop()
        self.found = None if nodes is None else self.examiner.get(model, trace, nodes)
        self.overview.setVisible(nodes is None and not reason)
        self.body.setVisible(self.found is not None)
        self.back.setVisible(bool(nodes))
        if self.found is not None:
            return self.explain(self.found, trace)
        if reason:
            self.say("Nothing to explain", f"{reason} Train one on a target, or on links.")
        elif nodes is None:
            self.overview.present(model, trace)
        else:
            self.say("Not explained" if self.examiner.error else "Explaining…", "")
            self.panel.sentence.say(self.examiner.error)
        pane = self.examiner.last_pane() or Pane(sheet, self.overview.look(model, trace))
        return Display((pane,), has_epochs=True)

    def picture(self, found: Examination, off: Intervention = ALL_ON) -> Display:
        return Display(
            (replace(self.examiner.pane(found, off), on_click=self.clicked),), has_epochs=True
        )

    def own_edge(self, edge: int) -> int | None:
        """The number that an edge of the open graph has in the subject's, if it is there."""
        assert self.found is not None
        pair = self.workspace.graph.edges[edge].tolist()
        return self.found.why.subject.graph.structure.find_edge(*pair)

    def light_edge(self, edge: int | None) -> None:
        found = self.found
        self.panel.light(None if edge is None or found is None else found.why.pairs([edge])[0])

    def switched_off(self, found: Examination) -> Intervention:
        """Those of the state's that lie in this field."""
        off, subject, field = self.state.off, found.why.subject, found.why.trials.field
        if off.subject != subject.title:
            return ALL_ON
        ids = subject.graph.ids
        pairs = zip(found.why.ranking.items, ids[found.why.edges].tolist(), strict=True)
        others = np.setdiff1d(field.nodes, subject.centers).tolist()
        return Intervention(
            edges=tuple(sorted(edge for edge, pair in pairs if tuple(pair) in off.edges)),
            nodes=tuple(node for node in others if ids[node] in off.nodes)[: len(field.nodes) - 1],
        )

    def try_without(self, edges: Iterable[int | None] = (), nodes: Iterable[int] = ()) -> bool:
        """Open What if, with just these off."""
        assert self.found is not None
        why, ids = self.found.why, self.found.why.subject.graph.ids
        pairs = why.pairs([edge for edge in edges if edge in why.ranking.effect_of])
        named = tuple(map(tuple, ids[pairs].tolist())), tuple(ids[list(nodes)].tolist())
        self.panel.change(view="what if", off=SwitchedOff(why.subject.title, *named))
        self.workspace.unlight()
        return True

    def _deselect(self) -> None:
        self.workspace.sheet.select()
