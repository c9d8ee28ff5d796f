"""PyG's graphs as ours. Reading their tensors needs neither torch nor PyG to be imported."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.arrays import Array, Floats, Matrix, dense
from explorer.errors import InputError
from explorer.graph import arguments
from explorer.graph.collection import Collection, joined_columns, nodes_of
from explorer.graph.columns import as_column
from explorer.graph.graph import TARGET, UNTITLED, Graph, Owner
from explorer.graph.interchange import from_arrows
from explorer.graph.pyg.names import HEIGHT, RESERVED, exact_name, part_names
from explorer.graph.pyg.tensors import JoinedTensors, array
from explorer.graph.supervision import Supervision, from_labels, from_parts, part_named, with_roles
from explorer.wording import listed


def from_any(data: Any) -> Graph | Collection:
    """A Graph or a Collection as it is. PyG's Data, Batch or Dataset converted, `x` unscaled.

    A dataset of one graph with no `y` of its own, such as Cora, gives that graph.
    """
    if isinstance(data, Graph | Collection):
        return data
    if _is_data(data) and not _is_batch(data):
        return from_pyg(data)
    whole = from_pyg_dataset(data)
    is_one_graph = len(whole) == 1 and not any(n.startswith(TARGET) for n in whole.graph_attributes)
    return whole.union if is_one_graph else whole


def is_pyg(value: Any) -> bool:
    """Whether `from_any` would convert it: a Data, a Batch, a dataset, or a list of Data."""
    if isinstance(value, list | tuple):
        return bool(value) and _is_data(value[0])
    return _is_data(value) or any(kind.__name__ == "Dataset" for kind in type(value).__mro__)


def exact_x(given: Any, converted: Graph | Collection) -> Array | None:
    """The `x` of what `from_any` was given, if it has more precision than the features keep."""
    if nodes_of(converted).tensor_types.get("x", ("",))[0] != "float64":
        return None
    items = [given] if _is_data(given) else list(given)
    return np.array(dense(JoinedTensors(items, prefers="node").features()), dtype=np.float64)


def from_pyg(data: Any) -> Graph:
    """What is about the whole graph, such as a `y` of shape (1, k), is in `graph_attributes`."""
    if not _is_data(data):
        raise InputError("Expected a PyG Data with an edge_index, such as dataset[0].")
    whole = _collection(JoinedTensors([data], prefers="node"), UNTITLED)
    return whole.union.as_member(whole, 0) if whole.graph_attributes else whole.union


def from_pyg_dataset(dataset: Any) -> Collection:
    items: list[Any] = []
    if _is_data(dataset):
        items = dataset.to_data_list() if _is_batch(dataset) else []
    elif isinstance(dataset, Iterable) or hasattr(dataset, "__getitem__"):
        items = list(dataset)
    if not items or not all(map(_is_data, items)):
        kind = type(dataset).__name__
        raise InputError(f"Expected a PyG dataset, or a list of Data, not this {kind}.")
    return _collection(
        JoinedTensors(items, prefers="graph"), str(getattr(dataset, "name", UNTITLED))
    )


def _is_data(value: Any) -> bool:
    """Asked of its class, since a dataset passes other questions on to its graphs."""
    if hasattr(type(value), "to_homogeneous"):
        raise InputError("This graph has several kinds of node. Pass data.to_homogeneous().")
    return hasattr(type(value), "is_node_attr")


def _is_batch(data: Any) -> bool:
    return hasattr(type(data), "to_data_list")


def _collection(tensors: JoinedTensors, name: str) -> Collection:
    count = int(tensors.offsets[-1])
    directed = any(item.get("directed") is True for item in tensors.items) or None
    union = from_arrows(tensors.arrows, np.arange(count), _columns(tensors, "edge"), directed)
    positions, heights = _positions(tensors.rows["node"])
    features = tensors.features()
    exact = _large_integers(features)
    remarks = list(union.remarks)
    if exact:
        remarks.append(f"32-bit features round integers this large, so see {listed(exact)}")
    if tensors.left_out:
        remarks.append(f"not one per node, edge or graph, so left out: {listed(tensors.left_out)}")
    union = replace(
        union,
        ids=_ids(tensors),
        node_attributes=_columns(tensors, "node") | heights | exact,
        features=None if features is None else arguments.feature_rows(features, count),
        positions=positions,
        name=name,
        remarks=tuple(remarks),
        tensor_types=tensors.types,
    )
    union = _supervised(_node_splits(tensors).added_to(union), tensors, "node")
    whole = Collection(union, tensors.offsets, _columns(tensors, "graph"))
    masks = {_part(key): rows for key, rows in tensors.rows["graph"].items()}
    parts = {part: rows.astype(bool) for part, rows in masks.items() if part is not None}
    return _supervised(from_parts(parts, len(whole)).added_to(whole), tensors, "graph")


def _part(key: str) -> int | None:
    return part_named(key) if "_" in key else None


def _columns(tensors: JoinedTensors, owner: Owner) -> dict[str, Array]:
    columns: dict[str, Array] = {}
    table = tensors.rows[owner]
    for key, rows in table.items():
        if key == "y" or (owner == "graph" and _part(key) is not None):
            continue
        name = key.removeprefix(f"{owner}_")
        if name in table or (owner != "edge" and name not in RESERVED):
            name = key
        columns |= zip(part_names(name, rows.shape[1]), map(as_column, rows.T), strict=True)
    if owner == "edge" and "edge_weight" in columns:  # beside a `weight`, it is the one PyG uses
        columns["other weight"], columns["weight"] = columns["weight"], columns.pop("edge_weight")
    return columns


def _supervised[Data: Graph | Collection](data: Data, tensors: JoinedTensors, owner: Owner) -> Data:
    labels = tensors.rows[owner].get("y")
    if labels is None:
        return with_roles(data) if owner == "node" else data
    names = tensors.items[0].get("class_names")
    is_whole = labels.dtype.kind in "iu"
    if names is not None and is_whole and ((labels >= -1) & (labels < len(names))).all():
        labels = np.array([*names, None], dtype=object)[labels]
    labeled = from_labels(labels, len(labels)).added_to(data)
    # -1 says "unlabeled" among class numbers. Among floats it is a value like any other.
    return labeled if labels.dtype.kind == "f" and (labels == -1).any() else with_roles(labeled)


def _node_splits(tensors: JoinedTensors) -> Supervision:
    if not tensors.node_parts:
        return Supervision()
    counts = tensors.lengths["node"]
    splits = []
    for item, count in zip(tensors.items, counts, strict=True):
        given = {part: item[key] for key, part in tensors.node_parts.items() if key in item}
        parts = {part: np.array(array(value).tolist()) for part, value in given.items()}
        splits.append(from_parts(parts, count))
    columns = joined_columns([(s.columns, count) for s, count in zip(splits, counts, strict=True)])
    return Supervision(columns, tuple(dict.fromkeys(r for each in splits for r in each.remarks)))


def _ids(tensors: JoinedTensors) -> Array:
    """Distinct within each graph."""
    no_edges = np.empty((0, 2), dtype=np.int32)
    return np.concatenate(
        [
            arguments.id_column(array(item["ids"]) if "ids" in item else None, count, no_edges)
            for item, count in zip(tensors.items, tensors.lengths["node"], strict=True)
        ]
    )


def _positions(nodes: dict[str, Array]) -> tuple[Floats | None, dict[str, Array]]:
    """Takes `pos` out if it can be drawn. A third dimension stays an attribute."""
    if "pos" not in nodes or nodes["pos"].shape[1] not in (2, 3):
        return None, {}
    points = nodes["pos"].astype(float)
    if not np.isfinite(points).all():
        return None, {}
    del nodes["pos"]
    return points[:, :2].copy(), {HEIGHT: points[:, 2].copy()} if points.shape[1] == 3 else {}


def _large_integers(features: Matrix | None) -> dict[str, Array]:
    if not isinstance(features, np.ndarray) or features.dtype.kind not in "iu":
        return {}
    is_large = ((features > 2**24) | (features < -(2**24))).any(axis=0)
    return {exact_name(at): as_column(features[:, at]) for at in np.flatnonzero(is_large).tolist()}
