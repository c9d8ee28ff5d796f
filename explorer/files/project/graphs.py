"""Graphs and collections as entries of a project file."""

import re
from collections.abc import Mapping

import numpy as np

from explorer.arrays import Array, Matrix
from explorer.files import limits
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT, is_text
from explorer.graph.graph import Graph, TensorType, ValueNames
from explorer.graph.structure import Structure, first_occurrences
from explorer.stored import Entry, array, numbers_within, require, texts, typed

_DTYPE = re.compile(r"bool|u?int\d+|b?float\d+\w*")  # torch's names


def data_entry(data: Graph | Collection) -> Entry:
    if isinstance(data, Collection):
        return {
            "union": data_entry(data.union),
            "offsets": data.offsets,
            "graph_attributes": _column_entries(data.graph_attributes),
        }
    return {
        "name": data.name,
        "directed": data.directed,
        "ids": data.ids,
        "edges": data.edges,
        "node_attributes": _column_entries(data.node_attributes),
        "edge_attributes": _column_entries(data.edge_attributes),
        "features": _features_entry(data.features),
        "positions": data.positions,
        "merged_edges": data.merged_edges,
        "remarks": data.remarks,
        "tensor_types": [
            {"key": key, "dtype": dtype, "shape": shape}
            for key, (dtype, shape) in data.tensor_types.items()
        ],
        "value_names": [
            {"owner": owner, "attribute": attribute, "values": [*names], "names": [*names.values()]}
            for (owner, attribute), names in data.value_names.items()
        ],
    }


def read_data(entry: Entry) -> Graph | Collection:
    if "union" not in entry:
        return read_graph(entry)
    union, offsets = read_graph(entry["union"]), array(entry, "offsets", np.int64, None)
    require(offsets[0] == 0 and offsets[-1] == union.node_count, "offsets")
    require((offsets[1:] >= offsets[:-1]).all(), "offsets")
    collection = Collection(union, offsets, _columns(entry, "graph_attributes", len(offsets) - 1))
    require(np.equal(*collection.graph_index[union.edges].T).all(), "offsets")
    return collection


def read_graph(entry: Entry) -> Graph:
    ids, directed = array(entry, "ids", TEXT, None), typed(entry, "directed", bool)
    edges = numbers_within(entry, "edges", range(len(ids)), np.int32, None, 2)
    limits.check_size(len(ids), len(edges))
    require(len(first_occurrences(edges, directed)) == len(edges), "edges")
    positions = None
    if entry["positions"] is not None:
        positions = array(entry, "positions", np.float64, len(ids), 2)
        require(np.isfinite(positions).all(), "positions")
    return Graph(
        Structure(len(ids), edges, directed),
        ids,
        _columns(entry, "node_attributes", len(ids)),
        _columns(entry, "edge_attributes", len(edges)),
        _features(entry, len(ids)),
        positions,
        name=typed(entry, "name", str),
        merged_edges=typed(entry, "merged_edges", int),
        remarks=texts(entry, "remarks"),
        value_names=_value_names(entry) if "value_names" in entry else {},
        tensor_types=_tensor_types(entry) if "tensor_types" in entry else {},
    )


def _tensor_types(entry: Entry) -> dict[str, TensorType]:
    found = {}
    for each in typed(entry, "tensor_types", list):
        dtype, shape = typed(each, "dtype", str), tuple(typed(each, "shape", list))
        require(_DTYPE.fullmatch(dtype) and all(type(n) is int and n >= 0 for n in shape), "dtype")
        found[typed(each, "key", str)] = dtype, shape
    return found


def _value_names(entry: Entry) -> ValueNames:
    found = {}
    for column in typed(entry, "value_names", list):
        values, names = texts(column, "values"), texts(column, "names")
        require(column["owner"] in ("node", "edge", "graph") and len(values) == len(names), "names")
        key = column["owner"], typed(column, "attribute", str)
        found[key] = dict(zip(values, names, strict=True))
    return found


def _column_entries(columns: Mapping[str, Array]) -> list[Entry]:
    return [{"name": name, "values": values} for name, values in columns.items()]


def _columns(entry: Entry, key: str, length: int) -> dict[str, Array]:
    return {
        typed(column, "name", str): array(
            column, "values", TEXT if is_text(column["values"]) else np.float64, length
        )
        for column in typed(entry, key, list)
    }


def _features_entry(features: Matrix | None) -> Entry | Array | None:
    if features is None or isinstance(features, np.ndarray):
        return features
    rows = features.tocsr()
    return {
        "width": rows.shape[1],
        "data": rows.data,
        "indices": rows.indices,
        "indptr": rows.indptr,
    }


def _features(entry: Entry, node_count: int) -> Matrix | None:
    rows = entry["features"]
    if not isinstance(rows, dict):
        return None if rows is None else array(entry, "features", np.float32, node_count, None)
    from scipy import sparse

    width = typed(rows, "width", int)
    limits.check_count(width, limits.MOST_VALUES, "features")
    parts = array(rows, "data", np.float32, None), rows["indices"], rows["indptr"]
    require(all(part.dtype.kind == "i" for part in parts[1:]), "features")
    matrix = sparse.csr_array(parts, (node_count, width))
    matrix.check_format(full_check=True)
    return matrix
