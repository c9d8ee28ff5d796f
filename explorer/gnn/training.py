"""Train a model on a graph, one epoch per step of the generator."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.gnn.neighborhoods import Neighborhoods
from explorer.gnn.network import Network
from explorer.gnn.rows import as_rows
from explorer.gnn.tracing import apply_run
from explorer.graph.graph import Graph
from explorer.runs.history import History
from explorer.runs.recipe import Recipe
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.task import PART_NAMES, TRAIN, Task
from explorer.work import Progress, Work


def train(
    graph: Graph, settings: Settings, target: str | None = None, inputs: str | None = None
) -> Work[Run]:
    """Each step's progress carries the Run so far, starting with the untrained model."""
    task = Task.for_graph(graph, target, settings.seed)
    recipe = Recipe.for_graph(graph, inputs)
    network = Network(settings, recipe.width, len(task.class_names))
    rows = as_rows(recipe.inputs(graph), torch.float32)
    neighbors = Neighborhoods(graph.structure.incoming, torch.float32)
    labels = torch.from_numpy(task.labels)
    parts = [torch.from_numpy(task.members(part)) for part in PART_NAMES]
    optimizer = torch.optim.Adam(
        network.parameters(), settings.learning_rate, weight_decay=settings.weight_decay, fused=True
    )
    history = History(settings.epochs)
    for epoch in range(settings.epochs + 1):
        if epoch > 0:
            scores = network.train()(rows, neighbors)[-1]
            optimizer.zero_grad()
            cross_entropy(scores[parts[TRAIN]], labels[parts[TRAIN]]).backward()
            optimizer.step()
        with torch.no_grad():
            loss, accuracy = _measure(network.eval()(rows, neighbors)[-1], labels, parts)
        if not np.isfinite(loss[TRAIN]):
            raise InputError(
                f"The loss stopped being a number at epoch {epoch}. Try a lower learning rate."
            )
        history.record(loss, accuracy, network.copy_weights())
        run = Run(settings, recipe, task, history.curves, history.weights, history.best_epoch)
        message = f"Training {settings.title}: epoch {epoch:,} of {settings.epochs:,}"
        yield Progress(message, epoch / max(settings.epochs, 1), run)
    return replace(run, trace=apply_run(run, graph))


def _measure(scores: Tensor, labels: Tensor, parts: list[Tensor]) -> tuple[Floats, Floats]:
    losses = cross_entropy(scores, labels, reduction="none", ignore_index=-1)
    right = (scores.argmax(dim=1) == labels).double()
    return (
        np.array([losses[part].mean().item() for part in parts]),
        np.array([right[part].mean().item() for part in parts]),
    )
