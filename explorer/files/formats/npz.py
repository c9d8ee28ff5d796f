"""NumPy archives: scipy's save_npz, the gnn-benchmark layout, or plain named arrays."""

import io
from collections.abc import Mapping
from dataclasses import replace
from tokenize import TokenError

import numpy as np

from explorer.arrays import Array, Matrix
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import noting
from explorer.files.members import check_unpacked_size, zip_members
from explorer.files.values import as_features
from explorer.graph.columns import TEXT, as_column, as_text, distinct, is_text
from explorer.graph.graph import TARGET, Graph
from explorer.graph.interchange import from_arrows, from_scipy, weight_column
from explorer.graph.supervision import Supervision, from_labels, from_parts, part_named
from explorer.wording import listed
from explorer.work import Work

_ADJACENCY = ("adj", "adj_matrix", "adjacency", "A", "", "arr_0")
_FEATURES = ("attr", "attr_matrix", "features", "node_features", "node_feat", "x", "X")
_TARGETS = ("labels", "node_labels", "node_label", "label", "y", TARGET)


def read_npz(content: bytes) -> Work[Graph]:
    members = zip_members(content)
    check_unpacked_size(sum(member.size for member in members), len(content))
    arrays, skipped = {}, []
    for member in members:
        stream = io.BytesIO((yield from member.read()))
        try:
            arrays[member.path.stem] = np.lib.format.read_array(stream, allow_pickle=False)
        except ValueError, TypeError, OverflowError, MemoryError, SyntaxError, TokenError:
            skipped.append(member.path.stem)
    unread = [f"pickled or damaged, so not read: {listed(skipped)}"] if skipped else []
    try:
        return noting(_graph(arrays, unread), *unread)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError) as error:
        raise InputError(f"its arrays do not fit together ({error}).") from error


def _graph(arrays: Mapping[str, Array], unread: list[str]) -> Graph:
    features = _matrix(arrays, _FEATURES)
    target = next((arrays[name] for name in _TARGETS if name in arrays), None)
    if (adjacency := _matrix(arrays, _ADJACENCY)) is not None:
        graph = from_scipy(adjacency)
    elif "edge_index" in arrays or "edges" in arrays:
        graph = _from_edges(
            arrays, [rows.shape[0] for rows in (features, target) if rows is not None]
        )
    else:
        found = "; ".join([listed(arrays), *unread])
        raise InputError(f"it has no adjacency matrix, edge_index or edges. It has: {found}.")
    count = graph.node_count
    ids = next((arrays[name] for name in ("ids", "node_names") if name in arrays), None)
    if ids is not None and ids.shape == (count,) and len(distinct(ids)[0]) == count:
        graph = replace(graph, ids=as_text(_column(ids)))
    if features is not None:
        if features.ndim != 2 or features.shape[0] != count:
            raise InputError(f"its features are not one row for each of its {count:,} nodes.")
        features = as_features(features)
    positions = arrays.get("pos", arrays.get("positions"))
    if positions is not None and positions.shape == (count, 2):
        graph = replace(graph, positions=positions.astype(float))
    graph = replace(graph, features=features)
    if target is not None:
        graph = _labels(target, arrays, count).added_to(graph)
    parts = {part: rows for name, rows in arrays.items() if (part := part_named(name)) is not None}
    return from_parts(parts, count).added_to(graph)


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
    """An edge_index lists arrows, as in PyG; a list of edges declares no direction."""
    pairs = arrays["edge_index"].T if "edge_index" in arrays else arrays["edges"]
    pairs = pairs if pairs.shape[1] == 2 else pairs.T
    if pairs.dtype.kind not in "iu" or pairs.shape[1:] != (2,):
        raise InputError("its edges are not pairs of node numbers.")
    count = max([int(pairs.max(initial=0)) + 1, *counts])
    limits.check_size(count, len(pairs))
    weights = weight_column(arrays.get("edge_weight", np.ones(0)))
    return from_arrows(pairs, np.arange(count), weights, None if "edge_index" in arrays else False)


def _matrix(arrays: Mapping[str, Array], names: tuple[str, ...]) -> Matrix | None:
    from scipy import sparse

    for name in names:
        if name in arrays:
            return arrays[name]
        for prefix in (f"{name}_", f"{name}.") if name else ("",):
            if f"{prefix}shape" not in arrays:
                continue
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
    return None


def _column(values: Array) -> Array:
    return as_column(values.astype(TEXT) if values.dtype.kind == "S" else values)
