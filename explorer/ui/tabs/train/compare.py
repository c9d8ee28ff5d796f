"""Several models on the same splits, over several seeds: a table, or for a sweep a plot."""

import statistics
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QLineEdit,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
)

from explorer.errors import InputError
from explorer.graph.roles import TEST
from explorer.looks.split import split_look
from explorer.models.kinds import KINDS
from explorer.models.settings import Option
from explorer.runs.results import Score, Scoreboard
from explorer.runs.sweep import (
    checked_values,
    picked,
    sweep_options,
    sweep_story,
    sweep_table,
    usual_values,
)
from explorer.runs.verdicts import baseline_story, standing
from explorer.tasks.task import Task
from explorer.ui.display import Display, Pane
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.sweep_plot import SweepPlot
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.check_list import tick
from explorer.ui.widgets.controls import Form, Picker, button, icon_button, row
from explorer.ui.widgets.settings_form import count_box
from explorer.ui.widgets.text import Label, explain
from explorer.wording import counted

_MOST_SEEDS = 100
_COLUMNS = "Model", "Test", "Valid.", "Runs"


class CompareView(TrainView):
    title = "Compare"
    about = "Train several models on the same splits, over several seeds"

    def __init__(self, panel: Panel[TrainState], task: Callable[[], Task | None]) -> None:
        super().__init__(panel)
        workspace, self._task = self.workspace, task
        self.comparison = self.training.comparison
        workspace.jobs.ticked.connect(self._show_progress)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        explain(self.table, "Models", "Tick the models to compare. Test is the mean ± the spread.")
        self.table.setHeaderLabels(_COLUMNS)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.header().setStretchLastSection(False)
        self.table.setTextElideMode(Qt.TextElideMode.ElideNone)  # Qt misjudges a styled tick box
        self.table.setStyleSheet("QTreeView::item { padding: 3px 2px; }")
        self.rows = {key: QTreeWidgetItem(self.table, [m.title]) for key, m in KINDS.items()}
        self.table.itemChanged.connect(self._choose_models)
        self.seeds = count_box(
            "Seeds", "How many times each model is trained.", _MOST_SEEDS, panel.choose("seeds")
        )
        self.button = button(
            "Compare models", "Start or cancel the comparison", self.toggle, primary=True
        )
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        explain(self.progress, "Progress", "How much of the comparison is done.")
        self.note = Label(role="muted")
        self.copy_button = icon_button("content-copy", "Copy the table", self._copy)
        self._start = row(Form(self.seeds), self.button, self.copy_button, stretch=1)
        self.vary = Picker("Vary", "A setting to sweep, such as the depth.", self._choose_swept)
        self.values = QLineEdit()
        explain(self.values, "Values", "The values to try, such as 1, 2, 4 or 1-6.")
        self.values.textEdited.connect(panel.choose("values"))
        self.values.returnPressed.connect(self.button.click)
        self.plot, self._form = SweepPlot(), Form(self.vary, self.values)
        widgets = self.table, self._form, self._start, self.progress, self.plot, self.note
        self.add(*widgets, grows=(self.plot,))

    def offers_training(self) -> bool:
        return False

    def problem(self) -> str | None:
        return self.comparison.error

    def toggle(self) -> None:
        if self.comparison.is_active:
            self.comparison.cancel()
        else:
            data, setup = self.workspace.document.data, self.training.setup
            sweep = self._swept, self.state.values.strip()
            self.comparison.start(data, setup, self._models, self._seeds, *sweep)

    def refresh(self) -> Display:
        workspace, comparison, task = self.workspace, self.comparison, self._task()
        is_current = comparison.is_of(workspace.document.data, self.training.setup)
        has_test = task is not None and task.split_sizes[TEST] > 0
        self.sentence.say(self._story(task, has_test, is_current))
        board = comparison.board if is_current else None
        self._show_scores(board)
        is_plotted = board is not None and bool(board.swept and board.scores[0].test)
        self.plot.setVisible(is_plotted)
        if board is not None and is_plotted:
            self.plot.show_board(board, workspace.theme)
        self._show_controls(has_test)
        self.copy_button.setEnabled(board is not None)
        is_possible = task is None or has_test or comparison.is_active
        for controls in (self.table, self._form, self._start):
            controls.setVisible(is_possible)
        self.note.say(self._note(task, board) if is_possible else "")
        look = self.panel.blank(workspace.graph.name)
        if task is not None:
            member = workspace.document.member
            look = self.panel.look(split_look, workspace.graph, task, member, workspace.theme)
        return Display(
            (Pane(workspace.sheet, look),),
            hint="The first seed's split. Every model gets the same ones.",
            large=self.plot if is_plotted and not comparison.is_active else None,
        )

    def _show_controls(self, has_test: bool) -> None:
        is_active, options, swept = self.comparison.is_active, self._options, self._swept
        self.vary.offer({"": "Only the model"} | {k: o.label for k, o in options.items()}, swept)
        self._form.show_row(self.values, bool(swept))
        if swept:
            usual = usual_values(swept, options[swept])
            self.values.setPlaceholderText(", ".join(map(options[swept].text, usual)))
            if self.values.text() != self.state.values:
                self.values.setText(self.state.values)
        self.seeds.show_value(self._seeds)
        for controls in (self.seeds, self._form):
            controls.setEnabled(not is_active)
        self.button.setText("Cancel" if is_active else "Sweep" if swept else "Compare models")
        self.button.setEnabled(is_active or (has_test and bool(self._models)))
        self.progress.setVisible(is_active)

    def _note(self, task: Task | None, board: Scoreboard | None) -> str:
        count, swept = len(self._models), self._swept
        if swept:
            option = self._options[swept]
            try:
                values = checked_values(
                    self.state.values.strip() or usual_values(swept, option), option
                )
            except InputError as error:
                return str(error)
            count = len(values) * sum(swept in KINDS[key].options() for key in self._models)
        folds = self.training.plan.fold_count(self.workspace.document.data)
        per_seed = f", with {folds} folds per seed" if folds > 1 else ""
        metric = board.scores[0].metric.title if board else task.metric.title if task else "score"
        at = ", at the value that validation picks" if board and board.swept else ""
        return (
            f"{counted(count * self._seeds * folds, 'run')}{per_seed}. Each model has its own "
            f"defaults, with your choices under Setup on top. Test is the mean {metric} ± its "
            f"standard deviation{at}."
        )

    def _copy(self) -> None:
        """With tabs between the cells, as a spreadsheet takes it."""
        rows = ([item.text(at) for at in range(len(_COLUMNS))] for item in self.rows.values())
        lines: Sequence[Sequence[str]] = [_COLUMNS, *(cells for cells in rows if cells[-1])]
        if (board := self.comparison.board) is not None and board.swept:
            lines = sweep_table(board)
        QApplication.clipboard().setText("".join("\t".join(cells) + "\n" for cells in lines))
        self.workspace.notices.tell("Copied the table.")

    @property
    def _models(self) -> list[str]:
        """Until some are ticked: all, or for a sweep, which takes longer, the one under Setup."""
        chosen = self.state.models
        if chosen is None:
            chosen = (self.training.setup.model,) if self.state.swept else tuple(KINDS)
        return [key for key in KINDS if key in chosen]

    @property
    def _options(self) -> dict[str, Option]:
        keys = self.state.models or (self.training.setup.model,)
        kinds = (kind for key, kind in KINDS.items() if key in keys)
        return sweep_options(kinds, self.workspace.document.collection is not None)

    @property
    def _swept(self) -> str:
        return self.state.swept if self.state.swept in self._options else ""

    @property
    def _seeds(self) -> int:
        return min(max(self.state.seeds, 1), _MOST_SEEDS)

    def _story(self, task: Task | None, has_test: bool, is_current: bool) -> str:
        comparison, board = self.comparison, self.comparison.board
        if not is_current and (board or comparison.is_active):
            return "The graph or the setup has changed since that comparison. Compare again."
        if comparison.is_active:
            return "Training. The results fill in as runs end."
        if board is not None:
            story = sweep_story(board) if board.swept else standing(board)
            baseline = baseline_story(board, task) if task and board.is_complete else ""
            return f"{story} {baseline}".strip()
        if task is not None and not has_test:
            lack = "too few labels for one" if task.has_labels else "no labels"
            return f"Comparing models takes a test set, and there are {lack}."
        return "One run can be lucky. Train each model several times, on the same splits."

    def _choose_swept(self, setting: str) -> None:
        self.panel.change(swept=setting, values="")

    def _show_scores(self, board: Scoreboard | None) -> None:
        with QSignalBlocker(self.table):
            for key, item in self.rows.items():
                scores = [s for s in board.scores if s.settings.model == key] if board else []
                score, title = picked(scores) if scores else None, KINDS[key].title
                if board and board.swept and score:
                    value = getattr(score.settings, board.swept)
                    title += f" ({score.settings.options()[board.swept].text(value)})"
                item.setCheckState(0, tick(key in self._models))
                for at, text in enumerate((title, *_cells(score))):
                    item.setText(at, text)
        rows = self.table.sizeHintForRow(0) * len(self.rows)
        self.table.setFixedHeight(rows + self.table.header().sizeHint().height() + 8)

    def _show_progress(self) -> None:
        if self.comparison.is_active:
            self.progress.setValue(round(self.progress.maximum() * self.comparison.fraction))

    def _choose_models(self) -> None:
        ticked = [k for k, item in self.rows.items() if item.checkState(0) == Qt.CheckState.Checked]
        self.panel.change(models=tuple(ticked))


def _cells(score: Score | None) -> tuple[str, str, str]:
    if score is None:
        return "", "", ""
    validation = score.metric.text(statistics.mean(score.validation)) if score.validation else ""
    return score.summary(), validation, str(len(score.test))
