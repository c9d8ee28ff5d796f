"""What is open: a graph, a collection or a pair, where it came from, and the undo history."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from explorer.files import sources
from explorer.files.catalog import CATALOG
from explorer.graph.collection import Collection
from explorer.graph.graph import UNTITLED, Graph
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.state.layouter import Layouter
from explorer.ui.state.notices import Notices
from explorer.ui.state.sheet import Sheet, empty_graph
from explorer.work import Work

type Source = Graph | Collection | str | Path
_UNDO_STEPS = 1000
_BROWSING = "going to another graph"


@dataclass(frozen=True, eq=False)
class _Contents:
    """Which graphs are on the two sheets."""

    first: Graph
    second: Graph
    collection: Collection | None = None  # `first` is its graph number `member`
    member: int = 0
    other_member: int | None = None  # `second` began as a copy of this one
    about: str = ""


class Document(QObject):
    opened = Signal()
    stopped_comparing = Signal()

    def __init__(
        self, jobs: Jobs, notices: Notices, on_change: Callable[[], object], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._jobs, self._notices, self._on_change = jobs, notices, on_change
        self._opening: Job | None = None
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_STEPS)
        self.sheet = Sheet(self.undo_stack, self)
        # The second graph of a comparison.
        self.other_sheet = Sheet(self.undo_stack, self)
        self.layouters = {s: Layouter(s, jobs, notices) for s in (self.sheet, self.other_sheet)}
        self.member = 0  # which graph of the collection is on the sheet
        self.other_member: int | None = None  # which one the other sheet holds a copy of
        self.is_comparing = False
        self.about = ""
        # The collection and its member: as they were put on the sheet, and as last asked for.
        self._placed: tuple[Collection, Graph] | None = None
        self._latest: tuple[Collection, Graph] | None = None
        # The collection's content for each content of its member, so that undo brings it back.
        self._unions: dict[object, object] = {}
        for sheet in self.layouters:
            sheet.changed.connect(on_change)
        self.other_sheet.edited.connect(lambda: self.set_comparing(True))  # no undo goes unseen

    @property
    def is_opening(self) -> bool:
        return self._opening is not None and self._opening.is_active

    @property
    def sheets(self) -> list[Sheet]:
        """Those in use: the second only while comparing."""
        return [self.sheet, self.other_sheet] if self.is_comparing else [self.sheet]

    @property
    def titles(self) -> tuple[str, ...]:
        """Of `sheets`: the graphs' names, or for an untitled one of two, which of them it is."""
        names = (sheet.graph.name for sheet in self.sheets)
        return tuple(
            ordinal if self.is_comparing and name == UNTITLED else name
            for name, ordinal in zip(names, ("First graph", "Second graph"), strict=False)
        )

    @property
    def data(self) -> Graph | Collection:
        """What models train on, and what is saved."""
        collection = self.collection
        return self.sheet.graph if collection is None else collection

    @property
    def collection(self) -> Collection | None:
        """With the edits and drawings of its graphs, the one on the sheet included."""
        if self._placed is None or self._latest is None:
            return None
        graph = self.sheet.graph
        if graph is not self._latest[1] and not self.layouters[self.sheet].is_waiting:
            assert graph.positions is not None
            for collection, known in (self._latest, self._placed):
                if graph.content is known.content:
                    collection = collection.with_drawing(self.member, graph.positions)
                    break
            else:
                collection = collection.with_member(self.member, graph)
                content = self._unions.setdefault(graph.content, collection.union.content)
                collection = replace(collection, union=collection.union.with_content(content))
            self._latest = collection, graph
        return self._latest[0]

    def open(self, source: Source) -> None:
        """What is open stays untouched unless and until the source has been read."""
        if isinstance(source, Graph | Collection):
            self.show(source)
            return
        about = CATALOG[source].about if isinstance(source, str) and source in CATALOG else ""
        self._read(sources.load(source), lambda loaded: self.show(loaded, about))

    def show(
        self,
        loaded: Graph | Collection,
        about: str = "",
        other: Graph | None = None,
        member: int = 0,
    ) -> None:
        """Replace all that is open. With `other`, the two graphs are compared."""
        self._stop_reading()
        collection = loaded if isinstance(loaded, Collection) else None
        graph = loaded[member] if isinstance(loaded, Collection) else loaded
        self.undo_stack.clear()
        self._unions.clear()
        self._arrange(_Contents(graph, other or empty_graph(), collection, member, None, about))
        self.is_comparing = other is not None
        self._notices.warn("")
        # The status bar already has the size of the graph on the sheet.
        if collection is not None:
            self._notices.tell(sources.describe(collection))
        else:
            remarks = "; ".join(sources.remarks(graph))
            self._notices.tell(remarks and f"{graph.name}: {remarks}.")
        self.opened.emit()

    def set_comparing(self, is_comparing: bool) -> None:
        self.is_comparing = is_comparing
        if not is_comparing:
            self.stopped_comparing.emit()
        self._on_change()

    def show_member(self, member: int) -> None:
        """Put another graph of the collection on the sheet."""
        self.show_members(member, None)

    def show_members(self, member: int | None, other_member: int | None) -> None:
        """Graphs of the collection, for either sheet or both. None leaves a sheet as it is."""
        goal = self._contents()
        assert goal.collection is not None
        collection = goal.collection
        if member not in (None, self.member):
            goal = replace(goal, first=collection[member], member=member)
        if other_member is not None:
            goal = replace(goal, second=collection[other_member], other_member=other_member)
        # Steps of undo belong to the graph that they were made on, so undo must lead back to it.
        displaces = self.other_member is None and goal.second is not self.other_sheet.graph
        if self.undo_stack.count() or (displaces and self.other_sheet.graph.node_count):
            self.undo_stack.push(_Rearrange(self, _BROWSING, goal))
        else:
            self._arrange(goal)

    def put(self, sheet: Sheet, loaded: Graph | Collection) -> None:
        """Replace one side of the comparison, as a step of undo."""
        now = self._contents()
        collection = loaded if isinstance(loaded, Collection) else None
        graph = loaded[0] if isinstance(loaded, Collection) else loaded
        if sheet is self.sheet:
            self._change("choosing a graph", _Contents(graph, now.second, collection))
            return
        self._change("choosing a graph", replace(now, second=graph, other_member=None))
        if collection is not None:
            self._notices.tell(f"Took graph 0 of {collection.name}. Open it to pick any of them.")

    def put_when_ready(self, sheet: Sheet, work: Work[Any]) -> None:
        self._read(work, lambda loaded: self.put(sheet, loaded))

    def swap(self) -> None:
        now = self._contents()
        if now.collection is None or now.other_member is None or now.other_member == now.member:
            self._change("swapping the graphs", _Contents(now.second, now.first))
        else:
            self.show_members(now.other_member, now.member)

    def _change(self, text: str, goal: _Contents) -> None:
        left = self.collection
        self.undo_stack.push(_Rearrange(self, text, goal))
        if left is not None and goal.collection != left:
            self._notices.tell(f"{left.name} is no longer open. Undo brings it back.")

    def _read(self, work: Work[Any], then: Callable[[Graph | Collection], object]) -> None:
        self._stop_reading()
        self._opening = self._jobs.start(Job("Opening", then, self._notices.warn), work)

    def _stop_reading(self) -> None:
        if self._opening is not None:
            self._opening.cancel()

    def _contents(self) -> _Contents:
        first, second = (each.drawn for each in self.layouters.values())
        return _Contents(first, second, self.collection, self.member, self.other_member, self.about)

    def _arrange(self, goal: _Contents) -> None:
        self.member, self.other_member, self.about = goal.member, goal.other_member, goal.about
        self._placed = self._latest = None
        for (sheet, layouter), graph in zip(
            self.layouters.items(), (goal.first, goal.second), strict=True
        ):
            if graph is not sheet.graph:
                sheet.edited.emit()
                layouter.place(graph)
        if goal.collection is not None:
            self._placed = self._latest = goal.collection, goal.first
        self._on_change()


class _Rearrange(QUndoCommand):
    def __init__(self, document: Document, text: str, goal: _Contents) -> None:
        super().__init__(text)
        self._document, self._goal = document, goal

    def redo(self) -> None:
        goal, self._goal = self._goal, self._document._contents()
        self._document._arrange(goal)

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return 1 if self.text() == _BROWSING else -1

    def mergeWith(self, later: QUndoCommand) -> bool:
        """One undo leads back over any amount of browsing."""
        return True
