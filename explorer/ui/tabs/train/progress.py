"""The curves of the run on show, over those of the other runs."""

import numpy as np
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from explorer.arrays import Floats
from explorer.graph.roles import PART_NAMES, TRAIN, VALIDATION
from explorer.runs.run import Run
from explorer.runs.verdicts import score_rows, subject, verdict
from explorer.tasks.task import Metric
from explorer.ui.display import Display
from explorer.ui.state.derived import Derived
from explorer.ui.state.model_store import StoredModel
from explorer.ui.tabs.panel import Panel
from explorer.ui.tabs.train.curves import CurvePlot
from explorer.ui.tabs.train.measured import MeasuredScores
from explorer.ui.tabs.train.score_table import ScoreTable
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.tabs.train.view import TrainView
from explorer.ui.widgets.text import Label, explain

_LOSS = Metric("loss", is_share=False, is_error=True)
_MOST_OVERLAID = 5  # the latest; more could not be told apart


class ProgressView(TrainView):
    title = "Curves"
    about = "Loss and score by epoch, for this run and earlier ones"

    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        training = self.training
        self._drawn: object = None
        self._outcome: Derived[tuple[str, list[list[str]]]] = self.workspace.derived("Scoring")
        self.overlay = QCheckBox("Overlay the other runs")
        explain(self.overlay, "Overlay", "Also draw the other runs on the same data and target.")
        self.overlay.clicked.connect(lambda is_on: panel.change(overlay=is_on))
        self.loss = CurvePlot("Loss", training.show_epoch)
        self.score = CurvePlot("Accuracy", training.show_epoch)
        self._captions = Label(role="muted"), Label(role="muted")
        self._plots = QWidget()
        stack = QVBoxLayout(self._plots)
        stack.setContentsMargins(0, 0, 0, 0)
        stack.setSpacing(0)
        for caption, plot in zip(self._captions, (self.loss, self.score), strict=True):
            stack.addWidget(caption)
            stack.addWidget(plot, 100)
        stack.addStretch(1)
        self.scores = ScoreTable()
        self.measured = MeasuredScores(panel)
        bodies = self._plots, self.measured
        self.add(self.scores, *bodies, self.overlay, grows=bodies)

    def offers_training(self) -> bool:
        return self.training.model is self.training.run

    def refresh(self) -> Display:
        shown, run = self.training.store.shown, self.training.run
        outcome = None
        if run is not None and not self.training.is_live:
            outcome = self._outcome.get(run.curves, _outcome, run)
        sentence, rows = outcome or (self._outcome.error or "Scoring…", [])
        self.scores.show_rows(rows)
        self.measured.setVisible(shown is not None and shown.run is None)
        if shown is not None and shown.run is None:
            self.measured.show_model(shown.model)
        else:
            self.sentence.say(self._story(shown, sentence))
        others = dict(self._comparable(shown)[-_MOST_OVERLAID:] if shown else [])
        self.overlay.setVisible(bool(others))
        self.overlay.setChecked(self.state.overlay)
        self._plots.setVisible(run is not None and (run.last_epoch > 0 or self.training.is_live))
        if run is not None:
            self._show_curves(run, others if self.overlay.isChecked() else {})
        return self.display()

    def _story(self, shown: StoredModel | None, outcome: str) -> str:
        training = self.training
        if shown is None or (run := shown.run) is None:
            return "Starting…" if training.is_active else "Press Train to watch a model learn."
        if shown.origin:
            return f"This {run.title} and its curves are from {shown.origin}."
        if training.is_edited:
            return (
                "These curves are of the graph before your edit. The canvas shows the same model "
                "on the graph as it is now."
            )
        if training.is_live:
            return f"{run.title} is learning {subject(run)}."
        is_cut = run.last_epoch < run.settings.epochs
        return (f"Stopped at epoch {run.last_epoch:,}. " if is_cut else "") + outcome

    def _comparable(self, shown: StoredModel) -> list[tuple[str, Run]]:
        def task(kept: StoredModel) -> object:
            run = kept.run
            return run and (kept.content, run.task.goal, run.task.metric, _main_part(run))

        alike = (k for k in self.training.store.kept if k is not shown and task(k) == task(shown))
        return [(kept.title, kept.run) for kept in alike if kept.run]

    def _show_curves(self, run: Run, others: dict[str, Run]) -> None:
        epoch, theme = self.training.epoch, self.workspace.theme
        wanted = theme, run.curves, [other.curves for other in others.values()]
        is_new, self._drawn = wanted != self._drawn, wanted
        for plot, caption, measure, metric in (
            (self.loss, self._captions[0], "loss", _LOSS),
            (self.score, self._captions[1], "score", run.task.metric),
        ):
            values: Floats = getattr(run.curves, measure)
            if is_new:
                part = _main_part(run)
                overlaid = {k: getattr(v.curves, measure)[:, part] for k, v in others.items()}
                plot.show_curves(metric, values, overlaid, run.settings.epochs, theme)
            plot.show_epoch(epoch)
            digits = 0 if metric.is_share else 1
            readings = ", ".join(
                f"{PART_NAMES[part]} {metric.text(values[epoch, part], digits)}"
                for part in (TRAIN, VALIDATION)
                if np.isfinite(values[epoch, part])
            )
            caption.setText(f"{plot.accessibleName()}: {readings or 'none'}")


def _outcome(run: Run) -> tuple[str, list[list[str]]]:
    """The baseline may take a while."""
    return verdict(run), score_rows(run) if run.last_epoch else []


def _main_part(run: Run) -> int:
    """The part on which runs are compared."""
    return VALIDATION if np.isfinite(run.curves.loss[0, VALIDATION]) else TRAIN
