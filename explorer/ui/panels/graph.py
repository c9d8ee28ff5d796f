"""The Graph tab: what is open, colored by an attribute."""

from typing import Any, ClassVar

from explorer.graph.columns import value_text
from explorer.graph.graph import TARGET, Graph
from explorer.looks.classes import attribute_look
from explorer.ui.display import Display, Pane
from explorer.ui.panels.panel import Panel
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Form, Picker
from explorer.ui.widgets.text import Card, Label
from explorer.wording import counted

_MOST_ATTRIBUTES = 12


class GraphPanel(Panel):
    about = "The graph itself, and its attributes"
    defaults: ClassVar[dict[str, Any]] = {"color": TARGET}

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.heading, self.sentence, self.node = Label(role="heading"), Label(), Card()
        self.color = Picker(
            "Color by", "The attribute that colors the nodes.", self.choose("color")
        )
        self.add(self.heading, self.sentence, Form(self.color), self.node)

    def refresh(self) -> Display:
        workspace, graph = self.workspace, self.workspace.graph
        attribute = (
            self.choices["color"] if self.choices["color"] in graph.node_attributes else None
        )
        self.heading.setText(graph.name)
        self.sentence.say(workspace.document.about or f"{graph.summary()}.")
        self.color.offer({None: "nothing"} | {key: key for key in graph.node_attributes}, attribute)
        node = workspace.sheet.focus
        if node is None:
            self.node.say("", "Select a node to see its attributes.")
        else:
            self.node.say(f"Node {graph.node_name(node)}", _facts(graph, node))
        pane = Pane(workspace.sheet, self.look(attribute_look, graph, attribute, workspace.theme))
        return Display((pane,), hint="Open the WL tab to step through its rounds.")


def _facts(graph: Graph, node: int) -> str:
    values = ((key, value_text(column[node])) for key, column in graph.node_attributes.items())
    lines = [f"{key}: {value}" for key, value in values if value][:_MOST_ATTRIBUTES]
    return "\n".join([counted(len(graph.structure.neighbors(node)), "neighbor"), *lines])
