"""Models with random weights, which need no labels and no training."""

from dataclasses import replace

import numpy as np

from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES
from explorer.inputs.edge_recipe import NONE, EdgeChoice
from explorer.inputs.recipe import Inputs, Recipe
from explorer.models.edge_use import edge_use
from explorer.models.footprint import check_fits
from explorer.models.kind import ModelKind
from explorer.models.kinds import settings_for
from explorer.runs.run import Run, TrainingCurves
from explorer.tasks.splits import SplitRules
from explorer.tasks.targets import NO_TARGET
from explorer.tasks.unsupervised import Unsupervised

# Smooth activations lose nothing to a dead unit, so what these merge is down to their design.
_SMOOTH = {"activation": "tanh", "width": 32}
EXAMPLE_MODELS: dict[str, tuple[str, ModelKind]] = {
    "gin": ("GIN", settings_for("gin", **_SMOOTH)),
    "gin-0": ("GIN with ε = 0", settings_for("gin", epsilon=0.0, **_SMOOTH)),
    "sage": ("Mean GraphSAGE", settings_for("sage", **_SMOOTH)),
    "sage-max": ("Max GraphSAGE", settings_for("sage", aggregator="max", **_SMOOTH)),
    "gat": ("GAT", settings_for("gat", heads=4, output_heads=4)),
    "gcn": ("GCN", settings_for("gcn", **_SMOOTH)),
}
PLOTTED_MODELS = {"gin": "GIN", "sage": "SAGE", "gat": "GAT"}  # those drawn beside any other


def untrained_run(
    data: Graph | Collection,
    settings: ModelKind,
    inputs: Inputs = None,
    outputs: int | None = None,
    edges: EdgeChoice = NONE,
) -> Run:
    """Its last layer has no activation, and `outputs` numbers per node (default: the width)."""
    from explorer.gnn.network import Network

    task = Unsupervised.for_data(data, NO_TARGET, SplitRules())
    recipe = Recipe.for_data(data, inputs, None, settings.seed, settings.input_coding)
    recipe = replace(recipe, edges=edge_use(nodes_of(data), settings, edges).recipe)
    check_fits(settings, nodes_of(data), recipe, None)
    weights = Network(settings, recipe, task, outputs).copy_weights()
    curves = TrainingCurves(*np.full((2, 1, len(PART_NAMES)), np.nan))
    return Run(settings, recipe, task, curves, {0: weights}, 0, outputs=outputs)
