"""Many graphs as one: their disjoint union and an index of which node belongs to which."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from explorer.arrays import Array, Ints
from explorer.errors import InputError
from explorer.graph.columns import as_column, as_text, blank, is_text
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.wording import counted


@dataclass(frozen=True, eq=False, repr=False)
class Collection:
    union: Graph  # ids are distinct within each graph only
    offsets: Ints  # graph g holds the nodes from offsets[g] up to offsets[g + 1]
    graph_attributes: Mapping[str, Array] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        graphs: Sequence[Graph],
        graph_attributes: Mapping[str, Iterable[object]] | None = None,
        name: str = "Untitled",
    ) -> Collection:
        """Join graphs. Beside a directed graph, an undirected edge is two arrows."""
        offsets = np.cumsum([0, *(graph.node_count for graph in graphs)])
        directed = any(graph.directed for graph in graphs)
        edges = [
            (_arrows(graph) if directed else graph.edges) + offset
            for graph, offset in zip(graphs, offsets, strict=False)
        ]
        keys = dict.fromkeys(key for graph in graphs for key in graph.node_attributes)
        union = Graph(
            Structure(int(offsets[-1]), np.concatenate(edges).astype(np.int32), directed),
            np.concatenate([graph.ids for graph in graphs]),
            {key: _joined_column(graphs, key) for key in keys},
            name=name,
        )
        columns = {key: as_column(values) for key, values in (graph_attributes or {}).items()}
        return cls(union, offsets, columns)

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
        if not 0 <= index < len(self):
            raise NoSuchGraphError(
                f"{self.name} has no graph {index}: it holds {counted(len(self), 'graph')}, "
                "numbered from 0."
            )
        nodes = np.arange(self.offsets[index], self.offsets[index + 1])
        return replace(self.union.subgraph(nodes), name=f"{self.name} #{index}", merged_edges=0)

    def as_undirected(self) -> Collection:
        return replace(self, union=self.union.as_undirected())

    def summary(self) -> str:
        return f"{counted(len(self), 'graph')}, {self.union.summary()}"

    def __repr__(self) -> str:
        return f"<Collection {self.name!r}: {self.summary()}>"


class NoSuchGraphError(InputError, IndexError):
    """Also an IndexError, so that a for loop over a collection ends."""


def _arrows(graph: Graph) -> Ints:
    return np.column_stack(graph.structure.outgoing.nonzero())


def _joined_column(graphs: Sequence[Graph], key: str) -> Array:
    parts = [g.node_attributes.get(key, blank(np.empty(0), g.node_count)) for g in graphs]
    return np.concatenate(list(map(as_text, parts)) if any(map(is_text, parts)) else parts)
