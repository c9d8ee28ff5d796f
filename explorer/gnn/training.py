"""Train a model on a graph or a collection, one epoch per step of the generator."""

import time
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.optim.adam import adam

from explorer.errors import InputError
from explorer.gnn.batches import shared_colors
from explorer.gnn.feed import Feed
from explorer.gnn.machine import computed, training_place
from explorer.gnn.network import Network
from explorer.gnn.objectives import GraphClasses, NearNeighbors, NodeClasses, Objective
from explorer.gnn.tracing import trace_run
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.runs.footprint import check_fits
from explorer.runs.history import History
from explorer.runs.recipe import Inputs, Recipe
from explorer.runs.run import Curves, Run
from explorer.runs.settings import Settings
from explorer.runs.task import PART_NAMES, TRAIN, Task
from explorer.work import Progress, Work

_LONGEST_SILENCE = 0.2  # seconds
_DIVERGED = 1e6  # times the untrained loss


def train(
    data: Graph | Collection,
    settings: Settings,
    target: str | None = None,
    inputs: Inputs = None,
    fold: int = 0,
) -> Work[Run]:
    """Each epoch's progress carries the Run so far, starting with the untrained model.

    A long epoch also reports on the way, without a Run. On a collection, `fold` is the test fold.
    """
    task = Task.for_data(data, settings, target, fold)
    recipe = Recipe.for_data(data, inputs, task.target, settings.seed)
    check_fits(settings, nodes_of(data), recipe.width, len(task.class_names) or settings.width)
    reported = time.monotonic()
    for progress in computed(_epochs(data, settings, task, recipe), nodes_of(data)):
        if progress.partial is not None:
            run: Run = progress.partial
        elif time.monotonic() - reported < _LONGEST_SILENCE:
            continue
        yield progress
        reported = time.monotonic()
    return replace(run, trace=(yield from trace_run(run, data)))


def untrained_run(
    data: Graph | Collection, settings: Settings, inputs: Inputs = None, outputs: int | None = None
) -> Run:
    """A model with the seed's random weights, to apply to any graph. It needs no labels.

    Its last layer has no activation, and `outputs` numbers per node (default: the width).
    """
    graph = nodes_of(data)
    task, recipe = Task.without_labels(graph), Recipe.for_data(data, inputs, seed=settings.seed)
    check_fits(settings, graph, recipe.width, outputs or settings.width)
    weights = Network(settings, recipe.width, task, outputs).copy_weights()
    curves = Curves(*np.full((2, 1, len(PART_NAMES)), np.nan))
    return Run(settings, recipe, task, curves, {0: weights}, 0, outputs=outputs)


def _epochs(data: Graph | Collection, settings: Settings, task: Task, recipe: Recipe) -> Work[None]:
    graph = nodes_of(data)
    place = training_place(graph)
    feed = Feed(recipe.inputs(graph), graph.structure.incoming, place, not graph.directed)
    network = Network(settings, recipe.width, task).to(place.device)
    objective: Objective
    if not task.has_labels:
        objective = NearNeighbors(feed, settings.seed)
    elif isinstance(data, Collection):
        colors = yield from shared_colors(graph, feed.inputs, network)
        objective = GraphClasses(feed, task, data.offsets, colors)
    else:
        objective = NodeClasses(feed, task)
    optimizer, history = _Adam(network), History(settings.epochs)
    for epoch in range(settings.epochs + 1):
        message = f"Training {settings.title}: epoch {epoch:,} of {settings.epochs:,}"
        fraction = epoch / max(settings.epochs, 1)
        for batch_loss in objective.losses(network.train()) if epoch else ():
            optimizer.step(batch_loss)
            yield Progress(message, fraction)
        loss, accuracy = yield from objective.measure(network)
        history.record(loss, accuracy, network.copy_weights())
        if not loss[TRAIN] < _DIVERGED * max(history.curves.loss[0, TRAIN], 1):
            raise InputError(
                f"The loss grew without bound at epoch {epoch}. Try a lower learning rate."
                if epoch
                else "The loss is too large to compute, even untrained. Try fewer layers."
            )
        run = Run(settings, recipe, task, history.curves, history.weights, history.best_epoch)
        yield Progress(message, fraction, run)


class _Adam:
    """torch's fused Adam without its optimizer class, which takes a second to import a compiler."""

    def __init__(self, network: Network) -> None:
        self._settings = network.settings
        self._weights: list[Tensor] = [w for w in network.parameters() if w.requires_grad]
        self._means = [torch.zeros_like(w) for w in self._weights]
        self._squares = [torch.zeros_like(w) for w in self._weights]
        self._steps = [w.new_zeros(()) for w in self._weights]

    def step(self, loss: Tensor) -> None:
        gradients = torch.autograd.grad(loss, self._weights, materialize_grads=True)
        with torch.no_grad():
            adam(
                self._weights,
                [gradient.contiguous() for gradient in gradients],
                self._means,
                self._squares,
                [],
                self._steps,
                fused=True,
                amsgrad=False,
                beta1=0.9,
                beta2=0.999,
                lr=self._settings.learning_rate,
                weight_decay=self._settings.weight_decay,
                eps=1e-8,
                maximize=False,
            )
