"""A table's first rows, the guesses about them, and the graph that these would give."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from explorer.files.previewing import Excerpt, Preview, preview, read_or_ask
from explorer.files.sources import contents, remarks
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.questions import Reading, UnclearTableError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.ui.importing.excerpt import ExcerptView
from explorer.ui.importing.form import ChoicesForm
from explorer.ui.importing.question import QuestionCard
from explorer.ui.state.derived import Derived
from explorer.ui.state.jobs import Jobs
from explorer.ui.widgets.controls import button, column, row
from explorer.ui.widgets.text import Card, Label

_FORM_WIDTH = 330
_TO_JOIN = "To give them edges, open the edge table instead, with this file as its Node table."


class PreviewDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        path: Path,
        choices: TableChoices,
        on_open: Callable[[Graph | Collection], object],
    ) -> None:
        super().__init__(parent)
        self._path, self._on_open = path, on_open
        self._previews: Derived[Preview | None] = Derived(jobs, self._refresh, "The preview")
        self._loaded: Derived[Graph | Collection | UnclearTableError] = Derived(
            jobs, self._refresh, "Reading"
        )
        self._shown = Preview(Excerpt([], []), choices, (), (), None)
        self._opens_when_read = False
        self.edges, self.nodes = ExcerptView("Edge table"), ExcerptView("Node table")
        self.form = ChoicesForm(path, choices, self._correct)
        self.outcome, self.problem = Card(), Label(role="warning")
        self.question = QuestionCard(self._answer)
        self.open_button = button("Open", "Open this graph (Enter)", self._open, primary=True)
        self.cancel_button = button("Cancel", "Keep what is open now (Esc)", self.reject)
        self.setWindowTitle(f"Open {path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.finished.connect(self._stop_reading)
        self._arrange()
        self._refresh()

    def _arrange(self) -> None:
        self.cancel_button.setAutoDefault(False)  # Enter must never throw the choices away
        self.form.setFixedWidth(_FORM_WIDTH)
        grid = QGridLayout(self)
        grid.setContentsMargins(20, 18, 20, 18)
        grid.setHorizontalSpacing(20)
        grid.setVerticalSpacing(14)
        grid.addWidget(column(self.edges, self.nodes), 0, 0)
        grid.addWidget(column(self.outcome, self.question, self.problem), 1, 0)
        grid.addWidget(self.form, 0, 1, 2, 1)
        buttons = row(self.cancel_button, self.open_button)
        grid.addWidget(buttons, 2, 0, 1, 2, Qt.AlignmentFlag.AlignRight)
        grid.setRowStretch(0, 1)
        grid.setColumnStretch(0, 1)
        for each in (self.cancel_button, self.open_button):
            each.setMinimumWidth(96)
        self.resize(920, 600)
        self.open_button.setFocus()

    def _correct(self) -> None:
        self._opens_when_read = False
        self._refresh()

    def _answer(self, reading: Reading) -> None:
        self.form.answer(reading, self._shown)
        self.setFocus()  # so that Enter opens it, and no picker takes the key

    def _open(self) -> None:
        self._opens_when_read = True
        self._refresh()

    def _refresh(self) -> None:
        choices = self.form.choices
        # The last preview stays while the next is on its way, so that no control jumps.
        self._shown = self._previews.get(choices, preview, self._path, choices) or self._shown
        self._show_tables(self._shown)
        self.form.show_preview(self._shown)
        loaded = self._loaded.get(choices, read_or_ask, self._path, choices)
        error = self._loaded.error
        self.problem.say(error)
        question = loaded if isinstance(loaded, UnclearTableError) else None
        self.question.ask(question)
        can_open = error is None and question is None
        self.outcome.setVisible(can_open)
        self.open_button.setEnabled(can_open)
        self.open_button.setDefault(True)  # which it forgets while it is disabled
        if loaded is None:
            promise = "It opens when it has been read." if self._opens_when_read else ""
            self.outcome.say("Reading…", promise)
        elif not isinstance(loaded, UnclearTableError):
            self._show_outcome(loaded)

    def _show_outcome(self, loaded: Graph | Collection) -> None:
        if any("encoding" in remark for remark in remarks(loaded)):
            self.form.fold.handle.setChecked(True)  # where it can be corrected
        notes = "; ".join(remarks(loaded))
        lines = [contents(loaded), notes and f"{notes[0].upper()}{notes[1:]}."]
        if self._shown.guesses.rows == "nodes":
            lines.append(_TO_JOIN)
        self.outcome.say(loaded.summary(), "\n".join(filter(None, lines)))
        if self._opens_when_read:
            self._opens_when_read = False
            self._on_open(loaded)

    def _show_tables(self, seen: Preview) -> None:
        guesses = seen.guesses
        uses = {
            guesses.weight_column: "weight",
            guesses.source_column: "source",
            guesses.target_column: "target",
        }
        roles: dict[object, str] = {at: use for at, use in uses.items() if at}
        self.edges.show_rows(self._path.name, seen.edges, roles if guesses.rows == "edges" else {})
        self.nodes.setVisible(seen.nodes is not None)
        if seen.nodes is not None:
            self.nodes.show_rows(f"Nodes: {Path(guesses.node_table or '').name}", seen.nodes, {})

    def _stop_reading(self) -> None:
        self._previews.clear()
        self._loaded.clear()
