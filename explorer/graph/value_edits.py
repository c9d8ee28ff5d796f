"""Edits of what a graph says about its nodes: names and attributes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Array, Ints
from explorer.errors import InputError
from explorer.graph.columns import TEXT, as_text, blank, is_missing, is_text, parse_column
from explorer.graph.edits import Edit, SetField, Together
from explorer.graph.graph import Graph


@dataclass(frozen=True, eq=False)
class SetValues:
    attribute: str | None  # None stands for the ids
    nodes: Ints
    values: Array

    def apply(self, graph: Graph) -> tuple[Graph, Edit]:
        key = self.attribute
        column = (graph.ids if key is None else graph.node_attributes[key]).copy()
        undo = SetValues(key, self.nodes, column[self.nodes])
        column[self.nodes] = self.values
        if key is None:
            return replace(graph, ids=column), undo
        return replace(graph, node_attributes={**graph.node_attributes, key: column}), undo


def set_value(graph: Graph, attribute: str, nodes: Ints, text: str) -> Edit:
    """Give these nodes one typed value. A missing attribute is added; '' clears the value."""
    columns, values = typed(graph, attribute, text)
    change = SetValues(attribute, nodes, values)
    if columns is graph.node_attributes:
        return change
    return Together((SetField("node_attributes", columns), change))


def typed(graph: Graph, attribute: str, *texts: str) -> tuple[Mapping[str, Array], Array]:
    """Node attributes that can hold these typed values in that column, and the values."""
    return typed_into(graph.node_attributes, graph.node_count, attribute, *texts)


def typed_into(
    columns: Mapping[str, Array], length: int, attribute: str, *texts: str
) -> tuple[Mapping[str, Array], Array]:
    old, values = columns.get(attribute), np.array([text.strip() for text in texts], TEXT)
    if old is None or not is_text(old):
        values = parse_column(values)
    return alike(columns, {attribute: values}, length)[0], values


def alike(
    columns: Mapping[str, Array], new: Mapping[str, Array], length: int
) -> tuple[Mapping[str, Array], dict[str, Array]]:
    """Columns that can hold the new values, and those values as the columns' kind.

    Where numbers meet text, both become text. If `columns` will do, it is what comes back.
    """
    widened, values = {}, dict(new)
    for key, column in new.items():
        old = columns.get(key)
        if old is None:
            widened[key] = blank(column, length)
        elif is_text(old):
            values[key] = as_text(column)
        elif is_text(column):
            widened[key] = blank(column, length) if is_missing(old).all() else as_text(old)
    return {**columns, **widened} if widened else columns, values


def rename(graph: Graph, node: int, name: str) -> Edit:
    """Change the node's display name, which is its id unless an attribute holds names."""
    if graph.name_attribute is not None:
        return set_value(graph, graph.name_attribute, np.array([node]), name)
    return set_id(graph, node, name)


def set_id(graph: Graph, node: int, text: str) -> Edit:
    text = text.strip()
    if not text:
        raise InputError("A node needs a name.")
    if text != graph.ids[node] and (graph.ids == text).any():
        raise InputError(f"Another node is already called '{text}'.")
    return SetValues(None, np.array([node]), np.array([text], graph.ids.dtype))


def add_attribute(graph: Graph, name: str) -> Edit:
    if not name:
        raise InputError("Type a name for the new attribute.")
    if name in graph.node_attributes:
        raise InputError(f"There is already an attribute '{name}'.")
    column = np.full(graph.node_count, np.nan)
    return SetField("node_attributes", {**graph.node_attributes, name: column})


def remove_attribute(graph: Graph, name: str) -> Edit:
    kept = {key: column for key, column in graph.node_attributes.items() if key != name}
    names = {key: names for key, names in graph.value_names.items() if key != ("node", name)}
    return Together((SetField("node_attributes", kept), SetField("value_names", names)))
