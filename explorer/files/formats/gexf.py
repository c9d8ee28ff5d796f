"""GEXF 1.0 to 1.3, Gephi's format. Of values that change over time, the last is kept."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.draft import DraftValues
from explorer.files.formats.xml_elements import (
    Attributes,
    Closer,
    Opener,
    XmlReader,
    escaped,
    rows_of,
    truth,
    xml_type,
)
from explorer.files.values import node_columns
from explorer.graph.columns import is_text
from explorer.graph.graph import WEIGHT, Graph
from explorer.work import Work

_SHOWN = "\0label"  # XML cannot spell this, so no attribute of the file has the name
_X, _Y = "position x", "position y"
# networkx fails on edge attributes with these titles, or overwrites them. Such an attribute is
# written under another title, with its name in its id.
_TAKEN_TITLES = ("key", "id", "networkx_key")
_NAME_IN_ID = "name:"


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
        self.names: dict[tuple[DraftValues | None, str], str] = {}
        self.booleans: set[tuple[DraftValues | None, str]] = set()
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
        name = attribute.get("title") or attribute["id"]
        if attribute["id"] in (_NAME_IN_ID + title for title in _TAKEN_TITLES):
            name = attribute["id"].removeprefix(_NAME_IN_ID)
        self.last_declared = name
        self.names[self.declaring, attribute["id"]] = name
        if attribute.get("type") == "string":
            self.declaring.text_names.add(name)
        elif attribute.get("type") == "boolean":
            self.booleans.add((self.declaring, name))

    def default(self, text: str) -> None:
        if text.strip():
            is_boolean = (self.declaring, self.last_declared) in self.booleans
            self.declaring.defaults[self.last_declared] = (
                truth(text) if is_boolean else text.strip()
            )

    def node(self, node: Attributes) -> Closer:
        close = self.enter(self.draft.node_values, self.draft.add_node(node["id"]))
        if "label" in node:
            self.put(_SHOWN, node["label"])
        return close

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
        name, text = self.names.get((self.values, key), key), value.get("value", "")
        self.put(name, truth(text) if (self.values, name) in self.booleans else text)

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
    node_keys, edge_keys = _keys(nodes, ()), _keys(edges, _TAKEN_TITLES)
    for owner, columns, keys in (("node", nodes, node_keys), ("edge", edges, edge_keys)):
        yield f'    <attributes class="{owner}">\n'
        for (key, title), column in zip(keys.items(), columns.values(), strict=True):
            yield f'      <attribute id="{key}" title="{title}" type="{xml_type(column)}"/>\n'
        yield "    </attributes>\n"
    yield "    <nodes>\n"
    for node, label, x, y, *values in rows_of(graph.ids, graph.names, *points.T, *nodes.values()):
        position = x and f'<viz:position x="{x}" y="{y}" z="0"/>'
        inner = _attvalues(node_keys, values) + position
        yield f'      <node id="{node}" label="{label}">{inner}</node>\n'
    yield "    </nodes>\n    <edges>\n"
    rows = rows_of(*graph.ids[graph.edges.T], weights, *edges.values())
    for number, (source, target, weight, *values) in enumerate(rows):
        ends = f'source="{source}" target="{target}"' + (weight and f' weight="{weight}"')
        yield f'      <edge id="{number}" {ends}>{_attvalues(edge_keys, values)}</edge>\n'
    yield "    </edges>\n  </graph>\n</gexf>\n"


def _keys(columns: Mapping[str, Array], taken: tuple[str, ...]) -> dict[str, str]:
    """The id and the title of each attribute."""
    keys = {}
    for at, name in enumerate(columns):
        title = name
        while name in taken and title in columns:
            title += "_"
        keys[_NAME_IN_ID + name if name in taken else str(at)] = escaped(title)
    return keys


def _attvalues(keys: Iterable[str], values: list[str]) -> str:
    cells = zip(keys, values, strict=True)
    inner = "".join(f'<attvalue for="{key}" value="{value}"/>' for key, value in cells if value)
    return inner and f"<attvalues>{inner}</attvalues>"
