"""NumPy archives: scipy's save_npz, the gnn-benchmark layout, or plain named arrays."""

import io
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from tokenize import TokenError

import numpy as np

from explorer.arrays import Array, Matrix, dense
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.members import check_unpacked_size, zip_members
from explorer.files.values import as_features
from explorer.graph.columns import TEXT, as_column, as_text, distinct, is_text
from explorer.graph.graph import TARGET, Graph
from explorer.graph.interchange import from_arrows, from_scipy, weight_column
from explorer.graph.remarks import noting
from explorer.graph.structure import first_occurrences
from explorer.graph.supervision import Supervision, from_labels, from_parts, part_named, parts_among
from explorer.wording import listed
from explorer.work import Work

# Names are matched in any letter case. The first that is there is taken.
_ADJACENCY = ("adj", "adj_matrix", "adjacency", "a", "network", "homo", "net", "w", "", "arr_0")
_FEATURES = (
    *("attr", "attr_matrix", "features", "node_features", "node_feat", "x"),
    *("feature", "feat", "feats", "fea", "attributes", "attrb", "local_info"),
)
_TARGETS = ("labels", "node_labels", "node_label", "label", "y", TARGET, "group", "gnd", "class")
_EDGES = ("edge_index", "edges")
_IDS, _POSITIONS = ("ids", "node_names"), ("pos", "positions")
_PIECE = re.compile(r"[_.](format|shape|data|indices|indptr)$")
_OTHERS = (
    "edge_weight",
    "class_names",
    "format",
    "shape",
    "data",
    "indices",
    "indptr",
    "row",
    "col",
)


def read_npz(content: bytes) -> Work[Graph]:
    arrays, skipped = yield from read_arrays(content)
    unread = [f"pickled or damaged, so not read: {listed(skipped)}"] if skipped else []
    return graph_of_arrays(arrays, unread)


def read_arrays(content: bytes) -> Work[tuple[dict[str, Array], list[str]]]:
    """An archive's arrays, and the names of those that could not be read."""
    members = zip_members(content)
    check_unpacked_size(sum(member.size for member in members), len(content))
    found = {}
    for member in members:
        found[member.path.stem] = read_array(io.BytesIO((yield from member.read())))
    arrays = {name: array for name, array in found.items() if array is not None}
    return arrays, [name for name in found if name not in arrays]


def read_array(stream: io.BytesIO) -> Array | None:
    try:
        return np.lib.format.read_array(stream, allow_pickle=False)
    except ValueError, TypeError, OverflowError, MemoryError, SyntaxError, TokenError:
        return None


def graph_of_arrays(arrays: Mapping[str, Matrix], remarks: list[str]) -> Graph:
    try:
        return noting(_graph({name.lower(): a for name, a in arrays.items()}, remarks), *remarks)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError) as error:
        raise InputError(f"its arrays do not fit together ({error}).") from error


def _graph(arrays: Mapping[str, Matrix], unread: list[str]) -> Graph:
    features_name, target_name = _first(arrays, _FEATURES), _first(arrays, _TARGETS)
    features = None if features_name is None else _matrix(arrays, features_name)
    target = None if target_name is None else _matrix(arrays, target_name)
    name = _structure_name(arrays, unread)
    if name in _EDGES:
        graph = _from_edges(
            arrays, [rows.shape[0] for rows in (features, target) if rows is not None]
        )
    else:
        graph = from_scipy(_matrix(arrays, name))
    count = graph.node_count
    ids = arrays.get(_first(arrays, _IDS) or "ids")
    if ids is not None and ids.shape == (count,) and len(distinct(ids)[0]) == count:
        graph = replace(graph, ids=as_text(_column(ids)))
    if features is not None:
        if features.shape == (count,):
            features = features[:, None]
        if features.ndim != 2 or features.shape[0] != count:
            raise InputError(f"its features are not one row for each of its {count:,} nodes.")
        graph = replace(graph, features=as_features(features))
    positions = arrays.get(_first(arrays, _POSITIONS) or "pos")
    if positions is not None and positions.shape == (count, 2):
        graph = replace(graph, positions=dense(positions).astype(float))
    if target is not None:
        limits.check_count(math.prod(target.shape), limits.MOST_VALUES, "labels")
        graph = _labels(dense(target), arrays, count).added_to(graph)
    graph = from_parts(parts_among(arrays), count).added_to(graph)
    used = {name, features_name, target_name, *_IDS, *_POSITIONS, *_OTHERS}
    unused = [
        key
        for key in arrays
        if used.isdisjoint((key, _PIECE.sub("", key))) and part_named(key) is None
    ]
    return noting(graph, f"not used: {listed(unused)}") if unused else graph


