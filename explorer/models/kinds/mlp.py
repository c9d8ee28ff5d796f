from collections.abc import Iterator

from explorer.inputs.edge_recipe import EdgeRecipe
from explorer.models.arithmetic import ArithmeticStep, Worksheet
from explorer.models.kind import ModelKind
from explorer.models.traits import NOTHING, Traits


class MLP(ModelKind):
    model, title = "mlp", "MLP"
    idea = "Each node sees only its own inputs: the baseline that shows what the edges add."
    layer = "explorer.gnn.layers.mlp:MLPLayer"
    traits = Traits(NOTHING, uses_edges=False)
    suited_defaults = {"words": {"dropout": 0.5}}

    def formulas(self, edges: EdgeRecipe) -> list[str]:
        return [f"h′(v) = {self.act}(W h(v) + b)"]

    def steps(self, sheet: Worksheet) -> Iterator[ArithmeticStep]:
        yield from sheet.start()
        yield from sheet.finish("W h(v) + b", linear=("W", "linear", "input"))
