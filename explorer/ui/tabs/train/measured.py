"""In place of a run's curves: the scores of a model that was not trained here."""

import numpy as np

from explorer.analysis.scoring import score_curves, score_rows, story
from explorer.arrays import Floats
from explorer.graph.roles import PART_NAMES, TRAIN, VALIDATION, part_name
from explorer.models.model import Model
from explorer.ui.state.derived import Derived
from explorer.ui.tabs.panel import Panel, TabView
from explorer.ui.tabs.train.curves import CurvePlot
from explorer.ui.tabs.train.score_table import ScoreTable
from explorer.ui.tabs.train.state import TrainState
from explorer.ui.widgets.text import Label, explain

_EDITED = (
    "The labels are of another graph, or from before your edit, so nothing is scored. The canvas "
    "shows the model on the graph as it is now."
)


class MeasuredScores(TabView[TrainState]):
    def __init__(self, panel: Panel[TrainState]) -> None:
        super().__init__(panel)
        self._curves: Derived[dict[int, Floats]] = self.workspace.derived("Scoring the epochs")
        self._drawn: object = None
        self.table, self.remark = ScoreTable(), Label(role="muted")
        explain(self.table, "Scores", "Measured here, at the epoch on show.")
        self.caption = Label(role="muted")
        self.plot = CurvePlot("Score", self.training.show_epoch)
        self.add(self.table, self.caption, self.plot, self.remark, grows=(self.plot,))

    def show_model(self, model: Model) -> None:
        training, task = self.training, model.task
        is_scored = bool(task.scored_parts) and not training.is_edited
        edited = _EDITED if training.trace() else ""
        self.panel.sentence.say(edited if training.is_edited else story(model))
        self.table.show_rows(score_rows(task, training.scores() or {}))
        self.remark.say(model.remark)
        curves = None
        if is_scored and len(model.kept_epochs) > 1:
            curves = self._curves.get(model, score_curves, model, self.workspace.document.data)
            kept = f"{task.metric.heading} at {len(model.kept_epochs):,} kept epochs"
            self.caption.say(kept if curves else self._curves.error or "Scoring the epochs…")
        else:
            self._curves.clear()
            self.caption.say(None)
        self.plot.setVisible(curves is not None)
        if curves is not None:
            self._draw(model, curves)
            self.plot.show_epoch(training.epoch)

    def _draw(self, model: Model, curves: dict[int, Floats]) -> None:
        theme = self.workspace.theme
        if self._drawn == (model, theme):
            return
        self._drawn = model, theme
        none = np.full(model.last_epoch + 1, np.nan)
        values = np.column_stack([curves.get(part, none) for part in PART_NAMES])
        others = {
            part_name(p): curve for p, curve in curves.items() if p not in (TRAIN, VALIDATION)
        }
        self.plot.show_curves(model.task.metric, values, others, model.last_epoch, theme)
