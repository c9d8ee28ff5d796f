"""The record that training keeps as it goes, in bounded memory."""

from collections.abc import Sequence

import numpy as np

from explorer.arrays import Floats
from explorer.graph.roles import PART_NAMES, VALIDATION
from explorer.models.trace import Weights
from explorer.runs.run import TrainingCurves
from explorer.tasks.metrics import ONE_SIDED, Metric, Scores

_MOST_EPOCHS_KEPT = 128
_MOST_BYTES_KEPT = 128 * 2**20


class History:
    """Keeps all curves, and the weights of the best, the last and evenly spaced epochs."""

    def __init__(self, epochs: int, metrics: Sequence[Metric]) -> None:
        self._metric, shape = metrics[0], (epochs + 1, len(PART_NAMES))
        self._loss = np.full(shape, np.nan)
        self._scores = {metric.name: np.full(shape, np.nan) for metric in metrics}
        self._stride = 1
        self._epoch = -1
        self._best_merit: tuple[float, ...] = ()
        self.best_epoch = 0
        self.weights: dict[int, Weights] = {}

    @property
    def curves(self) -> TrainingCurves:
        end = self._epoch + 1
        scores = {name: curve[:end] for name, curve in self._scores.items()}
        return TrainingCurves(self._loss[:end], scores[self._metric.name], scores)

    def record(self, loss: Floats, scores: Sequence[Scores], weights: Weights) -> None:
        self._epoch = epoch = self._epoch + 1
        self._loss[epoch] = loss
        for name, curve in self._scores.items():
            curve[epoch] = [part.get(name, np.nan) for part in scores]
        merit = self._merit(loss[VALIDATION], scores[VALIDATION])
        if np.isnan(loss[VALIDATION]) or merit > self._best_merit:
            self.best_epoch, self._best_merit = epoch, merit
        size = sum(array.nbytes for array in weights.values())
        if epoch // self._stride > min(_MOST_EPOCHS_KEPT, _MOST_BYTES_KEPT // size):
            self._stride *= 2
        # A new dict each time: earlier Runs, which other threads may read, keep theirs.
        self.weights = {
            kept: values
            for kept, values in self.weights.items()
            if kept % self._stride == 0 or kept == self.best_epoch
        } | {epoch: weights}

    def _merit(self, loss: float, scores: Scores) -> tuple[float, ...]:
        """The loss breaks ties, and decides alone where the validation set cannot give a score."""
        return ONE_SIDED not in scores, self._metric.merit(scores.get(self._metric.name, 0)), -loss
