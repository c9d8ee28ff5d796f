"""The tooltip for what lies under the pointer."""

from explorer.arrays import Floats
from explorer.graph.columns import value_text
from explorer.graph.graph import Graph
from explorer.ui.canvas.picking import PickingView

_MOST_ATTRIBUTES = 6


def describe(view: PickingView, pixel: Floats) -> str:
    look, graph = view.pane.look, view.sheet.graph
    node = view.node_at(pixel)
    if node is not None:
        detail = "" if look.describe is None else f": {look.describe(node)}"
        return f"Node {graph.node_name(node)}{detail}"
    if look.arrows is not None and look.arrows.describe is not None:
        arrow = view.arrow_at(pixel)
        return "" if arrow is None else look.arrows.describe(arrow)
    edge = view.edge_at(pixel)
    return "" if edge is None else "\n".join([edge_name(graph, edge), *edge_facts(graph, edge)])


def edge_name(graph: Graph, edge: int) -> str:
    source, target = map(graph.node_name, graph.edges[edge].tolist())
    return f"Edge {source} {'→' if graph.directed else '–'} {target}"


def edge_facts(graph: Graph, edge: int) -> list[str]:
    values = ((key, value_text(column[edge])) for key, column in graph.edge_attributes.items())
    return [f"{key}: {value}" for key, value in values if value][:_MOST_ATTRIBUTES]
