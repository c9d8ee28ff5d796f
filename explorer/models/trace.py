"""What a model computed on one graph with one epoch's weights, in numpy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import overload

import numpy as np

from explorer.arrays import Array, Floats, Ints, Matrix, dense, softmax
from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import NO_EDGE_INPUTS, EdgeRecipe
from explorer.tasks.task import Task

type Weights = Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class Attention:
    """One layer's weights: what `target` gives to `source`. Added self-loops are included.

    Edges are sorted by target, then source. Each target's weights sum to 1 in every head.
    """

    source: Ints
    target: Ints
    weight: Floats  # (edges, heads)
    node_count: int = 0  # for a layer that adds no self-loops, so that a node may have no edge
    layer: int | None = None  # its number, from 1, in a model that has layers without attention too

    @property
    def heads(self) -> int:
        return self.weight.shape[1]

    def given_by(self, node: int) -> slice:
        """The edges along which this node attends."""
        return slice(*np.searchsorted(self.target, [node, node + 1]).tolist())


@dataclass(frozen=True)
class Embeddings(Sequence[Floats]):
    """An (n, d) array per depth; depth 0 is the input."""

    matrices: tuple[Matrix, ...]  # as computed: the input may be sparse, and too wide to fill in

    def __len__(self) -> int:
        return len(self.matrices)

    @overload
    def __getitem__(self, depth: int) -> Floats: ...
    @overload
    def __getitem__(self, depth: slice) -> Embeddings: ...
    def __getitem__(self, depth: int | slice) -> Floats | Embeddings:
        if isinstance(depth, slice):
            return Embeddings(self.matrices[depth])
        return dense(self.matrices[depth])


@dataclass(frozen=True, eq=False)
class Trace:
    graph: Graph  # with the edges that carried messages; of a collection, the union
    task: Task
    epoch: int
    embeddings: Embeddings
    attention: tuple[Attention, ...]  # one per layer that has attention
    scores: (
        Floats  # per node, its class scores or its amount; no columns unless nodes are predicted
    )
    # On request: per layer, the named intermediate values of one node, in the order computed.
    # Its "neighbor inputs" are sparse where the model's inputs are.
    steps: tuple[Mapping[str, Floats], ...] = field(default=())
    # From a model that predicts graphs: a row per graph, also for a single one.
    graph_embeddings: Floats | None = None  # every layer's readout, side by side
    graph_scores: Floats | None = None
    edges: EdgeRecipe = NO_EDGE_INPUTS  # what the model read on the edges
    has_epochs: bool = True  # False for a model that comes with one set of weights, as epoch 0

    @property
    def when(self) -> str:
        """For the end of a title."""
        return f" at epoch {self.epoch:,}" if self.has_epochs else ""

    def layer_of(self, attention: int) -> int:
        """The number of the layer that gave the first, second or a later attention."""
        return self.attention[attention - 1].layer or attention

    @property
    def predicts_nodes(self) -> bool:
        return self.scores.shape[1] > 0

    @property
    def classifies_nodes(self) -> bool:
        return self.predicts_nodes and self.task.classifies

    @property
    def outputs(self) -> Floats:
        """A row for each node or graph that is predicted; or else the nodes' last embeddings."""
        if self.graph_scores is not None:
            return self.graph_scores
        return self.scores if self.predicts_nodes else self.embeddings[-1]

    @cached_property
    def predictions(self) -> Array:
        """Each node's label; -1 unless nodes are predicted."""
        if not self.predicts_nodes:
            return np.full(len(self.scores), -1)
        return self.task.predict(self.scores)

    @cached_property
    def probabilities(self) -> Floats:
        return softmax(self.scores)

    @property
    def graph_predictions(self) -> Array | None:
        return None if self.graph_scores is None else self.task.predict(self.graph_scores)

    @property
    def graph_probabilities(self) -> Floats | None:
        return None if self.graph_scores is None else softmax(self.graph_scores)
