"""How a model's inputs are made from a graph. A recipe outlives the graph that it was made for."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import shake_128

import numpy as np

from explorer.arrays import Array, Floats, Matrix, dense
from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import distinct
from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import NO_EDGE_INPUTS, EdgeRecipe
from explorer.inputs.encoding import (
    LABEL,
    AttributeCode,
    feature_scaling,
    one_hot,
    safe_attributes,
    standardized,
)
from explorer.wording import listed

INPUT_KINDS = {
    "features": "the graph's features",
    "attributes": "node attributes",
    "identity": "one-hot identity",
    "degree": "one-hot degree",
    "random": "random numbers",
    "constant": "a constant",
}
type Inputs = str | Sequence[str] | None  # a kind, the names of attributes, or the default

_LARGEST_DEGREE = 255  # higher degrees share the last input
_MOST_IDENTITIES = 100_000  # by default: each costs a row of weights in every kept epoch
_RANDOM_WIDTH = 32
_WIDEST_WRITTEN_OUT = 16  # narrower inputs are quicker dense
_FEWEST_WORDS, _MOST_WORDS_USED = 100, 0.1


@dataclass(frozen=True, eq=False)
class Recipe:
    kind: str
    width: int
    ids: Array | None = None  # for one-hot identity: the node that each input stands for
    attributes: tuple[AttributeCode, ...] = ()
    words: bool = False  # the features are bags of words: sparse, and scaled to sum to 1
    scaling: Floats | None = None  # of other features: each column's center and spread
    seed: int = 0  # of random inputs
    edges: EdgeRecipe = NO_EDGE_INPUTS

    @classmethod
    def for_data(
        cls,
        data: Graph | Collection,
        inputs: Inputs = None,
        target: str | None = None,
        seed: int = 0,
    ) -> Recipe:
        """Inputs for predicting `target`, which is kept out of them."""
        graph = nodes_of(data)
        inputs = inputs or default_inputs(data, target)
        node_target = target if data is graph else None
        if not isinstance(inputs, str):
            return cls._of_attributes(graph, inputs, node_target)
        match inputs:
            case "features":
                return cls._of_features(graph, node_target)
            case "attributes":
                return cls._of_attributes(graph, safe_attributes(graph, node_target), node_target)
            case "identity":
                ids = graph.ids if data is graph else distinct(graph.ids)[0]
                return cls(inputs, len(ids), ids)
            case "degree":
                highest = int(graph.structure.degrees.max(initial=0))
                return cls(inputs, min(highest, _LARGEST_DEGREE) + 1)
            case "random":
                return cls(inputs, _RANDOM_WIDTH, seed=seed)
            case "constant":
                return cls(inputs, 1)
        raise InputError(f"There are no inputs '{inputs}'. Choose from: {listed(INPUT_KINDS)}.")

    @classmethod
    def _of_features(cls, graph: Graph, target: str | None) -> Recipe:
        features = _features(graph)
        width = features.shape[1]
        if has_words(graph):
            return cls("features", width, words=True)
        answers = graph.node_attributes.get(target or "")
        return cls("features", width, scaling=feature_scaling(dense(features), answers))

    @classmethod
    def _of_attributes(cls, graph: Graph, names: Sequence[str], target: str | None) -> Recipe:
        if not names:
            raise InputError(f"{graph.name} has no node attributes that could be inputs.")
        if target in names:
            raise InputError(f"'{target}' is the target, so it cannot also be an input.")
        codes = tuple(AttributeCode.fit(graph, name) for name in names)
        return cls("attributes", sum(code.width for code in codes), attributes=codes)

    @property
    def choice(self) -> Inputs:
        """What to ask for, to give another model the same inputs."""
        return tuple(code.name for code in self.attributes) or self.kind

    @property
    def title(self) -> str:
        return (
            listed(f"'{a.name}'" for a in self.attributes)
            if self.attributes
            else INPUT_KINDS[self.kind]
        )

    def inputs(self, graph: Graph) -> Matrix:
        """(n, width) float32, sparse where it is wide and most of it is zero.

        Raises InputError, saying why, where these inputs do not carry over to the graph.
        """
        from scipy import sparse

        match self.kind:
            case "features":
                return self._scaled_features(graph)
            case "random":
                return self._random_rows(graph)
            case "constant":
                return np.ones((graph.node_count, 1), dtype=np.float32)
            case "attributes":
                rows = sparse.hstack([code.encode(graph) for code in self.attributes], "csr")
            case "identity":
                rows = one_hot(self._known_nodes(graph), self.width)
            case _:
                rows = one_hot(np.minimum(graph.structure.degrees, self.width - 1), self.width)
        return dense(rows) if self.width <= _WIDEST_WRITTEN_OUT else rows

    def _scaled_features(self, graph: Graph) -> Matrix:
        from scipy import sparse

        features = _features(graph)
        if features.shape[1] != self.width:
            raise InputError(
                f"The model takes {self.width:,} features, and {graph.name} has "
                f"{features.shape[1]:,}."
            )
        if self.words:  # a long text should not weigh more than a short one
            words = sparse.csr_array(features, copy=True)
            words.data[~np.isfinite(words.data)] = 0
            totals = abs(words).sum(axis=1)
            words.data /= np.repeat(np.where(totals > 0, totals, 1), np.diff(words.indptr))
            return words
        features = dense(features)
        if self.scaling is not None:
            return standardized(features, *self.scaling)
        return features if np.isfinite(features).all() else standardized(features, 0.0, 1.0)

    def _random_rows(self, graph: Graph) -> Floats:
        """Drawn from each node's id, so that a node keeps its numbers when the graph is edited."""
        draws = b"".join(
            shake_128(f"{self.seed} {node_id}".encode()).digest(self.width) for node_id in graph.ids
        )
        return np.frombuffer(draws, np.int8).reshape(-1, self.width) / np.float32(128)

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


def default_inputs(data: Graph | Collection, target: str | None = None) -> str:
    graph = nodes_of(data)
    if graph.features is not None:
        return "features"
    if isinstance(data, Collection):
        typed = LABEL in graph.node_attributes and graph.name_attribute != LABEL
        return "attributes" if typed else "degree"
    if target == "degree":  # nothing but counting neighbors can tell it
        return "constant"
    return "identity" if graph.node_count <= _MOST_IDENTITIES else "random"


def has_words(graph: Graph) -> bool:
    """Whether the features are bags of words: wide, and nearly all zero."""
    features = graph.features
    if features is None or features.shape[1] < _FEWEST_WORDS:
        return False
    used = np.count_nonzero(features) if isinstance(features, np.ndarray) else features.nnz
    return used <= _MOST_WORDS_USED * graph.node_count * features.shape[1]


def _features(graph: Graph) -> Matrix:
    if graph.features is None:
        raise InputError(f"{graph.name} has no features. Use other inputs, such as identity.")
    return graph.features
