"""One node's way through one layer, step by step, in the numbers of the model's forward pass."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Ints, Matrix, dense
from explorer.graph.graph import Graph
from explorer.models.trace import Trace, Weights

MOST_NEIGHBORS = 8  # that get a row each


@dataclass(frozen=True, eq=False)
class ArithmeticStep:
    title: str
    formula: str
    labels: tuple[str, ...]
    values: Floats  # a row for each label
    nodes: Ints | None = None  # whom the rows belong to
    columns: tuple[str, ...] = ()  # where each column is a quantity of its own
    unlisted: int = 0  # neighbors that count in the result and have no row


def plain_node(graph: Graph) -> int:
    """A node whose arithmetic is short and not trivial."""
    return int(np.abs(graph.structure.degrees - 2.9).argmin())


class Worksheet:
    """What a kind of layer writes its steps with. `layer` counts from 1, and `head` from 0."""

    def __init__(
        self, trace: Trace, weights: Weights, act: str, node: int, layer: int, head: int
    ) -> None:
        self.graph, self.node, self.head = trace.graph, node, head
        self.values, self.weights, self.act = trace.steps[layer - 1], weights, act
        self.is_last = layer == len(trace.steps) and not trace.task.whole_graphs
        self.gives_scores = self.is_last and trace.task.classifies
        self.neighbors = np.asarray(self.values.get("neighbors", ()), dtype=np.int64)
        # With many neighbors, the ones that get the most attention are listed.
        heard = self.values["attention"][:, head] if "attention" in self.values else -self.neighbors
        self.listed = np.sort(np.argsort(-heard, kind="stable")[:MOST_NEIGHBORS])

    def own(self, title: str, formula: str, label: str, name: str) -> ArithmeticStep:
        return ArithmeticStep(title, formula, (label,), self.values[name][None])

    def around(self, title: str, formula: str, rows: Matrix, *columns: str) -> ArithmeticStep:
        nodes = self.neighbors[self.listed]
        labels = tuple(
            "v" if at == self.node else self.graph.node_name(at) for at in nodes.tolist()
        )
        unlisted = len(self.neighbors) - len(nodes)
        return ArithmeticStep(
            title, formula, labels, dense(rows[self.listed]), nodes, columns, unlisted
        )

    def start(self) -> Iterator[ArithmeticStep]:
        yield self.own("Its own vector", "h(v)", "h(v)", "input")
        if "neighbor inputs" in self.values:
            formula = "h(u), u ∈ N(v)" if len(self.neighbors) else "it has none"
            yield self.around("Its neighbors' vectors", formula, self.values["neighbor inputs"])
            yield from self.edge_values()

    @property
    def has_weights(self) -> bool:
        return "edge weights" in self.values

    def edge_values(self) -> Iterator[ArithmeticStep]:
        """What the layer reads on the edge from each neighbor."""
        if self.has_weights:
            weights = self.values["edge weights"][:, None]
            yield self.around("Its edges' weights", "", weights, "w = w(u, v)")
        if "edge vectors" in self.values:
            yield self.around("Its edges' vectors", "x(u, v)", self.values["edge vectors"])

    def finish(self, formula: str, ends: str = "output") -> Iterator[ArithmeticStep]:
        if self.is_last:
            title = "Class scores" if self.gives_scores else "Output"
            yield self.own(title, f"h′(v) = {formula}", "h′(v)", "output")
            return
        yield self.own("Transform", f"y = {formula}", "y", "transformed")
        result = "h′(v)" if ends == "output" else "r"
        yield self.own("Activate", f"{result} = {self.act}(y)", result, ends)
