"""GraphML, in the dialects of networkx, igraph, Gephi, Cytoscape, yEd, TinkerPop and Neo4j."""

from collections.abc import Iterator

from explorer.errors import InputError
from explorer.files.draft import Draft, DraftValues, collected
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
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.work import Work


def read_graphml(content: bytes) -> Work[Graph | Collection]:
    reader = _Reader()
    yield from reader.read(content)
    graphs = []
    for draft in reader.drafts:
        graphs.append((yield from draft.finish()))
    if not graphs:
        raise InputError("it has no <graph> element.")
    return (yield from collected(graphs, reader.graph_values))


class _Reader(XmlReader):
    def __init__(self) -> None:
        super().__init__()
        self.drafts: list[Draft] = []
        self.graph_values = DraftValues()
        self.keys: list[Attributes] = []
        self.names: dict[str, str] = {}
        self.boolean_keys: set[str] = set()
        self.directions: list[bool] = []  # of each open graph; a node may hold one
        self.data_key, self.data_is_exact = "", False

    def read(self, content: bytes) -> Work[None]:
        openers: dict[str, Opener] = {
            "key": self.key,
            "default": lambda _: self.default,
            "graph": self.graph,
            "node": self.node,
            "edge": self.edge,
            "port": lambda _: self.enter(),
            "hyperedge": self.hyperedge,
            "data": self.data,
            "Geometry": self.geometry,
            "NodeLabel": lambda _: self.label,
            "EdgeLabel": lambda _: self.label,
        }
        return self.parse(content, openers)

    def key(self, key: Attributes) -> None:
        self.keys.append(key)
        # yEd's drawing instructions are not attributes.
        self.names[key["id"]] = "" if "yfiles.type" in key else key.get("attr.name") or key["id"]
        if key.get("attr.type") == "boolean":
            self.boolean_keys.add(key["id"])

    def default(self, text: str) -> None:
        if self.keys and text.strip():
            is_boolean = self.keys[-1]["id"] in self.boolean_keys
            self.keys[-1]["default"] = truth(text) if is_boolean else text.strip()

    def graph(self, graph: Attributes) -> Closer:
        self.directions.append(graph.get("edgedefault", "").lower() == "directed")
        if len(self.directions) > 1:
            self.enter()
        else:
            self.enter(self.graph_values, len(self.drafts))
            self.draft = Draft()
            self.drafts.append(self.draft)
            self.draft.directed = self.directions[0]
            self.declare_keys()
        return self.close_graph

    def declare_keys(self) -> None:
        for owner, values in (
            ("graph", self.graph_values),
            ("node", self.draft.node_values),
            ("edge", self.draft.edge_values),
        ):
            for key in self.keys:
                if key.get("for", "all") in (owner, "all") and (name := self.names[key["id"]]):
                    if key.get("attr.type") == "string":
                        values.text_names.add(name)
                    if "default" in key:
                        values.defaults[name] = key["default"]

    def close_graph(self, text: str) -> None:
        self.directions.pop()
        self.leave(text)

    def node(self, node: Attributes) -> Closer:
        close = self.enter(self.draft.node_values, self.draft.add_node(node["id"]))
        if "labels" in node:  # Neo4j
            self.put("labels", node["labels"])
        return close

    def edge(self, edge: Attributes) -> Closer:
        if not self.directions:
            raise InputError("this edge is outside any <graph>.")
        directed = edge["directed"] in ("true", "1") if "directed" in edge else self.directions[-1]
        row = self.draft.add_edge(edge["source"], edge["target"], directed)
        close = self.enter(self.draft.edge_values, row)
        if "label" in edge:  # Neo4j and TinkerPop
            self.put("label", edge["label"])
        return close

    def hyperedge(self, _: Attributes) -> None:
        raise InputError("it has hyperedges, and here an edge joins two nodes.")

    def data(self, data: Attributes) -> Closer:
        self.data_key, self.data_is_exact = data["key"], "xml:space" in data
        return self.close_data

    def close_data(self, text: str) -> None:
        name = self.names.get(self.data_key, self.data_key)
        if name and self.values is not None:
            if self.data_key in self.boolean_keys:
                text = truth(text)
            self.values.put(self.row, name, text if self.data_is_exact else text.strip())

    def geometry(self, box: Attributes) -> None:
        self.draft.y_down = True
        for axis, extent in (("x", "width"), ("y", "height")):
            self.put_first(axis, str(float(box.get(axis, 0)) + float(box.get(extent, 0)) / 2))

    def label(self, text: str) -> None:
        if self.values is not None and text.strip():
            self.values.text_names.add("label")
            self.put_first("label", text.strip())

    def put_first(self, name: str, value: str) -> None:
        """yEd describes a group twice: open, then closed."""
        if self.values is not None and self.row not in self.values.cells[name][0][-1:]:
            self.put(name, value)


def write_graphml(graph: Graph) -> Iterator[str]:
    nodes, edges = node_columns(graph, with_positions=True), graph.edge_attributes
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, columns in (("node", nodes), ("edge", edges)):
        for at, (name, column) in enumerate(columns.items()):
            yield (
                f'  <key id="{owner[0]}{at}" for="{owner}" attr.name="{escaped(name)}" '
                f'attr.type="{xml_type(column)}"/>\n'
            )
    yield f'  <graph edgedefault="{"directed" if graph.directed else "undirected"}">\n'
    for node, *values in rows_of(graph.ids, *nodes.values()):
        yield f'    <node id="{node}">{_data("n", values)}</node>\n'
    for source, target, *values in rows_of(*graph.ids[graph.edges.T], *edges.values()):
        yield f'    <edge source="{source}" target="{target}">{_data("e", values)}</edge>\n'
    yield "  </graph>\n</graphml>\n"


def _data(prefix: str, values: list[str]) -> str:
    elements = []
    for at, text in enumerate(values):
        if text:
            exact = ' xml:space="preserve"' if text != text.strip() or "&#" in text else ""
            elements.append(f'<data key="{prefix}{at}"{exact}>{text}</data>')
    return "".join(elements)
