"""Graphs to and from PyTorch Geometric, which need not be installed until then."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from explorer.arrays import Array, dense
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT, as_column, categories, is_text
from explorer.graph.graph import TARGET, WEIGHT, Graph
from explorer.graph.interchange import from_arrows, to_arrows
from explorer.runs.targets import SPLIT

_MASKS = {"train_mask": "train", "val_mask": "validation", "test_mask": "test"}
_OWN_KEYS = {"x", "pos", "edge_index", "num_nodes", "ids", "class_names", "directed", *_MASKS}
_OUR_NAMES = {"y": TARGET, "edge_weight": WEIGHT}


def from_pyg(data: Any) -> Graph:
    if getattr(data, "edge_index", None) is None:
        raise InputError("Expected a PyG Data with an edge_index, such as dataset[0].")
    count, arrows = data.num_nodes, _array(data.edge_index).T
    nodes: dict[str, Array] = {}
    edges: dict[str, Array] = {}
    for key, value in data:
        if key in _OWN_KEYS or not isinstance(value, torch.Tensor | np.ndarray | list):
            continue
        values = _array(value)
        if values.ndim in (1, 2) and len(values) == len(arrows) and key.startswith("edge_"):
            edges |= _columns(_OUR_NAMES.get(key, key.removeprefix("edge_")), values)
        elif values.ndim in (1, 2) and len(values) == count:
            nodes |= _columns(_OUR_NAMES.get(key, key), values)
    if TARGET in nodes and not is_text(target := nodes[TARGET]):
        if "class_names" in data:
            nodes[TARGET] = np.array([*data.class_names, ""], TEXT)[target.astype(int)]
        elif np.array_equal(np.unique(target)[:2], [-1, 0]):  # PyG's way to say "unlabeled"
            nodes[TARGET] = np.where(target < 0, np.nan, target)
    for key, part in _MASKS.items():
        if key in data:  # of several splits, the first
            chosen = _array(data[key]).reshape(count, -1)[:, 0].astype(bool)
            nodes.setdefault(SPLIT, np.full(count, "", TEXT))[chosen] = part
    ids = _array(data.ids) if "ids" in data else np.arange(count)
    graph = from_arrows(arrows, ids, edges, True if data.get("directed") is True else None)
    if data.x is not None:
        graph = replace(graph, features=_array(data.x).reshape(count, -1).astype(np.float32))
    if data.pos is not None and data.pos.ndim == 2 and data.pos.shape[1] >= 2:
        graph = replace(graph, positions=_array(data.pos)[:, :2].astype(float))
    return replace(graph, node_attributes=nodes)


def from_pyg_dataset(dataset: Iterable[Any]) -> Collection:
    """Where each graph has one value in `y`, that is the graph's target."""
    items = [copy.copy(data) for data in dataset]
    if not items or not all(hasattr(data, "edge_index") for data in items):
        raise InputError("Expected a PyG dataset, or a list of Data.")
    columns = {}
    if all(data.y is not None and np.size(_array(data.y)) == 1 for data in items):
        columns[TARGET] = np.array([np.ravel(_array(data.pop("y")))[0] for data in items])
    name = str(getattr(dataset, "name", "Untitled"))
    return Collection.of([from_pyg(data) for data in items], columns, name)


def to_pyg(graph: Graph) -> Any:
    try:
        from torch_geometric.data import Data
    except ImportError as error:
        raise InputError("This needs PyG: pip install torch_geometric.") from error
    except AttributeError as error:
        raise InputError(
            f"The installed PyG cannot be imported with torch {torch.__version__} ({error}). "
            'Update PyG, or use the torch that it was made for: pip install "torch<2.16".'
        ) from error

    arrows, edges = to_arrows(graph)
    nodes = dict(graph.node_attributes)
    own: dict[str, object] = {
        "edge_index": torch.tensor(arrows.T, dtype=torch.long).contiguous(),
        "num_nodes": graph.node_count,
        "ids": graph.ids.tolist(),
        "directed": graph.directed,  # which arrows that all have a mirror image would not tell
    }
    for key, rows in (("x", graph.features), ("pos", graph.positions)):
        if rows is not None:
            own[key] = torch.tensor(dense(rows), dtype=torch.float32)
    if TARGET in nodes:
        own |= _classes(nodes.pop(TARGET))
    if SPLIT in nodes and is_text(nodes[SPLIT]):
        split = nodes.pop(SPLIT)
        own |= {key: torch.tensor(split == part) for key, part in _MASKS.items()}
    edge_columns = {f"edge_{name}": column[edges] for name, column in graph.edge_attributes.items()}
    taken = {*_OWN_KEYS, *_OUR_NAMES, *edge_columns, "batch", "ptr", "edge_attr", "time", "face"}
    nodes = {f"node_{name}" if name in taken else name: column for name, column in nodes.items()}
    return Data.from_dict(_values(nodes) | _values(edge_columns) | own)


def _array(value: Any) -> Array:
    if isinstance(value, torch.Tensor):
        return value.detach().cpu().to_dense().numpy().copy()
    return np.array(value, dtype=object) if isinstance(value, list) else value


def _columns(name: str, values: Array) -> dict[str, Array]:
    if values.ndim == 1 or values.shape[1] == 1:
        return {name: as_column(values.ravel())}
    return {f"{name} {at}": as_column(column) for at, column in enumerate(values.T)}


def _classes(target: Array) -> dict[str, object]:
    if is_text(target):
        classes = categories(target)
        return {"y": torch.tensor(classes.codes), "class_names": list(classes.names)}
    filled = np.where(np.isnan(target), -1, target)
    if (filled == filled.round()).all():
        return {"y": torch.tensor(filled).long()}
    return {"y": torch.tensor(target).float()}


def _values(columns: Mapping[str, Array]) -> dict[str, object]:
    return {
        name: column.tolist() if is_text(column) else torch.tensor(column).float()
        for name, column in columns.items()
    }
