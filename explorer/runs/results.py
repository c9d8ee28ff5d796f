"""Several models side by side."""

import statistics
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from explorer.graph.roles import VALIDATION
from explorer.models.kind import ModelKind
from explorer.runs.run import Run
from explorer.tasks.metrics import Metric, Scores

type ScoreLists = Mapping[str, tuple[float, ...]]  # by the metric's name


@dataclass(frozen=True)
class Score:
    """One model's score at its best epoch: one per seed, and in a collection per fold."""

    settings: ModelKind
    metric: Metric
    validation: tuple[float, ...] = ()  # empty where there were too few labels
    test: tuple[float, ...] = ()
    # The same by every metric, and the baseline's on the same test sets.
    validation_scores: ScoreLists = field(default_factory=dict)
    scores: ScoreLists = field(default_factory=dict)
    baseline: ScoreLists = field(default_factory=dict)

    def with_run(self, run: Run) -> Score:
        validation = run.curves.scores_at(run.best_epoch, VALIDATION)
        validated = _extended(self.validation_scores, validation)
        tested = _extended(self.scores, run.scores)
        return replace(
            self,
            validation=validated.get(self.metric.name, ()),
            test=tested.get(self.metric.name, ()),
            validation_scores=validated,
            scores=tested,
            baseline=_extended(self.baseline, run.baseline),
        )

    @property
    def mean(self) -> float | None:
        return statistics.mean(self.test) if self.test else None

    @property
    def spread(self) -> float | None:
        """The standard deviation."""
        return statistics.stdev(self.test) if len(self.test) > 1 else None

    def summary(self) -> str:
        return mean_text(self.metric, self.test) if self.test else "no test set"


def mean_text(metric: Metric, values: tuple[float, ...]) -> str:
    """'82.9% ± 0.6%'."""
    mean = metric.text(statistics.mean(values))
    return f"{mean} ± {metric.text(statistics.stdev(values))}" if len(values) > 1 else mean


def _extended(lists: ScoreLists, scores: Scores) -> ScoreLists:
    return {**lists, **{name: (*lists.get(name, ()), value) for name, value in scores.items()}}


@dataclass(frozen=True)
class Scoreboard:
    scores: tuple[Score, ...]  # in the order in which the models were given
    is_complete: bool = True
    first_run: Run | None = None  # of the first model, seed and fold; a project does not keep it
