"""The Graph: a structure with everything that its source said about it."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Array, Floats, Ints, Matrix
from explorer.errors import InputError
from explorer.graph import arguments
from explorer.graph.columns import is_text
from explorer.graph.merging import WEIGHT as WEIGHT
from explorer.graph.merging import merge_edges
from explorer.graph.structure import Structure
from explorer.wording import counted, listed

if TYPE_CHECKING:
    from explorer.graph.collection import Collection

TARGET = "target"  # the attribute that holds the class to predict, unless another is named
UNTITLED = "Untitled"

type Owner = Literal["node", "edge", "graph"]
# For an attribute, the name of each value, which is given as text: {"0": "Theory"}.
type ValueNames = Mapping[tuple[Owner, str], Mapping[str, str]]
type TensorType = tuple[str, tuple[int, ...]]  # torch's name for its dtype, and the shape of a row


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """Nodes are numbered from 0 in the order of their source. Build one with `from_edges`."""

    structure: Structure
    ids: Array  # text, distinct
    node_attributes: Mapping[str, Array] = field(default_factory=dict)
    edge_attributes: Mapping[str, Array] = field(default_factory=dict)
    features: Matrix | None = None  # (n, d) float32
    positions: Floats | None = None  # (n, 2), y pointing up
    name: str = UNTITLED
    merged_edges: int = 0  # repeats in the source that became one edge
    remarks: tuple[str, ...] = ()  # what else opening it guessed, skipped or added
    value_names: ValueNames = field(default_factory=dict)  # see value_names.py
    # What each tensor was, if it came from PyG, so that `to_pyg` gives back the same.
    tensor_types: Mapping[str, TensorType] = field(default_factory=dict)
    # The collection that it was picked from, and its number there. Any edit but a move ends that.
    membership: tuple[Collection, int] | None = field(init=False, default=None)
    # Shared only by graphs that differ in nothing but positions. Results are keyed on it.
    content: object = field(init=False, default_factory=object)

    @classmethod
    def from_edges(
        cls,
        edges: ArrayLike,
        node_count: int | None = None,
        *,
        directed: bool = False,
        ids: Iterable[object] | None = None,
        node_attributes: Mapping[str, Iterable[object]] | None = None,
        edge_attributes: Mapping[str, Iterable[object]] | None = None,
        features: Matrix | None = None,
        positions: ArrayLike | None = None,
        name: str = UNTITLED,
    ) -> Graph:
        """A graph from pairs of node numbers. Repeated edges become one, as `merging.py` says."""
        pairs = arguments.node_pairs(edges)
        id_column = arguments.id_column(ids, node_count, pairs)
        node_count = len(id_column)
        edge_columns = arguments.attribute_columns(edge_attributes, len(pairs), "edge")
        merged = merge_edges(pairs, edge_columns, directed)
        return cls(
            Structure(node_count, merged.edges.astype(np.int32), directed),
            id_column,
            arguments.attribute_columns(node_attributes, node_count, "node"),
            merged.columns,
            None if features is None else arguments.feature_rows(features, node_count),
            None if positions is None else arguments.position_rows(positions, node_count),
            name,
            merged_edges=len(pairs) - len(merged.edges),
            remarks=merged.remarks,
        )

    # The conversions load their modules when called, since those load scipy, networkx or torch.

    @staticmethod
    def from_networkx(network: Any) -> Graph:
        """The node attributes `pos` and `features` (or vectors in `x`) become those."""
        from explorer.graph.interchange import from_networkx
        from explorer.graph.supervision import with_roles

        return with_roles(from_networkx(network))

    @staticmethod
    def from_scipy(matrix: Matrix, directed: bool | None = None) -> Graph:
        """Entry (i, j) is an edge from i to j. By default a symmetric matrix is undirected."""
        from explorer.graph.interchange import from_scipy

        return from_scipy(matrix, directed)

    @staticmethod
    def from_pyg(data: Any) -> Graph:
        """`x` becomes the features, `y` the target, and the masks the attribute `split`."""
        from explorer.graph.pyg.reading import from_pyg

        return from_pyg(data)

    def to_networkx(self) -> Any:
        """A networkx Graph or DiGraph whose nodes are the ids."""
        from explorer.graph.interchange import to_networkx

        return to_networkx(self)

    def to_scipy(self) -> Matrix:
        """The adjacency matrix as a CSR array, holding the weights if there are any."""
        from explorer.graph.interchange import to_scipy

        return to_scipy(self)

    def to_pyg(self) -> Any:
        """A PyTorch Geometric `Data`, which lists an undirected edge in both directions."""
        from explorer.graph.pyg.writing import to_pyg

        return to_pyg(self)

    @property
    def node_count(self) -> int:
        return self.structure.node_count

    @property
    def edges(self) -> Ints:
        return self.structure.edges

    @property
    def edge_count(self) -> int:
        return len(self.edges)

    @property
    def directed(self) -> bool:
        return self.structure.directed

    @property
    def graph_attributes(self) -> dict[str, object]:
        """The values of the graph as a whole, such as its target in its collection."""
        if self.membership is None:
            return {}
        collection, index = self.membership
        return {name: column.item(index) for name, column in collection.graph_attributes.items()}

    @property
    def self_loop_count(self) -> int:
        return len(self.structure.loops)

    @cached_property
    def name_attribute(self) -> str | None:
        """The text attribute that holds the nodes' display names, if there is one."""
        for wanted in ("name", "label"):
            for key, column in self.node_attributes.items():
                if key.lower() == wanted and is_text(column):
                    return key
        return None

    @property
    def names(self) -> Array:
        """Every node's display name."""
        key = self.name_attribute
        if key is None:
            return self.ids
        names = self.node_attributes[key]
        return np.where(names == "", self.ids, names)

    def node_name(self, node: int) -> str:
        key = self.name_attribute
        return str((key and self.node_attributes[key][node]) or self.ids[node])

    def attribute(self, name: str) -> Array:
        if name not in self.node_attributes:
            known = listed(self.node_attributes)
            raise InputError(f"{self.name} has no node attribute '{name}'. It has: {known}.")
        return self.node_attributes[name]

    def with_positions(self, positions: Floats) -> Graph:
        """The same graph drawn differently; results computed on this one still hold for it."""
        moved = copy.copy(self)
        object.__setattr__(moved, "positions", positions)
        return moved

    def with_content(self, content: object) -> Graph:
        """For a graph that undo has rebuilt: results computed on the original hold for it again."""
        rebuilt = copy.copy(self)
        object.__setattr__(rebuilt, "content", content)
        return rebuilt

    def as_member(self, collection: Collection, index: int) -> Graph:
        member = copy.copy(self)
        object.__setattr__(member, "membership", (collection, index))
        return member

    def as_undirected(self) -> Graph:
        if not self.directed:
            return self
        merged = merge_edges(self.edges, self.edge_attributes, directed=False)
        return replace(
            self,
            structure=Structure(self.node_count, merged.edges, directed=False),
            edge_attributes=merged.columns,
            remarks=tuple(dict.fromkeys((*self.remarks, *merged.remarks))),
        )

    def keeping_edges(self, edges: Ints) -> Graph:
        """All nodes, and the edges with these indices."""
        return replace(
            self,
            structure=replace(self.structure, edges=self.edges.take(edges, axis=0)),
            edge_attributes={key: column[edges] for key, column in self.edge_attributes.items()},
        )

    def subgraph(self, nodes: Ints) -> Graph:
        """These nodes, in this order, and the edges among them."""
        renumbered = np.full(self.node_count, -1, dtype=np.int32)
        renumbered[nodes] = np.arange(len(nodes))
        edges = renumbered.take(self.edges)
        kept = np.flatnonzero((edges[:, 0] >= 0) & (edges[:, 1] >= 0))
        return self.part(nodes, kept, edges.take(kept, axis=0))

    def part(self, nodes: Ints, edges: Ints, pairs: Ints) -> Graph:
        """The nodes and edges with these indices. `pairs` are the edges' ends, renumbered."""
        return replace(
            self,
            structure=Structure(len(nodes), pairs, self.directed),
            ids=self.ids[nodes],
            node_attributes={key: column[nodes] for key, column in self.node_attributes.items()},
            edge_attributes={key: column[edges] for key, column in self.edge_attributes.items()},
            features=None if self.features is None else self.features[nodes],
            positions=None if self.positions is None else self.positions[nodes],
        )

    def summary(self) -> str:
        direction = "directed" if self.directed else "undirected"
        return (
            f"{counted(self.node_count, 'node')}, {counted(self.edge_count, 'edge')}, {direction}"
        )

    def __repr__(self) -> str:
        return f"<Graph {self.name!r}: {self.summary()}>"


def check_graph(value: object) -> None:
    """Refuse what is no Graph, and say how to make one of it."""
    if isinstance(value, Graph):
        return
    if isinstance(value, str | PathLike):
        raise InputError(f"Expected a graph, not a name. Open it with explorer.load('{value}').")
    kind = f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")
    raise InputError(
        f"Expected an explorer.Graph, not {kind}. Pick one of a collection with [0], or convert "
        "with Graph.from_edges, from_networkx, from_scipy or from_pyg."
    )
