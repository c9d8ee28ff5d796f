"""Changes to a graph. Applying one gives the new graph and the edit that undoes it.

An edit holds only what it changes, so a long undo history of a large graph stays small.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Array, Floats, Ints, Matrix, dense
from explorer.graph.columns import TEXT, blank
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure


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
        new, at = self.nodes, self.node_indices
        node_count = graph.node_count + new.node_count
        renumbered = np.delete(np.arange(node_count, dtype=np.int32), at)
        edges = _inserted(renumbered.take(graph.edges), self.edges, self.edge_indices)
        edited = replace(
            graph,
            structure=Structure(node_count, edges.astype(np.int32, copy=False), graph.directed),
            edge_attributes=_merged(graph.edge_attributes, self.edge_attributes, self.edge_indices),
        )
        if new.node_count:
            edited = replace(
                edited,
                ids=_inserted(graph.ids, new.ids, at),
                node_attributes=_merged(graph.node_attributes, new.node_attributes, at),
                features=_inserted(graph.features, new.features, at),
                positions=_inserted(graph.positions, new.positions, at),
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
        ends = gone.take(graph.edges)
        cut = ends[:, 0] | ends[:, 1]
        cut[self.edges] = True
        nodes, edges = np.flatnonzero(gone), np.flatnonzero(cut)
        edited, lost = graph.keeping_edges(np.flatnonzero(~cut)), graph.keeping_edges(edges)
        undo = Insert(lost.subgraph(nodes), nodes, lost.edges, edges, lost.edge_attributes)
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
        if not graph.directed:
            return replace(graph, structure=replace(graph.structure, directed=True)), self
        plain = graph.as_undirected()
        if plain.edge_count == graph.edge_count:
            return plain, self
        changed = ("structure", "edge_attributes", "remarks")
        return plain, Together(tuple(SetField(name, getattr(graph, name)) for name in changed))


def connect(graph: Graph, pairs: Ints) -> Insert:
    """Those of these edges that the graph lacks."""
    return append(graph, edges=pairs[graph.structure.lacking(pairs)])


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


def _merged(old: Mapping[str, Array], new: Mapping[str, Array], at: Ints) -> dict[str, Array]:
    return {
        key: _inserted(column, new.get(key, blank(column, len(at))), at)
        for key, column in old.items()
    }


def _inserted(old: Matrix | None, new: Matrix | None, at: Ints) -> Matrix:
    """The old rows with the new ones, by default zeros, at these rising indices. None stays so."""
    if old is None:
        return None
    if new is None:
        new = np.zeros((len(at), old.shape[1]), dtype=old.dtype)
    if isinstance(old, np.ndarray):
        rows = np.concatenate([old, dense(new)])
    else:
        from scipy import sparse

        rows = sparse.vstack([old, sparse.csr_array(new)], format="csr")
    old_count = old.shape[0]
    if (at >= old_count).all():
        return rows
    # The kth new row goes before the old row `at[k] - k`.
    steps = np.arange(len(at))
    return rows[np.insert(np.arange(old_count), at - steps, old_count + steps)]
