"""Give each node, or each graph of a collection, a number."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.arrays import Floats, Ints, Tensor
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN
from explorer.stored import Entry, require, typed
from explorer.tasks.metrics import MAE, R2, RMSE, Metric, Scores, amount_scores
from explorer.tasks.splits import SplitRules
from explorer.tasks.supervised import SupervisedTask
from explorer.tasks.targets import has_amounts, target_amounts
from explorer.tasks.task import Tensors
from explorer.wording import amount, digits_to_tell


@dataclass(frozen=True, eq=False)
class Regression(SupervisedTask):
    """The network learns (amount - center) / spread, so the target's units change nothing."""

    name = "regression"
    title = "Numbers (regression)"
    label_type = np.float64
    metrics = RMSE, MAE, R2
    output_width = 1
    baseline_title = "guessing the training mean"

    center: float = 0.0  # the training set's mean
    spread: float = 1.0  # and its standard deviation

    @classmethod
    def targets(cls, data: Graph | Collection) -> list[str]:
        return [name for name in super().targets(data) if has_amounts(data, name)]

    @classmethod
    def for_data(cls, data: Graph | Collection, target: str, rules: SplitRules) -> Self:
        amounts, whole_graphs = target_amounts(data, target), isinstance(data, Collection)
        if np.isnan(amounts).all():
            raise InputError(f"Nothing in {data.name} has a value for '{target}'.")
        parts = rules.split(data, np.where(np.isnan(amounts), -1, 0))
        seen = amounts[parts == TRAIN]
        center = float(seen.mean())
        spread = float(seen.std()) if np.ptp(seen) else abs(center) or 1.0
        fold, own_split = rules.fold if whole_graphs else 0, rules.own_split(data)
        return cls(target, amounts, parts, (), whole_graphs, fold, own_split, center, spread)

    def losses(self, outputs: Tensor, examples: Ints, tensors: Tensors) -> Tensor:
        wanted = (self.labels[examples] - self.center) / self.spread
        return (outputs[:, 0] - tensors.floats(wanted.astype(np.float32))).square()

    def in_units(self, outputs: Floats) -> Floats:
        return self.center + self.spread * outputs.astype(np.float64)

    def units_formula(self, output: str) -> str:
        return f"{self.label_text(self.center)} + {amount(self.spread, 4)} {output}"

    def predict(self, outputs: Floats) -> Floats:
        return outputs[:, 0]

    def scores(self, outputs: Floats, examples: Ints) -> Scores:
        return amount_scores(self.labels[examples], self.predict(outputs))

    def guess(self) -> Floats:
        return self.labels[self.members(TRAIN)].mean(keepdims=True)

    def label_text(self, label: float) -> str:
        return amount(label, 1 + digits_to_tell(self.center, self.spread))

    def luck(self, metric: Metric) -> float:
        """A correlation of 2 / √n may be chance, and explains 4 / n of the variance."""
        unexplained = max(1 - 4 / self.split_sizes[TEST], 0)
        return self.baseline[RMSE.name] * (1 - unexplained**0.5)

    @classmethod
    def from_entry(cls, entry: Entry) -> Self:
        center, spread = typed(entry, "center", float), typed(entry, "spread", float)
        require(np.isfinite(center) and 0 < spread < np.inf, "spread")
        return replace(super().from_entry(entry), center=center, spread=spread)
