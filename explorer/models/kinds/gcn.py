from collections.abc import Iterator

from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import ModelKind
from explorer.models.phases import GATHER, TRAVEL, WEIGH, Phase, gather, transform, travel
from explorer.models.traits import Traits


class GCN(ModelKind):
    model, title = "gcn", "GCN"
    idea = "Each node averages itself and its neighbors, with weights fixed by their degrees."
    layer = "explorer.gnn.layers.gcn:GCNLayer"
    traits = Traits(weighs_edges=True, adds_self_loops=True, reads_degrees=True)
    suited_defaults = {"words": {"dropout": 0.5, "input_dropout": 0.5}}

    def formulas(self, edges: EdgeRecipe) -> list[str]:
        if edges.weight is not None:
            return [
                f"h′(v) = {self.act}(Σ c(u, v) W h(u) + b)",
                "c(u, v) = w(u, v) / √(d(u) d(v))",
                "u ∈ N(v) ∪ {v}, and d(v) = Σ |w(u, v)|",
                "w(v, v) = 1, unless v has a self-loop",
            ]
        return [
            f"h′(v) = {self.act}(Σ W h(u) / √(d(u) d(v)) + b)",
            "u ∈ N(v) ∪ {v}, and d(v) is the size of that set",
        ]

    def phases(self, edges: EdgeRecipe, is_last: bool) -> list[Phase]:
        sent = travel("W h(u)", "messages")
        weighed = Phase(WEIGH, "c(u, v) W h(u)", "the degrees say how much each counts", "weights")
        summed = gather("sum", weighed)
        return [sent, weighed, summed, transform(self.activated(f"{summed.term} + b", is_last))]

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        messages, weights = sheet.values["messages"], sheet.values["weights"]
        yield from sheet.start_with_self()
        sheet.phase = TRAVEL
        yield sheet.projected("Project", "W", sheet.weights["weight"].T, messages)
        sheet.phase = WEIGH
        factor = f"c = {'w' if sheet.has_weights else 1} / √(d(u) d(v))"
        yield sheet.around("Weigh", "", weights[:, None], factor)
        sheet.phase = GATHER
        yield sheet.weighted_sum("m = Σ c W h(u)", messages, weights, sheet.values["aggregated"])
        yield from sheet.finish("m + b")
