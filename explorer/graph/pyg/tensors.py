"""The tensors of one or many `Data` as arrays, joined, and whose values each of them holds."""

from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np

from explorer.arrays import Array, Ints, Matrix
from explorer.errors import InputError
from explorer.graph.graph import WEIGHT, Owner, TensorType
from explorer.graph.pyg.names import OWN_KEYS
from explorer.graph.supervision import part_named


class JoinedTensors:
    """All graphs are read together, so that a key means the same in each of them."""

    def __init__(self, items: Sequence[Any], prefers: Owner) -> None:
        """`prefers` says whose a `y` is, where every graph has just one node."""
        self.items: list[dict[str, Any]] = [item.to_dict() for item in items]
        self.prefers = prefers
        arrows = [_arrows(item) for item in self.items]
        self.lengths: dict[Owner, list[int]] = {
            "node": [int(item.num_nodes or 0) for item in items],
            "edge": list(map(len, arrows)),
            "graph": [1] * len(items),
        }
        self.offsets = np.cumsum([0, *self.lengths["node"]])
        self.arrows = self._renumbered(np.concatenate(arrows))
        self.rows: dict[Owner, dict[str, Array]] = {"node": {}, "edge": {}, "graph": {}}  # all 2-d
        self.types: dict[str, TensorType] = {}
        self.node_parts: dict[str, int] = {}  # the keys of masks and index lists, with their part
        self.left_out: list[str] = []
        for key in dict.fromkeys(key for item in self.items for key in item):
            if key not in OWN_KEYS:
                self._gather(key)

    def features(self) -> Matrix | None:
        """`x` in its own type. Zeros stand in where a graph has none."""
        given = {at: _matrix(item["x"]) for at, item in enumerate(self.items) if "x" in item}
        if not given:
            return None
        counts = self.lengths["node"]
        width = max(rows.shape[1] for rows in given.values())
        if any(rows.shape != (counts[at], width) and counts[at] for at, rows in given.items()):
            raise InputError("`x` must have a row for each node, and all rows of one length.")
        first = self.items[min(given)]["x"]
        self._note_type("x", first, tuple(np.shape(first)[1:]))
        blocks = [
            given[at] if at in given and count else np.zeros((count, width), dtype=np.int8)
            for at, count in enumerate(counts)
        ]
        if all(isinstance(block, np.ndarray) for block in blocks):
            return np.concatenate(blocks)
        from scipy import sparse

        return sparse.vstack(list(map(sparse.csr_array, blocks)), format="csr")

    def _renumbered(self, arrows: Ints) -> Ints:
        owners = np.repeat(np.arange(len(self.items)), self.lengths["edge"])[:, None]
        if ((arrows < 0) | (arrows >= np.diff(self.offsets)[owners])).any():
            raise InputError("An edge_index names a node that its graph does not have.")
        return np.asarray(arrows + self.offsets[owners])

    def _gather(self, key: str) -> None:
        given = {at: item[key] for at, item in enumerate(self.items) if key in item}
        if key.endswith(("edge_index", "label_index")) or not all(map(_is_plain, given.values())):
            self.left_out.append(key)
            return
        parts = {at: array(value) for at, value in given.items()}
        first = parts[min(parts)]
        owner = self._owner(key, parts)
        is_mask = first.dtype == bool or all(isinstance(v, bool) for v in given.values())
        part = part_named(key) if is_mask or "_" in key else None  # a plain `val` is a value
        if part is not None and not (is_mask and owner == "graph"):
            self.node_parts[key] = part
            return
        if first.ndim == 0 or (owner is None and key == "y" and first.ndim == 1):
            owner, parts = "graph", {at: values[None] for at, values in parts.items()}
        shapes = {values.shape[1:] for values in parts.values() if values.size}
        if owner is None or len(shapes) > 1:
            self.left_out.append(key)
            return
        shape = shapes.pop() if shapes else first.shape[1:]
        width = int(np.prod(shape))
        blocks = [
            parts[at].reshape(length, width) if at in parts else np.full((length, width), None)
            for at, length in enumerate(self.lengths[owner])
            if length or not at
        ]
        self.rows[owner][key] = np.concatenate(blocks)
        self._note_type(key, given[min(given)], shape)

    def _owner(self, key: str, parts: Mapping[int, Array]) -> Owner | None:
        """By their lengths, and where those leave a choice, by the key."""
        if any(values.ndim == 0 for values in parts.values()):
            return "graph" if all(values.size == 1 for values in parts.values()) else None
        owners: tuple[Owner, ...] = ("node", "edge", "graph")
        if key.startswith("edge_"):
            owners = ("edge", "graph")
        elif key == WEIGHT:
            owners = ("edge", "node", "graph")
        elif key == "y" or part_named(key) is not None:
            owners = (self.prefers, "node", "graph")
        for owner in owners:
            if all(len(values) == self.lengths[owner][at] for at, values in parts.items()):
                return owner
        return None

    def _note_type(self, key: str, value: Any, shape: tuple[int, ...]) -> None:
        if _is_tensor(value):
            self.types[key] = str(value.dtype).removeprefix("torch."), shape


def array(value: Any) -> Array:
    """It may share a tensor's memory."""
    if not _is_tensor(value):
        return value if isinstance(value, np.ndarray) else np.array(value, dtype=object)
    tensor = value.detach().cpu().to_dense()
    if tensor.is_complex():
        raise InputError("Tensors must hold real numbers.")
    is_short = tensor.is_floating_point() and tensor.element_size() < 4  # numpy lacks bfloat16
    return np.asarray((tensor.float() if is_short else tensor).numpy())


def _is_tensor(value: Any) -> bool:
    return hasattr(value, "detach")


def _is_plain(value: Any) -> bool:
    return _is_tensor(value) or isinstance(value, np.ndarray | list | tuple | str | Number)


def _matrix(value: Any) -> Matrix:
    if _is_tensor(value) and str(value.layout) != "torch.strided" and value.ndim == 2:
        from scipy import sparse

        entries = value.detach().to_sparse_coo().coalesce()
        places = tuple(array(entries.indices()))
        return sparse.csr_array((array(entries.values()), places), shape=tuple(value.shape))
    rows = np.atleast_1d(array(value))
    return rows.reshape(len(rows), int(np.prod(rows.shape[1:])))


def _arrows(item: Mapping[str, Any]) -> Ints:
    if "edge_index" not in item:
        raise InputError("Expected a PyG Data with an edge_index, such as dataset[0].")
    given = item["edge_index"]
    ends = array(given) if _is_tensor(given) else np.asarray(given)
    if ends.size and (ends.ndim != 2 or len(ends) != 2 or ends.dtype.kind not in "iu"):
        raise InputError("An edge_index must hold integers, and have the shape (2, m).")
    return ends.reshape(2, -1).T.astype(np.int64)
