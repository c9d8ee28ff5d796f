"""GraphML, with or without its namespace."""

from collections import defaultdict
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException, ElementTree

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.graph.columns import is_text, parse_column
from explorer.graph.graph import Graph
from explorer.work import Progress, Work


def read_graphml(content: bytes) -> Work[Graph]:
    try:
        root = ElementTree.fromstring(content)
    except ParseError as error:
        raise InputError(f"this is not well-formed XML: {error}.") from error
    except DefusedXmlException as error:
        raise InputError("it declares XML entities, which a graph file has no use for.") from error
    yield Progress("Reading GraphML")
    graph = root.find("{*}graph")
    if graph is None:
        raise InputError("it has no <graph> element.")
    names = {key.get("id"): key.get("attr.name") for key in root.iterfind("{*}key")}
    nodes, edges = graph.findall(".//{*}node"), graph.findall(".//{*}edge")
    numbers = {node.get("id"): number for number, node in enumerate(nodes)}
    try:
        pairs = [(numbers[edge.get("source")], numbers[edge.get("target")]) for edge in edges]
    except KeyError as error:
        raise InputError(f"an edge ends at {error}, which is not a node.") from error
    attributes, positions = _columns(nodes, names), None
    if all(axis in attributes and not is_text(attributes[axis]) for axis in "xy"):
        positions = np.nan_to_num(np.column_stack([attributes.pop("x"), attributes.pop("y")]))
    return Graph.from_edges(
        pairs,
        directed=graph.get("edgedefault") == "directed",
        ids=[node.get("id") for node in nodes],
        node_attributes=attributes,
        edge_attributes=_columns(edges, names),
        positions=positions,
    )


def _columns(elements: list[Element], names: dict[str, str]) -> dict[str, Array]:
    texts: dict[str, list[str]] = defaultdict(lambda: [""] * len(elements))
    for row, element in enumerate(elements):
        for data in element.iterfind("{*}data"):
            key = data.get("key", "")
            texts[names.get(key) or key][row] = (data.text or "").strip()
    return {name: parse_column(values) for name, values in texts.items() if any(values)}
