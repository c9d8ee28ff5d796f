"""The tooltip for what lies under the pointer."""

from explorer.arrays import Floats
from explorer.graph.graph import Graph
from explorer.graph.value_names import value_name
from explorer.ui.canvas.picking import PickingView

_MOST_ATTRIBUTES = 6


def describe(view: PickingView, pixel: Floats) -> str:
    look, graph = view.pane.look, view.sheet.graph
    if view.is_in_legend(pixel):
        return ""
    node = view.node_at(pixel)
    if node is not None:
        detail = "" if look.describe is None else look.describe(node)
        return f"Node {graph.node_name(node)}" + (f": {detail}" if detail else "")
    if look.arrows is not None and look.arrows.describe is not None:
        arrow = view.arrow_at(pixel)
        return "" if arrow is None else look.arrows.describe(arrow)
    edge = view.edge_at(pixel)
    if edge is None:
        return ""
    detail = "" if look.describe_edge is None else look.describe_edge(edge)
    return "\n".join(filter(None, [edge_name(graph, edge), detail, *edge_facts(graph, edge)]))


def edge_name(graph: Graph, edge: int) -> str:
    source, target = map(graph.node_name, graph.edges[edge].tolist())
    return f"Edge {source} {'→' if graph.directed else '–'} {target}"


def edge_facts(graph: Graph, edge: int) -> list[str]:
    columns = graph.edge_attributes.items()
    values = ((key, value_name(graph, key, column[edge], "edge")) for key, column in columns)
    return [f"{key}: {value}" for key, value in values if value][:_MOST_ATTRIBUTES]
