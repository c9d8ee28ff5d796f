"""Names for coded values: a column keeps its numbers, and people read "Theory" for 0."""

from collections.abc import Iterable
from dataclasses import replace

from explorer.graph.collection import Collection, nodes_of
from explorer.graph.columns import Categories, categories, value_text
from explorer.graph.graph import Graph, Owner


def coded(names: Iterable[str]) -> dict[str, str]:
    """Names for the codes 0, 1, 2 and so on, as `Graph.value_names` holds them."""
    return {str(code): name for code, name in enumerate(names)}


def named_categories(data: Graph | Collection, attribute: str, owner: Owner = "node") -> Categories:
    """An attribute's classes, in the order of their values, under their display names."""
    graph = nodes_of(data)
    if owner == "graph":
        assert isinstance(data, Collection)
        column = data.graph_attributes[attribute]
    else:
        column = graph.attribute(attribute) if owner == "node" else graph.edge_attributes[attribute]
    classes = categories(column)
    names = tuple(value_name(data, attribute, value, owner) for value in classes.names)
    return replace(classes, names=names)


def value_name(
    data: Graph | Collection, attribute: str, value: object, owner: Owner = "node"
) -> str:
    """One value as people should read it: its name, or else itself."""
    text = value_text(value)
    return nodes_of(data).value_names.get((owner, attribute), {}).get(text, text)
