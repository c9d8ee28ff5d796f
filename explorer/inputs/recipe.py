"""How a model's inputs are made from a graph. A recipe outlives the graph that it was made for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import shake_128

import numpy as np

from explorer.arrays import Array, Floats, Matrix, dense
from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import distinct
from explorer.graph.graph import Graph
from explorer.graph.roles import split_attributes
from explorer.inputs.edge_recipe import NO_EDGE_INPUTS, EdgeRecipe
from explorer.inputs.encoding import AttributeCode, one_hot, standardized
from explorer.inputs.fairness import TrainingLabels, candidate_attributes, is_informative
from explorer.inputs.features import (
    has_words,
    literal_scaling,
    measurements_among_words,
    scaled_words,
    unit_free_scaling,
)
from explorer.inputs.structure import STRUCTURE_KINDS, StructureCode, joined_inputs, split_inputs
from explorer.tasks.task import Task
from explorer.wording import listed

INPUT_KINDS = {
    "features": "the graph's features",
    "attributes": "node attributes",
    "identity": "one-hot identity",
    "degree": "one-hot degree",
    "random": "random numbers",
    "constant": "a constant",
    **STRUCTURE_KINDS,
    **{
        f"{own}+{kind}": f"{own} and {title}"
        for own in ("features", "attributes")
        for kind, title in STRUCTURE_KINDS.items()
    },
}
type Inputs = str | Sequence[str] | None  # a kind, the names of attributes, or the default

_LARGEST_DEGREE = 255  # higher degrees share the last input
_MOST_IDENTITIES = 100_000  # by default: each costs a row of weights in every kept epoch
_RANDOM_WIDTH = 32
_MOST_TOLD = 3
_BESIDE_WORDS = 0.1  # the size of inputs that would otherwise drown a bag of words
_WIDEST_WRITTEN_OUT = 16  # narrower inputs are quicker dense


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
    giveaways: Mapping[str, str] = field(default_factory=dict)  # how a column tells the target
    structure: StructureCode | None = None  # the last inputs, after those that `kind` names

    @classmethod
    def for_data(
        cls,
        data: Graph | Collection,
        inputs: Inputs = None,
        task: Task | None = None,
        seed: int = 0,
        coding: str = "literal",
    ) -> Recipe:
        """Inputs for the task, whose answers are kept out of them.

        `coding` is the setting `input_coding`. Attributes given by name are always used.
        """
        graph, adaptive = nodes_of(data), coding == "adaptive"
        target = task.target if task else None
        inputs = inputs or default_inputs(data, target)
        own, added = split_inputs(inputs)
        if added is not None:
            recipe = cls.for_data(data, own, task, seed, coding) if own else cls(added, 0)
            size = _BESIDE_WORDS if recipe.words else 1
            return recipe.followed_by(StructureCode.fit(graph, added, size))
        if not isinstance(inputs, str):
            recipe = cls._of_attributes(graph, inputs, target if data is graph else None, adaptive)
            return replace(recipe, giveaways=_giveaways(data, task, inputs))
        match inputs:
            case "features":
                return cls._of_features(graph, TrainingLabels.of(data, task), adaptive)
            case "attributes":
                names = list(candidate_attributes(data, target))
                giveaways = _giveaways(data, task, names)
                fair = [name for name in names if name not in giveaways]
                if not names:
                    raise InputError(f"{graph.name} has no node attributes that could be inputs.")
                recipe = cls.for_data(data, fair or _without_columns(data), task, seed, coding)
                return replace(recipe, giveaways=giveaways)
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
    def _of_features(cls, graph: Graph, labels: TrainingLabels | None, adaptive: bool) -> Recipe:
        features, words = _features(graph), has_words(graph)
        width = features.shape[1]
        measured = np.arange(width)
        if words:
            measured = measurements_among_words(features) if adaptive else measured[:0]
        columns = dense(features[:, measured] if words else features)
        scaling = np.full((2, width), np.nan, np.float32)
        scaling[:, measured] = (unit_free_scaling if adaptive else literal_scaling)(columns)
        found = labels.feature_giveaways(columns) if labels else {}
        scaling[1, measured[[*found]]] = np.inf  # which makes a column zero
        giveaways = {f"feature {measured[at]}": how for at, how in found.items()}
        is_needed = (scaling[:, measured] != [[0], [1]]).any()
        kept = scaling if is_needed else None
        return cls("features", width, words=words, scaling=kept, giveaways=giveaways)

    @classmethod
    def _of_attributes(
        cls, graph: Graph, names: Sequence[str], target: str | None, adaptive: bool
    ) -> Recipe:
        if target in names:
            raise InputError(f"'{target}' is the target, so it cannot also be an input.")
        if splits := [name for name in split_attributes(graph) if name in names]:
            raise InputError(f"'{splits[0]}' tells the split, so it cannot be an input.")
        codes = tuple(AttributeCode.fit(graph, name, adaptive) for name in names)
        return cls("attributes", sum(code.width for code in codes), attributes=codes)

    def followed_by(self, structure: StructureCode) -> Recipe:
        return replace(self, width=self.width + structure.width, structure=structure)

    @property
    def own(self) -> Recipe:
        """Without the inputs that `structure` adds."""
        if self.structure is None:
            return self
        return replace(self, width=self.width - self.structure.width, structure=None)

    @property
    def remark(self) -> str:
        """Which columns give the target away. They are inputs only if they were named."""
        used = {code.name for code in self.attributes}
        told = [
            f"‘{name}’ {'gives the answer away' if name in used else 'is left out'}: {how}."
            for name, how in self.giveaways.items()
        ]
        if len(told) > _MOST_TOLD + 1:
            told[_MOST_TOLD:] = [f"The same goes for {listed([*self.giveaways][_MOST_TOLD:])}."]
        return " ".join(told)

    @property
    def choice(self) -> Inputs:
        """What to ask for, to give another model the same inputs."""
        own = tuple(code.name for code in self.attributes) or self.kind
        if self.structure is None or own == self.structure.kind:
            return own
        return joined_inputs(own, self.structure.kind)

    @property
    def title(self) -> str:
        if self.structure is not None and self.own.width:
            return f"{self.own.title} and {STRUCTURE_KINDS[self.structure.kind]}"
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

        if self.structure is not None:
            added = self.structure.encode(graph)
            own = self.own.inputs(graph) if self.own.width else added[:, :0]
            if sparse.issparse(own):
                return sparse.hstack([own, sparse.csr_array(added)], "csr")
            return np.hstack([own, added])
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
        features = _features(graph)
        if features.shape[1] != self.width:
            raise InputError(
                f"The model takes {self.width:,} features, and {graph.name} has "
                f"{features.shape[1]:,}."
            )
        if self.words:
            return scaled_words(features, self.scaling)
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
    if data is graph and target == "degree" and target not in graph.node_attributes:
        return "constant"  # nothing but counting neighbors can tell it
    columns = (graph.node_attributes[name] for name in candidate_attributes(data, target))
    return "attributes" if any(map(is_informative, columns)) else _without_columns(data)


def _giveaways(data: Graph | Collection, task: Task | None, names: Sequence[str]) -> dict[str, str]:
    """Those of these node attributes that give the task's target away, each with how it does."""
    labels, graph = TrainingLabels.of(data, task), nodes_of(data)
    found = ((name, labels and labels.giveaway(graph.attribute(name))) for name in names)
    return {name: reason for name, reason in found if reason}


def _without_columns(data: Graph | Collection) -> str:
    if isinstance(data, Collection):
        return "degree"
    return "identity" if data.node_count <= _MOST_IDENTITIES else "random"


def _features(graph: Graph) -> Matrix:
    if graph.features is None:
        raise InputError(f"{graph.name} has no features. Use other inputs, such as identity.")
    return graph.features
