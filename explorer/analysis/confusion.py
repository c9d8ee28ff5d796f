"""Which classes a model takes for which."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.roles import TEST, TRAIN, part_name
from explorer.models.trace import Trace
from explorer.tasks.task import Task

NO_CLASSES = "This model predicts no classes."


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
        if not task.classifies:
            raise InputError(NO_CLASSES)
        predictions = task.predict(trace.outputs)
        if len(predictions) != len(task.labels):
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
        return f"{right:,} of {len(self.items):,} right in the {part_name(self.part)} set."
