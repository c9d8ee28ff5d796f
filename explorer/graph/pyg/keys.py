"""A graph or a collection under PyG's keys, still as arrays.

A collection is converted as a whole, so that all its graphs get the same keys, types and classes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from explorer.arrays import Array, Ints, Matrix, dense
from explorer.graph import roles
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import categories, is_missing, is_text
from explorer.graph.graph import TARGET, WEIGHT, Graph, Owner, TensorType
from explorer.graph.interchange import arrow_attributes, to_arrows
from explorer.graph.pyg.names import HEIGHT, MASKS, RESERVED, exact_name
from explorer.graph.supervision import yes_or_no

_LARGEST_SHORT_INTEGER = 2**24  # that float32 holds exactly
_MOST_KINDS = 256  # of node or edge, for one-hot rows
_MOST_CLASSES_FROM_ONE = 20

type Types = Mapping[str, TensorType]


@dataclass(frozen=True, eq=False)
class Values:
    rows: Matrix
    dtype: str | None = None  # torch's name for it; None for text
    shape: tuple[int, ...] | None = None  # of a row, if not as in `rows`

    def shaped(self, part: Array) -> Array:
        """Some of the rows, in the shape that they had in PyG if they still fit it."""
        fits = self.shape is not None and np.prod(self.shape) == np.prod(part.shape[1:])
        return part.reshape(len(part), *(self.shape or ())) if fits else part


@dataclass(frozen=True)
class OneHot:
    attribute: str
    values: tuple[str, ...]

    def rows(self, columns: Mapping[str, Array], count: int) -> Array:
        """Zeros for a value that is missing, or is none of these."""
        if self.attribute not in columns:
            return np.zeros((count, len(self.values)), dtype=bool)
        found, places = (
            categories(columns[self.attribute]),
            {v: at for at, v in enumerate(self.values)},
        )
        codes = np.array([*(places.get(name, -1) for name in found.names), -1])[found.codes]
        return np.asarray(codes[:, None] == np.arange(len(self.values)))


@dataclass(frozen=True)
class Kinds:
    """The labels that are a collection's `x` and `edge_attr`, one-hot as in PyG's own TU sets."""

    node: OneHot | None
    edge: OneHot | None


@dataclass(frozen=True, eq=False)
class Keyed:
    arrows: Ints
    offsets: Ints
    arrow_order: Ints  # graph after graph
    arrow_offsets: Ints
    values: dict[Owner, dict[str, Values]]
    shared: dict[str, object] = field(default_factory=dict)  # the same for every graph


def kinds_of(data: Graph | Collection) -> Kinds | None:
    graph = nodes_of(data)
    if isinstance(data, Graph) or graph.tensor_types:  # what came from PyG goes back as it was
        return None
    return Kinds(
        _one_hot(graph.node_attributes, roles.symbol_attribute(graph) or "label"),
        _one_hot(graph.edge_attributes, "bond" if "bond" in graph.edge_attributes else "label"),
    )


def keyed(data: Graph | Collection, kinds: Kinds | None) -> Keyed:
    """`kinds` are those of the data, or of the collection that it is a part of."""
    graph = nodes_of(data)
    is_many = isinstance(data, Collection)
    offsets = data.offsets if isinstance(data, Collection) else np.array([0, graph.node_count])
    arrows, edges = to_arrows(graph)
    owners = np.searchsorted(offsets, arrows[:, 0], side="right") - 1
    sizes = np.bincount(owners, minlength=len(offsets) - 1)
    # Arrows that all have a mirror image would not tell the direction.
    shared: dict[str, object] = {"directed": graph.directed}

    of_graphs: dict[str, Values] = {}
    graph_columns = dict(data.graph_attributes) if isinstance(data, Collection) else {}
    if is_many:
        of_graphs = _supervision(data, graph_columns, shared, taken={})
    node_columns = dict(graph.node_attributes)
    of_nodes = _supervision(graph, node_columns, shared, taken=of_graphs)
    of_nodes |= _inputs(graph, node_columns)
    of_edges = _edge_values(graph, arrow_attributes(graph, edges))
    if kinds is not None:
        _add_kinds(graph, kinds, edges, of_nodes, of_edges)
    types = graph.tensor_types
    of_nodes |= _other_values(node_columns, "node", types, {*of_edges, *of_graphs})
    of_graphs |= _other_values(graph_columns, "graph", types, {*of_edges, *of_nodes})
    values: dict[Owner, dict[str, Values]] = {
        "node": of_nodes,
        "edge": of_edges,
        "graph": of_graphs,
    }
    order = np.argsort(owners, kind="stable")
    return Keyed(arrows, offsets, order, np.r_[0, sizes.cumsum()], values, shared)


def _inputs(graph: Graph, columns: dict[str, Array]) -> dict[str, Values]:
    """`x`, `pos` and `ids`. What they use is taken out of the columns."""
    values = {"ids": Values(graph.ids)}
    if (rows := graph.features) is not None:
        dtype, shape = graph.tensor_types.get("x", ("float32", None))
        entries = rows if isinstance(rows, np.ndarray) else rows.data
        if "float" not in dtype and not _fits(entries, dtype):
            dtype = "float32"
        exact = [at for at in range(rows.shape[1]) if exact_name(at) in columns]
        if exact and "int" in dtype:
            with np.errstate(invalid="ignore"):  # those that overflow are replaced
                rows = dense(rows).astype(np.int64)
            for at in exact:
                if (numbers := _numbers(columns[exact_name(at)], "int64")) is not None:
                    rows[:, at] = np.nan_to_num(numbers)
                    del columns[exact_name(at)]
        values["x"] = Values(rows, dtype, shape)
    if (points := graph.positions) is not None:
        if HEIGHT in columns and not is_text(columns[HEIGHT]):
            points = np.column_stack([points, columns.pop(HEIGHT)])
        values["pos"] = Values(points, "float32")
    return values


def _add_kinds(
    graph: Graph,
    kinds: Kinds,
    edges: Ints,
    of_nodes: dict[str, Values],
    of_edges: dict[str, Values],
) -> None:
    """Without features or labels, `x` is ones."""
    if "x" not in of_nodes:
        count = graph.node_count
        rows = kinds.node.rows(graph.node_attributes, count) if kinds.node else np.ones((count, 1))
        of_nodes["x"] = Values(rows, "float32")
    if "edge_attr" not in of_edges and kinds.edge is not None:
        rows = kinds.edge.rows(graph.edge_attributes, graph.edge_count)
        of_edges["edge_attr"] = Values(rows[edges], "float32")


def _one_hot(columns: Mapping[str, Array], attribute: str) -> OneHot | None:
    values = categories(columns[attribute]).names if attribute in columns else ()
    return OneHot(attribute, values) if 0 < len(values) <= _MOST_KINDS else None


def _supervision(
    data: Graph | Collection,
    columns: dict[str, Array],
    shared: dict[str, object],
    taken: Mapping[str, Values],
) -> dict[str, Values]:
    """`y` and the masks, unless the graphs have those. What they use leaves the columns."""
    values = {}
    splits = roles.splits(data)
    if splits and taken.keys().isdisjoint(MASKS.values()):
        parts = np.column_stack([roles.split_parts(columns.pop(name)) for name in splits])
        parts = parts[:, 0] if len(splits) == 1 else parts
        values = {key: Values(parts == part, "bool") for part, key in MASKS.items()}
    if "y" in taken:
        return values
    known = nodes_of(data).tensor_types.get("y")
    name = TARGET if TARGET in columns else roles.default_target(data)
    several = [n for n in columns if n.startswith(f"{TARGET} ")]
    if name != TARGET and several and not any(is_text(columns[n]) for n in several):
        values["y"] = _typed([columns.pop(n) for n in several], known)
    elif name is not None and (name != "y" or isinstance(data, Collection)):  # or a coordinate
        column = columns.pop(name) if name in (TARGET, "y") else columns[name]
        values["y"] = _target(column, known, isinstance(data, Collection), shared)
    elif name is None and isinstance(data, Collection):
        numeric = [columns[n] for n in roles.target_candidates(data) if not is_text(columns[n])]
        if numeric:
            values["y"] = _typed(numeric, known)
    return values


def _target(
    column: Array, known: TensorType | None, of_graphs: bool, shared: dict[str, object]
) -> Values:
    """Classes are numbered from 0, with -1 for unlabeled. A quantity is a float."""
    if is_text(column):
        classes = categories(column)
        shared["class_names"] = list(classes.names)
        return Values(classes.codes, "int64")
    found = np.unique(column[~is_missing(column)])
    is_whole = _fits(found, "int64")
    numbers = np.where(is_missing(column), -1, column)
    if known is not None:
        dtype, shape = known
        width = int(np.prod(shape))
        if width > 1 and is_whole and ((found >= 0) & (found < width)).all():
            return Values(numbers[:, None] == np.arange(width), dtype, shape)
        return _typed([column if "float" in dtype or not is_whole else numbers], known)
    is_from_one = 1 < len(found) <= _MOST_CLASSES_FROM_ONE and (found[0], found[-1]) == (
        1,
        len(found),
    )
    if is_whole and (found.tolist() == [-1, 1] or (of_graphs and is_from_one)):
        shared["class_names"] = found.astype(int).tolist()
        return Values(categories(column).codes, "int64")
    return Values(numbers, "int64") if is_whole and (found >= 0).all() else _typed([column], None)


def _edge_values(graph: Graph, columns: dict[str, Array]) -> dict[str, Values]:
    if WEIGHT in columns and not is_text(columns[WEIGHT]):
        columns[WEIGHT] = np.where(np.isnan(columns[WEIGHT]), 1, columns[WEIGHT])
    types, values = graph.tensor_types, {}
    for name, parts in _matrices(columns).items():
        key = f"edge_{name}"
        if name in types and key not in types and name not in graph.node_attributes:
            values[name] = _typed(parts, types[name])
        if name not in values or name == WEIGHT:
            known = types.get(key)
            values["edge_own_index" if key == "edge_index" else key] = _typed(parts, known)
    return values


def _other_values(
    columns: Mapping[str, Array], owner: Owner, types: Types, taken: set[str]
) -> dict[str, Values]:
    values = {}
    for name, parts in _matrices(columns).items():
        is_free = name not in taken and (name not in RESERVED or (name in types and name != "y"))
        key = name if is_free else f"{owner}_{name}"
        values[key] = _typed(parts, types.get(key))
    return values


def _matrices(columns: Mapping[str, Array]) -> dict[str, list[Array]]:
    """Columns `a 0`, `a 1` and so on are the matrix `a` again."""
    rest, matrices = dict(columns), {}
    for first in columns:
        name = first.removesuffix(" 0")
        if name != first and name not in columns and f"{name} 1" in columns:
            matrices[name] = parts = [rest.pop(first)]
            while (following := f"{name} {len(parts)}") in rest:
                parts.append(rest.pop(following))
    return matrices | {name: [column] for name, column in rest.items()}


def _typed(columns: list[Array], known: TensorType | None) -> Values:
    """In the type that they had in PyG if they still fit it, else in one that rounds no integer."""
    dtype, shape = known or ("", None)
    numbers = [part for column in columns if (part := _numbers(column, dtype)) is not None]
    if len(numbers) < len(columns):
        texts = np.column_stack([column.astype(object) for column in columns])
        return Values(columns[0] if len(columns) == 1 else texts)
    if any(part.dtype == np.int64 for part in numbers) and all(_fits(n, dtype) for n in numbers):
        numbers = [part.astype(np.int64) for part in numbers]
    rows = numbers[0] if len(numbers) == 1 else np.column_stack(numbers)
    if not dtype or not _fits(rows, dtype):
        is_large = (np.abs(rows[np.isfinite(rows)]) > _LARGEST_SHORT_INTEGER).any()
        dtype = ("int64" if _fits(rows, "int64") else "float64") if is_large else "float32"
    return Values(rows, dtype, shape)


def _numbers(column: Array, dtype: str) -> Array | None:
    """Truth values, and integers too large for a float, are text among our attributes."""
    if not is_text(column):
        return column
    if dtype == "bool":
        return yes_or_no(column)
    try:
        return column.astype(np.int64) if dtype == "int64" else None
    except ValueError, OverflowError:
        return None


def _fits(rows: Array, dtype: str) -> bool:
    if "float" in dtype:
        return True
    with np.errstate(invalid="ignore"):
        return bool((rows.astype(dtype) == rows).all())
