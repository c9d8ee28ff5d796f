"""An edge's weight and label as one typed line, such as "2.5", "friend" or "2.5 friend"."""

import math
import re

from explorer.errors import InputError
from explorer.graph.columns import is_missing, value_text
from explorer.graph.edge_roles import BONDS, LABEL, label_attribute, weight_attribute
from explorer.graph.edits import Edit, SetField
from explorer.graph.graph import WEIGHT, Graph
from explorer.graph.value_edits import typed_into
from explorer.graph.value_names import named_categories, value_name

_BOND_ORDERS = dict(zip(("1", "2", "3", "1.5"), BONDS, strict=True))


def edge_text(graph: Graph, edge: int) -> str:
    weight, label = _values(graph, edge)
    if not weight and _number(label.partition(" ")[0]) is not None and weight_attribute(graph):
        weight = "1"  # or the label would be read as the weight
    return f"{weight} {label}".strip()


def set_edge_text(graph: Graph, edge: int, text: str) -> Edit:
    """What the text leaves out is cleared. An attribute that no edge has a value in goes."""
    weight_key, label_key = weight_attribute(graph), label_attribute(graph)
    weight, label = _split(graph, text.strip())
    if weight and weight_key is None and WEIGHT in graph.edge_attributes:
        raise InputError(f"The edge attribute '{WEIGHT}' holds text, so it takes no weight.")
    columns = dict(graph.edge_attributes)
    for key, default, value in ((weight_key, WEIGHT, weight), (label_key, LABEL, label)):
        if key is None and not value:
            continue
        key = key or default
        codes = {name: code for code, name in graph.value_names.get(("edge", key), {}).items()}
        widened, values = typed_into(columns, graph.edge_count, key, codes.get(value, value))
        columns[key] = widened[key].copy()
        columns[key][edge] = values[0]
        if is_missing(columns[key]).all():
            del columns[key]
    return SetField("edge_attributes", columns)


def _values(graph: Graph, edge: int) -> tuple[str, str]:
    weight, label, columns = weight_attribute(graph), label_attribute(graph), graph.edge_attributes
    return (
        value_text(columns[weight][edge]) if weight else "",
        value_name(graph, label, columns[label][edge], "edge") if label else "",
    )


def _split(graph: Graph, text: str) -> tuple[str, str]:
    """The weight and the label. Where edges have labels and no weights, a number may be a label."""
    key = label_attribute(graph)
    if key is not None and weight_attribute(graph) is None:
        names = named_categories(graph, key, "edge").names
        if not set(names).isdisjoint(BONDS):
            return "", _BOND_ORDERS.get(text, text)
        if text in names or all(_number(name) is not None for name in names):
            return "", text
    if re.fullmatch(r"[-−+]?\d+,\d+", text):
        raise InputError(f"'{text}' reads two ways. Write a weight with a point, as in 2.5.")
    first, _, rest = text.partition(" ")
    weight = _number(first.removesuffix(","))
    if weight is None:
        return "", text
    if not math.isfinite(weight):
        raise InputError(f"A weight must be a finite number, and '{first}' is none.")
    return value_text(weight), rest.strip()


def _number(text: str) -> float | None:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return None
