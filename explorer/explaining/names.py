"""What lists and sentences call the nodes and edges of an explanation."""

from functools import lru_cache

from explorer.graph.graph import Graph
from explorer.graph.roles import symbol_attribute
from explorer.graph.value_names import value_name

_symbol_attribute = lru_cache(maxsize=2)(symbol_attribute)


def node_name(graph: Graph, node: int) -> str:
    """An atom goes by its element and its id, as in 'N4'."""
    if (key := _symbol_attribute(graph)) is None:
        return graph.node_name(node)
    return f"{value_name(graph, key, graph.node_attributes[key][node])}{graph.ids[node]}"


def pair_name(graph: Graph, source: int, target: int) -> str:
    return f"{node_name(graph, source)} {'→' if graph.directed else '–'} {node_name(graph, target)}"


def edge_name(graph: Graph, edge: int) -> str:
    return pair_name(graph, *graph.edges[edge].tolist())


def signed(effect: float) -> str:
    """With its sign, and two digits where it is small."""
    form = "+,.0f" if abs(effect) >= 100 else "+.2f" if abs(effect) >= 0.095 else "+.2g"
    return format(effect, form).replace("-", "−") if effect else "0"
