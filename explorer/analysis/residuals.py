"""How far a model's predicted amounts are from the actual ones."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.errors import InputError
from explorer.models.trace import Trace
from explorer.tasks.metrics import MAE, R2, RMSE, amount_scores
from explorer.tasks.task import Task


@dataclass(frozen=True, eq=False)
class Residuals:
    """Of the nodes in one part of the split, or of the graphs if whole graphs are predicted."""

    task: Task
    part: int
    items: Ints
    actual: Floats
    predicted: Floats

    @classmethod
    def of(cls, task: Task, trace: Trace, part: int) -> Residuals:
        predictions, items = task.predict(trace.outputs), task.members(part)
        if len(predictions) != len(task.labels):
            raise InputError("The labels belong to the data that the model was trained on.")
        if not np.isfinite(predictions).all():
            raise InputError("The predictions at this epoch are too large to compute.")
        return cls(task, part, items, task.labels[items], predictions[items])

    @property
    def errors(self) -> Floats:
        """Above 0 where the prediction is too high."""
        return self.predicted - self.actual

    @property
    def reach(self) -> float:
        """The size of the largest error, as the end of a scale."""
        return float(np.abs(self.errors).max()) or 1.0

    def worst_first(self) -> Ints:
        """Places in `items`."""
        return np.argsort(-np.abs(self.errors), kind="stable")

    def summary(self) -> str:
        scores = amount_scores(self.actual, self.predicted)
        metrics = (metric for metric in (RMSE, MAE, R2) if metric.name in scores)
        found = (f"{metric.title} {metric.text(scores[metric.name])}" for metric in metrics)
        return f"On {self.task.examples_text(self.part)}: {', '.join(found)}."

    def describe(self, place: int) -> str:
        text = self.task.label_text
        return f"predicted {text(self.predicted[place])}, truly {text(self.actual[place])}"
