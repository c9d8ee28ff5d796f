from collections.abc import Iterator
from dataclasses import dataclass

from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import LayerSize, ModelKind
from explorer.models.settings import POOLINGS, setting
from explorer.models.traits import MAX, MEAN, MULTISET, SUM_WITH_SELF, Traits


@dataclass(frozen=True)
class GIN(ModelKind):
    model, title = "gin", "GIN"
    idea = "Each node sums its neighbors' vectors, so it can count them, as WL does."
    layer = "explorer.gnn.layers.gin:GINLayer"
    suited_defaults = {"words": {"dropout": 0.5, "input_dropout": 0.5, "weight_decay": 5e-3}}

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
        if self.aggregation == "sum":
            return Traits(MULTISET if self.epsilon or self.train_epsilon else SUM_WITH_SELF)
        return Traits(MEAN if self.aggregation == "mean" else MAX)

    @property
    def size(self) -> LayerSize:
        return LayerSize(self.width, matrices=self.mlp_layers, per_node=3 + 2 * self.mlp_layers)

    def formulas(self) -> list[str]:
        start = "is trained, from" if self.train_epsilon else "="
        mlp = "z"
        for step in "₁₂₃₄₅₆₇₈"[: self.mlp_layers]:
            mlp = f"{self.act}(W{step} {mlp} + b{step})"
        return [
            f"z = (1 + ε) h(v) + {self.aggregation}{{ h(u) : u ∈ N(v) }}",
            f"h′(v) = {mlp}",
            f"ε {start} {self.epsilon:g}",
        ]

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        factor = 1 + float(sheet.weights["eps"])
        yield from sheet.start()
        yield sheet.own("Weigh its own", f"s = (1 + ε) h(v) = {factor:.4g} h(v)", "s", "own")
        yield sheet.own("Aggregate", f"m = {self.aggregation} of h(u)", "m", "aggregated")
        yield sheet.own("Add", "z = s + m", "z", "combined")
        last, digits = "z", "₁₂₃₄₅₆₇₈"
        for step, digit in enumerate(digits[: self.mlp_layers - 1], start=1):
            formula = f"z{digit} = {self.act}(W{digit} {last} + b{digit})"
            last = f"z{digit}"
            yield sheet.own(f"MLP, step {step}", formula, last, f"mlp {step}")
        digit = digits[self.mlp_layers - 1]
        yield from sheet.finish(f"W{digit} {last} + b{digit}")
