"""Several models side by side."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from explorer.graph.roles import VALIDATION
from explorer.models.kind import ModelKind
from explorer.runs.run import Run
from explorer.tasks.metrics import Metric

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

    @classmethod
    def of(cls, run: Run) -> Score:
        measured = run.curves.scores_at(run.best_epoch, VALIDATION), run.scores, run.baseline
        lists = ({name: (value,) for name, value in each.items()} for each in measured)
        return cls._by(run.task.metric, run.settings, *lists)

    @classmethod
    def joined(cls, scores: Sequence[Score], metric: Metric) -> Score:
        """The runs of them all, in this order, under the settings of the first."""
        lists = ((each.validation_scores, each.scores, each.baseline) for each in scores)
        return cls._by(metric, scores[0].settings, *map(_chained, zip(*lists, strict=True)))

    @classmethod
    def _by(cls, metric: Metric, settings: ModelKind, *lists: ScoreLists) -> Score:
        validation, test, _ = (each.get(metric.name, ()) for each in lists)
        return cls(settings, metric, validation, test, *lists)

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


def _chained(lists: Sequence[ScoreLists]) -> ScoreLists:
    names = dict.fromkeys(name for each in lists for name in each)
    return {name: tuple(value for each in lists for value in each.get(name, ())) for name in names}


@dataclass(frozen=True)
class Scoreboard:
    scores: tuple[Score, ...]  # in the order in which the models were given
    is_complete: bool = True
    first_run: Run | None = None  # of the first model, seed and fold; a project does not keep it
    swept: str = ""  # the setting of which each model tries several values, if there is one
    failures: tuple[str, ...] = ()  # why some of those values have no score
