"""Graphs as PyG's `Data`. The one module below `gnn` that imports torch, and only when called."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import dense
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph, Owner
from explorer.graph.pyg.keys import Keyed, Values, keyed, kinds_of

# Converting a collection's graphs one by one would otherwise go through all of it each time.
_KEYED: WeakKeyDictionary[Collection, Keyed] = WeakKeyDictionary()


def to_pyg(graph: Graph) -> Any:
    """A graph from a collection gets what it has in the collection's `to_pyg`."""
    if graph.membership is None:
        return _data(keyed(graph, None), 0)
    collection, index = graph.membership
    if collection not in _KEYED:
        _KEYED[collection] = keyed(collection, kinds_of(collection))
    data = _data(_KEYED[collection], index)
    if graph.positions is not None:  # it may have been drawn since
        heights = data.pos[:, 2:] if "pos" in data else np.empty((graph.node_count, 0))
        points = np.column_stack(
            [graph.positions, np.array(heights.tolist()).reshape(heights.shape)]
        )
        data.pos = _tensor(Values(points, "float32"), slice(None))
    return data


def collection_to_pyg(collection: Collection) -> list[Any]:
    whole = keyed(collection, kinds_of(collection))
    return [_data(whole, index) for index in range(len(collection))]


def _data(whole: Keyed, index: int) -> Any:
    make = _data_class()
    first, end = whole.offsets[index : index + 2].tolist()
    arrows = whole.arrow_order[whole.arrow_offsets[index] : whole.arrow_offsets[index + 1]]
    rows: Mapping[Owner, Any] = {
        "node": slice(first, end),
        "edge": arrows,
        "graph": slice(index, index + 1),
    }
    ends = Values((whole.arrows[arrows] - first).T, "int64")
    keys = {"edge_index": _tensor(ends, slice(None)), "num_nodes": end - first, **whole.shared}
    for owner, table in whole.values.items():
        for key, values in table.items():
            if values.dtype is not None:
                keys[key] = _tensor(values, rows[owner])
            else:
                texts = values.rows[rows[owner]].tolist()
                keys[key] = texts[0] if owner == "graph" else texts
    return make.from_dict(keys)


def _tensor(values: Values, rows: Any) -> Any:
    import torch

    part = values.shaped(dense(values.rows[rows]))
    return torch.from_numpy(part.copy(order="C")).to(getattr(torch, str(values.dtype)))


def _data_class() -> Any:
    import torch

    try:
        import torch_geometric  # whole, since a failed import leaves some of its modules behind
    except ImportError as error:
        raise InputError(f"This needs PyG: pip install torch_geometric ({error}).") from error
    except AttributeError as error:
        raise InputError(
            f"The installed PyG cannot be imported with torch {torch.__version__} ({error}). "
            'Update PyG, or use the torch that it was made for: pip install "torch<2.16".'
        ) from error
    return torch_geometric.data.Data
