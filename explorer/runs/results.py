"""How well runs did: which classes one confuses, and several models side by side."""

import statistics
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.task import PART_NAMES, TEST, TRAIN, Task
from explorer.runs.trace import Trace


@dataclass(frozen=True, eq=False)
class Confusion:
    """Of the nodes in one part of the split, or of the graphs if whole graphs are classified."""

    class_names: tuple[str, ...]
    part: int
    items: Ints
    actual: Ints
    predicted: Ints

    @classmethod
    def of(cls, task: Task, trace: Trace, part: int | None = None) -> Confusion:
        """By default of the test set, or of the training set where there is none."""
        if not task.has_labels:
            raise InputError("A model that learned without labels predicts no classes.")
        predictions = trace.graph_predictions if task.whole_graphs else trace.predictions
        if predictions is None or len(predictions) != len(task.labels):
            raise InputError("The labels belong to the data that the model was trained on.")
        if part is None:
            part = TEST if len(task.members(TEST)) else TRAIN
        items = task.members(part)
        return cls(task.class_names, part, items, task.labels[items], predictions[items])

    @property
    def counts(self) -> Ints:
        """A row per actual class, a column per predicted one."""
        size = len(self.class_names)
        return np.bincount(self.actual * size + self.predicted, minlength=size**2).reshape(size, -1)

    def members(self, actual: int, predicted: int) -> Ints:
        """The nodes, or graphs, that one cell counts."""
        return self.items[(self.actual == actual) & (self.predicted == predicted)]

    def summary(self) -> str:
        right = int((self.actual == self.predicted).sum())
        return f"{right:,} of {len(self.items):,} right in the {PART_NAMES[self.part]} set."


@dataclass(frozen=True)
class Score:
    """One model's accuracy at its best epoch: one per seed, and in a collection per fold."""

    settings: Settings
    inputs: str  # their kind
    inputs_title: str
    validation: tuple[float, ...] = ()  # empty where there were too few labels
    test: tuple[float, ...] = ()

    @property
    def mean(self) -> float | None:
        return statistics.mean(self.test) if self.test else None

    @property
    def spread(self) -> float | None:
        """The standard deviation."""
        return statistics.stdev(self.test) if len(self.test) > 1 else None

    def summary(self) -> str:
        """'82.9% ± 0.6%'."""
        if self.mean is None:
            return "no test set"
        return f"{self.mean:.1%}" + ("" if self.spread is None else f" ± {self.spread:.1%}")


@dataclass(frozen=True)
class Scoreboard:
    task: Task  # the latest split
    scores: tuple[Score, ...]  # in the order in which the models were given
    first_run: Run  # of the first model, seed and fold
