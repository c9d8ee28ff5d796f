"""The live verdict on two graphs, and what can be done next."""

import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.graph.columns import value_text
from explorer.graph.gallery import pair_of
from explorer.graph.graph import TARGET, Graph
from explorer.ui.panels.wl.remedies import Remedies
from explorer.ui.panels.wl.shown import Subject
from explorer.ui.panels.wl.sides import Sides
from explorer.ui.state.derived import Derived
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import button
from explorer.ui.widgets.text import Label
from explorer.wl.comparison import SEARCH_LIMIT, Comparison, compare

_TITLE = "Comparing"


class Verdict(QWidget):
    """The choice that it keeps is `morph`."""

    def __init__(
        self, workspace: Workspace, choices: Callable[[], dict[str, Any]], sides: Sides
    ) -> None:
        super().__init__()
        self._workspace, self._choices, self._sides = workspace, choices, sides
        self._search: Derived[Comparison] = workspace.derived(_TITLE)
        self._unlimited: object = None  # the pair for which the search has no limit
        self._next: Callable[[], object] = workspace.touch
        self.comparison: Comparison | None = None
        self.heading = self.sentence = ""
        self.next_button = button("Next", "What there is to do next", lambda: self._next())
        self.remedies = Remedies(workspace, choices)
        self.about, self.notes = Label(role="muted"), Label(role="muted")
        self._parts = self.notes, self.next_button, self.remedies, self.about
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        for each in self._parts:
            layout.addWidget(each)

    def forget(self) -> None:
        if self.comparison is not None:
            self._choices()["morph"] = False
        self._search.clear()
        self.remedies.forget()
        self.comparison = None

    def refresh(self, start: str | None) -> Subject | None:
        document, search = self._workspace.document, self._search
        left, right = document.sheet.graph, document.other_sheet.graph
        pair = left.content, right.content, start
        limit = sys.maxsize if pair == self._unlimited else SEARCH_LIMIT
        search.get((pair, limit), compare, left, right, start, "wl", limit)
        last, found = self.comparison, search.value or search.partial
        self.comparison, choices = found, self._choices()
        if last is not None and last.images is not None and found is not last:
            choices["morph"] = False
        if self._workspace.tool != "select":  # the user means to edit
            choices["morph"] = False
        is_open = found is not None and found.verdict in ("fooled", "undecided")
        is_open &= not search.is_busy
        self._say(left, right, pair)
        marked, remedy = self.remedies.refresh(is_open, start), self.remedies.result
        if remedy is not None and remedy.separates and not marked:
            self.heading = "The remedy tells them apart"
        known = pair_of(left, right)
        self.about.say(known.text if known and self.remedies.outcome.isHidden() else None)
        self.notes.say(found and " ".join([*found.notes, *self._targets()]))
        self.setVisible(any(not each.isHidden() for each in self._parts))
        if found is None or not found.joint.union.node_count:
            return None
        joint = (remedy and remedy.joint) or found.joint
        sides = slice(0, left.node_count), slice(left.node_count, joint.union.node_count)
        return Subject(joint.union, joint.refinement, sides, document.titles, marked)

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
                offer = "Cancel the search", self._cancel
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
            text = "Move it back" if self._choices()["morph"] else "Move the first onto the second"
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
            sheet.select((colors == witness.color).nonzero()[0])

    def _toggle_morph(self) -> None:
        self._choices()["morph"] = not self._choices()["morph"]
        self._workspace.set_tool("select")

    def _cancel(self) -> None:
        for job in self._workspace.jobs.active:
            if job.title == _TITLE:
                job.cancel()

    def _retry(self, unlimited: object = None) -> None:
        self._unlimited = unlimited
        self._search.clear()
        self._workspace.touch()
