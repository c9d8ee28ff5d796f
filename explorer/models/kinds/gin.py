from collections.abc import Iterator
from dataclasses import dataclass

from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import SUBSCRIPTS, ArithmeticStep, Worksheet
from explorer.models.kind import CLOSE_FIT, LayerSize, ModelKind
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
from explorer.models.settings import POOLINGS, setting
from explorer.models.trace import Weights
from explorer.models.traits import MAX, MEAN, MULTISET, SUM_WITH_SELF, Traits


@dataclass(frozen=True)
class GIN(ModelKind):
    model, title = "gin", "GIN"
    idea = "By default, each node sums its neighbors' vectors, so it can count them, as WL does."
    layer = "explorer.gnn.layers.gin:GINLayer"
    edge_layer = "explorer.gnn.layers.gine:GINELayer"
    suited_defaults = {
        "words": {"dropout": 0.5, "input_dropout": 0.5, "weight_decay": 5e-3},
        "collection": {**CLOSE_FIT, "epochs": 150},
    }
    hand_variants = {
        "MLP of two steps": {"mlp_layers": 2, "epsilon": 1.0},
        "MLP of one step": {"mlp_layers": 1, "epsilon": 1.0},
    }
    hand_settings = "aggregation", "epsilon", "mlp_layers"

    aggregation: str = setting(
        "sum",
        "Aggregation",
        "How GIN gathers the neighbors' vectors. Only the sum can count them.",
        choices=POOLINGS,
    )
    epsilon: float = setting(
        0.1, "Epsilon", "A node's own vector counts 1 + ε times.", limits=(-10, 10)
    )
    train_epsilon: bool = setting(False, "Train epsilon", "Learn ε with the weights.")
    mlp_layers: int = setting(2, "MLP depth", "Linear maps in each layer's MLP.", limits=(1, 8))

    @property
    def traits(self) -> Traits:
        keeps_own = self.epsilon or self.train_epsilon or self.residual
        aggregations = {"sum": MULTISET if keeps_own else SUM_WITH_SELF, "mean": MEAN, "max": MAX}
        return Traits(
            aggregations[self.aggregation],
            weighs_edges=self.aggregation != "max",
            reads_edge_vectors=True,
        )

    @property
    def size(self) -> LayerSize:
        return LayerSize(
            self.width,
            matrices=self.mlp_layers,
            per_node=3 + 2 * self.mlp_layers,
            widths_per_vector=4,
        )

    def formulas(self, edges: EdgeRecipe) -> list[str]:
        start = "is trained, from" if self.train_epsilon else "="
        mlp = "z"
        for step in "₁₂₃₄₅₆₇₈"[: self.mlp_layers]:
            mlp = f"{self.act}(W{step} {mlp} + b{step})"
        message = "m(u)" if edges.width else "h(u)"
        around = f"{self.aggregation}{{ {message} : u ∈ N(v) }}"
        if edges.weight is not None:
            around = f"{self._weighted(message, 'w(u, v)')}, u ∈ N(v)"
        lines = [f"z = (1 + ε) h(v) + {around}", f"h′(v) = {mlp}", f"ε {start} {self.epsilon:g}"]
        if edges.width:
            return [self._message, *lines, "Layer 1 first embeds: h ← W_in h + b"]
        return lines

    @property
    def _message(self) -> str:
        return f"m(u) = {self.act}(h(u) + W_edge x(u, v) + b)"

    def _weighted(self, message: str, weight: str) -> str:
        total = f"Σ {weight} {message}"
        return total if self.aggregation == "sum" else f"{total} / Σ |w|"

    def phases(self, edges: EdgeRecipe, is_last: bool) -> list[Phase]:
        sent = travel("m(u)", "messages") if edges.width else travel("h(u)", "neighbor inputs")
        heard = [sent] if edges.weight is None else [sent, by_edge_weight(sent)]
        around = gather(self.aggregation, heard[-1])
        z = f"(1 + ε) h(v) + {around.term}"
        joined = Phase(JOIN, z, "the node adds its own, 1 + ε times", "combined", "own")
        return [*heard, around, joined, transform(self.activated(f"MLP( {z} )", is_last))]

    @property
    def _mlp_marks(self) -> list[str]:
        return [""] if self.mlp_layers == 1 else [str(step + 1) for step in range(self.mlp_layers)]

    def hand_shapes(self, inputs: int) -> dict[str, tuple[int, ...]]:
        shapes: dict[str, tuple[int, ...]] = {"epsilon": ()}
        for mark in self._mlp_marks:
            shapes |= {f"W{mark}": (self.width, inputs), f"b{mark}": (self.width,)}
            inputs = self.width
        return shapes

    def from_hand(self, written: Weights) -> Weights:
        held = {"eps": written["epsilon"]}
        for step, mark in enumerate(self._mlp_marks):
            held[f"mlp.{step}.weight"] = written[f"W{mark}"].T
            held[f"mlp.{step}.bias"] = written[f"b{mark}"]
        return held

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        factor = 1 + float(sheet.weights["eps"])
        yield from sheet.start()
        if "embedded" in sheet.values:
            yield sheet.own("Embed its own", "h(v) ← W_in h(v) + b", "h(v)", "embedded")
            embedded = sheet.values["neighbors embedded"]
            yield sheet.around("Embed its neighbors", "h(u) ← W_in h(u) + b", embedded)
        sheet.phase, message = TRAVEL, "h(u)"
        if "messages" in sheet.values:
            message = "m(u)"
            yield sheet.around("Messages", self._message, sheet.values["messages"])
        around = f"{self.aggregation} of {message}"
        if sheet.has_weights:
            around = self._weighted(message, "w")
        sheet.phase = GATHER
        yield sheet.own("Aggregate", f"m = {around}", "m", "aggregated")
        sheet.phase = JOIN
        yield sheet.own("Weigh its own", f"s = (1 + ε) h(v) = {factor:.4g} h(v)", "s", "own")
        yield sheet.own("Add", "z = s + m", "z", "combined")
        sheet.phase, last, value = TRANSFORM, "z", "combined"
        *hidden, mark = (each.translate(SUBSCRIPTS) for each in self._mlp_marks)
        for step, digit in enumerate(hidden, start=1):
            formula = f"z{digit} = {self.act}(W{digit} {last} + b{digit})"
            shown = sheet.own(f"MLP, step {step}", formula, f"z{digit}", f"mlp {step}")
            yield sheet.linear(shown, f"W{digit}", f"mlp.{step - 1}", value)
            last, value = f"z{digit}", f"mlp {step}"
        linear = f"W{mark}", f"mlp.{len(hidden)}", value
        yield from sheet.finish(f"W{mark} {last} + b{mark}", linear=linear)
