from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import LayerSize, ModelKind
from explorer.models.phases import (
    GATHER,
    JOIN,
    TRANSFORM,
    TRAVEL,
    Phase,
    by_edge_weight,
    gather,
    transform,
    travel,
)
from explorer.models.settings import setting
from explorer.models.trace import Weights
from explorer.models.traits import MAX, MEAN, MULTISET, Traits

_AGGREGATES = {
    "mean": "mean{{ h(u) : u ∈ {among} }}",
    "max": "max{{ {act}(W_pool h(u) + b_pool) : u ∈ {among} }}",
    "lstm": "LSTM( h(u) : u ∈ {among}, in random order )",
}


@dataclass(frozen=True)
class GraphSAGE(ModelKind):
    model, title = "sage", "GraphSAGE"
    idea = "Each node joins its own vector to its neighbors': by default, to their mean."
    layer = "explorer.gnn.layers.sage:SAGELayer"
    suited_defaults = {
        "words": {"dropout": 0.9, "input_dropout": 0.6, "weight_decay": 2e-3, "activation": "elu"},
        "few labels": {"dropout": 0.5},
        "large": {"fan_out": 10, "epochs": 5},
    }
    hand_variants = {
        "Mean": {"aggregator": "mean", "normalize": "before"},
        "Mean, no L2 step": {"aggregator": "mean", "normalize": "none"},
        "Max-pool": {"aggregator": "max", "normalize": "before"},
    }
    hand_settings = "aggregator", "normalize"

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
            return LayerSize(self.width, matrices=10, per_edge=18 * self.width)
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

    def phases(self, edges: EdgeRecipe, is_last: bool) -> list[Phase]:
        sent = travel("h(u)", "neighbor inputs")
        if self.aggregator == "max":
            sent = travel(f"{self.act}(W_pool h(u) + b_pool)", "messages")
        heard = [sent] if edges.weight is None else [sent, by_edge_weight(sent)]
        around = gather("LSTM" if self.aggregator == "lstm" else self.aggregator, heard[-1])
        z = f"[ h(v), {around.term} ]"
        joined = Phase(JOIN, z, "the node puts its own in front", "concatenated", "input")
        term = self.activated(
            f"W L2{z} + b" if self.normalize == "before" else f"W {z} + b", is_last
        )
        if self.normalize == "after" and not is_last:
            term = f"L2( {term} )"
        return [*heard, around, joined, transform(term)]

    def hand_shapes(self, inputs: int) -> dict[str, tuple[int, ...]]:
        width = self.width
        if self.aggregator == "lstm":
            raise InputError("An LSTM's weights cannot be set by hand. Use mean or max.")
        if self.aggregator == "mean":
            return {"W": (width, 2 * inputs), "b": (width,)}
        pool = {"W_pool": (width, inputs), "b_pool": (width,)}
        return {**pool, "W": (width, inputs + width), "b": (width,)}

    def from_hand(self, written: Weights) -> Weights:
        held = {"linear.weight": written["W"].T, "linear.bias": written["b"]}
        if self.aggregator == "max":
            held["aggregate.pool.weight"] = written["W_pool"].T
            held["aggregate.pool.bias"] = written["b_pool"]
        return held

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        values, how = sheet.values, self.aggregator
        yield from sheet.start()
        if how == "max":
            sheet.phase, formula = TRAVEL, f"p(u) = {self.act}(W_pool h(u) + b_pool)"
            prepared = sheet.around("Prepare", formula, values["messages"])
            yield sheet.linear(prepared, "W_pool", "aggregate.pool", "neighbor inputs")
        gathered = {"mean": "mean of h(u)", "max": "max of p(u)", "lstm": "LSTM over h(u)"}[how]
        if sheet.has_weights:
            gathered = "Σ w h(u) / Σ |w|"
        sheet.phase = GATHER
        yield sheet.own("Aggregate", f"m = {gathered}", "m", "aggregated")
        sheet.phase = JOIN
        yield sheet.own("Concatenate", "z = [ h(v), m ]", "z", "concatenated")
        sheet.phase = TRANSFORM
        if "normalized" in values:
            length = np.linalg.norm(values["concatenated"])
            yield sheet.own("Normalize", f"n = z / ‖z‖ = z / {length:.3g}", "n", "normalized")
        z, value = ("n", "normalized") if "normalized" in values else ("z", "concatenated")
        ends = "activated" if "activated" in values else "output"
        yield from sheet.finish(f"W {z} + b", ends, ("W", "linear", value))
        if "activated" in values:
            length = np.linalg.norm(values["activated"])
            yield sheet.own("Normalize", f"h′(v) = r / ‖r‖ = r / {length:.3g}", "h′(v)", "output")
