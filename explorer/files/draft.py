"""A graph while it is being read: nodes and edges by id, and their values as text."""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from itertools import count

import numpy as np

from explorer.arrays import Array, Bools, Ints
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.text import quoted
from explorer.files.values import as_numbers, steps, text_column, with_positions_and_features
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import TARGET, Graph
from explorer.graph.remarks import noting
from explorer.wording import counted
from explorer.work import Progress, Work

_MOST_REMARKS = 3


class DraftValues:
    """The attributes of all nodes, or of all edges."""

    def __init__(self) -> None:
        self.cells: dict[str, tuple[array[int], list[str]]] = defaultdict(lambda: (array("i"), []))
        self.defaults: dict[str, str] = {}
        self.text_names: set[str] = set()  # what the file declares as text stays text

    def put(self, row: int, name: str, value: str) -> None:
        rows, values = self.cells[name]
        rows.append(row)
        values.append(value)

    def columns(self, length: int) -> Work[dict[str, Array]]:
        names = dict.fromkeys([*self.cells, *self.defaults])
        limits.check_count(len(names) * length, limits.MOST_VALUES, "attribute values")
        columns = {}
        for name in names:
            rows, values = self.cells.pop(name, (array("i"), []))
            column = np.full(length, self.defaults.get(name, ""), dtype=TEXT)
            for step in steps(len(rows)):
                column[np.asarray(rows[step])] = values[step]
                yield Progress("Collecting values")
            if (column != "").any():
                is_text = name in self.text_names
                columns[name] = column if is_text else (yield from as_numbers(column))
        return columns


class Draft:
    def __init__(self) -> None:
        self.nodes: dict[str, int] = {}
        self.node_values, self.edge_values = DraftValues(), DraftValues()
        self.directed = False  # if there is no edge to tell
        self.y_down = False
        self.arrows = bytearray()  # whether each edge is directed
        self.mentioned = numbering()  # the edges' ends, which may come before their nodes
        self._ends = array("i")

    def add_node(self, node: str) -> int:
        if node in self.nodes:
            raise InputError(f"there are two nodes with the id {quoted(node)}.")
        self.nodes[node] = row = len(self.nodes)
        return row

    def add_edge(self, source: str, target: str, directed: bool) -> int:
        if not source or not target:
            raise InputError("an edge needs two nodes, and one end of this one is empty.")
        self._ends.append(self.mentioned[source])
        self._ends.append(self.mentioned[target])
        self.arrows.append(directed)
        return len(self.arrows) - 1

    def finish(self) -> Work[Graph]:
        declared = len(self.nodes)
        numbers = yield from numbers_of(list(self.mentioned), self.nodes)
        graph = assemble(
            (yield from text_column(list(self.nodes))),
            numbers[np.asarray(self._ends)].reshape(-1, 2),
            np.frombuffer(self.arrows, dtype=bool) if self.arrows else self.directed,
            (yield from self.edge_values.columns(len(self.arrows))),
            (yield from self.node_values.columns(len(self.nodes))),
        )
        graph = noting_unlisted(graph, declared) if declared else graph
        return (yield from with_positions_and_features(graph, self.y_down))


def collected(graphs: list[Graph], values: DraftValues) -> Work[Graph | Collection]:
    """A file's graphs with their own values. Just one stays a graph, which has no such values."""
    columns = yield from values.columns(len(graphs))
    if len(graphs) == 1:
        unused = f"the graph's own '{TARGET}' was left out, since it is the only graph"
        return noting(graphs[0], unused) if TARGET in columns else graphs[0]
    remarks = dict.fromkeys(remark for graph in graphs for remark in graph.remarks)
    return noting(Collection.of(graphs, columns), *list(remarks)[:_MOST_REMARKS])


def numbering() -> dict[str, int]:
    """Looking up a new id gives it the next number."""
    return defaultdict(count().__next__)


def numbers_of(ids: list[str], nodes: dict[str, int]) -> Work[Ints]:
    """The number of each id among the nodes, to which unknown ones are added."""
    numbers = np.empty(len(ids), dtype=np.int32)
    for step in steps(len(ids)):
        numbers[step] = [nodes.setdefault(node, len(nodes)) for node in ids[step]]
        yield Progress("Matching ids")
    return numbers


def assemble(
    ids: Array,
    edges: Ints,
    arrows: Bools | bool,
    edge_attributes: Mapping[str, Array],
    node_attributes: Mapping[str, Array] | None = None,
) -> Graph:
    """Beside arrows, an undirected edge is two arrows."""
    limits.check_size(len(ids), len(edges))
    directed = bool(np.any(arrows))
    if directed and not np.all(arrows):
        both_ways = np.flatnonzero(~np.asarray(arrows) & (edges[:, 0] != edges[:, 1]))
        edges = np.r_[edges, edges[both_ways, ::-1]]
        edge_attributes = {k: np.r_[v, v[both_ways]] for k, v in edge_attributes.items()}
    return Graph.from_edges(
        edges,
        ids=ids,
        directed=directed,
        node_attributes=node_attributes,
        edge_attributes=edge_attributes,
    )


def noting_unlisted(graph: Graph, listed_count: int) -> Graph:
    unlisted = graph.node_count - listed_count
    return noting(graph, f"{counted(unlisted, 'node')} named by edges only") if unlisted else graph
