"""A model's training: its settings, inputs, curves, and weights at kept epochs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.runs.recipe import Recipe
from explorer.runs.settings import Settings
from explorer.runs.task import TEST, Task
from explorer.runs.trace import Trace
from explorer.wording import listed

type Weights = Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class Curves:
    """A row per epoch, from epoch 0 (untrained); a column for TRAIN, VALIDATION and TEST.

    Measured without dropout. A part that has no nodes holds NaN. Without labels, accuracy is how
    often a node is nearer one of its neighbors than a random node, and only TRAIN is filled.
    """

    loss: Floats
    accuracy: Floats


@dataclass(frozen=True, eq=False)
class Run:
    """Training yields one of these per epoch. It outlives edits to the graph."""

    settings: Settings
    recipe: Recipe
    task: Task
    curves: Curves = field(repr=False)
    weights: Mapping[int, Weights] = field(repr=False)  # by epoch: the first, best, last and more
    best_epoch: int  # picked by validation; the last one where there is no validation
    trace: Trace | None = field(default=None, repr=False)  # of the best epoch, once finished
    outputs: int | None = None  # without labels: the last layer's width, if not the others'

    @property
    def last_epoch(self) -> int:
        return len(self.curves.loss) - 1

    @property
    def kept_epochs(self) -> list[int]:
        return sorted(self.weights)

    @property
    def test_accuracy(self) -> float | None:
        """At the best epoch. None where there were too few labels for a test set."""
        accuracy = float(self.curves.accuracy[self.best_epoch, TEST])
        return None if np.isnan(accuracy) else accuracy

    def kept_epoch_near(self, epoch: int) -> int:
        return min(self.kept_epochs, key=lambda kept: abs(kept - epoch))

    def layer_weights(self, layer: int, epoch: int | None = None) -> Weights:
        """One layer's weights, counted from 0, by their names in the layer's own file."""
        prefix = f"layers.{layer}."
        weights = self.weights_at(self.best_epoch if epoch is None else epoch)
        return {k.removeprefix(prefix): v for k, v in weights.items() if k.startswith(prefix)}

    def weights_at(self, epoch: int) -> Weights:
        if epoch not in self.weights:
            kept = listed(map(str, self.kept_epochs))
            raise InputError(f"The weights of epoch {epoch} were not kept. Kept epochs: {kept}.")
        return self.weights[epoch]
