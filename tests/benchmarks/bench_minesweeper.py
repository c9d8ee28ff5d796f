"""Test ROC AUC on Minesweeper's own splits. A fifth of its nodes are mines."""

import explorer
from explorer.models.kinds import KINDS
from tests.benchmarks.harness import mean_score

DEEP = {"residual": True, "layer_norm": True, "weight_decay": 0, "epochs": 300}
# The model, its settings on top of those, and the target. Validation scores chose them.
STATED = [
    ("sage", {"layers": 8, "width": 32, "dropout": 0.2, "normalize": "none"}, 0.92),
    ("gat", {"layers": 4, "heads": 4}, 0.90),
    ("gcn", {"layers": 5, "width": 32}, 0.88),
]


def rows():
    graph = explorer.load("minesweeper")
    runs = [explorer.train(graph, "sage", seed=seed) for seed in range(10)]
    yield mean_score("Minesweeper, ten splits: GraphSAGE", runs, "roc_auc", 0.90)
    for model, choices, target in STATED:
        runs = [explorer.train(graph, model, seed=seed, **DEEP, **choices) for seed in range(2)]
        job = f"Minesweeper, two splits: {KINDS[model].title}, {choices['layers']} residual layers"
        yield mean_score(job, runs, "roc_auc", target)
