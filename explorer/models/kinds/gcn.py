from collections.abc import Iterator

from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import ModelKind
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

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        yield sheet.around("Project", "W h(u), for v and its neighbors", sheet.values["messages"])
        yield from sheet.edge_values()
        factor = f"c = {'w' if sheet.has_weights else 1} / √(d(u) d(v))"
        yield sheet.around("Weigh", "", sheet.values["weights"][:, None], factor)
        yield sheet.own("Weighted sum", "m = Σ c W h(u)", "m", "aggregated")
        yield from sheet.finish("m + b")
