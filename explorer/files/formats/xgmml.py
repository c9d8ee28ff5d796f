"""XGMML, in which Cytoscape exports a network with its tables and its view."""

from explorer.errors import InputError
from explorer.files.formats.xml_elements import Attributes, Closer, Opener, XmlReader, truth
from explorer.graph.graph import Graph
from explorer.work import Work


def read_xgmml(content: bytes) -> Work[Graph]:
    reader = _Reader()
    yield from reader.read(content)
    if not reader.has_graph:
        raise InputError("it has no <graph> element.")
    return (yield from reader.draft.finish())


class _Reader(XmlReader):
    def __init__(self) -> None:
        super().__init__()
        self.has_graph = False
        self.draft.y_down = True

    def read(self, content: bytes) -> Work[None]:
        openers: dict[str, Opener] = {
            "graph": self.graph,
            "node": self.node,
            "edge": self.edge,
            "att": self.att,
            "graphics": self.graphics,
        }
        return self.parse(content, openers)

    def graph(self, graph: Attributes) -> None:
        if not self.has_graph:  # a group holds a graph of its own
            self.has_graph, self.draft.directed = True, graph.get("directed") == "1"

    def node(self, node: Attributes) -> Closer:
        if "id" not in node:  # a group's link to one of its members
            return self.enter()
        close = self.enter(self.draft.node_values, self.draft.add_node(node["id"]))
        self.draft.node_values.text_names.add("label")
        self.put("label", node.get("label", ""))
        return close

    def edge(self, edge: Attributes) -> Closer:
        if "xlink:href" in edge:
            return self.enter()
        directed = edge["cy:directed"] == "1" if "cy:directed" in edge else self.draft.directed
        row = self.draft.add_edge(edge["source"], edge["target"], directed)
        return self.enter(self.draft.edge_values, row)

    def att(self, att: Attributes) -> Closer:
        if self.values is not None and "name" in att and "value" in att:
            kind = att.get("type")
            if kind == "string":
                self.values.text_names.add(att["name"])
            self.put(att["name"], truth(att["value"]) if kind == "boolean" else att["value"])
        return self.enter()  # what it holds, such as a style, is not about the node or edge

    def graphics(self, graphics: Attributes) -> Closer:
        for axis in "xy":
            self.put(f"position {axis}", graphics.get(axis, ""))
        return self.enter()
