"""What every task has: examples, a split, something to minimize, and a score."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Protocol, Self

import numpy as np

from explorer.arrays import Array, Bools, Floats, Ints, Tensor
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, UNUSED
from explorer.stored import Entry, array, numbers_within, require, texts, typed
from explorer.tasks.splits import SplitRules

type OutputsOf = Callable[[Ints], Tensor]  # the model's outputs for these distinct nodes or graphs


@dataclass(frozen=True)
class Metric:
    name: str
    is_share: bool = True  # from 0 to 1, and written in percent
    is_error: bool = False  # lower is better

    def text(self, value: float, digits: int = 1) -> str:
        return f"{value:.{digits}%}" if self.is_share else f"{value:.{digits + 2}g}"

    def merit(self, value: float) -> float:
        """Higher for the better of two values."""
        return -value if self.is_error else value


class Tensors(Protocol):
    """Makes tensors on the device that trains."""

    def floats(self, values: Array) -> Tensor: ...
    def ints(self, values: Array) -> Tensor: ...


class Objective(Protocol):
    """What training minimizes."""

    examples: Ints  # the nodes or graphs that an epoch goes through, in batches

    def loss(self, batch: Ints, outputs_of: OutputsOf, random: np.random.Generator) -> Tensor: ...

    def measure(self, outputs: Tensor) -> tuple[Floats, Floats]:
        """From all outputs, each part's loss and score. NaN for a part without examples."""


@dataclass(frozen=True, eq=False)
class Task(ABC):
    """An example is a node, or with `whole_graphs` a graph of a collection."""

    name: ClassVar[str]  # on the command line and in projects
    metric: ClassVar[Metric]  # is plotted by epoch, and picks the best one
    has_labels: ClassVar[bool] = True
    label_type: ClassVar[type] = np.int64
    defaults: ClassVar[Mapping[str, object] | None] = None  # settings, whatever the data is

    target: str
    labels: Array  # each example's class, or -1; each example's amount, or NaN
    parts: Ints  # each example's TRAIN, VALIDATION, TEST or UNUSED
    class_names: tuple[str, ...] = ()  # where the labels are classes
    whole_graphs: bool = False
    fold: int = 0  # with whole graphs: the fold that tests

    @classmethod
    @abstractmethod
    def for_data(cls, data: Graph | Collection, target: str, rules: SplitRules) -> Self: ...

    @abstractmethod
    def objective(self, graph: Graph, tensors: Tensors, seed: int) -> Objective: ...

    @abstractmethod
    def summary(self) -> str:
        """The split in a sentence, with what it cannot give."""

    @abstractmethod
    def verdict(self, model: str, scores: Floats, epoch: int) -> str:
        """What the model with this title achieved, given each part's score at the picked epoch."""

    @property
    def output_width(self) -> int:
        """How many numbers a prediction takes. With 0, the model ends in an embedding."""
        return 0

    def predict(self, outputs: Floats) -> Array:
        """A label for each row of outputs."""
        return np.full(len(outputs), -1)

    def describe(self, outputs: Floats, most: int = 1) -> str:
        """One example's prediction, from its row of outputs, with up to so many candidates."""
        return self.label_text(self.predict(outputs[None])[0])

    def prediction_columns(self, outputs: Floats) -> dict[str, Array]:
        """What a table holds besides the predicted and the actual label."""
        return {}

    def label_text(self, label: float) -> str:
        return f"{label:.4g}"

    def label_column(self, labels: Array) -> Array:
        """Labels as a table holds them."""
        return labels

    def message_graph(self, graph: Graph) -> Graph:
        """The graph along whose edges the model may send messages, and make its inputs."""
        return graph

    @property
    def classifies(self) -> bool:
        return bool(self.class_names)

    @property
    def is_labeled(self) -> Bools:
        return ~np.isnan(self.labels) if self.labels.dtype.kind == "f" else self.labels >= 0

    @property
    def noun(self) -> str:
        return "graph" if self.whole_graphs else "node"

    @property
    def goal(self) -> str:
        return f"‘{self.target}’"

    def members(self, part: int) -> Ints:
        return np.flatnonzero(self.parts == part)

    def fits(self, data: Graph | Collection) -> bool:
        """Whether it has an example for each of the data's nodes, or graphs."""
        if self.whole_graphs:
            return isinstance(data, Collection) and len(self.labels) == len(data)
        return len(self.labels) == nodes_of(data).node_count

    def as_entry(self) -> Entry:
        """For a project file."""
        return {"kind": self.name, **vars(self)}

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
        )
