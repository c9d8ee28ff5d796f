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
from explorer.ui.state.sheet import Sheet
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
        self.about = ""
        for sheet in self.layouters:
            sheet.changed.connect(on_change)

    @property
    def is_opening(self) -> bool:
        return self._opening is not None and self._opening.is_active

    def open(self, source: Source) -> None:
        """What is open stays untouched unless and until the source has been read."""
        if self._opening is not None:
            self._opening.cancel()
        if isinstance(source, Graph | Collection):
            self._show(source)
            return
        about = CATALOG[source].about if isinstance(source, str) and source in CATALOG else ""
        job = Job("Opening", lambda loaded: self._show(loaded, about), self._notices.warn)
        self._opening = self._jobs.start(job, sources.load(source))

    def _show(self, loaded: Graph | Collection, about: str = "") -> None:
        self.collection = loaded if isinstance(loaded, Collection) else None
        graph = loaded[0] if isinstance(loaded, Collection) else loaded
        self.about = about
        self.undo_stack.clear()
        self.layouters[self.sheet].place(graph)
        self._notices.warn("")
        if graph.merged_edges:
            self._notices.tell(f"Merged {counted(graph.merged_edges, 'repeated edge')}.")
        self.opened.emit()
