from collections.abc import Iterator

from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import ModelKind
from explorer.models.traits import Traits


class GCN(ModelKind):
    model, title = "gcn", "GCN"
    idea = "Each node averages itself and its neighbors, with weights fixed by their degrees."
    layer = "explorer.gnn.layers.gcn:GCNLayer"
    traits = Traits(adds_self_loops=True, reads_degrees=True)
    suited_defaults = {"words": {"dropout": 0.5, "input_dropout": 0.5}}

    def formulas(self) -> list[str]:
        return [
            f"h′(v) = {self.act}(Σ W h(u) / √(d(u) d(v)) + b)",
            "u ∈ N(v) ∪ {v}, and d(v) is the size of that set",
        ]

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        yield sheet.around("Project", "W h(u), for v and its neighbors", sheet.values["messages"])
        yield sheet.around("Weigh", "", sheet.values["weights"][:, None], "c = 1 / √(d(u) d(v))")
        yield sheet.own("Weighted sum", "m = Σ c W h(u)", "m", "aggregated")
        yield from sheet.finish("m + b")
