"""Which attributes are the edges' weights and labels."""

from explorer.graph.columns import is_text
from explorer.graph.graph import WEIGHT, Graph

LABEL = "label"
BONDS = ("single", "double", "triple", "aromatic")
_LABEL_NAMES = ("bond", "bond_type", LABEL, "type", "relation", "kind")  # the likeliest first


def weight_attribute(graph: Graph) -> str | None:
    """An edge that lacks a value in it weighs 1."""
    columns = graph.edge_attributes
    return next((n for n in columns if n.lower() == WEIGHT and not is_text(columns[n])), None)


def label_attribute(graph: Graph) -> str | None:
    """The one that says what kind each edge is of."""
    by_lower_case = {name.lower(): name for name in reversed(list(graph.edge_attributes))}
    return next((by_lower_case[name] for name in _LABEL_NAMES if name in by_lower_case), None)
