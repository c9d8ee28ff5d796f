"""Many graphs as one: their disjoint union and an index of which node belongs to which."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from explorer.arrays import Array, Floats, Ints, Matrix
from explorer.errors import InputError
from explorer.graph.arguments import attribute_columns
from explorer.graph.columns import as_text, blank, is_text
from explorer.graph.graph import UNTITLED, Graph, ValueNames, check_graph
from explorer.graph.interchange import arrow_attributes, to_arrows
from explorer.graph.structure import Structure
from explorer.wording import counted


@dataclass(frozen=True, eq=False, repr=False)
class Collection:
    """In the union's positions, a graph that has no drawing lies wholly at the origin."""

    union: Graph  # ids are distinct within each graph only
    offsets: Ints  # graph g holds the nodes from offsets[g] up to offsets[g + 1]
    graph_attributes: Mapping[str, Array] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        graphs: Iterable[Graph],
        graph_attributes: Mapping[str, Iterable[object]] | None = None,
        name: str = UNTITLED,
    ) -> Collection:
        """Join graphs. Beside a directed graph, an undirected edge is two arrows."""
        graphs = list(graphs)
        if not graphs:
            raise InputError("A collection needs at least one graph.")
        for graph in graphs:
            check_graph(graph)
        offsets = np.cumsum([0, *(graph.node_count for graph in graphs)])
        directed = any(graph.directed for graph in graphs)
        graphs = [_as_arrows(graph) if directed else graph for graph in graphs]
        edges = [graph.edges + offset for graph, offset in zip(graphs, offsets, strict=False)]
        union = Graph(
            Structure(int(offsets[-1]), np.concatenate(edges).astype(np.int32), directed),
            np.concatenate([graph.ids for graph in graphs]),
            joined_columns([(graph.node_attributes, graph.node_count) for graph in graphs]),
            joined_columns([(graph.edge_attributes, graph.edge_count) for graph in graphs]),
            _joined_features(graphs),
            _joined_positions(graphs),
            name,
            sum(graph.merged_edges for graph in graphs),
            value_names=_joined_names(graphs),
        )
        return cls(union, offsets, attribute_columns(graph_attributes, len(graphs), "graph"))

    @property
    def name(self) -> str:
        return self.union.name

    @property
    def graph_index(self) -> Ints:
        """The graph of each node of the union."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> Graph:
        if not isinstance(index, Integral) or not 0 <= index < len(self):
            raise NoSuchGraphError(
                f"{self.name} has no graph {index}: it holds {counted(len(self), 'graph')}, "
                "numbered from 0."
            )
        graph = self._part(index, index + 1)
        is_drawn = graph.positions is not None and graph.positions.any()
        positions = graph.positions if is_drawn else None
        graph = replace(graph, name=f"{self.name} #{index}", positions=positions, remarks=())
        return graph.as_member(self, int(index))

    def __eq__(self, other: object) -> bool:
        """Whether they differ in nothing but positions, so that results hold for both."""
        return (
            isinstance(other, Collection)
            and self.union.content is other.union.content
            and self.graph_attributes is other.graph_attributes
        )

    def __hash__(self) -> int:
        return hash(self.union.content)

    def nodes(self, index: int) -> slice:
        """Where a graph's nodes lie in the union."""
        return slice(int(self.offsets[index]), int(self.offsets[index + 1]))

    def with_member(self, index: int, graph: Graph) -> Collection:
        """With another graph in the place of this one."""
        parts = [self._part(0, index), graph, self._part(index + 1, len(self))]
        joined = Collection.of(parts, name=self.name).union
        sizes = np.diff(self.offsets)
        sizes[index] = graph.node_count
        union = replace(
            joined,
            merged_edges=self.union.merged_edges,
            remarks=self.union.remarks,
            tensor_types=self.union.tensor_types,
        )
        return replace(self, union=union, offsets=np.r_[0, np.cumsum(sizes)])

    def with_drawing(self, index: int, positions: Floats) -> Collection:
        """With one graph drawn differently."""
        everyone = _positions(self.union).copy()
        everyone[self.nodes(index)] = positions
        return replace(self, union=self.union.with_positions(everyone))

    def as_undirected(self) -> Collection:
        return replace(self, union=self.union.as_undirected())

    def to_pyg(self) -> list[Any]:
        """A PyTorch Geometric `Data` for each graph, with `x`, and its target as `y`."""
        from explorer.graph.pyg.writing import collection_to_pyg

        return collection_to_pyg(self)

    def summary(self) -> str:
        return f"{counted(len(self), 'graph')}, {self.union.summary()}"

    def __repr__(self) -> str:
        return f"<Collection {self.name!r}: {self.summary()}>"

    def _part(self, first: int, end: int) -> Graph:
        order, bounds = self._edges_by_graph
        nodes = np.arange(self.offsets[first], self.offsets[end])
        edges = np.sort(order[bounds[first] : bounds[end]])
        pairs = self.union.edges.take(edges, axis=0) - int(self.offsets[first])
        return replace(self.union.part(nodes, edges, pairs), merged_edges=0)

    @cached_property
    def _edges_by_graph(self) -> tuple[Ints, Ints]:
        """The edges' indices, graph after graph, and where each graph's begin among them."""
        owners = self.graph_index.take(self.union.edges[:, 0])
        sizes = np.bincount(owners, minlength=len(self))
        return np.argsort(owners, kind="stable"), np.r_[0, np.cumsum(sizes)]


