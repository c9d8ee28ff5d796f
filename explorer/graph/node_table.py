"""A graph's nodes as the rows of a table."""

from typing import Literal, NamedTuple

import numpy as np

from explorer.arrays import Array, Ints, dense
from explorer.graph.columns import is_missing, is_text, parse_column, sorting_order
from explorer.graph.graph import Graph


class Column(NamedTuple):
    kind: Literal["id", "attribute", "neighbors", "features"]
    title: str


def columns_of(graph: Graph) -> list[Column]:
    attributes = (Column("attribute", key) for key in graph.node_attributes)
    last = Column("neighbors", "Neighbors"), Column("features", "Features")
    return [Column("id", "Node"), *attributes, *last]


def sorted_nodes(graph: Graph, column: Column, descending: bool) -> Ints:
    """Ties keep the nodes' order, and blanks come last either way. Features sort by the first."""
    values = _values(graph, column)
    present = np.flatnonzero(~is_missing(values))[:: -1 if descending else 1]
    keys = values[present]
    if is_text(keys):
        keys = np.strings.lower(keys)
    ordered = present[sorting_order(keys)][:: -1 if descending else 1]
    return np.r_[ordered, np.flatnonzero(is_missing(values))]


def _values(graph: Graph, column: Column) -> Array:
    match column.kind:
        case "id":
            return parse_column(graph.ids)  # so that 9 comes before 10
        case "attribute":
            return graph.node_attributes[column.title]
        case "features" if graph.features is not None:
            return dense(graph.features[:, :1]).ravel()
        case "features":
            return np.zeros(graph.node_count)
    return graph.structure.degrees
