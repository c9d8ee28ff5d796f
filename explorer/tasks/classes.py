"""Give each node, or each graph of a collection, one of several classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from explorer.arrays import Array, Floats, Ints, Tensor, softmax
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN
from explorer.graph.value_names import value_name
from explorer.stored import Entry, require, texts, typed
from explorer.tasks.metrics import (
    ACCURACY,
    MACRO_F1,
    ROC_AUC,
    Metric,
    Scores,
    auc_error,
    class_scores,
    ranking_scores,
)
from explorer.tasks.splits import SplitRules
from explorer.tasks.supervised import SupervisedTask
from explorer.tasks.targets import target_classes
from explorer.tasks.task import Tensors

_MOST_CLASSES = 1000
_LEAST_FOUND = 0.25  # of each of two classes
_FEWEST_FOR_PERCENT = 100  # with fewer, a percentage would look more exact than it is


@dataclass(frozen=True, eq=False)
class Classification(SupervisedTask):
    name = "classes"
    title = "Classes"
    unused_settings = ()
    baseline_title = "guessing the commonest class"

    class_values: tuple[str, ...] = ()  # as the source writes them, if that is not by name
    balanced: bool = False  # each class weighs the same in the loss, however rare

    @classmethod
    def for_data(cls, data: Graph | Collection, target: str, rules: SplitRules) -> Self:
        classes = target_classes(data, target)
        if not classes.names:
            raise InputError(f"Nothing in {data.name} has a value for '{target}'.")
        if len(classes.names) > _MOST_CLASSES:
            raise InputError(
                f"'{target}' has {len(classes.names):,} different values; a target may have at "
                f"most {_MOST_CLASSES:,} classes."
            )
        parts, whole_graphs = rules.split(data, classes.codes), isinstance(data, Collection)
        names = tuple(
            value_name(data, target, value, "graph" if whole_graphs else "node")
            for value in classes.names
        )
        is_skewed = _has_majority(classes.codes[parts == TRAIN])
        return cls(
            target,
            classes.codes,
            parts,
            names,
            whole_graphs,
            rules.fold if whole_graphs else 0,
            rules.own_split(data),
            () if names == classes.names else classes.names,
            rules.balance == "on" or (rules.balance == "auto" and is_skewed),
        )

    @property
    def values(self) -> tuple[str, ...]:
        """Each class as the source writes it."""
        return self.class_values or self.class_names

    @property
    def output_width(self) -> int:
        return len(self.class_names)

    def losses(self, outputs: Tensor, examples: Ints, tensors: Tensors) -> Tensor:
        """The cross entropy. With classes as rows, it runs along the long axis, which is quick."""
        labels = self.labels[examples]
        losses = -outputs.T.log_softmax(0).gather(0, tensors.ints(labels)[None])[0]
        return losses * tensors.floats(self._weights[labels]) if self.balanced else losses

    @property
    def metrics(self) -> tuple[Metric, ...]:
        """Accuracy would reward a model for ignoring the rare classes."""
        others = (ROC_AUC, MACRO_F1) if self.output_width == 2 else (MACRO_F1,)
        return (*others, ACCURACY) if self.balanced else (ACCURACY, *reversed(others))

    def scores(self, outputs: Floats, examples: Ints) -> Scores:
        actual = self.labels[examples]
        scores = class_scores(actual, self.predict(outputs), self.output_width)
        if self.output_width == 2 and (
            ranking := ranking_scores(actual == 1, self.answer_scores(outputs, 1, 0))
        ):
            scores[ROC_AUC.name] = ranking[ROC_AUC.name]
        return scores

    def is_one_sided(self, outputs: Floats, examples: Ints) -> bool:
        """A model may rank well, and so have a high ROC AUC, while it gives all the same class."""
        if self.metric != ROC_AUC:
            return False
        actual = self.labels[examples]
        found = np.bincount(actual, self.predict(outputs) == actual, minlength=2)
        return bool((found < _LEAST_FOUND * np.bincount(actual, minlength=2)).any())

    def guess(self) -> Floats:
        return self._sizes(TRAIN).astype(np.float64)

    def luck(self, metric: Metric) -> float:
        sizes, baseline = self._sizes(TEST), self.baseline[metric.name]
        if metric == ROC_AUC:
            return 2 * auc_error(*sizes.tolist())
        if metric == ACCURACY:
            return 2 * float(np.sqrt(baseline * (1 - baseline) / sizes.sum()))
        # Guessing each class as often as it occurs gives a macro F1 of 1 / classes.
        sizes = sizes[sizes > 0]
        shares = sizes / sizes.sum()
        error = np.sqrt((shares * (1 - shares) / sizes).sum()) / len(sizes)
        return float(max(1 / len(sizes) - baseline, 0) + 2 * error)

    def predict(self, outputs: Floats) -> Ints:
        return outputs.argmax(axis=1)

    def answer_scores(self, outputs: Floats, answer: float, against: float | None = None) -> Floats:
        own = outputs[:, int(answer)].astype(np.float64)
        if against is not None:
            return own - outputs[:, int(against)]
        others = np.delete(outputs, int(answer), axis=1).astype(np.float64)
        return own - np.logaddexp.reduce(others, axis=1) if others.shape[1] else own

    def describe(self, outputs: Floats, most: int = 1) -> str:
        chances = softmax(outputs[None])[0]
        first, *others = (
            f"{self.class_names[code]} ({chances[code]:.0%})"
            for code in np.argsort(-chances, kind="stable")[:most]
        )
        return f"{first}, then {', '.join(others)}" if others else first

    def prediction_columns(self, outputs: Floats) -> dict[str, Array]:
        chances = zip((f"p_{value}" for value in self.values), softmax(outputs).T, strict=True)
        if not self.class_values:
            return dict(chances)
        names = np.array(self.class_names, dtype=TEXT)[self.predict(outputs)]
        return dict(chances) | {"predicted_name": names}

    def label_text(self, label: float) -> str:
        return self.class_names[int(label)]

    def label_column(self, labels: Array) -> Array:
        return np.array([*self.values, ""], dtype=TEXT)[labels]

    def summary(self) -> str:
        if self._has_one_class:
            return f"Every labeled {self.noun} has the same class, so there is nothing to learn."
        if not self.balanced:
            return super().summary()
        sizes = self._sizes(TRAIN)
        return (
            f"{super().summary()} ‘{self.class_names[sizes.argmax()]}’ is "
            f"{sizes.max() / sizes.sum():.0%} of the training set, so rarer classes weigh more."
        )

    def verdict(self, model: str, scores: Sequence[Scores], epoch: int) -> str:
        return self.summary() if self._has_one_class else super().verdict(model, scores, epoch)

    def achievement(self, part: int, metric: Metric, score: float) -> str:
        if metric != ACCURACY:
            return super().achievement(part, metric, score)
        share = f"{self.score_text(part, metric, score)} of {self.examples_text(part)}"
        return f"gets {share} right" if part == TEST else f"fits {share}"

    def score_text(self, part: int, metric: Metric, score: float) -> str:
        count = self.split_sizes[part]
        is_counted = metric == ACCURACY and count < _FEWEST_FOR_PERCENT
        return str(round(score * count)) if is_counted else metric.text(score)

    @classmethod
    def from_entry(cls, entry: Entry) -> Self:
        entry = {"class_values": [], "balanced": False, **entry}
        task, values = super().from_entry(entry), texts(entry, "class_values")
        require(len(values) in (0, len(task.class_names)), "class_values")
        return replace(task, class_values=values, balanced=typed(entry, "balanced", bool))

    def _sizes(self, part: int) -> Ints:
        return np.bincount(self.labels[self.members(part)], minlength=self.output_width)

    @cached_property
    def _weights(self) -> Floats:
        """Of each class, such that the mean over the training set is 1."""
        sizes = self._sizes(TRAIN)
        return (sizes.sum() / np.count_nonzero(sizes) / np.maximum(sizes, 1)).astype(np.float32)

    @property
    def _has_one_class(self) -> bool:
        return len(np.unique(self.labels[self.is_labeled])) == 1


def _has_majority(labels: Ints) -> bool:
    """Whether one class has 60% of the labels, and at least 7 for every 3 of the next."""
    second, first = np.sort(np.bincount(labels, minlength=2))[-2:]
    return bool(second and 10 * first >= 6 * len(labels) and 3 * first >= 7 * second)
