"""One node's way through one layer, step by step, in the numbers of the model's forward pass."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Ints, Matrix, dense
from explorer.graph.graph import Graph
from explorer.runs.run import Run
from explorer.runs.settings import OPTIONS
from explorer.runs.trace import Trace

MOST_NEIGHBORS = 8  # that get a row each


@dataclass(frozen=True, eq=False)
class Step:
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


def work_out(run: Run, graph: Graph, epoch: int, node: int, layer: int, head: int) -> list[Step]:
    """`layer` counts from 1, and `head` from 0."""
    from explorer.gnn.tracing import apply_run

    sheet = _Sheet(run, apply_run(run, graph, epoch, node=node), node, layer, head)
    return list(_MODELS[run.settings.model](sheet))


class _Sheet:
    def __init__(self, run: Run, trace: Trace, node: int, layer: int, head: int) -> None:
        self.settings, self.graph, self.node, self.head = run.settings, trace.graph, node, head
        self.values = trace.steps[layer - 1]
        self.weights = run.layer_weights(layer - 1, trace.epoch)
        self.is_last = layer == run.settings.layers and not run.task.whole_graphs
        self.gives_scores = self.is_last and run.task.has_labels
        self.act = (OPTIONS["activation"].choices or {})[run.settings.activation]
        self.neighbors = np.asarray(self.values.get("neighbors", ()), dtype=np.int64)
        # With many neighbors, the ones that get the most attention are listed.
        heard = self.values["attention"][:, head] if "attention" in self.values else -self.neighbors
        self.listed = np.sort(np.argsort(-heard, kind="stable")[:MOST_NEIGHBORS])

    def own(self, title: str, formula: str, label: str, name: str) -> Step:
        return Step(title, formula, (label,), self.values[name][None])

    def around(self, title: str, formula: str, rows: Matrix, *columns: str) -> Step:
        nodes = self.neighbors[self.listed]
        labels = tuple(
            "v" if at == self.node else self.graph.node_name(at) for at in nodes.tolist()
        )
        unlisted = len(self.neighbors) - len(nodes)
        return Step(title, formula, labels, dense(rows[self.listed]), nodes, columns, unlisted)

    def start(self) -> Iterator[Step]:
        yield self.own("Its own vector", "h(v)", "h(v)", "input")
        if "neighbor inputs" in self.values:
            formula = "h(u), u ∈ N(v)" if len(self.neighbors) else "it has none"
            yield self.around("Its neighbors' vectors", formula, self.values["neighbor inputs"])

    def finish(self, formula: str, ends: str = "output") -> Iterator[Step]:
        if self.is_last:
            title = "Class scores" if self.gives_scores else "Output"
            yield self.own(title, f"h′(v) = {formula}", "h′(v)", "output")
            return
        yield self.own("Transform", f"y = {formula}", "y", "transformed")
        result = "h′(v)" if ends == "output" else "r"
        yield self.own("Activate", f"{result} = {self.act}(y)", result, ends)


def _sage(sheet: _Sheet) -> Iterator[Step]:
    values, how = sheet.values, sheet.settings.aggregator
    yield from sheet.start()
    if how == "max":
        yield sheet.around("Prepare", f"p(u) = {sheet.act}(W_pool h(u) + b)", values["messages"])
    gathered = {"mean": "mean of h(u)", "max": "max of p(u)", "lstm": "LSTM over h(u)"}[how]
    yield sheet.own("Aggregate", f"m = {gathered}", "m", "aggregated")
    yield sheet.own("Concatenate", "z = [ h(v), m ]", "z", "concatenated")
    if "normalized" in values:
        length = np.linalg.norm(values["concatenated"])
        yield sheet.own("Normalize", f"n = z / ‖z‖ = z / {length:.3g}", "n", "normalized")
    formula = f"W {'n' if 'normalized' in values else 'z'} + b"
    yield from sheet.finish(formula, "activated" if "activated" in values else "output")
    if "activated" in values:
        length = np.linalg.norm(values["activated"])
        yield sheet.own("Normalize", f"h′(v) = r / ‖r‖ = r / {length:.3g}", "h′(v)", "output")


def _gat(sheet: _Sheet) -> Iterator[Step]:
    values, head, settings = sheet.values, sheet.head, sheet.settings

    def of_head(name: str) -> Floats:
        return values[name][:, head]

    yield sheet.around("Project", "W h(u), for v and its neighbors", of_head("projected"))
    if settings.gatv2:
        yield sheet.around("Pair", "p(u) = W_own h(v) + W h(u)", of_head("paired"))
        yield sheet.around("LeakyReLU", "r(u) = LeakyReLU(p(u))", of_head("rectified"))
        table = np.column_stack([of_head("score"), of_head("attention")])
        yield sheet.around("Score and softmax", "e = a · r(u)", table, "e", "α = softmax")
    else:
        own = np.full(len(sheet.neighbors), values["own score"][head])
        table = np.column_stack([own, of_head("neighbor score"), of_head("score")])
        formula = "s = a · [ W h(v), W h(u) ]"
        yield sheet.around("Score", formula, table, "v's half", "+ u's half", "= s")
        table = np.column_stack([of_head("rectified"), of_head("attention")])
        yield sheet.around("LeakyReLU and softmax", "", table, "e = LeakyReLU(s)", "α = softmax")
    matrix = "W_feature" if settings.separate_features else "W"
    if settings.separate_features:
        yield sheet.around("Messages", "W_feature h(u)", of_head("messages"))
    yield Step("Weighted sum", f"m = Σ α {matrix} h(u)", ("m",), values["heads"][[head]])
    heads = len(values["heads"])
    if heads > 1:
        averages = values["aggregated"].size < values["heads"].size
        formula = f"z = {'mean' if averages else 'concatenation'} of {heads} heads' m"
        yield sheet.own("Join the heads", formula, "z", "aggregated")
    yield from sheet.finish("z + b" if heads > 1 else "m + b")


def _gin(sheet: _Sheet) -> Iterator[Step]:
    settings, factor = sheet.settings, 1 + float(sheet.weights["eps"])
    yield from sheet.start()
    yield sheet.own("Weigh its own", f"s = (1 + ε) h(v) = {factor:.4g} h(v)", "s", "own")
    yield sheet.own("Aggregate", f"m = {settings.aggregation} of h(u)", "m", "aggregated")
    yield sheet.own("Add", "z = s + m", "z", "combined")
    last, digits = "z", "₁₂₃₄₅₆₇₈"
    for step, digit in enumerate(digits[: settings.mlp_layers - 1], start=1):
        formula = f"z{digit} = {sheet.act}(W{digit} {last} + b{digit})"
        last = f"z{digit}"
        yield sheet.own(f"MLP, step {step}", formula, last, f"mlp {step}")
    digit = digits[settings.mlp_layers - 1]
    yield from sheet.finish(f"W{digit} {last} + b{digit}")


def _gcn(sheet: _Sheet) -> Iterator[Step]:
    yield sheet.around("Project", "W h(u), for v and its neighbors", sheet.values["messages"])
    yield sheet.around("Weigh", "", sheet.values["weights"][:, None], "c = 1 / √(d(u) d(v))")
    yield sheet.own("Weighted sum", "m = Σ c W h(u)", "m", "aggregated")
    yield from sheet.finish("m + b")


def _mlp(sheet: _Sheet) -> Iterator[Step]:
    yield from sheet.start()
    yield from sheet.finish("W h(v) + b")


_MODELS = {"sage": _sage, "gat": _gat, "gin": _gin, "gcn": _gcn, "mlp": _mlp}
