"""What a model computed on one graph with one epoch's weights, in numpy."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import overload

import numpy as np

from explorer.arrays import Floats, Ints, Matrix, dense
from explorer.graph.graph import Graph


@dataclass(frozen=True, eq=False)
class Attention:
    """One layer's weights: what `target` gives to `source`. Self-loops are included.

    Edges are sorted by target, then source. Each target's weights sum to 1 in every head.
    """

    source: Ints
    target: Ints
    weight: Floats  # (edges, heads)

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
    graph: Graph
    epoch: int
    embeddings: Embeddings
    attention: tuple[Attention, ...]  # one per layer; empty for a model without attention
    scores: Floats  # (n, classes), before the softmax
    # On request: per layer, the named intermediate values of one node, in the order computed.
    steps: tuple[Mapping[str, Floats], ...] = field(default=())

    @cached_property
    def predictions(self) -> Ints:
        return self.scores.argmax(axis=1)

    @cached_property
    def probabilities(self) -> Floats:
        odds = np.exp(self.scores - self.scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
