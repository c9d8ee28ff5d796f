"""What training minimizes: the error on labeled nodes, on labeled graphs, or on neighbors."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, softplus

from explorer.arrays import Floats, Ints
from explorer.errors import InputError
from explorer.gnn.batches import Batch
from explorer.gnn.feed import Feed
from explorer.gnn.machine import to_numpy
from explorer.gnn.network import Network
from explorer.runs.task import PART_NAMES, TRAIN, Task
from explorer.work import Work

_NEGATIVES = 5  # random nodes per neighbor
_MOST_PAIRS_MEASURED = 20_000


class Objective(Protocol):
    def losses(self, network: Network) -> Iterator[Tensor]:
        """One epoch: a loss per batch, each computed after the step on the one before."""

    def measure(self, network: Network) -> Work[tuple[Floats, Floats]]:
        """The loss and the accuracy of each part."""


def _batches(items: Ints, network: Network, in_batches: bool) -> list[Ints]:
    count = -(-len(items) // network.settings.batch_size) if in_batches else 1
    return np.array_split(network.random.permutation(items), count) if count > 1 else [items]


def _error(scores: Tensor, labels: Tensor) -> Tensor:
    # With classes as rows, each step runs along the long axis, which is many times quicker.
    return cross_entropy(scores.T[None], labels[None])


def _score(scores: Tensor, task: Task) -> tuple[Floats, Floats]:
    used = np.flatnonzero(task.parts >= 0)
    parts, labels = task.parts[used], task.labels[used]
    by_class = to_numpy(scores).T.take(used, axis=1)
    with np.errstate(all="ignore"):
        shifted = by_class - by_class.max(axis=0)
        losses = np.log(np.exp(shifted).sum(axis=0)) - shifted[labels, np.arange(len(used))]
        right = by_class.argmax(axis=0) == labels
        loss, accuracy, sizes = (
            np.bincount(parts, values, len(PART_NAMES)) for values in (losses, right, None)
        )
        return loss / sizes, accuracy / sizes


class NodeClasses:
    def __init__(self, feed: Feed, task: Task) -> None:
        self._feed, self._task, self._training = feed, task, task.members(TRAIN)

    def losses(self, network: Network) -> Iterator[Tensor]:
        for nodes in _batches(self._training, network, network.settings.fan_out > 0):
            labels = self._feed.place.ints(self._task.labels[nodes])
            yield _error(self._feed.for_training(network, nodes), labels)

    def measure(self, network: Network) -> Work[tuple[Floats, Floats]]:
        return _score((yield from self._feed.for_measuring(network)), self._task)


class GraphClasses:
    def __init__(self, feed: Feed, task: Task, offsets: Ints, colors: Ints) -> None:
        self._place, self._task = feed.place, task
        self._batch = partial(Batch.of, feed, offsets, colors)
        self._all = self._batch(np.arange(len(task.labels)))

    def losses(self, network: Network) -> Iterator[Tensor]:
        for graphs in _batches(self._task.members(TRAIN), network, True):
            labels = self._place.ints(self._task.labels[graphs])
            yield _error(self._batch(graphs).scores(network), labels)

    def measure(self, network: Network) -> Work[tuple[Floats, Floats]]:
        outputs = yield from self._all.feed.evaluate(network)
        with torch.no_grad():
            return _score(network.read_out(outputs, self._all.members)[1], self._task)


class NearNeighbors:
    """GraphSAGE's objective: -log sigmoid(z_v . z_u) - the mean of log sigmoid(-z_v . z_r).

    u is a random neighbor of v. The r are random nodes, drawn in proportion to degree^(3/4).
    """

    def __init__(self, feed: Feed, seed: int) -> None:
        self._feed = feed
        self._degrees = np.diff(feed.adjacency.indptr)
        self._linked = np.flatnonzero(self._degrees)
        if not len(self._linked):
            raise InputError("Learning without labels needs edges, and the graph has none.")
        self._cumulative = np.cumsum(np.maximum(self._degrees, 1) ** 0.75)
        random = np.random.default_rng(seed)
        count = min(20 * len(self._linked), _MOST_PAIRS_MEASURED)
        self._measured = self._draw(random.choice(self._linked, count), random)

    def losses(self, network: Network) -> Iterator[Tensor]:
        for nodes in _batches(self._linked, network, network.settings.fan_out > 0):
            distinct, drawn = np.unique(self._draw(nodes, network.random), return_inverse=True)
            yield self._loss(self._products(self._feed.for_training(network, distinct), drawn))

    def measure(self, network: Network) -> Work[tuple[Floats, Floats]]:
        z = yield from self._feed.for_measuring(network)
        products = self._products(z, self._measured)
        nearer = (products[:1] > products[1:]).double().mean()
        loss, accuracy = np.full((2, len(PART_NAMES)), np.nan)
        loss[TRAIN], accuracy[TRAIN] = self._loss(products).item(), nearer.item()
        return loss, accuracy

    def _draw(self, nodes: Ints, random: np.random.Generator) -> Ints:
        """Rows: the nodes, a neighbor of each, and then random nodes."""
        adjacency = self._feed.adjacency
        near = adjacency.indices[adjacency.indptr[nodes] + random.integers(self._degrees[nodes])]
        draws = random.random((_NEGATIVES, len(nodes))) * self._cumulative[-1]
        return np.vstack([nodes, near, np.searchsorted(self._cumulative, draws)])

    @staticmethod
    def _products(z: Tensor, drawn: Ints) -> Tensor:
        own, *others = (z.index_select(0, torch.from_numpy(row).to(z.device)) for row in drawn)
        return torch.stack([(own * other).sum(dim=1) for other in others])

    @staticmethod
    def _loss(products: Tensor) -> Tensor:
        return softplus(-products[0]).mean() + softplus(products[1:]).mean()
