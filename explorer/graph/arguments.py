"""What a caller says about a new graph, checked, and copied so that it cannot change later."""

from collections.abc import Iterable, Iterator, Mapping, Set
from numbers import Integral, Real
from typing import Any

import numpy as np

from explorer.arrays import Array, Floats, Ints, Matrix
from explorer.errors import InputError
from explorer.graph.columns import TEXT, as_column, as_text, distinct
from explorer.wording import counted

_MOST_NODES = 2**31 - 1  # edges are int32


def whole_number(value: object, what: str) -> int:
    if not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"{what} must be a whole number that is not negative, not {value!r}.")
    return int(value)


def check_range(label: str, value: Any, limits: tuple[float, float], whole: bool) -> None:
    low, high = limits
    is_number = isinstance(value, Integral if whole else Real)
    if not (is_number and low <= value <= high):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{label} must be {kind} from {low:,} to {high:,}.")


def node_pairs(edges: Any) -> Ints:
    rule = (
        "Edges must be pairs of node numbers: an integer array of shape (m, 2). "
        "For named nodes, use Graph.from_networkx."
    )
    if hasattr(edges, "is_multigraph"):  # nodes such as (0, 1) would pass for its edges
        raise InputError("Convert a networkx graph with Graph.from_networkx.")
    pairs = _array(list(edges) if isinstance(edges, Iterator | Set) else edges, None, rule)
    if pairs.size == 0:
        return np.empty((0, 2), dtype=np.int32)
    if pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu":
        raise InputError(rule)
    return pairs


def id_column(ids: Iterable[object] | None, node_count: int | None, pairs: Ints) -> Array:
    """An id for each node. Without ids or a count, the nodes go up to the last with an edge."""
    column = None if ids is None else _given_ids(ids)
    needed = int(pairs.max()) + 1 if pairs.size else 0
    if node_count is None:
        node_count = max(needed, 0) if column is None else len(column)
    node_count = whole_number(node_count, "The number of nodes")
    if needed > node_count or pairs.min(initial=0) < 0:
        raise InputError(f"An edge ends outside the graph's {counted(node_count, 'node')}.")
    if node_count > _MOST_NODES:
        raise InputError(f"That makes {node_count:,} nodes. Number them from 0, and pass `ids`.")
    if column is None:
        return np.arange(node_count).astype(TEXT)
    _check_length("ids", column, node_count, "node")
    return column


def attribute_columns(
    attributes: Mapping[str, Iterable[object]] | None, length: int, noun: str
) -> dict[str, Array]:
    columns = {}
    for key, values in ({} if attributes is None else attributes).items():
        what = f"values of '{key}'"
        column = columns[str(key)] = _column(values, what, noun)
        _check_length(what, column, length, noun)
    return columns


def feature_rows(features: Matrix, node_count: int) -> Matrix:
    rule = "Features must be a row of numbers for each node: an array of shape (n, d)."
    is_sparse = hasattr(features, "tocsr")
    rows = features.tocsr().astype(np.float32) if is_sparse else _array(features, np.float32, rule)
    if rows.ndim != 2:
        raise InputError(rule)
    _check_length("rows of features", rows, node_count, "node")
    return rows if is_sparse else rows.copy()


def position_rows(positions: Any, node_count: int) -> Floats:
    rule = "Positions must be a finite x and y for each node: an array of shape (n, 2)."
    points = _array(positions, float, rule)
    if points.size and (points.shape[1:] != (2,) or not np.isfinite(points).all()):
        raise InputError(rule)
    _check_length("positions", points, node_count, "node")
    return points.reshape(-1, 2).copy()


def _given_ids(ids: Iterable[object]) -> Array:
    if isinstance(ids, np.ndarray) and ids.dtype.kind in "iu" and np.diff(np.sort(ids)).all():
        return ids.astype(TEXT)
    column = as_text(_column(ids, "ids", "node"))
    texts = column.tolist()
    if len(set(texts)) < len(texts):
        values, places = distinct(column)
        raise InputError(f"Several nodes have the id '{values[np.bincount(places).argmax()]}'.")
    return column


def _column(values: Any, what: str, noun: str) -> Array:
    if hasattr(values, "__array__"):  # such as a tensor, whose items would else become text
        values = np.asarray(values)
    # Read in order, a dict would give its keys in place of its values.
    is_list = isinstance(values, Iterable) and not isinstance(values, Mapping)
    if not is_list or getattr(values, "ndim", 1) != 1:
        raise InputError(f"The {what} must be a flat list, with one for each {noun} in order.")
    return as_column(values)


def _array(values: Any, dtype: Any, rule: str) -> Array:
    try:
        return np.asarray(values, dtype)
    except TypeError, ValueError:
        raise InputError(rule) from None


def _check_length(what: str, rows: Matrix, length: int, noun: str) -> None:
    if rows.shape[0] != length:
        raise InputError(f"There are {rows.shape[0]:,} {what} for {counted(length, noun)}.")
