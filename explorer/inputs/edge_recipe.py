"""Which edge attributes a model reads, and how they become its weights and vectors."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Array, Floats, dense
from explorer.errors import InputError
from explorer.graph.columns import is_text
from explorer.graph.edge_roles import label_attribute, weight_attribute
from explorer.graph.graph import Graph
from explorer.graph.merging import is_one_way
from explorer.inputs.edge_values import EdgeValues
from explorer.inputs.encoding import AttributeCode, has_value
from explorer.wording import listed

type EdgeChoice = str | Sequence[str] | None  # an attribute, several, "none", or the default

NONE = "none"
# What readers call the columns of a source's edge features, and its further labels.
_FEATURE = re.compile(r"(attr|attribute|feat|features?|label|stereo|conjugated)([ _]\d+)?")
_WIDEST_WRITTEN_OUT = 32


@dataclass(frozen=True)
class EdgeRecipe:
    """Like a Recipe, it outlives the graph that it was made for."""

    weight: str | None = None
    unit: float = 1.0  # the weight that counts as 1
    attributes: tuple[AttributeCode, ...] = ()  # side by side, they are an edge's vector

    @classmethod
    def fit(cls, graph: Graph, weight: str | None, attributes: Sequence[str]) -> EdgeRecipe:
        """Weights are divided by their mean size, so that no result depends on their unit."""
        codes = tuple(_code(graph, name) for name in attributes)
        if weight is None:
            return cls(attributes=codes)
        return cls(
            weight, float(np.abs(_filled(graph.edge_attributes[weight])).mean()) or 1.0, codes
        )

    @property
    def width(self) -> int:
        """Of an edge's vector."""
        return sum(code.width for code in self.attributes)

    @property
    def names(self) -> tuple[str, ...]:
        """What to ask for, to let another model read the same attributes."""
        names = tuple(code.name for code in self.attributes)
        return names if self.weight is None else (self.weight, *names)

    def values(self, graph: Graph) -> EdgeValues:
        """A row for each edge. Raises InputError where the graph's edges lack what is read."""
        from scipy import sparse

        weights = vectors = None
        if self.weight is not None and self.weight in graph.edge_attributes:
            if is_text(column := graph.edge_attributes[self.weight]):
                raise InputError(f"The model weighs edges by '{self.weight}', and here it is text.")
            weights = _filled(column) / self.unit
        if self.attributes:
            parts = [code.encode_column(_column(graph, code.name)) for code in self.attributes]
            vectors = sparse.hstack(parts, format="csr")
            vectors = dense(vectors) if self.width <= _WIDEST_WRITTEN_OUT else vectors
        return EdgeValues.of(weights, vectors)


NO_EDGE_INPUTS = EdgeRecipe()


def edge_attributes(graph: Graph) -> list[str]:
    """Those that a model could read: they say something of an edge from either end."""
    return [
        name
        for name, column in graph.edge_attributes.items()
        if not is_one_way(name) and has_value(column).any()
    ]


def chosen_attributes(graph: Graph, choice: EdgeChoice) -> tuple[str, ...]:
    """The attributes that a choice names. `attr` also stands for `attr 0`, `attr 1` and so on."""
    if choice is None:
        return default_attributes(graph)
    wanted = [choice] if isinstance(choice, str) else list(choice)
    if wanted in ([], [NONE]) or not graph.edge_count:
        return ()
    offered, names = edge_attributes(graph), []
    for name in wanted:
        columns = re.compile(rf"{re.escape(str(name))} \d+")
        found = [name] if name in offered else list(filter(columns.fullmatch, offered))
        if not found:
            raise InputError(
                f"{graph.name} has no edge attribute '{name}' that a model can read. "
                f"Choose from: {listed([*offered, NONE])}."
            )
        names += found
    return tuple(dict.fromkeys(names))


def default_attributes(graph: Graph) -> tuple[str, ...]:
    """The weight, the label, and the columns of a vector.

    Any other attribute may be a name, a count of repeats or the answer itself: it must be chosen.
    """
    usual = weight_attribute(graph), label_attribute(graph)
    return tuple(
        name
        for name in edge_attributes(graph)
        if (name in usual or _FEATURE.fullmatch(name)) and _tells_apart(_column(graph, name))
    )


def weight_among(graph: Graph, names: Sequence[str]) -> str | None:
    """`weight` if it is among these attributes, or else the only one that holds amounts."""
    if weight_attribute(graph) in names:
        return weight_attribute(graph)
    amounts = [name for name in names if _can_weigh(graph, name)]
    return amounts[0] if len(amounts) == 1 else None


def _can_weigh(graph: Graph, name: str) -> bool:
    column = graph.edge_attributes.get(name)
    is_other = _is_label(graph, name) or _FEATURE.fullmatch(name)
    return not (column is None or is_text(column) or is_other)


def _is_label(graph: Graph, name: str) -> bool:
    return name == label_attribute(graph) or ("edge", name) in graph.value_names


def _tells_apart(column: Array) -> bool:
    """Whether it varies, and is not a name for each edge."""
    if not is_text(column):
        return not (np.isnan(column).all() or (column == column[0]).all())
    different = len(set(column.tolist()))
    return different > 1 and (different < len(column) or different <= _WIDEST_WRITTEN_OUT // 4)


def _filled(weights: Floats) -> Floats:
    """An edge without a weight weighs 1, as on the canvas."""
    return np.where(np.isfinite(weights), weights, 1.0)


def _code(graph: Graph, name: str) -> AttributeCode:
    column = _column(graph, name)
    if name != weight_attribute(graph):
        return AttributeCode.of(name, column, is_code=_is_label(graph, name))
    return AttributeCode(name, center=float(column.mean()), spread=float(column.std()) or 1.0)


def _column(graph: Graph, name: str) -> Array:
    if name == weight_attribute(graph):
        return _filled(graph.edge_attributes[name])
    if graph.edge_count and name not in graph.edge_attributes:
        raise InputError(f"The model reads each edge's '{name}', and {graph.name} has none.")
    return graph.edge_attributes.get(name, np.empty(0))