def nodes_of(data: Graph | Collection) -> Graph:
    """A collection's union, or the graph itself. Anything else is refused."""
    graph = data.union if isinstance(data, Collection) else data
    check_graph(graph)
    return graph


class NoSuchGraphError(InputError, IndexError):
    """Also an IndexError, so that a for loop over a collection ends."""


def _as_arrows(graph: Graph) -> Graph:
    if graph.directed:
        return graph
    arrows, rows = to_arrows(graph)
    return replace(
        graph,
        structure=Structure(graph.node_count, arrows, directed=True),
        edge_attributes=arrow_attributes(graph, rows),
    )


def joined_columns(tables: Sequence[tuple[Mapping[str, Array], int]]) -> dict[str, Array]:
    """Each table comes with its length, so that a column which it lacks can be left blank."""
    joined = {}
    for key, like in {key: table[key] for table, _ in tables for key in table}.items():
        parts = [table[key] if key in table else blank(like, length) for table, length in tables]
        joined[key] = np.concatenate([*map(as_text, parts)] if any(map(is_text, parts)) else parts)
    return joined


def _joined_names(graphs: Sequence[Graph]) -> ValueNames:
    """Where graphs give one code different names, the column goes without."""
    joined = {key: names for graph in graphs for key, names in graph.value_names.items()}
    return {
        key: names
        for key, names in joined.items()
        if all(graph.value_names.get(key, names) == names for graph in graphs)
    }


def _joined_features(graphs: Sequence[Graph]) -> Matrix | None:
    """Zeros stand in for the features that a graph lacks."""
    given = [graph.features for graph in graphs if graph.features is not None]
    if not given:
        return None
    width = max(features.shape[1] for features in given)
    if all(isinstance(features, np.ndarray) for features in given):
        joined, first = np.zeros((sum(g.node_count for g in graphs), width), np.float32), 0
        for graph in graphs:
            if graph.features is not None:
                joined[first : first + graph.node_count, : graph.features.shape[1]] = graph.features
            first += graph.node_count
        return joined
    from scipy import sparse

    blocks = []
    for graph in graphs:
        rows = (graph.node_count, width) if graph.features is None else graph.features
        blocks.append(sparse.csr_array(rows, dtype=np.float32, copy=True))
        blocks[-1].resize(graph.node_count, width)
    return sparse.vstack(blocks, format="csr")


def _joined_positions(graphs: Sequence[Graph]) -> Floats | None:
    if all(graph.positions is None for graph in graphs):
        return None
    return np.concatenate(list(map(_positions, graphs)))


def _positions(graph: Graph) -> Floats:
    return np.zeros((graph.node_count, 2)) if graph.positions is None else graph.positions
