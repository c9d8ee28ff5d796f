"""XGMML, in which Cytoscape exports a network with its tables and its view."""

from explorer.errors import InputError
from explorer.files.formats.xml_elements import Attributes, Closer, Opener, XmlReader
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
        close = self.aside()
        if "id" in node:  # or else it is a group's link to one of its members
            self.values, self.row = self.draft.node_values, self.draft.add_node(node["id"])
            self.values.text_names.add("label")
            self.put("label", node.get("label", ""))
        return close

    def edge(self, edge: Attributes) -> Closer:
        close = self.aside()
        if "xlink:href" not in edge:
            directed = edge["cy:directed"] == "1" if "cy:directed" in edge else self.draft.directed
            self.row = self.draft.add_edge(edge["source"], edge["target"], directed)
            self.values = self.draft.edge_values
        return close

    def att(self, att: Attributes) -> Closer:
        if self.values is not None and "name" in att and "value" in att:
            if att.get("type") == "string":
                self.values.text_names.add(att["name"])
            self.put(att["name"], att["value"])
        return self.aside()

    def graphics(self, graphics: Attributes) -> Closer:
        for axis in "xy":
            self.put(f"position {axis}", graphics.get(axis, ""))
        return self.aside()

    def aside(self) -> Closer:
        """What this element holds, such as a style, is not about the node or edge around it."""
        outer, self.values = (self.values, self.row), None

        def close(_: str) -> None:
            self.values, self.row = outer

        return close
