"""Which prediction is explained, and the one number by which it is measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.arrays import Bools, Floats, Ints, softmax
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.models.model import Model
from explorer.tasks.task import Task
from explorer.wording import listed


def ends_of(task: Task) -> int:
    """How many nodes name one of its predictions."""
    return 0 if task.whole_graphs else 1


def why_not(model: Model) -> str | None:
    """What keeps all of this model's outputs from being explained, if anything."""
    if not model.task.has_labels:
        return f"This {model.title} learned without labels, so it has no prediction to explain."
    return None


@dataclass(frozen=True, eq=False)
class Subject:
    model: Model
    graph: Graph  # with the edges that carry messages
    epoch: int
    centers: Ints  # the node, or the two ends of a link; none for the graph as a whole

    @classmethod
    def of(cls, model: Model, graph: Graph, nodes: Sequence[int], epoch: int | None = None) -> Self:
        if reason := why_not(model):
            raise InputError(reason)
        ends = ends_of(model.task)
        if len(nodes) != ends:
            wanted = (
                "whole graphs, so it takes no node",
                "nodes. Say which node to explain",
                "links. Give the two nodes of the link to explain",
            )
            raise InputError(f"This {model.title} predicts {wanted[ends]}.")
        if graph.node_count == 0:
            raise InputError(f"{graph.name} has no nodes.")
        for node in nodes:
            if not 0 <= node < graph.node_count:
                raise InputError(f"{graph.name} has no node number {node}.")
        epoch = model.best_epoch if epoch is None else epoch
        return cls(model, model.task.message_graph(graph), epoch, np.array(nodes, dtype=np.int64))

    @property
    def title(self) -> str:
        names = [self.graph.node_name(node) for node in self.centers.tolist()]
        if len(names) == 2:
            return f"the link {self.pair_name(*self.centers.tolist())}"
        return f"node {names[0]}" if names else self.graph.name

    def pair_name(self, source: int, target: int) -> str:
        sign = "→" if self.graph.directed else "–"
        return f"{self.graph.node_name(source)} {sign} {self.graph.node_name(target)}"

    def edge_name(self, edge: int) -> str:
        return self.pair_name(*self.graph.edges[edge].tolist())

    def outputs(self, rows: Floats, places: Ints) -> Floats:
        """A row per trial, from the model's rows and where each trial's centers lie in them."""
        return (rows[places[:, 0]] if len(self.centers) else rows).astype(np.float64)


@dataclass(frozen=True)
class Claim:
    """What the model says with nothing deleted: 'this class', or 'this class and not that one'."""

    task: Task
    label: float
    against: int | None = None

    @classmethod
    def of(cls, task: Task, outputs: Floats, against: str | None = None) -> Self:
        label = task.predict(outputs[None])[0].item()
        if against is None:
            return cls(task, label)
        if against not in task.class_names:
            raise InputError(
                f"The model has no class '{against}'. It has: {listed(task.class_names)}."
            )
        other = task.class_names.index(against)
        return cls(task, label, None if other == label else other)

    @property
    def can_flip(self) -> bool:
        return len(self.task.class_names) > 1

    @property
    def text(self) -> str:
        name = self.task.label_text(self.label)
        if self.against is None:
            return name
        return f"{name} and not {self.task.label_text(self.against)}"

    @property
    def measure(self) -> str:
        """What the score is."""
        if not self.task.classifies:
            return f"the predicted {self.task.target}"
        name = self.task.label_text(self.label)
        if self.against is None:
            return f"the log-odds of {name}"
        return f"the log-odds of {name} over {self.task.label_text(self.against)}"

    def scores(self, outputs: Floats) -> Floats:
        """Log-odds for a class, since a probability near 1 would hide every change."""
        if not self.task.classifies:
            return self.task.predict(outputs)
        own = outputs[:, int(self.label)]
        if not self.can_flip:
            return own
        if self.against is not None:
            return own - outputs[:, self.against]
        return own - np.logaddexp.reduce(np.delete(outputs, int(self.label), axis=1), axis=1)

    def chances(self, outputs: Floats) -> dict[str, float]:
        """Each answer's probability, from one row of outputs. Empty for a quantity."""
        if not self.task.classifies:
            return {}
        return dict(zip(self.task.class_names, softmax(outputs[None])[0].tolist(), strict=True))

    def is_flipped(self, outputs: Floats) -> Bools:
        return self.can_flip & (self.task.predict(outputs) != self.label)
