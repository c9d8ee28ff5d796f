"""Which prediction is explained, and the one number by which it is measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.arrays import Bools, Floats, Ints, sigmoid
from explorer.errors import InputError
from explorer.explaining.names import node_name, pair_name
from explorer.graph.graph import Graph
from explorer.graph.value_names import value_name
from explorer.models.model import Model
from explorer.tasks.task import Task
from explorer.wording import listed


def ends_of(task: Task) -> int:
    """How many nodes name one of its predictions."""
    return 0 if task.whole_graphs else 2 if task.predicts_links else 1


def why_not(model: Model) -> str | None:
    """What keeps all of this model's outputs from being explained, if anything."""
    if model.task.has_labels or model.task.predicts_links:
        return None
    if model.is_by_hand:
        return "A model set by hand gives vectors, so it has no prediction to explain."
    return f"This {model.title} learned without labels, so it has no prediction to explain."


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
        nodes = self.centers.tolist()
        if len(nodes) == 2:
            return f"the pair {pair_name(self.graph, *nodes)}"
        return f"node {node_name(self.graph, nodes[0])}" if nodes else self.graph.name

    def outputs(self, rows: Floats, places: Ints) -> Floats:
        """A row per trial, from the model's rows and where each trial's centers lie in them."""
        ends = rows[places] if len(self.centers) else rows[:, None]
        return self.model.task.example_outputs(ends.astype(np.float64))


def true_class(task: Task, graph: Graph, nodes: Sequence[int]) -> str | None:
    """What the graph says of the node, or of itself, if that is one of the task's classes."""
    if nodes and task.target in graph.node_attributes:
        name = value_name(graph, task.target, graph.node_attributes[task.target][nodes[0]])
    elif task.whole_graphs:
        name = value_name(graph, task.target, graph.graph_attributes.get(task.target), "graph")
    else:
        return None
    return name if name in task.class_names else None


def answers_of(task: Task) -> range:
    """The labels among which the model chooses. An amount has none."""
    return range(2 if task.predicts_links else len(task.class_names))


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
        is_plain = other == label or len(task.class_names) == 2  # then there is but one other
        return cls(task, label, None if is_plain else other)

    @property
    def can_flip(self) -> bool:
        return len(answers_of(self.task)) > 1

    @property
    def text(self) -> str:
        name = self.task.label_text(self.label)
        if self.against is None:
            return name
        return f"{name} and not {self.task.label_text(self.against)}"

    @property
    def measure(self) -> str:
        """What the score is."""
        if not answers_of(self.task):
            return f"the predicted {self.task.target}"
        odds = f"the log-odds of {self.task.label_text(self.label)}"
        return odds if self.against is None else f"{odds} over {self.task.label_text(self.against)}"

    @property
    def sides(self) -> tuple[str, str]:
        """What something does whose effect is above 0, and below."""
        if answers_of(self.task):
            return "speaks for it", "speaks against it"
        return "raises it", "lowers it"

    def scores(self, outputs: Floats) -> Floats:
        return self.task.answer_scores(outputs, self.label, self.against)

    def chances(self, outputs: Floats) -> Floats:
        """Each answer's probability, from one row of outputs."""
        odds = [self.task.answer_scores(outputs[None], each)[0] for each in answers_of(self.task)]
        return sigmoid(np.array(odds)) if self.can_flip else np.ones(len(odds))

    def is_flipped(self, outputs: Floats) -> Bools:
        return self.can_flip & (self.task.predict(outputs) != self.label)
