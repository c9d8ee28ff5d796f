from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import SUBSCRIPTS, ArithmeticStep, Worksheet
from explorer.models.kind import LayerSize, ModelKind, Rival
from explorer.models.phases import GATHER, JOIN, TRAVEL, WEIGH, Phase, gather, transform, travel
from explorer.models.settings import setting
from explorer.models.trace import Weights
from explorer.models.traits import ATTENTION, Traits

SLOPE = 0.2  # of LeakyReLU, below 0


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
    hand_variants = {
        "One head": {"heads": 1, "separate_features": False},
        "Two heads": {"heads": 2, "separate_features": False},
        "One head, separate W": {"heads": 1, "separate_features": True},
    }
    hand_settings = "heads", "separate_features"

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
        size = LayerSize(width, self.output_heads, matrices, per_edge=14 * self.heads)
        return size._replace(widths_per_edge=4, widths_per_vector=1) if self.gatv2 else size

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
        heads = f"m₁, …, m{str(self.heads).translate(SUBSCRIPTS)}"
        joined = f"mean({heads})" if self.join_heads == "average" else f"[ {heads} ]"
        return [*lines, f"m = {head}, in each head", f"h′(v) = {self.act}({joined} + b)"]

    def phases(self, edges: EdgeRecipe, is_last: bool) -> list[Phase]:
        sent = travel("W_feature h(u)" if self.separate_features else "W h(u)", "messages")
        weighed = Phase(WEIGH, f"α(v, u) {sent.term}", "attention weighs each one", "attention")
        phases = [sent, weighed, gather("sum", weighed, "heads")]
        if (self.output_heads if is_last else self.heads) > 1:
            how = "mean" if is_last or self.join_heads == "average" else "concat"
            term = f"{how} of heads[ {phases[-1].term} ]"
            phases.append(Phase(JOIN, term, "all heads' sums are joined", "aggregated"))
        return [*phases, transform(self.activated(f"{phases[-1].term} + b", is_last))]

    @property
    def _head_marks(self) -> list[str]:
        return [""] if self.heads == 1 else [str(head + 1) for head in range(self.heads)]

    def hand_shapes(self, inputs: int) -> dict[str, tuple[int, ...]]:
        shapes: dict[str, tuple[int, ...]] = {}
        for mark in self._head_marks:
            shapes |= {f"W{mark}": (self.width, inputs), f"a{mark}": (2 * self.width,)}
            if self.separate_features:
                shapes[f"W_feature{mark}"] = self.width, inputs
        return shapes | {"b": (self.heads * self.width,)}

    def from_hand(self, written: Weights) -> Weights:
        def of_all_heads(name: str) -> Floats:
            return np.vstack([written[name + mark] for mark in self._head_marks])

        own, neighbor = np.hsplit(of_all_heads("a"), 2)
        held = {"weight": of_all_heads("W").T, "a_own": own, "a_neighbor": neighbor}
        if self.separate_features:
            held["feature_weight"] = of_all_heads("W_feature").T
        return held | {"bias": written["b"]}

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        values, head = sheet.values, sheet.head

        def of_head(name: str) -> Floats:
            return values[name][:, head]

        def matrix_of(name: str) -> Floats:
            return np.split(sheet.weights[name].T, len(values["heads"]))[head]

        yield from sheet.start_with_self()
        sheet.phase = TRAVEL
        yield sheet.projected("Project", "W", matrix_of("weight"), of_head("projected"))
        if self.separate_features:
            messages = of_head("messages")
            yield sheet.projected("Messages", "W_feature", matrix_of("feature_weight"), messages)
        sheet.phase = WEIGH
        if self.gatv2:
            edge = " + W_edge x(u, v)" if "edge vectors" in values else ""
            yield sheet.around("Pair", f"p(u) = W_own h(v) + W h(u){edge}", of_head("paired"))
            yield sheet.around("LeakyReLU", "r(u) = LeakyReLU(p(u))", of_head("rectified"))
            table = np.column_stack([of_head("score"), of_head("attention")])
            scored = sheet.around("Score and softmax", "e = a · r(u)", table, "e", "α = softmax")
            yield sheet.multiplied(scored, "a", sheet.weights["a"][[head]], of_head("rectified"))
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
            scored = sheet.around("Score", formula, table, *terms, "= s")
            yield scored if "edge score" in values else _with_a(sheet, scored)
            table = np.column_stack([of_head("rectified"), of_head("attention")])
            formula, columns = "α = exp(e) / Σ exp(e)", (f"e = max(s, {SLOPE} s)", "α = softmax")
            yield sheet.around("LeakyReLU and softmax", formula, table, *columns)
        sheet.phase = GATHER
        formula = f"m = Σ α {'W_feature' if self.separate_features else 'W'} h(u)"
        yield sheet.weighted_sum(
            formula, of_head("messages"), of_head("attention"), values["heads"][head]
        )
        sheet.phase = JOIN
        heads = len(values["heads"])
        if heads > 1:
            averages = values["aggregated"].size < values["heads"].size
            formula = f"z = {'mean' if averages else 'concatenation'} of {heads} heads' m"
            yield sheet.own("Join the heads", formula, "z", "aggregated")
        yield from sheet.finish("z + b" if heads > 1 else "m + b")


def _with_a(sheet: Worksheet, scored: ArithmeticStep) -> ArithmeticStep:
    projected = sheet.values["projected"][:, sheet.head]
    own = projected[sheet.neighbors == sheet.node].repeat(len(projected), axis=0)
    a = np.hstack([sheet.weights[half][[sheet.head]] for half in ("a_own", "a_neighbor")])
    return sheet.multiplied(scored, "a", a, np.hstack([own, projected]))
