"""The ladder: what each stronger test makes of a pair that WL does not separate."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.ui.state.derived import Derived
from explorer.ui.state.tab_state import first_offered
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.wl.state import WLState
from explorer.ui.widgets.text import Label
from explorer.ui.widgets.verdict_row import VerdictRow
from explorer.wl.comparison import Comparison
from explorer.wl.ladder import LADDER
from explorer.wl.remedies import ORDER, Remedy, RungResult, climb, mark_nodes, start_from
from explorer.wl.starts import STARTS

# Each rung's name in the tab's state.
_TESTS = {None: "wl", "triangles": "triangles", "walks": "walks", "mark": "marks", "2fwl": "2fwl"}
_COST = "Its time is {}, for n nodes and m edges."


class Remedies(QWidget):
    def __init__(self, panel: Panel[WLState]) -> None:
        super().__init__()
        workspace = self._workspace = panel.workspace
        self._panel = panel
        for sheet in workspace.document.layouters:
            sheet.changed.connect(self._keep_marks)
        self._ladder: Derived[dict[str, RungResult]] = workspace.derived("Trying stronger tests")
        self._remedy: Derived[Remedy] = workspace.derived("Refining")
        self.chosen: str | None = None
        self.proves_different = False  # the chosen test does
        self.rows: dict[str | None, VerdictRow] = {}
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for name, test in _TESTS.items():
            rung = LADDER[test]
            tip = f"{rung.about} {_COST.format(rung.cost)}"
            row = self.rows[name] = VerdictRow(rung.title, tip, rung.cost)
            row.clicked.connect(lambda _=False, name=name: self._try(name))
            layout.addWidget(row)
        tip = "It is never fooled, but in the worst case its time grows exponentially."
        self.search, self.outcome = VerdictRow("Exact search", tip, "exponential"), Label()
        self.search.setEnabled(False)
        layout.addWidget(self.search)
        layout.addSpacing(4)
        layout.addWidget(self.outcome)

    @property
    def result(self) -> Remedy | None:
        """The colors to show in place of plain WL's."""
        return self._remedy.value

    def forget(self) -> None:
        self._ladder.clear()
        self._remedy.clear()
        self.chosen, self.proves_different = None, False

    def refresh(self, open_case: Comparison | None) -> tuple[int, ...]:
        """For a pair on which WL has failed. Returns the marked nodes, if any."""
        self.setVisible(open_case is not None)
        if open_case is None:
            self.forget()
            return ()
        theme, labels = self._workspace.theme, (open_case.start, open_case.edges)
        graphs = tuple(sheet.graph for sheet in self._workspace.document.sheets)
        asked = *graphs, *labels
        results = self._ladder.get(asked, climb, *asked) or self._ladder.partial or {}
        name = self.chosen = first_offered(_TESTS, self._panel.state.remedy)
        for key, row in self.rows.items():
            if (result := results.get(_TESTS[key])) is None:
                row.show_verdict(None, "not run" if self._ladder.error else "…", key == name, theme)
            else:
                row.show_verdict(result.separates, result.mark, key == name, theme)
        is_proven = open_case.verdict == "fooled"
        self.search.show_verdict(
            is_proven or None, "different" if is_proven else "undecided", False, theme
        )

        marked = self._marks() if name == "mark" else ()
        if marked:
            self._remedy.get((asked, marked), mark_nodes, *graphs, *marked, *labels)
        elif name in STARTS:
            self._remedy.get((asked, name), start_from, *graphs, name, *labels)
        else:
            self._remedy.clear()
        result, remedy = results.get(_TESTS[name]), self.result
        self.proves_different = name is not None and result is not None and result.separates
        sentence = self._ladder.error or "Working…" if result is None else result.sentence
        if remedy is not None and remedy.sentence:
            sentence = f"{sentence}\n{remedy.sentence}"
        self.outcome.say(ORDER if name is None else sentence)
        return marked if remedy else ()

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
