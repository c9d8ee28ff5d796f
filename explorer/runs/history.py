"""The record that training keeps as it goes, in bounded memory."""

import numpy as np

from explorer.arrays import Floats
from explorer.graph.roles import VALIDATION
from explorer.models.trace import Weights
from explorer.runs.run import TrainingCurves
from explorer.tasks.task import Metric

_MOST_EPOCHS_KEPT = 128
_MOST_BYTES_KEPT = 128 * 2**20


class History:
    """Keeps all curves, and the weights of the best, the last and evenly spaced epochs."""

    def __init__(self, epochs: int, metric: Metric) -> None:
        self._metric = metric
        self._loss, self._score = np.full((2, epochs + 1, 3), np.nan)
        self._stride = 1
        self._epoch = -1
        self.best_epoch = 0
        self.weights: dict[int, Weights] = {}

    @property
    def curves(self) -> TrainingCurves:
        return TrainingCurves(self._loss[: self._epoch + 1], self._score[: self._epoch + 1])

    def record(self, loss: Floats, score: Floats, weights: Weights) -> None:
        self._epoch = epoch = self._epoch + 1
        self._loss[epoch], self._score[epoch] = loss, score
        if np.isnan(loss[VALIDATION]) or self._merit(epoch) > self._merit(self.best_epoch):
            self.best_epoch = epoch
        size = sum(array.nbytes for array in weights.values())
        if epoch // self._stride > min(_MOST_EPOCHS_KEPT, _MOST_BYTES_KEPT // size):
            self._stride *= 2
        # A new dict each time: earlier Runs, which other threads may read, keep theirs.
        self.weights = {
            kept: values
            for kept, values in self.weights.items()
            if kept % self._stride == 0 or kept == self.best_epoch
        } | {epoch: weights}

    def _merit(self, epoch: int) -> tuple[float, float]:
        return self._metric.merit(self._score[epoch, VALIDATION]), -self._loss[epoch, VALIDATION]
