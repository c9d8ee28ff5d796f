"""How a model's inputs are made from a graph. A recipe outlives the graph that it was made for."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Array, Matrix
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.wording import listed

INPUT_KINDS = {
    "features": "the graph's features",
    "identity": "one-hot identity",
    "degree": "one-hot degree",
    "constant": "a constant",
}
_LARGEST_DEGREE = 255  # higher degrees share the last input


@dataclass(frozen=True, eq=False)
class Recipe:
    kind: str
    width: int
    ids: Array | None = None  # for one-hot identity: the node that each input stands for

    @classmethod
    def for_graph(cls, graph: Graph, kind: str | None = None) -> Recipe:
        kind = kind or default_inputs(graph)
        match kind:
            case "features":
                return cls(kind, _features(graph).shape[1])
            case "identity":
                return cls(kind, graph.node_count, graph.ids)
            case "degree":
                return cls(kind, min(int(graph.structure.degrees.max()), _LARGEST_DEGREE) + 1)
            case "constant":
                return cls(kind, 1)
        raise InputError(f"There are no inputs '{kind}'. Choose from: {listed(INPUT_KINDS)}.")

    @property
    def title(self) -> str:
        return INPUT_KINDS[self.kind]

    def inputs(self, graph: Graph) -> Matrix:
        """(n, width) float32, sparse where most of it is zero."""
        match self.kind:
            case "features":
                return self._scaled_features(graph)
            case "identity":
                return self._one_hot(self._known_nodes(graph))
            case "degree":
                return self._one_hot(np.minimum(graph.structure.degrees, self.width - 1))
        return np.ones((graph.node_count, 1), dtype=np.float32)

    def _scaled_features(self, graph: Graph) -> Matrix:
        features = _features(graph)
        if features.shape[1] != self.width:
            raise InputError(
                f"The model takes {self.width:,} features, and {graph.name} has "
                f"{features.shape[1]:,}."
            )
        if isinstance(features, np.ndarray):
            return features
        # Sparse features are bags of words: a long text should not weigh more than a short one.
        totals = abs(features).sum(axis=1)
        return features.multiply(1 / np.where(totals > 0, totals, 1)[:, None]).tocsr()

    def _known_nodes(self, graph: Graph) -> Array:
        assert self.ids is not None
        if self.ids is graph.ids:
            return np.arange(graph.node_count)
        column_of = {node_id: column for column, node_id in enumerate(self.ids.tolist())}
        columns = np.array([column_of.get(i, -1) for i in graph.ids.tolist()], dtype=np.int64)
        if (columns < 0).any():
            raise InputError(
                f"The model has no input for node {graph.ids[columns.argmin()]}: one-hot identity "
                "covers only the nodes that it was trained with. Train again to include it."
            )
        return columns

    def _one_hot(self, columns: Array) -> Matrix:
        from scipy import sparse

        count = len(columns)
        ones = np.ones(count, dtype=np.float32)
        return sparse.csr_array((ones, columns, np.arange(count + 1)), shape=(count, self.width))


def default_inputs(graph: Graph) -> str:
    return "identity" if graph.features is None else "features"


def _features(graph: Graph) -> Matrix:
    if graph.features is None:
        raise InputError(f"{graph.name} has no features. Use other inputs, such as identity.")
    return graph.features
