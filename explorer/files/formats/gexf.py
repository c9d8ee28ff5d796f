"""GEXF 1.0 to 1.3, Gephi's format. Of values that change over time, the last is kept."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.files.draft import Values
from explorer.files.formats.xml_elements import (
    Attributes,
    Closer,
    Opener,
    XmlReader,
    escaped,
    rows_of,
    xml_type,
)
from explorer.files.values import node_columns
from explorer.graph.columns import is_text
from explorer.graph.graph import WEIGHT, Graph
from explorer.work import Work

_SHOWN = "\0label"  # XML cannot spell this, so no attribute of the file has the name
_X, _Y = "position x", "position y"


def read_gexf(content: bytes) -> Work[Graph]:
    reader = _Reader()
    yield from reader.read(content)
    if not reader.has_graph:
        raise InputError("it has no <graph> element.")
    graph = yield from reader.draft.finish()
    columns = dict(graph.node_attributes)
    labels = columns.pop(_SHOWN, None)
    graph = replace(graph, node_attributes=columns)
    if labels is None or np.array_equal(labels, graph.names):
        return graph
    name = "display label" if "label" in columns else "label"
    return replace(graph, node_attributes={name: labels, **columns})


class _Reader(XmlReader):
    def __init__(self) -> None:
        super().__init__()
        self.has_graph = False
        self.declaring = self.draft.node_values
        self.last_declared = ""
        self.names: dict[tuple[Values | None, str], str] = {}
        self.open_nodes: list[int] = []  # a node may hold others
        self.draft.node_values.text_names.add(_SHOWN)

    def read(self, content: bytes) -> Work[None]:
        openers: dict[str, Opener] = {
            "graph": self.graph,
            "attributes": self.attributes,
            "attribute": self.attribute,
            "default": lambda _: self.default,
            "node": self.node,
            "edge": self.edge,
            "attvalue": self.attvalue,
            "position": self.position,
        }
        return self.parse(content, openers)

    def graph(self, graph: Attributes) -> None:
        self.has_graph = True
        self.draft.directed = graph.get("defaultedgetype", "").lower() == "directed"

    def attributes(self, group: Attributes) -> None:
        of_edges = group.get("class") == "edge"
        self.declaring = self.draft.edge_values if of_edges else self.draft.node_values

    def attribute(self, attribute: Attributes) -> None:
        self.last_declared = name = attribute.get("title") or attribute["id"]
        self.names[self.declaring, attribute["id"]] = name
        if attribute.get("type") == "string":
            self.declaring.text_names.add(name)

    def default(self, text: str) -> None:
        if text.strip():
            self.declaring.defaults[self.last_declared] = text.strip()

    def node(self, node: Attributes) -> Closer:
        self.values, self.row = self.draft.node_values, self.draft.add_node(node["id"])
        self.open_nodes.append(self.row)
        if "label" in node:
            self.put(_SHOWN, node["label"])
        return self.close_node

    def close_node(self, _: str) -> None:
        self.open_nodes.pop()
        if self.open_nodes:
            self.values, self.row = self.draft.node_values, self.open_nodes[-1]

    def edge(self, edge: Attributes) -> None:
        kind = edge.get("type", "").lower()
        directed = kind in ("directed", "dir") if kind else self.draft.directed
        self.row = self.draft.add_edge(edge["source"], edge["target"], directed)
        self.values = self.draft.edge_values
        for name in (WEIGHT, "label", "kind"):
            if name in edge:
                self.put(name, edge[name])
        if WEIGHT in edge:  # Gephi leaves out a weight of 1
            self.values.defaults[WEIGHT] = "1"

    def attvalue(self, value: Attributes) -> None:
        key = value["for"] if "for" in value else value["id"]  # the second in version 1.0
        self.put(self.names.get((self.values, key), key), value.get("value", ""))

    def position(self, point: Attributes) -> None:
        self.put(_X, point["x"])
        self.put(_Y, point["y"])


def write_gexf(graph: Graph) -> Iterator[str]:
    nodes, edges = node_columns(graph, with_positions=False), dict(graph.edge_attributes)
    weights = np.full(graph.edge_count, np.nan)
    if WEIGHT in edges and not is_text(edges[WEIGHT]) and not np.isnan(edges[WEIGHT]).any():
        weights = edges.pop(WEIGHT)
    points = np.full((graph.node_count, 2), np.nan) if graph.positions is None else graph.positions
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    # Version 1.2 is the one that both Gephi and networkx read.
    site = "http://www.gexf.net/1.2draft"
    yield f'<gexf xmlns="{site}" xmlns:viz="{site}/viz" version="1.2">\n'
    yield f'  <graph defaultedgetype="{"directed" if graph.directed else "undirected"}">\n'
    for owner, columns in (("node", nodes), ("edge", edges)):
        yield f'    <attributes class="{owner}">\n'
        for at, (name, column) in enumerate(columns.items()):
            title, kind = escaped(name), xml_type(column)
            yield f'      <attribute id="{at}" title="{title}" type="{kind}"/>\n'
        yield "    </attributes>\n"
    yield "    <nodes>\n"
    for node, label, x, y, *values in rows_of(graph.ids, graph.names, *points.T, *nodes.values()):
        position = x and f'<viz:position x="{x}" y="{y}" z="0"/>'
        yield f'      <node id="{node}" label="{label}">{_attvalues(values)}{position}</node>\n'
    yield "    </nodes>\n    <edges>\n"
    rows = rows_of(*graph.ids[graph.edges.T], weights, *edges.values())
    for number, (source, target, weight, *values) in enumerate(rows):
        ends = f'source="{source}" target="{target}"' + (weight and f' weight="{weight}"')
        yield f'      <edge id="{number}" {ends}>{_attvalues(values)}</edge>\n'
    yield "    </edges>\n  </graph>\n</gexf>\n"


def _attvalues(values: list[str]) -> str:
    inner = "".join(f'<attvalue for="{at}" value="{v}"/>' for at, v in enumerate(values) if v)
    return inner and f"<attvalues>{inner}</attvalues>"
