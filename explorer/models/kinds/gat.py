from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import LayerSize, ModelKind, Rival
from explorer.models.settings import setting
from explorer.models.traits import ATTENTION, Traits

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class GAT(ModelKind):
    model, title = "gat", "GAT"
    idea = "Each node takes a weighted mean of its neighbors, with weights that it learns."
    traits = Traits(ATTENTION, reads_edge_vectors=True, has_attention=True, adds_self_loops=True)
    defaults = {"width": 8, "activation": "elu"}  # its width is per head
    suited_defaults = {
        "words": {"dropout": 0.6, "input_dropout": 0.6, "learning_rate": 0.005, "epochs": 500},
        "few labels": {"dropout": 0.5, "input_dropout": 0.5},
        "collection": {"width": 8},
        "links": {"width": 32, "heads": 2},  # the last layer's one head is the whole embedding
    }

    heads: int = setting(8, "Heads", "Attention heads in each hidden layer.", limits=(1, 64))
    join_heads: str = setting(
        "concatenate",
        "Join heads",
        "How a hidden layer joins its heads.",
        choices={"concatenate": "Concatenate", "average": "Average"},
    )
    output_heads: int = setting(
        1, "Output heads", "Heads in the last layer, which averages.", limits=(1, 64)
    )
    separate_features: bool = setting(
        False, "Separate W", "Score with one matrix and sum with another."
    )
    gatv2: bool = setting(False, "GATv2", "Let each node rank its neighbors in its own way.")

    @property
    def layer(self) -> str:
        return "explorer.gnn.layers." + ("gatv2:GATv2Layer" if self.gatv2 else "gat:GATLayer")

    @property
    def variant(self) -> str:
        return "GATv2" if self.gatv2 else "GAT"

    @property
    def rival(self) -> Rival:
        if self.gatv2:
            difference = "In GATv2, each node can rank its neighbors in its own way."
            return Rival("GAT", {"gatv2": False}, difference)
        difference = "A GAT head ranks neighbors in one order, whoever is asking."
        return Rival("GATv2", {"gatv2": True}, difference)

    @property
    def size(self) -> LayerSize:
        width, matrices = self.width * self.heads, 1 + self.gatv2 + self.separate_features
        per_edge = 16 * self.heads + (4 * width if self.gatv2 else 0)
        return LayerSize(width, self.output_heads, matrices, per_edge=per_edge)

    def formulas(self, edges: EdgeRecipe) -> list[str]:
        if self.gatv2:
            edge = " + x′" if edges.width else ""
            score = f"a · LeakyReLU(W_own h(v) + W h(u){edge})"
        else:
            edge = ", x′" if edges.width else ""
            score = f"LeakyReLU(a · [ W h(v), W h(u){edge} ])"
        head = f"Σ α(v, u) {'W_feature' if self.separate_features else 'W'} h(u)"
        lines = [f"e(v, u) = {score}", "α(v, u) = softmax of e(v, u) over u ∈ N(v) ∪ {v}"]
        if edges.width:
            lines.insert(0, "x′ = W_edge x(u, v), or 0 for v itself")
        if self.heads == 1:
            return [*lines, f"h′(v) = {self.act}({head} + b)"]
        heads = f"m₁, …, m{str(self.heads).translate(_SUBSCRIPTS)}"
        joined = f"mean({heads})" if self.join_heads == "average" else f"[ {heads} ]"
        return [*lines, f"m = {head}, in each head", f"h′(v) = {self.act}({joined} + b)"]

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        values, head = sheet.values, sheet.head

        def of_head(name: str) -> Floats:
            return values[name][:, head]

        yield sheet.around("Project", "W h(u), for v and its neighbors", of_head("projected"))
        yield from sheet.edge_values()
        if self.gatv2:
            edge = " + W_edge x(u, v)" if "edge vectors" in values else ""
            yield sheet.around("Pair", f"p(u) = W_own h(v) + W h(u){edge}", of_head("paired"))
            yield sheet.around("LeakyReLU", "r(u) = LeakyReLU(p(u))", of_head("rectified"))
            table = np.column_stack([of_head("score"), of_head("attention")])
            yield sheet.around("Score and softmax", "e = a · r(u)", table, "e", "α = softmax")
        else:
            own = np.full(len(sheet.neighbors), values["own score"][head])
            terms = {"v's half": own, "+ u's half": of_head("neighbor score")}
            formula = "s = a · [ W h(v), W h(u) ]"
            if "edge score" in values:
                terms = {
                    "v's part": own,
                    "+ u's": terms["+ u's half"],
                    "+ edge's": of_head("edge score"),
                }
                formula = "s = a · [ W h(v), W h(u), W_edge x(u, v) ]"
            table = np.column_stack([*terms.values(), of_head("score")])
            yield sheet.around("Score", formula, table, *terms, "= s")
            table = np.column_stack([of_head("rectified"), of_head("attention")])
            yield sheet.around(
                "LeakyReLU and softmax", "", table, "e = LeakyReLU(s)", "α = softmax"
            )
        matrix = "W_feature" if self.separate_features else "W"
        if self.separate_features:
            yield sheet.around("Messages", "W_feature h(u)", of_head("messages"))
        yield ArithmeticStep(
            "Weighted sum", f"m = Σ α {matrix} h(u)", ("m",), values["heads"][[head]]
        )
        heads = len(values["heads"])
        if heads > 1:
            averages = values["aggregated"].size < values["heads"].size
            formula = f"z = {'mean' if averages else 'concatenation'} of {heads} heads' m"
            yield sheet.own("Join the heads", formula, "z", "aggregated")
        yield from sheet.finish("z + b" if heads > 1 else "m + b")