def _structure_name(arrays: Mapping[str, Matrix], unread: list[str]) -> str:
    """A usual name, or else that of the only sparse square matrix."""
    name = _first(arrays, (*_ADJACENCY[:4], *_EDGES, *_ADJACENCY[4:]))
    if name is not None:
        return name
    squares = [
        name
        for name, rows in arrays.items()
        if not isinstance(rows, np.ndarray) and rows.shape[0] == rows.shape[1]
    ]
    if len(squares) == 1:
        return squares[0]
    if squares:
        raise InputError(
            f"it has several square matrices: {listed(squares)}. Call the adjacency matrix A."
        )
    found = "; ".join([listed(arrays), *unread])
    raise InputError(f"it has no adjacency matrix, edge_index or edges. It has: {found}.")


def _first(arrays: Mapping[str, Matrix], names: tuple[str, ...]) -> str | None:
    return next(
        (name for name in names if name in arrays or _prefix(arrays, name) is not None), None
    )


def _prefix(arrays: Mapping[str, Matrix], name: str) -> str | None:
    """How the names start under which a sparse matrix is stored in pieces."""
    prefixes = (f"{name}_", f"{name}.") if name else ("",)
    return next((prefix for prefix in prefixes if f"{prefix}shape" in arrays), None)


def _labels(target: Array, arrays: Mapping[str, Array], count: int) -> Supervision:
    names = as_text(_column(arrays.get("class_names", np.empty(0)).ravel()))
    found = from_labels(
        target.astype(TEXT) if target.dtype.kind == "S" else target, count, [*names]
    )
    if not len(names) or TARGET not in found.columns or is_text(found.columns[TARGET]):
        return found
    codes = np.nan_to_num(found.columns[TARGET], nan=-1).astype(np.int64)
    return Supervision({TARGET: np.where(codes < 0, "", names[codes])})


def _from_edges(arrays: Mapping[str, Array], counts: list[int]) -> Graph:
    """An edge_index lists arrows. Undirected `edges` are all listed once, or all twice."""
    pairs = arrays["edge_index"].T if "edge_index" in arrays else arrays["edges"]
    pairs = pairs if pairs.shape[1] == 2 else pairs.T
    if pairs.dtype.kind not in "iu" or pairs.shape[1:] != (2,):
        raise InputError("its edges are not pairs of node numbers.")
    count = max([int(pairs.max(initial=0)) + 1, *counts])
    limits.check_size(count, len(pairs))
    weights = weight_column(arrays.get("edge_weight", np.ones(0)))
    if "edge_index" in arrays or not _is_partly_mirrored(pairs):
        directed = None if "edge_index" in arrays else False
        return from_arrows(pairs, np.arange(count), weights, directed)
    graph = from_arrows(pairs, np.arange(count), weights, directed=True)
    return noting(graph, "read as directed, since only some edges are listed both ways")


def _is_partly_mirrored(pairs: Array) -> bool:
    links = pairs[pairs[:, 0] != pairs[:, 1]]
    arrows, edges = (len(first_occurrences(links, directed)) for directed in (True, False))
    return edges < arrows < 2 * edges


def _matrix(arrays: Mapping[str, Matrix], name: str) -> Matrix:
    from scipy import sparse

    if name in arrays:
        return arrays[name]
    prefix = _prefix(arrays, name)
    shape, data = tuple(arrays[f"{prefix}shape"]), arrays[f"{prefix}data"]
    limits.check_size(max(shape), 0)
    kind = arrays.get(f"{prefix}format", np.array("csr")).astype(str).item()
    if kind == "coo":
        return sparse.coo_array((data, (arrays["row"], arrays["col"])), shape).tocsr()
    if kind not in ("csr", "csc"):
        raise InputError(f"its matrix is stored as {kind}. Save it as csr.")
    parts = data, arrays[f"{prefix}indices"], arrays[f"{prefix}indptr"]
    matrix = (sparse.csr_array if kind == "csr" else sparse.csc_array)(parts, shape)
    matrix.check_format(full_check=True)  # scipy's own loops trust the indices
    return matrix.tocsr()


def _column(values: Array) -> Array:
    return as_column(values.astype(TEXT) if values.dtype.kind == "S" else values)
