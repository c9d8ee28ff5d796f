"""Node attributes and features as numbers that a model can take."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Array, Floats, Ints, Matrix
from explorer.errors import InputError
from explorer.graph.columns import categories, is_missing, is_text
from explorer.graph.graph import Graph
from explorer.graph.roles import SPLIT

LABEL = "label"  # in a collection, the attribute that holds each node's type
_MOST_CATEGORIES = 256  # rarer values get no input of their own
_MOST_NUMBERED_CATEGORIES = 16  # more whole numbers than this are read as a quantity
_LARGEST_UNSCALED = 10


@dataclass(frozen=True)
class AttributeCode:
    """One attribute as inputs: one-hot over `values`, or else a standardized number."""

    name: str
    values: tuple[str, ...] = ()
    center: float = 0.0
    spread: float = 1.0

    @classmethod
    def fit(cls, graph: Graph, name: str) -> AttributeCode:
        return cls.of(name, graph.attribute(name))

    @classmethod
    def of(cls, name: str, column: Array) -> AttributeCode:
        """From a column of nodes or of edges."""
        present = column[~is_missing(column) if is_text(column) else np.isfinite(column)]
        if not len(present):
            raise InputError(f"No node has a value for '{name}'.")
        if _is_quantity(present, name):
            return cls(name, center=float(present.mean()), spread=float(present.std()) or 1.0)
        classes = categories(present)
        common = np.argsort(-np.bincount(classes.codes), kind="stable")[:_MOST_CATEGORIES]
        return cls(name, tuple(classes.names[code] for code in np.sort(common)))

    @property
    def width(self) -> int:
        return len(self.values) or 1

    def encode(self, graph: Graph) -> Matrix:
        return self.encode_column(graph.attribute(self.name))

    def encode_column(self, column: Array) -> Matrix:
        """A missing number counts as the mean; a missing or unseen category is all zeros."""
        from scipy import sparse

        if self.values:
            classes = categories(column)
            place = {value: index for index, value in enumerate(self.values)}
            places = np.array([*(place.get(name, -1) for name in classes.names), -1])
            return one_hot(places[classes.codes], self.width)
        if is_text(column):
            raise InputError(f"The model takes '{self.name}' as a number, and here it is text.")
        return sparse.csr_array(standardized(column[:, None], self.center, self.spread))


def _is_quantity(present: Array, name: str) -> bool:
    if is_text(present):
        return False
    most = _MOST_CATEGORIES if name == LABEL else _MOST_NUMBERED_CATEGORIES
    return bool((present % 1).any()) or len(np.unique(present)) > most


def one_hot(columns: Ints, width: int) -> Matrix:
    """A sparse row per entry; a column of -1 gives an empty row."""
    from scipy import sparse

    known = columns >= 0
    entries = np.ones(known.sum(), np.float32), columns[known], np.r_[0, known.cumsum()]
    return sparse.csr_array(entries, shape=(len(columns), width))


def standardized(values: Floats, center: Floats | float, spread: Floats | float) -> Floats:
    scaled = values - center
    scaled /= spread
    scaled[~np.isfinite(scaled)] = 0
    return scaled.astype(np.float32, copy=False)


def feature_scaling(features: Floats, target: Array | None) -> Floats | None:
    """(2, width): each column's center and spread. None where all can stay as they are.

    Columns that are large or have gaps are standardized. One that repeats the target gets an
    infinite spread, which makes it zero.
    """
    scaling = np.array([[0], [1]], np.float32).repeat(features.shape[1], axis=1)
    largest = np.maximum(features.max(axis=0, initial=0), -features.min(axis=0, initial=0))
    changed = np.flatnonzero(~(largest <= _LARGEST_UNSCALED)).tolist()
    for index in changed:
        values = features[np.isfinite(features[:, index]), index].astype(np.float64)
        if len(values):
            scaling[:, index] = values.mean(), values.std() or 1
    if (
        target is not None
        and not is_text(target)
        and len(known := np.flatnonzero(~np.isnan(target)))
    ):
        wanted = target[known].astype(np.float32)
        for index in np.flatnonzero(features[known[0]] == wanted[0]).tolist():
            if (features[known, index] == wanted).all():
                scaling[1, index] = np.inf
                changed.append(index)
    return scaling if changed else None


def safe_attributes(graph: Graph, target: str | None) -> list[str]:
    """The attributes that make fair inputs: not the target or a copy of it, the split, or names."""
    answers = graph.node_attributes.get(target or "")
    labels = None if answers is None else categories(answers).codes
    return [
        name
        for name, column in graph.node_attributes.items()
        if name not in (target, SPLIT) and _is_fair(column, labels)
    ]


def _is_fair(column: Array, labels: Ints | None) -> bool:
    classes = categories(column)
    count = len(classes.names)
    if count == 0 or (is_text(column) and count == len(column)):
        return False
    if labels is None or not (both := (labels >= 0) & (classes.codes >= 0)).any():
        return True
    codes, labels = classes.codes[both], labels[both]
    pairs = len(np.unique(labels * count + codes))
    return not pairs == len(np.unique(codes)) == len(np.unique(labels))
