"""Values of nodes and edges as the small whole numbers that refinement works on."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from explorer.arrays import Array, Ints
from explorer.errors import InputError
from explorer.graph.columns import as_column, distinct, is_text, value_text
from explorer.graph.graph import Graph
from explorer.graph.merging import is_one_way
from explorer.wording import listed

NO_VALUE = "none"  # how a missing value is written; it is a label like any other
_LONGEST_TAG, _MOST_INITIALS = 5, 12


@dataclass(frozen=True, eq=False)
class EdgeLabels:
    attribute: str | None  # None if they were given as values
    values: Array  # of each edge
    codes: Ints  # of each edge, from 0 in the order of the values
    names: Mapping[str, str] = field(default_factory=dict)  # for coded values: {"1": "single"}

    def text(self, edge: int) -> str:
        text = value_text(self.values[edge])
        return self.names.get(text, text) or NO_VALUE

    def tag(self, edge: int) -> str:
        """The text in short, for where there is little room."""
        text = self.text(edge)
        cut = text if len(text) <= _LONGEST_TAG else f"{text[: _LONGEST_TAG - 1]}…"
        return self.initials.get(text, cut)

    @property
    def key(self) -> str:
        """What the initials stand for."""
        shortened = ((short, word) for word, short in self.initials.items() if short != word)
        return ", ".join(f"{short} = {word}" for short, word in shortened)

    @cached_property
    def initials(self) -> dict[str, str]:
        """If the labels are a few words: each one's first letters, enough to tell them apart."""
        count = int(self.codes.max(initial=-1)) + 1
        if count > _MOST_INITIALS:
            return {}
        words = [self.text(int((self.codes == code).argmax())) for code in range(count)]
        if all(word[0].isalpha() for word in words):
            for length in range(1, _LONGEST_TAG):
                if len({word[:length] for word in words}) == count:
                    return {word: word[:length] for word in words}
        return {}


def edge_labels(graph: Graph, edges: str | Ints | None) -> EdgeLabels | None:
    """The labels that an edge attribute, or a value for each edge, stands for."""
    if edges is None:
        return None
    if isinstance(edges, str):
        check_edge_attribute(edges, graph)
        column = graph.edge_attributes.get(edges, np.empty(0))
        names = graph.value_names.get(("edge", edges), {})
        return EdgeLabels(edges, column, value_codes(column), names)
    values = np.asarray(edges)
    if values.shape != (graph.edge_count,):
        raise InputError(f"WL needs one label for each of the {graph.edge_count:,} edges.")
    return EdgeLabels(None, values, value_codes(values))


def codes_of(labels: EdgeLabels | None) -> Ints | None:
    return None if labels is None else labels.codes


def edge_choices(*graphs: Graph) -> list[str]:
    """The attributes that WL can tell the edges of all these graphs apart by."""
    tables = [graph.edge_attributes for graph in graphs if graph.edge_count]
    shared = (name for name in next(iter(tables), {}) if all(name in table for table in tables))
    return [name for name in shared if not is_one_way(name)]


def check_edge_attribute(name: str, graph: Graph) -> None:
    """A graph without edges has a value for each of them, whatever the name."""
    if name in graph.edge_attributes and is_one_way(name):
        raise InputError(f"'{name}' depends on which end of an edge comes first: WL cannot use it.")
    if graph.edge_count and name not in graph.edge_attributes:
        known = listed(edge_choices(graph))
        raise InputError(f"{graph.name} has no edge attribute '{name}'. It has: {known}.")


def value_codes(values: Array) -> Ints:
    """A number for each distinct value, from 0 in sorted order. A missing value comes first."""
    if values.dtype.kind in "biu":
        return combined(values)
    column = values if is_text(values) else as_column(values)
    if is_text(column):
        # Sorting half a million texts would take ten times as long as refining by them.
        texts = column.tolist()
        numbers = {text: number for number, text in enumerate(sorted(set(texts)))}
        return np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts))
    if (np.abs(column) < 2**31).all() and np.array_equal(whole := column.astype(np.int64), column):
        return combined(whole)
    missing = np.isnan(column)
    codes = np.zeros(len(column), dtype=np.int64)
    codes[~missing] = distinct(column[~missing])[1] + missing.any()
    return codes


def combined(first: Ints, *others: Ints) -> Ints:
    """A color for each combination of values, numbered from 0 in sorted order."""
    colors = _ranks(first)
    for values in others:  # not negative
        colors = _ranks(colors * (int(values.max(initial=0)) + 1) + values)
    return colors


def _ranks(values: Ints) -> Ints:
    if not len(values) or values.min() < 0 or values.max() > 4 * len(values):
        return distinct(values)[1]
    values = values.astype(np.int64, copy=False)
    occurs = np.zeros(values.max() + 1, dtype=bool)  # small numbers need no sorting
    occurs[values] = True
    ranks: Ints = (occurs.cumsum() - 1).take(values)
    return ranks


def pieces(values: Array, bounds: Ints) -> list[bytes]:
    """The values between each two bounds, in a form that compares and hashes."""
    data = values.tobytes()
    return [data[a:b] for a, b in pairwise((bounds.astype(np.int64) * values.itemsize).tolist())]


def first_equal(keys: Iterable[Hashable]) -> Ints:
    """For each key, where it first occurs."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(key, at) for at, key in enumerate(keys)], dtype=np.int64)
