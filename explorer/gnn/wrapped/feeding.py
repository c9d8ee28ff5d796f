"""A graph as the tensors that the user's module was trained on, whatever edits it has had."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from explorer.arrays import Array, Floats, Ints, Matrix, dense
from explorer.errors import InputError
from explorer.gnn.wrapped.calling import ADJACENCY, DATA, STRUCTURE
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph, Owner, TensorType
from explorer.graph.merging import COUNT
from explorer.graph.pyg.keys import Kinds, Values, keyed, kinds_of
from explorer.graph.pyg.names import exact_name

_MOST_NODES_IF_DENSE = 20_000  # whose adjacency matrix takes 1.6 GB
_MOST_REPEATS = 100_000  # a count can be typed in
_COUNT_KEY = f"edge_{COUNT}"
_PLAIN_KEYS = {"x", "edge_weight", "edge_attr", *STRUCTURE}


@dataclass(frozen=True, eq=False)
class ExactX:
    """A float64 `x`, which a Graph's 32-bit features have rounded."""

    content: object
    rows: Array
    places: Mapping[tuple[str, bytes], int]  # by a node's id and its rounded row

    @classmethod
    def of(cls, graph: Graph, rows: Array) -> Self:
        return cls(graph.content, rows, {key: at for at, key in enumerate(_node_keys(graph))})

    def rows_of(self, graph: Graph) -> Array:
        """Exact for each node whose features are as they were."""
        if graph.content is self.content:
            return self.rows
        rows = dense(graph.features).astype(np.float64)
        places = np.array([self.places.get(key, -1) for key in _node_keys(graph)], dtype=np.int64)
        rows[places >= 0] = self.rows[places[places >= 0]]
        return rows


def _node_keys(graph: Graph) -> Iterator[tuple[str, bytes]]:
    return zip(graph.ids.tolist(), (row.tobytes() for row in dense(graph.features)), strict=True)


@dataclass(frozen=True, eq=False)
class TensorRecipe:
    """What `to_pyg` settles for the data as a whole, and so for its parts and edits too."""

    types: Mapping[str, TensorType]
    kinds: Kinds | None
    has_positions: bool  # of its own: those of a layout are no input
    exact: ExactX | None
    repeats: int  # of an edge in PyG's data, unless its COUNT says otherwise. 0 if none repeats
    name: str
    graph_attributes: Mapping[str, Array]

    @classmethod
    def of(cls, data: Graph | Collection, exact_x: Array | None = None) -> Self:
        graph = nodes_of(data)
        exact = None if exact_x is None else ExactX.of(graph, exact_x)
        types, repeats = graph.tensor_types, 0
        if types and types.keys().isdisjoint({COUNT, _COUNT_KEY}):
            if COUNT in graph.edge_attributes:
                repeats = 1
            elif graph.merged_edges:  # then all repeat alike
                repeats = 1 + graph.merged_edges // graph.edge_count
        of_graphs = data.graph_attributes if isinstance(data, Collection) else {}
        has_positions = graph.positions is not None
        return cls(types, kinds_of(data), has_positions, exact, repeats, data.name, of_graphs)

    def feed(self, data: Graph | Collection, keys: tuple[str, ...] = (DATA,)) -> ModuleFeed:
        graph = original = nodes_of(data)
        columns = graph.node_attributes
        if _PLAIN_KEYS.issuperset(keys):  # labels and splits take a while to convert
            read = self.kinds.node.attribute if self.kinds and self.kinds.node else None
            prefix = exact_name(0).removesuffix("0")
            columns = {n: c for n, c in columns.items() if n == read or n.startswith(prefix)}
        graph = replace(
            graph,
            node_attributes=columns,
            tensor_types=self.types,
            positions=graph.positions if self.has_positions else None,
        )
        offsets = data.offsets if isinstance(data, Collection) else np.array([0, graph.node_count])
        of_graphs = (
            {} if _PLAIN_KEYS.issuperset(keys) else self._graph_values(data, len(offsets) - 1)
        )
        is_many = isinstance(data, Collection) or bool(of_graphs)
        whole = keyed(Collection(graph, offsets, of_graphs) if is_many else graph, self.kinds)
        values = {
            (owner, key): each
            for owner, table in whole.values.items()
            for key, each in table.items()
            if each.dtype is not None
        }
        if self.exact is not None and ("node", "x") in values:
            x = values["node", "x"]
            if x.rows.shape[1] == self.exact.rows.shape[1]:
                values["node", "x"] = replace(x, rows=self.exact.rows_of(original))
        # By target, as some aggregations demand, and as a Trace lists attention.
        order = np.argsort(whole.arrows[:, 1].astype(np.int64) << 32 | whole.arrows[:, 0])
        if self.repeats:
            order = order.repeat(_unmerge(values, len(order), self.repeats)[order])
        return ModuleFeed(whole.offsets, whole.arrows.take(order, axis=0), order, values)

    def _graph_values(self, data: Graph | Collection, count: int) -> Mapping[str, Array]:
        """Such as global features. Edits and copies of a collection's graph keep only its name."""
        if isinstance(data, Collection) and data.graph_attributes:
            return data.graph_attributes
        columns, (name, _, number) = self.graph_attributes, data.name.rpartition(" #")
        size = max(map(len, columns.values()), default=0)
        if isinstance(data, Graph) and data.membership is not None:
            columns, at = data.membership[0].graph_attributes, data.membership[1]
        elif name == self.name and number.isdecimal() and int(number) < size:
            at = int(number)
        elif data.name == self.name and size == 1:
            at = 0
        else:
            return {}
        return {key: column[[at] * count] for key, column in columns.items()}


