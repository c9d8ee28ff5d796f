"""Several models side by side."""

import statistics
from dataclasses import dataclass

from explorer.models.kind import ModelKind
from explorer.runs.run import Run
from explorer.tasks.task import Metric


@dataclass(frozen=True)
class Score:
    """One model's score at its best epoch: one per seed, and in a collection per fold."""

    settings: ModelKind
    metric: Metric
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
        figures = (each for each in (self.mean, self.spread) if each is not None)
        return " ± ".join(map(self.metric.text, figures))


@dataclass(frozen=True)
class Scoreboard:
    scores: tuple[Score, ...]  # in the order in which the models were given
    is_complete: bool = True
    first_run: Run | None = None  # of the first model, seed and fold; a project does not keep it
