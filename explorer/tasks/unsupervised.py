"""Learn without labels, from who is whose neighbor."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from explorer.arrays import Floats, Ints, Tensor
from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import PART_NAMES, TRAIN
from explorer.tasks.metrics import ACCURACY, Scores
from explorer.tasks.splits import SplitRules
from explorer.tasks.targets import NO_TARGET
from explorer.tasks.task import Objective, OutputsOf, Task, Tensors

_NEGATIVES = 5  # random nodes per neighbor
_MOST_PAIRS_MEASURED = 20_000


class Unsupervised(Task):
    name = "unsupervised"
    title = "Embeddings, without labels"
    metrics = (ACCURACY,)  # how often a node is nearer a neighbor than a random node
    has_labels = False
    defaults = {"weight_decay": 0.0}
    unused_settings = "balance", "split", "labels_per_class", "folds"

    @classmethod
    def for_data(cls, data: Graph | Collection, target: str, rules: SplitRules) -> Self:
        count = nodes_of(data).node_count
        return cls(NO_TARGET, np.full(count, -1), np.full(count, TRAIN))

    @property
    def goal(self) -> str:
        return "embeddings"

    def objective(self, graph: Graph, tensors: Tensors, seed: int) -> Objective:
        return _NearNeighbors(graph, tensors, seed)

    def summary(self) -> str:
        return "No labels: each node learns to lie nearer its neighbors than other nodes."

    def verdict(self, model: str, scores: Sequence[Scores], epoch: int) -> str:
        share = scores[TRAIN][ACCURACY.name]
        return (
            f"{model} puts a node nearer a neighbor than a random node {share:.0%} of "
            "the time, on the edges it trained on. With no labels there is no test."
        )


class _NearNeighbors:
    """GraphSAGE's objective: -log sigmoid(z_v . z_u) - the sum of log sigmoid(-z_v . z_r).

    u is a random neighbor of v. The r are random nodes, drawn in proportion to degree^(3/4).
    """

    def __init__(self, graph: Graph, tensors: Tensors, seed: int) -> None:
        self._adjacency, self._degrees = graph.structure.incoming, graph.structure.degrees
        self._tensors = tensors
        self.examples: Ints = np.flatnonzero(self._degrees)
        if not len(self.examples):
            raise InputError("Learning without labels needs edges, and the graph has none.")
        self._cumulative = np.cumsum(np.maximum(self._degrees, 1) ** 0.75)
        random = np.random.default_rng(seed)
        count = min(20 * len(self.examples), _MOST_PAIRS_MEASURED)
        self._measured = self._draw(random.choice(self.examples, count), random)

    def loss(self, batch: Ints, outputs_of: OutputsOf, random: np.random.Generator) -> Tensor:
        distinct, drawn = np.unique(self._draw(batch, random), return_inverse=True)
        return _loss(*self._products(outputs_of(distinct), drawn))

    def measure(self, outputs: Tensor) -> tuple[Floats, list[Scores]]:
        near, far = self._products(outputs, self._measured)
        loss = np.full(len(PART_NAMES), np.nan)
        loss[TRAIN] = _loss(near, far).item()
        share = np.mean([(near > each).double().mean().item() for each in far])
        return loss, [{ACCURACY.name: float(share)}, {}, {}]

    def _draw(self, nodes: Ints, random: np.random.Generator) -> Ints:
        """Rows: the nodes, a neighbor of each, and then random nodes."""
        adjacency = self._adjacency
        near = adjacency.indices[adjacency.indptr[nodes] + random.integers(self._degrees[nodes])]
        draws = random.random((_NEGATIVES, len(nodes))) * self._cumulative[-1]
        return np.vstack([nodes, near, np.searchsorted(self._cumulative, draws)])

    def _products(self, z: Tensor, drawn: Ints) -> tuple[Tensor, list[Tensor]]:
        others = (z.index_select(0, self._tensors.ints(row)) for row in drawn)
        own = next(others)  # one at a time: measuring keeps none of them
        near, *far = ((own * other).sum(dim=1) for other in others)
        return near, far


def _loss(near: Tensor, far: list[Tensor]) -> Tensor:
    zero = near.new_zeros(())  # log(e^x + e^0) is -log sigmoid(-x)
    return (-near).logaddexp(zero).mean() + sum(f.logaddexp(zero).mean() for f in far)
