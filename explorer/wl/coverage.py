"""What a verdict covers: the labels that WL was given, and those that the graphs have besides."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Array, Ints, Matrix
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT, is_missing, is_text
from explorer.graph.graph import Graph, Owner
from explorer.graph.interchange import arrow_attributes, to_arrows
from explorer.graph.merging import is_one_way, one_way_names
from explorer.graph.roles import split_attributes
from explorer.graph.structure import Structure
from explorer.graph.value_names import value_name
from explorer.wl.labels import combined, first_equal, pieces, value_codes
from explorer.wording import listed


@dataclass(frozen=True)
class LabelColumn:
    """An attribute of the nodes or edges; with no name, the nodes' features."""

    owner: Owner
    name: str | None = None

    def __str__(self) -> str:
        return "node features" if self.name is None else f"{self.owner} attribute '{self.name}'"


@dataclass(frozen=True, eq=False)
class LabeledStructure:
    structure: Structure
    colors: Ints  # of the nodes
    labels: Ints | None  # of the edges


def labels_of(graph: Graph) -> list[LabelColumn]:
    """All that tells two graphs of one structure apart. Names, splits and drawings do not."""
    splits = split_attributes(graph)
    found = [
        LabelColumn("node", name)
        for name, column in graph.node_attributes.items()
        if name.lower() != "name" and name not in splits and _is_filled(column)
    ]
    if graph.features is not None:
        found.append(LabelColumn("node"))
    filled = {name for name, column in graph.edge_attributes.items() if _is_filled(column)}
    return found + [
        LabelColumn("edge", name)
        for name in graph.edge_attributes
        if not is_one_way(name) and not filled.isdisjoint((name, *one_way_names(name)))
    ]


def labels_given(graph: Graph, start: str | None, edges: str | None) -> list[LabelColumn]:
    """A start that is no attribute is made from the structure, and so is no label."""
    given = [LabelColumn("node", start)] if start in graph.node_attributes else []
    return given if edges is None else [*given, LabelColumn("edge", edges)]


def with_these(given: list[LabelColumn]) -> str:
    """Graphs that differ with some labels may still have one structure."""
    return " with these labels" if given else ""


def labels_left_out(graph: Graph, start: str | None, edges: str | None) -> list[LabelColumn]:
    """WL reads one label for both directions, so it leaves out values that differ by direction."""
    given = labels_given(graph, start, edges)
    return [label for label in labels_of(graph) if label not in given or _is_sided(graph, label)]


def with_labels(graph: Graph, colors: Ints, labels: Iterable[LabelColumn]) -> LabeledStructure:
    """Nodes of one color, and edges of one label, agree in all of `labels`."""
    labels, structure, columns = list(labels), graph.structure, graph.edge_attributes
    if any(_is_sided(graph, label) for label in labels):
        arrows, rows = to_arrows(graph)
        structure = Structure(graph.node_count, arrows, directed=True)
        columns = arrow_attributes(graph, rows)
    of_edges = None
    for label in labels:
        if label.name is None:
            colors = combined(colors, _row_codes(graph.features))
        elif label.owner == "node":
            colors = combined(colors, value_codes(graph.node_attributes[label.name]))
        elif label.name in columns:
            codes = value_codes(columns[label.name])
            of_edges = codes if of_edges is None else combined(of_edges, codes)
    return LabeledStructure(structure, colors, of_edges)


def is_surely_kept(label: LabelColumn, left: Graph, right: Graph, images: Ints) -> bool:
    """Whether each left node and its image hold the very same value. If not, a search decides."""
    if label.owner == "edge":
        return False
    if label.name is None:
        ours, theirs = left.features, right.features
        if ours is None or theirs is None:
            return False
        if type(ours) is not type(theirs) or ours.shape != theirs.shape:
            return False
        return not (ours != theirs[images]).sum()
    ours, theirs = left.node_attributes.get(label.name), right.node_attributes.get(label.name)
    key = label.owner, label.name
    if ours is None or theirs is None or ours.dtype != theirs.dtype:
        return False
    if left.value_names.get(key) != right.value_names.get(key):
        return False
    if is_text(ours):
        return np.array_equal(ours, theirs[images])
    return bool(ours.tobytes() == theirs[images].tobytes())  # NaN then equals NaN


def union_with(left: Graph, right: Graph, labels: Iterable[LabelColumn]) -> Graph:
    """Both graphs as one, with no other labels than these."""
    labels = set(labels)
    of_nodes = {label.name for label in labels if label.owner == "node"}
    of_edges = {str(label.name) for label in labels if label.owner == "edge"}
    of_edges.update(*map(one_way_names, list(of_edges)))
    sides = [
        replace(
            graph,
            node_attributes={k: v for k, v in graph.node_attributes.items() if k in of_nodes},
            edge_attributes={k: v for k, v in graph.edge_attributes.items() if k in of_edges},
            features=graph.features if None in of_nodes else None,
            positions=None,
        )
        for graph in (left, right)
    ]
    if left.value_names != right.value_names:  # one code may stand for different things
        sides = list(map(_with_names_as_values, sides))
    return Collection.of(sides, name=f"{left.name} and {right.name}").union


def named(labels: Iterable[LabelColumn]) -> str:
    """As in: node attribute 'element' and edge attribute 'bond'."""
    *others, last = names = list(map(str, labels))
    return f"{', '.join(others)} and {last}" if 1 < len(names) <= 4 else listed(names, 3)


def _with_names_as_values(graph: Graph) -> Graph:
    def by_name(owner: Owner, columns: Mapping[str, Array]) -> dict[str, Array]:
        return {
            key: np.array([value_name(graph, key, value, owner) for value in column], dtype=TEXT)
            if (owner, key) in graph.value_names
            else column
            for key, column in columns.items()
        }

    return replace(
        graph,
        node_attributes=by_name("node", graph.node_attributes),
        edge_attributes=by_name("edge", graph.edge_attributes),
        value_names={},
    )


def _is_filled(column: Array) -> bool:
    """The first cell usually tells, which matters among thousands of columns."""
    if len(column) and (first := column.item(0)) != "" and first == first:
        return True
    return not is_missing(column).all()


def _is_sided(graph: Graph, label: LabelColumn) -> bool:
    return (
        label.owner == "edge"
        and not graph.directed
        and one_way_names(str(label.name))[0] in graph.edge_attributes
    )


def _row_codes(features: Matrix) -> Ints:
    if isinstance(features, np.ndarray):
        values = features + 0.0  # the sum drops the sign of a zero
        return combined(first_equal(row.tobytes() for row in values))
    from scipy import sparse

    rows = sparse.csr_array(features, copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    entries = np.c_[rows.indices, rows.data.astype(np.float64).view(np.int64)]
    return combined(first_equal(pieces(entries.ravel(), 2 * rows.indptr)))
