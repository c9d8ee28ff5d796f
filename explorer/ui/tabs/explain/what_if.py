"""A prediction without some edges and nodes: those that a search finds, or the user's own."""

from collections.abc import Set
from functools import partial

from explorer.explaining import sentences
from explorer.explaining.counterfactual import counterfactual
from explorer.explaining.examination import Examination
from explorer.explaining.names import edge_name, node_name
from explorer.explaining.what_if import WhatIf, what_if
from explorer.models.intervention import ALL_ON
from explorer.models.trace import Trace
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.explain.chances import Chances
from explorer.ui.tabs.explain.effect_list import MOST_ROWS, EffectList, Row, rows_of
from explorer.ui.tabs.explain.examiner import Examiner
from explorer.ui.tabs.explain.state import ExplainState
from explorer.ui.tabs.explain.subject_view import SubjectView
from explorer.ui.tabs.model_panel import ModelPanel
from explorer.ui.widgets.controls import button, row


class FlipView(SubjectView):
    title = "Flip it"
    about = "A small set of edges without which the prediction is another"

    def __init__(self, panel: ModelPanel[ExplainState], examiner: Examiner) -> None:
        super().__init__(panel, examiner)
        self._search: Derived[WhatIf] = examiner.derived("Searching")
        self._edges: tuple[int, ...] = ()
        self.chances = Chances()
        tip = "The edges that were found, each with the effect that it has alone."
        self.list = EffectList("Edges to delete", tip, lambda _: self._try(), self._light)
        tip = "Open What if with these edges off, to change the set or to delete them for real"
        self.try_button = button("Try it in What if", tip, self._try)
        self.fill(self.chances, self.list, self.try_button, grows=1)

    def explain(self, found: Examination, trace: Trace) -> Display:
        why, result = found.why, None
        if found.has_all_edges:
            result = self._search.get(why.claim, counterfactual, why)
        waiting = self._search.error or self.examiner.error or "Searching…"
        sentence = waiting if result is None else sentences.counterfactual_sentence(result)
        self.say("What would change its mind?", f"{sentence} {sentences.caveat(why)}".strip())
        self._edges = () if result is None else result.off.edges
        name, effects = partial(edge_name, why.subject.graph), why.ranking.effect_of
        rows = [Row(name(edge), effects[edge]) for edge in self._edges[:MOST_ROWS]]
        self.list.show_rows(rows, self.workspace.theme)
        self.list.setVisible(bool(rows))
        self.try_button.setVisible(bool(rows))
        self.chances.compare(result, self.workspace.theme)
        return self.picture(found, ALL_ON if result is None else result.off)

    def _try(self) -> None:
        self.try_without(self._edges)

    def _light(self, at: int | None) -> None:
        self.light_edge(None if at is None else self._edges[at])


class WhatIfView(SubjectView):
    title = "What if"
    about = "Switch edges and nodes off and on, without editing the graph"

    def __init__(self, panel: ModelPanel[ExplainState], examiner: Examiner) -> None:
        super().__init__(panel, examiner)
        self._outcome: Derived[WhatIf] = examiner.derived("Applying the model")
        self._off = ALL_ON
        self.chances = Chances()
        tip = "Click to switch it off or on. The number is the effect that it has alone."
        self.list = EffectList("Edges to switch", tip, self._switch_row, self._light)
        self.all_on = button("All on", "Switch everything on again", self.try_without)
        tip = "Delete what is off from the graph. Undo brings it back."
        self.delete = button("Delete for real", tip, self._delete, primary=True)
        self.fill(self.chances, self.list, row(self.all_on, self.delete, stretch=1), grows=1)

    def explain(self, found: Examination, trace: Trace) -> Display:
        why, graph, self._off = found.why, found.why.subject.graph, self.switched_off(found)
        result = self._outcome.get(None, what_if, why, self._off)
        said = self._outcome.error or "…" if result is None else sentences.what_if_sentence(result)
        self.say(f"What if, for {why.subject.title}?", f"Click edges and nodes off and on. {said}")
        self.chances.compare(result, self.workspace.theme)
        alone = {} if found.nodes is None else found.nodes.effect_of
        nodes = [Row(f"node {node_name(graph, n)}", alone.get(n, 0), True) for n in self._off.nodes]
        edges = rows_of(why.ranking, partial(edge_name, graph), self._off.edges)
        self.list.show_rows([*nodes, *edges], self.workspace.theme)
        self.all_on.setEnabled(self._off != ALL_ON)
        self.delete.setEnabled(result is not None and result.off == self._off != ALL_ON)
        return self.picture(found, self._off)

    def clicked(self, node: int | None, edge: int | None) -> bool:
        """A click beside everything does nothing, so that a slip does not end the experiment."""
        if self.found is None:
            return False
        if node is not None and node in self.found.why.trials.field.nodes:
            self._switch(nodes={node})
        elif edge is not None and (own := self.own_edge(edge)) is not None:
            self._switch(edges={own})
        return True

    def _switch(self, edges: Set[int] = frozenset(), nodes: Set[int] = frozenset()) -> None:
        self.try_without(edges ^ set(self._off.edges), nodes ^ set(self._off.nodes))
        assert self.found is not None
        self._off = self.switched_off(self.found)

    def _switch_row(self, at: int) -> None:
        if at < len(self._off.nodes):
            self._switch(nodes={self._off.nodes[at]})
        elif self.found is not None:
            self._switch(edges={self.found.why.ranking.items[at - len(self._off.nodes)]})

    def _light(self, at: int | None) -> None:
        place = -1 if at is None else at - len(self._off.nodes)
        self.light_edge(self.found.why.ranking.items[place] if self.found and place >= 0 else None)

    def _delete(self) -> None:
        result, sheet = self._outcome.value, self.workspace.sheet
        if result is None:
            return
        self.try_without()
        sheet.edit(f"delete {sentences.what_is_off(result)}", result.as_edit(sheet.graph))
        sheet.select(result.off.renumbered(result.why.subject.centers))
