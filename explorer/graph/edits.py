"""Changes to a graph. Applying one gives the new graph and the edit that undoes it.

An edit holds only what it changes, so a long undo history of a large graph stays small.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Array, Floats, Ints, Matrix, dense
from explorer.graph.columns import TEXT, blank
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure, first_occurrences


class Edit(Protocol):
    def apply(self, graph: Graph) -> tuple[Graph, Edit]: ...


def _no_indices() -> Ints:
    return np.empty(0, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Insert:
    """Add nodes and edges. All indices are those that they have afterwards."""

    nodes: Graph  # the new nodes' rows; attributes and features that it lacks are left blank
    node_indices: Ints
    edges: Ints
    edge_indices: Ints
    edge_attributes: Mapping[str, Array] = field(default_factory=dict)

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        node_order = _merge_order(graph.node_count, self.node_indices)
        edge_order = _merge_order(graph.edge_count, self.edge_indices)
        renumbered = np.flatnonzero(node_order < graph.node_count)
        edges = np.concatenate([renumbered[graph.edges], self.edges])[edge_order]
        structure = Structure(len(node_order), edges.astype(np.int32), graph.directed)
        edited = replace(
            graph,
            structure=structure,
            edge_attributes=_merged(graph.edge_attributes, self.edge_attributes, edge_order),
        )
        new = self.nodes
        if new.node_count:
            edited = replace(
                edited,
                ids=np.concatenate([graph.ids, new.ids])[node_order],
                node_attributes=_merged(graph.node_attributes, new.node_attributes, node_order),
                features=_merged_rows(graph.features, new.features, node_order),
                positions=_merged_rows(graph.positions, new.positions, node_order),
            )
        return edited, Remove(self.node_indices, self.edge_indices)


@dataclass(frozen=True, eq=False)
class Remove:
    """Delete edges, and nodes with the edges that end at them."""

    nodes: Ints = field(default_factory=_no_indices)
    edges: Ints = field(default_factory=_no_indices)

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        gone = np.zeros(graph.node_count, dtype=bool)
        gone[self.nodes] = True
        cut = gone[graph.edges[:, 0]] | gone[graph.edges[:, 1]]
        cut[self.edges] = True
        undo = Insert(
            graph.subgraph(np.flatnonzero(gone)),
            np.flatnonzero(gone),
            graph.edges[cut],
            np.flatnonzero(cut),
            {key: column[cut] for key, column in graph.edge_attributes.items()},
        )
        edited = replace(
            graph,
            structure=replace(graph.structure, edges=graph.edges[~cut]),
            edge_attributes={key: column[~cut] for key, column in graph.edge_attributes.items()},
        )
        return edited.subgraph(np.flatnonzero(~gone)) if gone.any() else edited, undo


@dataclass(frozen=True, eq=False)
class Move:
    nodes: Ints
    positions: Floats

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        assert graph.positions is not None
        positions = graph.positions.copy()
        positions[self.nodes] = self.positions
        return graph.with_positions(positions), Move(self.nodes, graph.positions[self.nodes])


@dataclass(frozen=True, eq=False)
class Replace:
    """Put another graph in this one's place: for changes that touch all of it."""

    graph: Graph

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        return self.graph, Replace(graph)


@dataclass(frozen=True, eq=False)
class SetField:
    """Replace one of the Graph's fields, such as its features."""

    name: str
    value: Any

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        undo = SetField(self.name, getattr(graph, self.name))
        return replace(graph, **{self.name: self.value}), undo


@dataclass(frozen=True, eq=False)
class Reverse:
    edges: Ints

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        edges = graph.edges.copy()
        edges[self.edges] = edges[self.edges, ::-1]
        return replace(graph, structure=replace(graph.structure, edges=edges)), self


@dataclass(frozen=True, eq=False)
class Together:
    """Several edits, one after the other, as one step."""

    edits: tuple[Edit, ...]

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        inverses = []
        for edit in self.edits:
            graph, inverse = edit.apply(graph)
            inverses.append(inverse)
        return graph, Together(tuple(reversed(inverses)))


@dataclass(frozen=True, eq=False)
class SwitchDirection:
    """Edges become arrows from their first end; or arrows become edges, a two-way pair one."""

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        undo: Edit = self
        if graph.directed:
            is_second = np.ones(graph.edge_count, dtype=bool)
            is_second[first_occurrences(graph.edges, directed=False)] = False
            graph, restore = Remove(edges=np.flatnonzero(is_second)).apply(graph)
            undo = Together((self, restore))
        structure = replace(graph.structure, directed=not graph.directed)
        return replace(graph, structure=structure), undo


def connect(graph: Graph, pairs: Ints) -> Insert:
    """Those of these edges that the graph lacks."""
    firsts = first_occurrences(np.vstack([graph.edges, pairs]), graph.directed)
    return append(graph, edges=pairs[firsts[graph.edge_count :] - graph.edge_count])


def append(graph: Graph, positions: ArrayLike = (), edges: ArrayLike = ()) -> Insert:
    """New nodes at these positions, numbered on from the last node, and new edges."""
    points = np.array(positions, dtype=float).reshape(-1, 2)
    pairs = np.array(edges, dtype=np.int32).reshape(-1, 2)
    nodes = Graph.from_edges([], ids=unused_ids(graph, len(points)), positions=points)
    node_indices = graph.node_count + np.arange(len(points))
    return Insert(nodes, node_indices, pairs, graph.edge_count + np.arange(len(pairs)))


def unused_ids(graph: Graph, count: int) -> Array:
    """Whole numbers, as text, that no node has as its id."""
    first = graph.node_count
    while True:
        ids = np.arange(first, first + count).astype(TEXT)
        if count == 0 or set(ids.tolist()).isdisjoint(graph.ids.tolist()):
            return ids
        first += first - graph.node_count + 1


def _merge_order(old_count: int, new_indices: Ints) -> Ints:
    """Where each row of the result lies among the old rows followed by the new ones."""
    is_new = np.zeros(old_count + len(new_indices), dtype=bool)
    is_new[new_indices] = True
    order = np.empty(len(is_new), dtype=np.int64)
    order[~is_new] = np.arange(old_count)
    order[new_indices] = old_count + np.arange(len(new_indices))
    return order


def _merged(old: Mapping[str, Array], new: Mapping[str, Array], order: Ints) -> dict[str, Array]:
    return {
        key: np.concatenate([column, new.get(key, blank(column, len(order) - len(column)))])[order]
        for key, column in old.items()
    }


def _merged_rows(old: Matrix | None, new: Matrix | None, order: Ints) -> Matrix | None:
    if old is None:
        return None
    if new is None:
        new = np.zeros((len(order) - old.shape[0], old.shape[1]), dtype=old.dtype)
    if isinstance(old, np.ndarray):
        return np.concatenate([old, dense(new)])[order]
    from scipy import sparse

    return sparse.vstack([old, sparse.csr_array(new)], format="csr")[order]
