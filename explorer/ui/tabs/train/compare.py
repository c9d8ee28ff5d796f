"""Several models on the same splits, over several seeds: a table of mean and spread."""

import statistics
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QHeaderView, QProgressBar, QTreeWidget, QTreeWidgetItem

from explorer.graph.roles import TEST
from explorer.looks.split import split_look
from explorer.models.kinds import KINDS
from explorer.runs.results import Score
from explorer.runs.verdicts import standing
from explorer.tasks.task import Task
from explorer.ui.display import Display, Pane
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.check_list import tick
from explorer.ui.widgets.controls import Form, button, icon_button, row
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
        start = row(Form(self.seeds), self.button, self.copy_button, stretch=1)
        self.add(self.table, start, self.progress, self.note)

    def offers_training(self) -> bool:
        return False

    def problem(self) -> str | None:
        return self.comparison.error

    def toggle(self) -> None:
        if self.comparison.is_active:
            self.comparison.cancel()
        else:
            data = self.workspace.document.data
            self.comparison.start(data, self.training.setup, self._models, self._seeds)

    def refresh(self) -> Display:
        workspace, comparison, task = self.workspace, self.comparison, self._task()
        is_current = comparison.is_of(workspace.document.data, self.training.setup)
        has_test = task is not None and task.split_sizes[TEST] > 0
        self.sentence.say(self._story(task, has_test, is_current))
        board = comparison.board if is_current else None
        self._show_scores({score.settings.model: score for score in board.scores} if board else {})
        self.copy_button.setEnabled(board is not None)
        self.seeds.show_value(self._seeds)
        self.seeds.setEnabled(not comparison.is_active)
        self.button.setText("Cancel" if comparison.is_active else "Compare models")
        self.button.setEnabled(comparison.is_active or (has_test and bool(self._models)))
        self.progress.setVisible(comparison.is_active)
        folds = self.training.plan.fold_count(workspace.document.data)
        runs = counted(len(self._models) * self._seeds * folds, "run")
        per_seed = f", with {folds} folds per seed" if folds > 1 else ""
        metric = task.metric.title if task else "score"
        self.note.say(
            f"{runs}{per_seed}. Each model has its own "
            f"defaults, with your choices under Setup on top. Test is the mean {metric} ± its "
            "standard deviation."
        )
        look = self.panel.blank(workspace.graph.name)
        if task is not None:
            member = workspace.document.member
            look = self.panel.look(split_look, workspace.graph, task, member, workspace.theme)
        return Display(
            (Pane(workspace.sheet, look),),
            hint="The first seed's split. Every model gets the same ones.",
        )

    def _copy(self) -> None:
        """With tabs between the cells, as a spreadsheet takes it."""
        rows = ([item.text(at) for at in range(len(_COLUMNS))] for item in self.rows.values())
        lines = [_COLUMNS, *(cells for cells in rows if cells[-1])]
        QApplication.clipboard().setText("".join("\t".join(cells) + "\n" for cells in lines))
        self.workspace.notices.tell("Copied the table.")

    @property
    def _models(self) -> list[str]:
        chosen = self.state.models
        return [key for key in KINDS if chosen is None or key in chosen]

    @property
    def _seeds(self) -> int:
        return min(max(self.state.seeds, 1), _MOST_SEEDS)

    def _story(self, task: Task | None, has_test: bool, is_current: bool) -> str:
        comparison = self.comparison
        if not is_current and (comparison.board or comparison.is_active):
            return "The graph or the setup has changed since that comparison. Compare again."
        if comparison.is_active:
            return "Training each model in turn. The table fills in as runs end."
        if comparison.board is not None:
            return standing(comparison.board)
        if task is not None and not has_test:
            lack = "too few labels for one" if task.has_labels else "no labels"
            return f"Comparing models takes a test set, and there are {lack}."
        return "One run can be lucky. Train each model several times, on the same splits."

    def _show_scores(self, scores: dict[str, Score]) -> None:
        with QSignalBlocker(self.table):
            for key, item in self.rows.items():
                item.setCheckState(0, tick(key in self._models))
                for at, text in enumerate(_cells(scores.get(key)), 1):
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
