"""The edges, nodes and features of one prediction, strongest first."""

from functools import partial

import numpy as np

from explorer.explaining import sentences
from explorer.explaining.examination import Examination
from explorer.explaining.explanation import Explanation, Ranking
from explorer.explaining.names import edge_name, node_name
from explorer.models.trace import Trace
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.explain.effect_list import EffectList, Row, rows_of
from explorer.ui.tabs.explain.examiner import Examiner
from explorer.ui.tabs.explain.state import ExplainState
from explorer.ui.tabs.explain.subject_view import SubjectView
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.ui.widgets.controls import Form, Picker, Segments
from explorer.ui.widgets.text import Label

_RANKS = {"edges": "Edges", "nodes": "Nodes", "features": "Features"}


class WhyView(SubjectView):
    title = "Why"
    about = "How much each edge, node and feature speaks for or against a prediction"

    def __init__(self, panel: ModelPanel[ExplainState], examiner: Examiner) -> None:
        super().__init__(panel, examiner)
        self._features: Derived[Ranking[str]] = examiner.derived("Deleting features")
        tip = "Explain why it is the predicted class, and not this one."
        self.against = Picker("Rather than", tip, panel.choose("against"))
        self.form = Form(self.against)
        self.rank = Segments("Rank", "What to delete, one at a time.", panel.choose("rank"))
        tip = "Click an edge or a node to see the prediction without it."
        self.list = EffectList("Effects", tip, self._try, self._light)
        self.note = Label(role="muted")
        self.fill(self.form, self.rank, self.list, self.note, grows=2)

    @property
    def _rank(self) -> str:
        return first_offered(_RANKS, self.state.rank)

    def explain(self, found: Examination, trace: Trace) -> Display:
        why, task = found.why, found.why.claim.task
        truth = self.examiner.truth(task, tuple(why.subject.centers.tolist()))
        outcome = sentences.summary(why) if found.has_all_edges else sentences.so_far(why)
        self.say(sentences.heading(why), f"{sentences.prediction_line(why, truth)} {outcome}")
        others = {name: name for name in task.class_names if name != why.prediction}
        if truth in others:
            others[truth] += " (true)"
        against = why.claim.against
        self.against.offer(
            {"": "any other class", **others}, "" if against is None else task.class_names[against]
        )
        self.form.setVisible(len(others) > 1)
        self.rank.offer(_RANKS, self._rank)
        rows, note = self._rows(found)
        self.list.show_rows(rows, self.workspace.theme)
        notes = self.examiner.error, note, sentences.caveat(why)
        self.note.say(" ".join(filter(None, notes)))
        return self.picture(found)

    def _rows(self, found: Examination) -> tuple[list[Row], str]:
        why, graph = found.why, found.why.subject.graph
        note = sentences.definition(why)
        if self._rank == "edges":
            return rows_of(why.ranking, partial(edge_name, graph)), note
        if self._rank == "nodes":
            if found.nodes is None:
                return [], "The nodes have not been measured."
            return rows_of(found.nodes, partial(node_name, graph)), note
        features = self._features.get(why.claim, Explanation.rank_features, why)
        if features is None:
            return [], self._features.error or "Measuring…"
        if not features.items:
            inputs = why.subject.model.inputs_title
            return [], f"There are no features here to delete. The model starts from {inputs}."
        return rows_of(features, str), f"{note} A feature is taken from all nodes at once."

    def _try(self, row: int) -> None:
        if self.found is not None and self._rank == "edges":
            self.try_without(edges=[self.found.why.ranking.items[row]])
        elif self.found is not None and self._rank == "nodes" and self.found.nodes is not None:
            self.try_without(nodes=[self.found.nodes.items[row]])

    def _light(self, row: int | None) -> None:
        found = self.found
        if row is None or found is None or self._rank == "features":
            self.panel.light(None)
        elif self._rank == "edges":
            self.panel.light(found.why.edges[row])
        elif found.nodes is not None:
            self.panel.light(np.array([found.nodes.items[row]]))
