"""What every task has: examples, a split, something to minimize, and scores beside a baseline."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import ClassVar, Protocol, Self

import numpy as np

from explorer.arrays import Array, Bools, Floats, Ints, Tensor
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES, TEST, TRAIN, UNUSED, VALIDATION, part_name
from explorer.stored import Entry, array, numbers_within, require, texts, typed
from explorer.tasks.metrics import Metric as Metric
from explorer.tasks.metrics import Scores
from explorer.tasks.splits import SplitRules
from explorer.tasks.targets import NO_TARGET, target_choices
from explorer.wording import amount, counted

type OutputsOf = Callable[[Ints], Tensor]  # the model's outputs for these distinct nodes or graphs


class Tensors(Protocol):
    """Makes tensors on the device that trains."""

    def floats(self, values: Array) -> Tensor: ...
    def ints(self, values: Array) -> Tensor: ...


class Objective(Protocol):
    """What training minimizes."""

    examples: Ints  # what an epoch goes through, in batches

    def loss(self, batch: Ints, outputs_of: OutputsOf, random: np.random.Generator) -> Tensor: ...

    def measure(self, outputs: Tensor) -> tuple[Floats, list[Scores]]:
        """From all outputs, each part's loss and scores: NaN and none if it has no examples."""


@dataclass(frozen=True, eq=False)
class Task(ABC):
    """An example is a node, a pair of nodes, or with `whole_graphs` a graph of a collection."""

    name: ClassVar[str]  # on the command line and in projects
    title: ClassVar[str] = ""  # in the window, where the name will not do
    has_labels: ClassVar[bool] = True  # of nodes or graphs
    predicts_links: ClassVar[bool] = False
    label_type: ClassVar[type] = np.int64
    defaults: ClassVar[Mapping[str, object] | None] = None  # settings, whatever the data is
    unused_settings: ClassVar[tuple[str, ...]] = ("balance",)  # which the window does not offer
    baseline_title: ClassVar[str] = "one answer for all"
    baseline_short: ClassVar[str] = "guessing"  # completes "no better than"

    target: str
    labels: Array  # each node's or graph's class, or -1; its amount, or NaN
    parts: Ints  # each one's TRAIN, VALIDATION, TEST or UNUSED
    class_names: tuple[str, ...] = ()  # where the labels are classes: as people read them
    whole_graphs: bool = False
    fold: int = 0  # with whole graphs: the fold that tests
    own_split: str = ""  # the attribute that gave the parts, if one did

    @classmethod
    def targets(cls, data: Graph | Collection) -> list[str]:
        """What it can learn of this data. With none, it does not apply."""
        if not cls.has_labels:
            return [NO_TARGET]
        return [name for name in target_choices(data) if name != NO_TARGET]

    @classmethod
    @abstractmethod
    def for_data(cls, data: Graph | Collection, target: str, rules: SplitRules) -> Self: ...

    @abstractmethod
    def objective(self, graph: Graph, tensors: Tensors, seed: int) -> Objective: ...

    def message_graph(self, graph: Graph) -> Graph:
        """The graph along whose edges the model may send messages, and make its inputs."""
        return graph

    # Scores.

    @property
    @abstractmethod
    def metrics(self) -> tuple[Metric, ...]:
        """The main one first."""

    @property
    def metric(self) -> Metric:
        """The one that is plotted by epoch, and picks the best one."""
        return self.metrics[0]

    @cached_property
    def baseline(self) -> Scores:
        """The test scores of a trivial method, which has seen only the training set."""
        return {}

    def test_scores(self, outputs: Floats) -> Scores:
        """From a Trace's outputs on the task's own data. Empty without a test set."""
        return {}

    def luck(self, metric: Metric) -> float:
        """The lead over the baseline that chance may give on this test set: two standard errors."""
        return 0.0

    # Predictions.

    @property
    def output_width(self) -> int:
        """How many numbers a prediction takes. With 0, the model ends in an embedding."""
        return 0

    def in_units(self, outputs: Floats) -> Floats:
        """A network's rows of outputs as a Trace holds them: amounts in the target's own units."""
        return outputs

    def units_formula(self, output: str) -> str:
        """What `in_units` makes of the output with this name, if it changes it."""
        return ""

    def example_outputs(self, rows: Floats) -> Floats:
        """A row for each example, from (examples, ends, width) rows of a Trace's outputs.

        A pair of nodes has two ends, source first, and any other example one.
        """
        return rows[:, 0]

    def predict(self, outputs: Floats) -> Array:
        """A label for each example's row."""
        return np.full(len(outputs), -1)

    def answer_scores(self, outputs: Floats, answer: float, against: float | None = None) -> Floats:
        """How strongly each example's row says `answer`: rather than `against`, or any other.

        The answers are labels, as `predict` gives them. The score is the log of the odds, which
        does not saturate. That of an amount is the amount itself, whatever the answers.
        """
        return outputs[:, 0]

    def describe(self, outputs: Floats, most: int = 1) -> str:
        """One example's prediction, from its row of outputs, with up to so many candidates."""
        return self.label_text(self.predict(outputs[None])[0])

    def prediction_columns(self, outputs: Floats) -> dict[str, Array]:
        """What a table holds besides the predicted and the actual label."""
        return {}

    def label_text(self, label: float) -> str:
        return amount(label, 4)

    def label_column(self, labels: Array) -> Array:
        """Labels as a table holds them."""
        return labels

    # The examples.

    @property
    def classifies(self) -> bool:
        return bool(self.class_names)

    @property
    def is_labeled(self) -> Bools:
        return ~np.isnan(self.labels) if self.labels.dtype.kind == "f" else self.labels >= 0

    def members(self, part: int) -> Ints:
        """The labeled nodes or graphs in a part."""
        is_in = self.parts == part
        return np.flatnonzero(is_in & self.is_labeled if part == UNUSED else is_in)

    @cached_property
    def scored_parts(self) -> tuple[int, ...]:
        """Those that have examples. For a model that brings no split, UNUSED holds them all."""
        parts = tuple(part for part in PART_NAMES if self.split_sizes[part])
        return (UNUSED,) if not parts and self.is_labeled.any() else parts

    @cached_property
    def split_sizes(self) -> tuple[int, ...]:
        """How many examples train, validate and test."""
        return tuple(int(np.count_nonzero(self.parts == part)) for part in PART_NAMES)

    def fits(self, data: Graph | Collection) -> bool:
        """Whether it has a label, if only a missing one, for each of the data's nodes or graphs."""
        if self.whole_graphs:
            return isinstance(data, Collection) and len(self.labels) == len(data)
        return len(self.labels) == nodes_of(data).node_count

    # Sentences.

    @property
    def noun(self) -> str:
        return "graph" if self.whole_graphs else "node"

    @property
    def goal(self) -> str:
        return f"‘{self.target}’"

    @abstractmethod
    def summary(self) -> str:
        """The split in a sentence, with what it cannot give."""

    def verdict(self, model: str, scores: Sequence[Scores], epoch: int) -> str:
        """What the model with this title achieved, given each part's scores at the picked epoch."""
        part = TEST if scores[TEST] else TRAIN
        metric = self.main_among(scores[part])
        score = scores[part][metric.name]
        opening = f"{model} {self.achievement(part, metric, score)}"
        if part == TRAIN:
            return f"{opening}. {self.why_no_test}"
        picked = "picked by validation" if scores[VALIDATION] else "the last"
        if epoch == 0:
            picked += ", so with its weights from before any training"
        baseline = self.baseline[metric.name]
        title = self.baseline_title[0].upper() + self.baseline_title[1:]
        return (
            f"{opening} at epoch {epoch:,}, {picked}. "
            f"{title} gets {self.score_text(TEST, metric, baseline)}. "
            f"{self.shortfall(metric, score, baseline)}"
        ).strip()

    def main_among(self, names: Mapping[str, object]) -> Metric:
        """The first metric that was measured: a set with one class, say, has no ROC AUC."""
        return next(metric for metric in self.metrics if metric.name in names)

    def shortfall(self, metric: Metric, score: float, baseline: float, test_sets: int = 1) -> str:
        """Says so if the score, a mean over so many disjoint test sets, is no better."""
        lead = metric.merit(score) - metric.merit(baseline)
        no_better = f"no better than {self.baseline_short}."
        if lead <= 0:
            return f"The model is {no_better}"
        if lead <= self.luck(metric) / test_sets**0.5:
            return f"On so small a test set that lead can be luck, so the model may be {no_better}"
        return ""

    def achievement(self, part: int, metric: Metric, score: float) -> str:
        return f"gets {metric.title} {metric.text(score)} on {self.examples_text(part)}"

    def score_text(self, part: int, metric: Metric, score: float) -> str:
        return metric.text(score)

    def examples_text(self, part: int) -> str:
        """'1,000 test nodes'."""
        name = "training" if part == TRAIN else part_name(part)
        count = len(self.members(part)) if part == UNUSED else self.split_sizes[part]
        return counted(count, f"{name} {self.noun}")

    @property
    def why_no_test(self) -> str:
        lack = "There are too few labels for a test set"
        if self.own_split:
            lack = f"‘{self.own_split}’ has no labeled {self.noun} to test on"
        return f"{lack}, so there is no test {self.metric.title}."

    # In a project file.

    def as_entry(self) -> Entry:
        return {"kind": self.name, **{each.name: getattr(self, each.name) for each in fields(self)}}

    @classmethod
    def from_entry(cls, entry: Entry) -> Self:
        names, labels = texts(entry, "class_names"), array(entry, "labels", cls.label_type, None)
        is_known = (labels >= -1) & (labels < len(names))
        require(labels.dtype.kind == "f" or is_known.all(), "labels")
        return cls(
            typed(entry, "target", str),
            labels,
            numbers_within(entry, "parts", range(UNUSED, TEST + 1), np.int64, len(labels)),
            names,
            typed(entry, "whole_graphs", bool),
            typed(entry, "fold", int),
            typed({"own_split": "", **entry}, "own_split", str),
        )
