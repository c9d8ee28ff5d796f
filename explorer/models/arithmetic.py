"""One node's way through one layer, step by step, in the numbers of the model's forward pass."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Floats, Ints, Matrix, dense
from explorer.graph.graph import Graph
from explorer.models.phases import TRANSFORM
from explorer.models.trace import Trace, Weights

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
MOST_NEIGHBORS = 8  # that get a row each
_LONGEST_SIDE = 8  # of a matrix that is written out


@dataclass(frozen=True, eq=False)
class MatrixProduct:
    """A matrix times a column, plus a bias: one column for each row of its step."""

    name: str
    matrix: Floats  # a row for each output
    vectors: Floats
    bias: Floats | None = None

    @property
    def results(self) -> Floats:
        return self.vectors @ self.matrix.T + (0 if self.bias is None else self.bias)


@dataclass(frozen=True, eq=False)
class ArithmeticStep:
    title: str
    formula: str
    labels: tuple[str, ...]
    values: Floats  # a row for each label
    nodes: Ints | None = None  # whom the rows belong to
    columns: tuple[str, ...] = ()  # where each column is a quantity of its own
    unlisted: int = 0  # neighbors that count in the result and have no row
    product: MatrixProduct | None = None  # where it is small enough to write out
    phase: str = ""  # in which it is computed; none for what goes in


def plain_node(graph: Graph) -> int:
    """A node whose arithmetic is short and not trivial."""
    return int(np.abs(graph.structure.degrees - 2.9).argmin())


class Worksheet:
    """What a kind of layer writes its steps with. `layer` counts from 1, and `head` from 0."""

    def __init__(
        self,
        trace: Trace,
        weights: Weights,
        act: str,
        node: int,
        layer: int,
        head: int,
        is_last: bool,
    ) -> None:
        self.graph, self.node, self.head = trace.graph, node, head
        self.values, self.weights, self.act = trace.steps[layer - 1], weights, act
        self.is_last = is_last
        self.phase = ""  # of the steps that are written next
        self.gives_scores = self.is_last and trace.task.classifies
        self.neighbors = np.asarray(self.values.get("neighbors", ()), dtype=np.int64)
        # With many neighbors, the ones that get the most attention are listed.
        heard = self.values["attention"][:, head] if "attention" in self.values else -self.neighbors
        self.listed = np.sort(np.argsort(-heard, kind="stable")[:MOST_NEIGHBORS])

    def own(self, title: str, formula: str, label: str, name: str) -> ArithmeticStep:
        return ArithmeticStep(title, formula, (label,), self.values[name][None], phase=self.phase)

    def around(self, title: str, formula: str, rows: Matrix, *columns: str) -> ArithmeticStep:
        nodes = self.neighbors[self.listed]
        labels = tuple(
            "v" if at == self.node else self.graph.node_name(at) for at in nodes.tolist()
        )
        unlisted = len(self.neighbors) - len(nodes)
        values = dense(rows[self.listed])
        return ArithmeticStep(
            title, formula, labels, values, nodes, columns, unlisted, phase=self.phase
        )

    def multiplied(
        self,
        step: ArithmeticStep,
        name: str,
        matrix: Floats,
        of: Matrix,
        bias: Floats | None = None,
    ) -> ArithmeticStep:
        """The step with its product. `of` is the node's vector, or has a row for each neighbor."""
        if max(matrix.shape) > _LONGEST_SIDE or not step.labels or not matrix.size:
            return step
        vectors = of[None] if step.nodes is None else dense(of[self.listed])
        return replace(step, product=MatrixProduct(name, matrix, vectors, bias))

    def linear(self, step: ArithmeticStep, name: str, module: str, of: str) -> ArithmeticStep:
        """The step with the product that this Linear of the layer takes of these values."""
        matrix, bias = self.weights[f"{module}.weight"].T, self.weights[f"{module}.bias"]
        return self.multiplied(step, name, matrix, self.values[of], bias)

    def projected(self, title: str, name: str, matrix: Floats, rows: Floats) -> ArithmeticStep:
        step = self.around(title, f"{name} h(u), for v and its neighbors", rows)
        return self.multiplied(step, name, matrix, self.values["neighbor inputs"])

    def weighted_sum(
        self, formula: str, rows: Floats, weights: Floats, total: Floats
    ) -> ArithmeticStep:
        step = ArithmeticStep("Weighted sum", formula, ("m",), total[None], phase=self.phase)
        return self.multiplied(step, "messages", rows.T, weights)

    def start_with_self(self) -> Iterator[ArithmeticStep]:
        """For a layer in which a node is one of its own neighbors."""
        yield self.around(
            "Vectors", "h(u), for v and its neighbors", self.values["neighbor inputs"]
        )
        yield from self.edge_values()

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

    def finish(
        self, formula: str, ends: str = "output", linear: tuple[str, str, str] | None = None
    ) -> Iterator[ArithmeticStep]:
        """`linear` names the last product, as for the method of that name."""
        self.phase = TRANSFORM
        if self.is_last:
            title = "Class scores" if self.gives_scores else "Output"
            step = self.own(title, f"h′(v) = {formula}", "h′(v)", "output")
        else:
            step = self.own("Transform", f"y = {formula}", "y", "transformed")
        yield step if linear is None else self.linear(step, *linear)
        if self.is_last:
            return
        result = "h′(v)" if ends == "output" else "r"
        yield self.own("Activate", f"{result} = {self.act}(y)", result, ends)
