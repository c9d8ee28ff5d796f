"""What to try on a pair that WL does not separate, and how it turned out."""

from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.wl.state import WLState
from explorer.ui.widgets.controls import Segments, row
from explorer.ui.widgets.text import Label
from explorer.wl.comparison import MOST_NODES_FOR_2FWL
from explorer.wl.remedies import Remedy, count_triangles, mark_nodes, run_2fwl

_TITLES = {None: "Plain WL", "mark": "Mark a node", "triangles": "Triangles", "2fwl": "2-FWL"}
_WORK: dict[str, Any] = {"mark": mark_nodes, "triangles": count_triangles, "2fwl": run_2fwl}
_ABOUT = (
    "Help WL along: give one node of each graph a color of its own, start from each node's "
    f"number of triangles, or color pairs of nodes (2-FWL, for up to {MOST_NODES_FOR_2FWL} nodes)."
)


class Remedies(QWidget):
    def __init__(self, panel: Panel[WLState]) -> None:
        super().__init__()
        workspace = self._workspace = panel.workspace
        self._panel = panel
        for sheet in workspace.document.layouters:
            sheet.changed.connect(self._keep_marks)
        self._remedy: Derived[Remedy] = workspace.derived("Trying the remedy")
        self.options, self.outcome = Segments("Remedy", _ABOUT, self._try), Label()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        layout.addWidget(row(Label("Try", wraps=False), self.options, stretch=1))
        layout.addWidget(self.outcome)

    @property
    def result(self) -> Remedy | None:
        return self._remedy.value

    def forget(self) -> None:
        self._remedy.clear()
        self.outcome.say(None)

    def refresh(self, is_needed: bool, start: str | None, edges: str | None) -> tuple[int, ...]:
        """Returns the marked nodes, if any."""
        name = first_offered(_TITLES, self._panel.state.remedy) if is_needed else None
        self.setVisible(is_needed)
        self.options.offer(_TITLES, name)
        if name is None:
            self.forget()
            return ()
        marked = self._marks() if name == "mark" else ()
        graphs = (sheet.graph for sheet in self._workspace.document.sheets)
        arguments = *graphs, *marked, start, edges
        result = self._remedy.get((name, arguments), _WORK[name], *arguments)
        if result is None:
            self.outcome.say(self._remedy.error or "Working…")
            return ()
        self.outcome.say(result.sentence + " Click other nodes to mark them." * bool(marked))
        return marked

    def _marks(self) -> tuple[int, ...]:
        """A node selected on its own takes the mark. Selecting a class, or nothing, leaves it."""
        marks = []
        for sheet, mark in zip(
            self._workspace.document.layouters, self._panel.state.marks, strict=True
        ):
            if len(sheet.selected_nodes) == 1:
                mark = int(sheet.selected_nodes[0])
            marks.append(mark if mark < sheet.graph.node_count else 0)
        return tuple(marks)

    def _keep_marks(self) -> None:
        if self._panel.state.remedy == "mark":
            self._panel.change(marks=self._marks())

    def _try(self, remedy: str | None) -> None:
        self._panel.change(remedy=remedy)
        if remedy == "mark":
            self._keep_marks()
            self._workspace.set_tool("select")