def _unmerge(values: dict[tuple[Owner, str], Values], arrows: int, usual: int) -> Ints:
    """How often each arrow was listed. Their weights, which were added up, are shared out again."""
    counted = values.pop(("edge", _COUNT_KEY), None)
    counts = np.full(arrows, usual) if counted is None else np.nan_to_num(counted.rows, nan=1)
    counts = np.clip(counts, 1, _MOST_REPEATS).round().astype(np.int64)
    if (weights := values.get(("edge", "edge_weight"))) is not None:
        values["edge", "edge_weight"] = replace(weights, rows=weights.rows / counts)
    return counts


@dataclass(frozen=True, eq=False)
class ModuleFeed:
    offsets: Ints
    arrows: Ints
    arrow_rows: Ints  # of each arrow, in the edges' values
    values: Mapping[tuple[Owner, str], Values]  # by owner and key

    @property
    def keys(self) -> list[str]:
        return [key for _, key in self.values]

    @property
    def x(self) -> Matrix | None:
        return self.values["node", "x"].rows if ("node", "x") in self.values else None

    def batches(self, most_nodes: int, double: bool = False) -> Iterator[ModuleBatch]:
        """Whole graphs, as many at a time as have at most so many nodes, and at least one."""
        first = 0
        while first < len(self.offsets) - 1:
            fitting = self.offsets.searchsorted(self.offsets[first] + most_nodes, side="right") - 1
            end = max(int(fitting) if most_nodes else 0, first + 1)
            yield ModuleBatch(self, slice(first, end), double)
            first = end


@dataclass(eq=False)
class ModuleBatch:
    """Some of the graphs. Its tensors are new, so the module may write to them."""

    feed: ModuleFeed
    graphs: slice
    double: bool
    nodes: slice = field(init=False)
    _arrows: slice = field(init=False)

    def __post_init__(self) -> None:
        ends = self.feed.offsets[[self.graphs.start, self.graphs.stop]]
        self.nodes = slice(*ends.tolist())
        self._arrows = slice(*self.feed.arrows[:, 1].searchsorted(ends).tolist())

    @property
    def node_count(self) -> int:
        return int(self.nodes.stop - self.nodes.start)

    @property
    def graph_count(self) -> int:
        return int(self.graphs.stop - self.graphs.start)

    def rows(self, values: Floats, of_graphs: bool) -> Floats | None:
        """The values as a row for each node, or for each graph, if that is what they are."""
        count = self.graph_count if of_graphs else self.node_count
        if values.ndim > 2 and values.shape[:2] == (1, count):  # a dense layer's batch of one
            values = values[0]
        is_squeezed = of_graphs and count == 1 and values.ndim < 2
        fits = values.shape[:1] == (count,) and (values.ndim <= 2 or not of_graphs)
        return values.reshape(count, -1) if (fits or is_squeezed) and values.size else None

    def input(self, key: str) -> Any:
        """None for what the data lacks, as from PyG."""
        bounds = self.feed.offsets[self.graphs.start : self.graphs.stop + 1] - self.nodes.start
        match key:
            case "edge_index":
                ends = self.feed.arrows[self._arrows].T - self.nodes.start
                return torch.from_numpy(ends.astype(np.int64, order="C"))
            case "batch":
                return torch.from_numpy(np.repeat(np.arange(self.graph_count), np.diff(bounds)))
            case "ptr":
                return torch.tensor(bounds, dtype=torch.int64)
            case "num_nodes":
                return self.node_count
            case "num_graphs":
                return self.graph_count
        if key == DATA:
            return self._data()
        return self._adjacency() if key == ADJACENCY else self._tensor(key)

    def _tensor(self, key: str) -> Tensor | None:
        spans = {"node": self.nodes, "edge": self.feed.arrow_rows[self._arrows]}
        for (owner, name), values in self.feed.values.items():
            if name == key:
                rows = dense(values.rows[spans.get(owner, self.graphs)])
                if owner == "edge" and rows.dtype.kind == "f":  # a drawn edge has no values
                    rows = np.where(np.isnan(rows), 0, rows)
                tensor = torch.tensor(values.shaped(rows), dtype=getattr(torch, str(values.dtype)))
                return tensor.double() if self.double and tensor.is_floating_point() else tensor
        return None

    def _adjacency(self) -> Tensor:
        """Row v holds the weights of the edges into v."""
        if self.node_count > _MOST_NODES_IF_DENSE:
            raise InputError(
                f"`{ADJACENCY}` is a full matrix, for at most {_MOST_NODES_IF_DENSE:,} nodes. "
                "Let `call` take `edge_index`."
            )
        source, target = self.input("edge_index")
        weights = self._tensor("edge_weight")
        x = self.feed.values.get(("node", "x"))
        is_double = self.double or (x is not None and x.dtype == "float64")
        matrix = torch.zeros((self.node_count,) * 2, dtype=torch.float64 if is_double else None)
        matrix[target, source] = 1 if weights is None else weights.to(matrix.dtype).flatten()
        return matrix

    def _data(self) -> Any:
        """PyG's own `Data` for those who use PyG, and a plain object like it for the others."""
        keys = (key for key in (*self.feed.keys, *STRUCTURE) if key != ADJACENCY)
        values = {key: self.input(key) for key in keys}
        if pyg := sys.modules.get("torch_geometric.data"):
            return pyg.Data.from_dict(values)
        return SimpleNamespace(**dict.fromkeys(("x", "edge_weight", "edge_attr")) | values)
