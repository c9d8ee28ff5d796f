"""A window into one layer's forward pass."""

from dataclasses import dataclass, field

import numpy as np
from torch import Tensor

from explorer.arrays import Array, Ints, dense
from explorer.gnn.machine import to_numpy
from explorer.gnn.ops.neighborhoods import Messages, Neighborhoods
from explorer.gnn.ops.rows import Rows, read_rows


@dataclass
class Probe:
    """Keeps one node's share of the values that a layer names. Each call hands its values back."""

    node: int | None = None
    masked_heads: tuple[int, ...] = ()
    steps: dict[str, Array] = field(default_factory=dict)
    attention: Tensor | None = None  # of all nodes: (heads, edges), with self-loops
    _edges: slice = field(init=False, repr=False)
    _neighbors: Ints = field(init=False, repr=False)

    def begin(self, h: Rows, neighbors: Neighborhoods | None = None) -> None:
        """Keep what goes in: the node's own vector, and its neighbors', and their edges' values."""
        self.own("input", h)
        if self.node is not None and neighbors is not None:
            self._edges = neighbors.edges_of(self.node)
            self._neighbors = self.steps["neighbors"] = neighbors.adjacency.indices[self._edges]
            self.around("neighbor inputs", h)
            heard = neighbors.values.take(np.arange(self._edges.start, self._edges.stop))
            if heard.weights is not None:
                self.steps["edge weights"] = heard.weights
            if heard.vectors is not None:
                self.steps["edge vectors"] = heard.vectors

    def own[AnyRows: Rows](self, name: str, values: AnyRows) -> AnyRows:
        """(n, ...) -> the node's own row."""
        if self.node is not None:
            self.steps[name] = dense(read_rows(values, np.array([self.node])))[0]
        return values

    def around[AnyRows: Rows](self, name: str, values: AnyRows) -> AnyRows:
        """(n, ...) -> a row per neighbor. Sparse rows stay so, or a hub's could fill the memory."""
        if self.node is not None:
            self.steps[name] = read_rows(values, self._neighbors)
        return values

    def messages(self, name: str, values: Tensor, sent: Messages) -> None:
        """A row per message -> a row per neighbor."""
        if self.node is not None:
            self.steps[name] = read_rows(values, sent.heard.adjacency.indices[self._edges])

    def edges(self, name: str, values: Tensor) -> Tensor:
        """(edges, ...) -> a row per neighbor."""
        if self.node is not None:
            self.steps[name] = to_numpy(values[self._edges]).copy()
        return values
