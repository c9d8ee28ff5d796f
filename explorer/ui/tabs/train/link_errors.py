"""The Errors view for links: the edges that the model misses, and the links that it makes up."""

import numpy as np

from explorer.analysis.missing_links import ScoredPairs
from explorer.arrays import Ints
from explorer.looks.look import Look
from explorer.looks.missing_links import found_look, pair_look
from explorer.models.trace import Trace
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.panel import Panel, TabView
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.widgets.listing import Listing
from explorer.ui.widgets.text import Label

_MOST_LISTED = 100


def _mistakes(trace: Trace, part: int) -> tuple[ScoredPairs, Ints, str]:
    scored = ScoredPairs.of(trace, part)
    return scored, scored.mistakes(_MOST_LISTED), scored.summary()


class LinkErrors(TabView[TrainState]):
    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        self._found: Derived[tuple[ScoredPairs, Ints, str]] = self.workspace.derived("Scoring")
        self.caption = Label(role="muted")
        self.mistakes = Listing("Mistakes", "Click one to select its two nodes.", self._choose)
        self.add(self.caption, self.mistakes, grows=(self.mistakes,))

    def show_errors(self, trace: Trace, part: int) -> Look | None:
        graph, theme = self.workspace.graph, self.workspace.theme
        found = self._found.get((trace.task, graph), _mistakes, trace, part)
        self.setVisible(found is not None)
        if found is None:
            self.panel.sentence.say(self._found.error or "Scoring…")
            return None
        scored, places, summary = found
        self.panel.sentence.say(summary)
        self.caption.say("The surest mistakes first:" if len(places) else "It makes no mistake.")
        self.mistakes.show_lines([scored.describe(place, graph) for place in places.tolist()])
        selected = self.workspace.sheet.selected_nodes
        if len(selected) == 2 and len(at := np.flatnonzero((scored.pairs == selected).all(axis=1))):
            return self.panel.look(pair_look, graph, scored, int(at[0]), theme)
        return self.panel.look(found_look, graph, trace, part, theme)

    def _choose(self, row: int) -> None:
        if self._found.value is not None:
            scored, places, _ = self._found.value
            self.workspace.sheet.pick(scored.pairs[places[row]])
            self.workspace.sheet.revealed.emit(self.workspace.sheet.selected_nodes)
