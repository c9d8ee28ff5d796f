"""What is open: the graph, where it came from, and the undo history."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from explorer.files import sources
from explorer.files.catalog import CATALOG
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.ui.state.jobs import Job, Jobs
from explorer.ui.state.layouter import Layouter
from explorer.ui.state.notices import Notices
from explorer.ui.state.sheet import Sheet, empty_graph
from explorer.wording import counted

Source: TypeAlias = Graph | Collection | str | Path
_UNDO_STEPS = 1000


class Document(QObject):
    opened = Signal()

    def __init__(
        self, jobs: Jobs, notices: Notices, on_change: Callable[[], object], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._jobs, self._notices = jobs, notices
        self._opening: Job | None = None
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_STEPS)
        self.sheet = Sheet(self.undo_stack, self)
        # The second graph of a comparison.
        self.other_sheet = Sheet(self.undo_stack, self)
        self.layouters = {s: Layouter(s, jobs, notices) for s in (self.sheet, self.other_sheet)}
        self.collection: Collection | None = None
        self.member = 0  # which graph of the collection is on the sheet
        self.is_comparing = False
        self.about = ""
        self._on_change = on_change
        for sheet in self.layouters:
            sheet.changed.connect(on_change)

    @property
    def is_opening(self) -> bool:
        return self._opening is not None and self._opening.is_active

    @property
    def data(self) -> Graph | Collection:
        """What models train on, and what is saved."""
        return self.sheet.graph if self.collection is None else self.collection

    def open(self, source: Source) -> None:
        """What is open stays untouched unless and until the source has been read."""
        if self._opening is not None:
            self._opening.cancel()
        if isinstance(source, Graph | Collection):
            self.show(source)
            return
        about = CATALOG[source].about if isinstance(source, str) and source in CATALOG else ""
        job = Job("Opening", lambda loaded: self.show(loaded, about), self._notices.warn)
        self._opening = self._jobs.start(job, sources.load(source))

    def show_member(self, member: int) -> None:
        """Put another graph of the collection on the sheet."""
        assert self.collection is not None
        self.member = member
        self.undo_stack.clear()
        self.layouters[self.sheet].place(self.collection[member])

    def set_comparing(self, is_comparing: bool) -> None:
        self.is_comparing = is_comparing
        self._on_change()

    def show(
        self,
        loaded: Graph | Collection,
        about: str = "",
        other: Graph | None = None,
        member: int = 0,
    ) -> None:
        """Replace all that is open. With `other`, the two graphs are compared."""
        self.collection = loaded if isinstance(loaded, Collection) else None
        graph = loaded[member] if isinstance(loaded, Collection) else loaded
        self.about, self.member, self.is_comparing = about, member, other is not None
        self.undo_stack.clear()
        self.layouters[self.sheet].place(graph)
        self.layouters[self.other_sheet].place(other or empty_graph())
        self._notices.warn("")
        if graph.merged_edges:
            self._notices.tell(f"Merged {counted(graph.merged_edges, 'repeated edge')}.")
        self.opened.emit()
