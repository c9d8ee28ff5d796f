"""Give each node, or each graph of a collection, one of several classes."""

from typing import Self

import numpy as np

from explorer.arrays import Array, Floats, Ints, Tensor, softmax
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST
from explorer.tasks.splits import SplitRules
from explorer.tasks.supervised import SupervisedTask
from explorer.tasks.targets import target_classes
from explorer.tasks.task import Metric, Tensors

_MOST_CLASSES = 1000
_FEWEST_FOR_PERCENT = 100  # with fewer, a percentage would look more exact than it is


class Classification(SupervisedTask):
    name = "classes"
    metric = Metric("accuracy")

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
        fold = rules.fold if whole_graphs else 0
        return cls(target, classes.codes, parts, classes.names, whole_graphs, fold)

    @property
    def output_width(self) -> int:
        return len(self.class_names)

    def losses(self, outputs: Tensor, examples: Ints, tensors: Tensors) -> Tensor:
        """The cross entropy. With classes as rows, it runs along the long axis, which is quick."""
        return -outputs.T.log_softmax(0).gather(0, tensors.ints(self.labels[examples])[None])[0]

    def predict(self, outputs: Floats) -> Ints:
        return outputs.argmax(axis=1)

    def score(self, outputs: Floats, examples: Ints) -> float:
        return float(
            np.count_nonzero(self.predict(outputs) == self.labels[examples]) / len(outputs)
        )

    def baseline(self, examples: Ints) -> float:
        return float(np.bincount(self.labels[examples]).max() / len(examples))

    def describe(self, outputs: Floats, most: int = 1) -> str:
        chances = softmax(outputs[None])[0]
        first, *others = (
            f"{self.class_names[code]} ({chances[code]:.0%})"
            for code in np.argsort(-chances, kind="stable")[:most]
        )
        return f"{first}, then {', '.join(others)}" if others else first

    def prediction_columns(self, outputs: Floats) -> dict[str, Array]:
        names = (f"p_{name}" for name in self.class_names)
        return dict(zip(names, softmax(outputs).T, strict=True))

    def label_text(self, label: float) -> str:
        return self.class_names[int(label)]

    def label_column(self, labels: Array) -> Array:
        return np.array([*self.class_names, ""], dtype=TEXT)[labels]

    def summary(self) -> str:
        if self._has_one_class:
            return f"Every labeled {self.noun} has the same class, so there is nothing to learn."
        return super().summary()

    def verdict(self, model: str, scores: Floats, epoch: int) -> str:
        return self.summary() if self._has_one_class else super().verdict(model, scores, epoch)

    def achievement(self, part: int, score: float) -> str:
        share = f"{self._share(part, score)} of {self.examples_text(part)}"
        return f"gets {share} right" if part == TEST else f"fits {share}"

    def guessing(self, score: float) -> str:
        return f"Guessing the commonest class gets {self._share(TEST, score)}"

    def _share(self, part: int, accuracy: float) -> str:
        count = len(self.members(part))
        return f"{accuracy:.1%}" if count >= _FEWEST_FOR_PERCENT else str(round(accuracy * count))

    @property
    def _has_one_class(self) -> bool:
        return len(np.unique(self.labels[self.is_labeled])) == 1
