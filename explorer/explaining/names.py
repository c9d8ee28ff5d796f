"""What lists and sentences call the nodes and edges of an explanation."""

from weakref import WeakKeyDictionary

from explorer.graph.graph import Graph
from explorer.graph.roles import symbol_attribute
from explorer.graph.value_names import value_name

# For a graph: the attribute with its atoms' symbols, and whether its nodes' names repeat.
_known: WeakKeyDictionary[Graph, tuple[str | None, bool]] = WeakKeyDictionary()


def node_name(graph: Graph, node: int) -> str:
    """An atom goes by its element and its id, as in 'N4'. A shared name gets the id too."""
    if graph not in _known:
        has_names = graph.name_attribute is not None
        repeats = has_names and len(set(graph.names.tolist())) < graph.node_count
        _known[graph] = symbol_attribute(graph), repeats
    key, repeats = _known[graph]
    if key is not None:
        return f"{value_name(graph, key, graph.node_attributes[key][node])}{graph.ids[node]}"
    return f"{graph.node_name(node)} ({graph.ids[node]})" if repeats else graph.node_name(node)


def pair_name(graph: Graph, source: int, target: int) -> str:
    return f"{node_name(graph, source)} {'→' if graph.directed else '–'} {node_name(graph, target)}"


def edge_name(graph: Graph, edge: int) -> str:
    return pair_name(graph, *graph.edges[edge].tolist())


def signed(effect: float) -> str:
    """With its sign, and two digits where it is small."""
    form = "+,.0f" if abs(effect) >= 100 else "+.2f" if abs(effect) >= 0.095 else "+.2g"
    return format(effect, form).replace("-", "−") if effect else "0"
