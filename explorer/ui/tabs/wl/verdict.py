"""The live verdict on two graphs, and what can be done next."""

import sys
from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.graph.columns import value_text
from explorer.graph.gallery import pair_of
from explorer.graph.graph import TARGET, Graph
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.wl.remedies import Remedies
from explorer.ui.tabs.wl.shown import RefinedGraph
from explorer.ui.tabs.wl.sides import Sides
from explorer.ui.tabs.wl.state import WLState
from explorer.ui.widgets.controls import button
from explorer.ui.widgets.text import Label
from explorer.wl.comparison import SEARCH_LIMIT, Comparison, compare


class PairVerdict(QWidget):
    def __init__(self, panel: Panel[WLState], sides: Sides) -> None:
        super().__init__()
        workspace = self._workspace = panel.workspace
        self._panel, self._sides = panel, sides
        self._search: Derived[Comparison] = workspace.derived("Comparing")
        workspace.document.stopped_comparing.connect(self._move_back)
        for sheet in workspace.document.layouters:
            sheet.edited.connect(self._move_back)
        self._unlimited: object = None  # the pair for which the search has no limit
        self._next: Callable[[], object] = workspace.touch
        self.comparison: Comparison | None = None
        self.heading = self.sentence = ""
        self.next_button = button("Next", "What there is to do next", lambda: self._next())
        self.remedies = Remedies(panel)
        self.about, self.notes = Label(role="muted"), Label(role="muted")
        self._parts = self.notes, self.next_button, self.remedies, self.about
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        for each in self._parts:
            layout.addWidget(each)

    def forget(self) -> None:
        self._search.clear()
        self.remedies.forget()
        self.comparison = None

    def refresh(self, start: str | None, edges: str | None) -> RefinedGraph | None:
        document, search = self._workspace.document, self._search
        left, right = document.sheet.graph, document.other_sheet.graph
        pair = left.content, right.content, start, edges
        limit = sys.maxsize if pair == self._unlimited else SEARCH_LIMIT
        search.get((pair, limit), compare, left, right, start, "wl", limit, edges)
        found = self.comparison = search.value or search.partial
        is_open = found is not None and found.verdict in ("fooled", "undecided")
        is_open &= not search.is_busy
        self._say(left, right, pair)
        marked, remedy = self.remedies.refresh(found if is_open else None), self.remedies.result
        if self.remedies.proves_different and not marked:  # two marks alone prove nothing
            self.heading = "A stronger test tells them apart"
        known = pair_of(left, right)
        self.about.say(known.text if known and self.remedies.chosen is None else None)
        self.notes.say(found and " ".join([*found.notes, *self._targets()]))
        self.setVisible(any(not each.isHidden() for each in self._parts))
        if found is None or not found.joint.union.node_count:
            return None
        joint = (remedy or found).joint
        sides = slice(0, left.node_count), slice(left.node_count, joint.union.node_count)
        return RefinedGraph(joint.union, joint.refinement, sides, document.titles, marked)

    def _targets(self) -> list[str]:
        """Of two graphs of a collection."""
        document = self._workspace.document
        collection, a, b = document.collection, document.member, document.other_member
        if collection is None or b is None or TARGET not in collection.graph_attributes:
            return []
        one, other = (
            value_text(v) or "missing" for v in collection.graph_attributes[TARGET][[a, b]]
        )
        return [f"The {TARGET} of #{a} is {one}, and that of #{b} is {other}."]

    def _say(self, left: Graph, right: Graph, pair: object) -> None:
        found, search, document = self.comparison, self._search, self._workspace.document
        offer: tuple[str, Callable[[], object]] | None = None
        if not (left.node_count and right.node_count):
            empty, other = document.layouters if right.node_count else reversed(document.layouters)
            both = not other.graph.node_count
            self.heading = "Draw two graphs" if both else "Draw the other graph"
            self.sentence = (
                "With Draw, click to add nodes and drag between them for edges. Or pick a graph "
                "from the buttons above. The verdict follows every change."
            )
            if not both:
                offer = "Use a shuffled copy", lambda: self._sides.shuffle(empty, other)
        elif search.is_busy:
            self.heading, self.sentence = "Comparing…", "Refining both graphs with one color table."
            if found is not None:
                self.sentence = (
                    "WL's histograms agree, which proves nothing. An exact search is running."
                )
                offer = "Cancel the search", search.cancel
        elif found is None:
            self.heading, self.sentence = "No verdict", search.error or ""
            offer = "Try again", self._retry
        else:
            self.heading, self.sentence = found.headline, found.sentence
            if found.pending:
                self.sentence = f"WL's histograms agree, which proves nothing. {search.error}"
            offer = self._offer(found, pair)
        self.next_button.setVisible(offer is not None)
        if offer is not None:
            text, self._next = offer
            self.next_button.setText(text)
            self.next_button.setAccessibleName(text)

    def _offer(self, found: Comparison, pair: object) -> tuple[str, Callable[[], object]] | None:
        if found.verdict == "different":
            return f"Show that class in round {found.round:,}", lambda: self._show_witness(found)
        if found.verdict == "isomorphic":
            text = "Move it back" if self._panel.state.morph else "Move the first onto the second"
            return text, self._toggle_morph
        if found.verdict == "undecided":
            return "Search again, with no limit", lambda: self._retry(pair)
        return None

    def _show_witness(self, found: Comparison) -> None:
        witness = found.witness
        assert witness is not None
        self._workspace.set_depth(witness.round)
        sheets = self._workspace.document.layouters
        for sheet, colors in zip(sheets, found.joint.colors(witness.round), strict=True):
            sheet.pick((colors == witness.color).nonzero()[0])

    def _toggle_morph(self) -> None:
        self._panel.change(morph=not self._panel.state.morph)
        self._workspace.set_tool("select")

    def _move_back(self) -> None:
        self._panel.change(morph=False)

    def _retry(self, unlimited: object = None) -> None:
        self._unlimited = unlimited
        self._search.clear()
        self._workspace.touch()
