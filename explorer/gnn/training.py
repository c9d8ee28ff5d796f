"""The epochs of training, on a graph or a collection."""

from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.optim.adam import adam

from explorer.arrays import Floats, Ints
from explorer.gnn.batches import Batch, shared_colors
from explorer.gnn.feed import Feed
from explorer.gnn.machine import Place, blaming_gpu
from explorer.gnn.network import Network
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.inputs.recipe import Recipe
from explorer.models.kind import ModelKind
from explorer.models.trace import Weights
from explorer.tasks.metrics import Scores
from explorer.tasks.task import Task
from explorer.work import Progress, Work

# In a smaller batch, a set of colors for each depth takes longer to make than it saves.
_FEWEST_FOR_COLORS_BY_DEPTH = 2000  # nodes


class Epoch(NamedTuple):
    loss: Floats  # of each part
    score: list[Scores]
    weights: Weights


def epochs(
    data: Graph | Collection,
    settings: ModelKind,
    task: Task,
    recipe: Recipe,
    place: Place,
    start: Weights,
) -> Work[None]:
    """The progress at the end of each carries an Epoch, starting with the untrained model's.

    Weights that `start` does not give begin at random.
    """
    graph = task.message_graph(nodes_of(data))
    with blaming_gpu(place):
        feed = Feed.of(recipe, graph, place)
        network = Network(settings, recipe, task).to(place.device)
        network.load_state_dict({name: torch.tensor(w) for name, w in start.items()}, strict=False)
        examples: _Nodes | _Graphs = _Nodes(feed, network)
        if task.whole_graphs and isinstance(data, Collection):
            colors = yield from shared_colors(feed, graph, recipe.edges.values(graph), network)
            network.expect_graphs_of(graph.node_count / len(data))
            examples = _Graphs(feed, network, data.offsets, colors)
        objective, optimizer = task.objective(graph, place, settings.seed), _Adam(network)
        for epoch in range(settings.epochs + 1):
            message = f"Training {settings.title}: epoch {epoch:,} of {settings.epochs:,}"
            fraction = epoch / max(settings.epochs, 1)
            network.train()
            for batch in _batches(objective.examples, network) if epoch else ():
                loss = objective.loss(batch, examples.for_training, network.random)
                optimizer.step(loss, settings.rate_at(epoch))
                yield Progress(message, fraction)
            losses, scores = objective.measure((yield from examples.for_measuring()))
            yield Progress(message, fraction, Epoch(losses, scores, network.copy_weights()))


def _batches(examples: Ints, network: Network) -> list[Ints]:
    in_batches = network.task.whole_graphs or network.traits.fan_out
    count = -(-len(examples) // network.settings.batch_size) if in_batches else 1
    return np.array_split(network.random.permutation(examples), count) if count > 1 else [examples]


class _Nodes:
    def __init__(self, feed: Feed, network: Network) -> None:
        self.for_training = partial(feed.for_training, network)
        self.for_measuring = partial(feed.for_measuring, network)


class _Graphs:
    def __init__(self, feed: Feed, network: Network, offsets: Ints, colors: list[Ints]) -> None:
        self._network, self._place = network, feed.place
        self._all = Batch.of(feed, offsets, colors, np.arange(len(offsets) - 1))
        self._ahead: Tensor | None = None
        nodes = int(offsets[-1]) * min(
            network.settings.batch_size / (len(offsets) - 1), 1
        )  # per batch
        rows = fmean(layer.node_count for layer in self._all.neighbors)
        # With few colors, to compute them all is quicker than to pick out a batch's.
        self._computes_all = rows <= nodes and not network.draws_in_training
        if nodes < _FEWEST_FOR_COLORS_BY_DEPTH:
            colors = [colors[-1]] * len(colors)
        self._batch = partial(Batch.of, feed, offsets, colors)

    def for_training(self, graphs: Ints) -> Tensor:
        if not self._computes_all:
            return self._batch(graphs).scores(self._network)
        ahead, self._ahead = self._ahead, None
        scores = self._all.scores(self._network) if ahead is None else ahead
        return scores.index_select(0, self._place.ints(graphs))

    def for_measuring(self) -> Work[Tensor]:
        yield from ()  # one step, however many graphs there are
        with torch.set_grad_enabled(self._computes_all):  # the next step starts from this
            self._ahead = self._all.scores(self._network.eval())
        return self._ahead.detach()


class _Adam:
    """torch's fused Adam without its optimizer class, which takes a second to import a compiler."""

    def __init__(self, network: Network) -> None:
        self._settings = network.settings
        self._weights: list[Tensor] = [w for w in network.parameters() if w.requires_grad]
        self._means = [torch.zeros_like(w) for w in self._weights]
        self._squares = [torch.zeros_like(w) for w in self._weights]
        self._steps = [w.new_zeros(()) for w in self._weights]

    def step(self, loss: Tensor, rate: float) -> None:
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
                lr=rate,
                weight_decay=self._settings.weight_decay,
                eps=1e-8,
                maximize=False,
            )
