from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import LayerSize, ModelKind
from explorer.models.settings import setting
from explorer.models.traits import MAX, MEAN, MULTISET, Traits

_AGGREGATES = {
    "mean": "mean{{ h(u) : u ∈ {among} }}",
    "max": "max{{ {act}(W_pool h(u) + b_pool) : u ∈ {among} }}",
    "lstm": "LSTM( h(u) : u ∈ {among}, in random order )",
}


@dataclass(frozen=True)
class GraphSAGE(ModelKind):
    model, title = "sage", "GraphSAGE"
    idea = "Each node joins its own vector to the mean of its neighbors' vectors."
    layer = "explorer.gnn.layers.sage:SAGELayer"
    suited_defaults = {
        "words": {"dropout": 0.9, "input_dropout": 0.6, "weight_decay": 2e-3, "activation": "elu"},
        "few labels": {"dropout": 0.5},
        "large": {"fan_out": 10, "epochs": 5},
    }

    aggregator: str = setting(
        "mean",
        "Aggregator",
        "How GraphSAGE makes one vector of the neighbors' vectors.",
        choices={"mean": "Mean", "max": "Max-pool", "lstm": "LSTM"},
    )
    normalize: str = setting(
        "before",
        "L2 step",
        "Where vectors are scaled to length 1: before the weights, or after each hidden layer's "
        "activation. The last layer's output keeps its length.",
        choices={"before": "Before the weights", "after": "After the activation", "none": "None"},
    )
    fan_out: int = setting(
        0,
        "Sampled neighbors",
        "How many neighbors each layer draws per node in training. With 0, all are used.",
        limits=(0, 1000),
        collections=False,
    )

    @property
    def traits(self) -> Traits:
        return Traits(
            {"mean": MEAN, "max": MAX, "lstm": MULTISET}[self.aggregator],
            weighs_edges=self.aggregator == "mean",
            reads_in_order=self.aggregator == "lstm",
            can_sample=True,
            fan_out=self.fan_out,
        )

    @property
    def size(self) -> LayerSize:
        if self.aggregator == "lstm":
            return LayerSize(self.width, matrices=10, per_edge=16 * self.width)
        return LayerSize(self.width, matrices=2 if self.aggregator == "mean" else 3)

    def formulas(self, edges: EdgeRecipe) -> list[str]:
        among = "S(v)" if self.fan_out else "N(v)"
        lines = [f"S(v) = up to {self.fan_out} drawn from N(v)"] if self.fan_out else []
        around = _AGGREGATES[self.aggregator].format(among=among, act=self.act)
        if edges.weight is not None:
            lines.append(f"m = Σ w(u, v) h(u) / Σ |w(u, v)|, u ∈ {among}")
            around = "m"
        lines.append(f"z = [ h(v), {around} ]")
        if self.normalize == "after":
            return [*lines, f"y = {self.act}(W z + b)", "h′(v) = y / ‖y‖"]
        z = "z / ‖z‖" if self.normalize == "before" else "z"
        return [*lines, f"h′(v) = {self.act}(W {z} + b)"]

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        values, how = sheet.values, self.aggregator
        yield from sheet.start()
        if how == "max":
            yield sheet.around("Prepare", f"p(u) = {self.act}(W_pool h(u) + b)", values["messages"])
        gathered = {"mean": "mean of h(u)", "max": "max of p(u)", "lstm": "LSTM over h(u)"}[how]
        if sheet.has_weights:
            gathered = "Σ w h(u) / Σ |w|"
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
