import numpy as np
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.graph import TARGET, Graph
from explorer.graph.value_edits import add_attribute
from explorer.looks.attributes import Painting, graph_look, painting
from explorer.looks.look import Look
from explorer.looks.structure import STRUCTURE_COLUMNS, structure_look
from explorer.ui.canvas.describing import edge_facts, edge_name
from explorer.ui.display import Display, Pane
from explorer.ui.state.derived import Derived
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace
from explorer.ui.tabs.graph.state import GraphState
from explorer.ui.tabs.panel import Panel
from explorer.ui.widgets.class_picker import ClassPicker
from explorer.ui.widgets.controls import Form, Picker, button, column, row
from explorer.ui.widgets.node_table import NodeTable
from explorer.ui.widgets.text import Card, Label, explain
from explorer.wording import counted

_MOST_NEIGHBORS = 8


class GraphPanel(Panel[GraphState]):
    state_type = GraphState

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        sheets = workspace.document.layouters
        self._looks: dict[Sheet, Derived[Look]] = {s: workspace.derived() for s in sheets}
        self._paintings: dict[Sheet, Derived[Painting]] = {s: workspace.derived() for s in sheets}
        self._facts: Derived[tuple[str, str]] = workspace.derived()
        self.node = Card()
        self.color = Picker(
            "Color by",
            "An attribute, or a number that is found in the structure.",
            self.choose("color"),
        )
        self.directed = QCheckBox("Directed")
        explain(self.directed, "Directed", "With arrows, a node hears only those that point at it.")
        self.directed.clicked.connect(lambda: workspace.active_sheet.switch_direction())
        self.table, self.problem = NodeTable(workspace, self.choose("sort")), Label(role="warning")
        self.table.rows.refused.connect(self.problem.say)
        self.new_attribute = QLineEdit(placeholderText="New attribute")
        explain(self.new_attribute, "New attribute", "A name for another column of the table.")
        self.new_attribute.returnPressed.connect(self._add_attribute)
        self.add_button = button(
            "Add", "Add a blank column of this name.", self._add_attribute, "plus"
        )
        self.classes = ClassPicker(workspace)
        self._browsing = column(
            row(Form(self.color), self.directed, stretch=0),
            self.table,
            self.problem,
            row(self.new_attribute, self.add_button, stretch=0),
            self.node,
            stretch=1,
        )
        self.progress = Card()
        self._painting = column(self.classes, self.progress)
        self.add(self.heading, self.sentence, self._painting, self._browsing, grows=self._browsing)
        self.problem.hide()
        for sheet in sheets:
            sheet.changed.connect(self.problem.hide)

    def refresh(self) -> Display:
        workspace, document = self.workspace, self.workspace.document
        is_painting = workspace.tool == "paint"
        self._painting.setVisible(is_painting)
        self._browsing.setVisible(not is_painting)
        sheets = document.sheets
        looks = self._show_painting(sheets) if is_painting else self._show_graph(sheets)
        panes = tuple(
            Pane(sheet, look or self.blank(sheet.graph.name, sheet))
            for sheet, look in zip(sheets, looks, strict=True)
        )
        return Display(panes, hint="Open the WL tab to step through its rounds.")

    def hideEvent(self, event: QHideEvent) -> None:
        """Under another tab's colors, painting would be blind."""
        if not event.spontaneous() and self.workspace.tool == "paint":
            self.workspace.set_tool("select")

    def _show_graph(self, sheets: list[Sheet]) -> list[Look | None]:
        workspace, sheet = self.workspace, self.workspace.active_sheet
        graph = sheet.graph
        about = workspace.document.about if len(sheets) == 1 else ""
        self.heading.setText(workspace.document.titles[sheets.index(sheet)])
        self.sentence.say(about or f"{graph.summary()}.")
        choices = {None: "nothing"} | {key: key for key in graph.node_attributes}
        choices |= {key: key for key in STRUCTURE_COLUMNS}
        self.color.offer(choices, self._attribute(graph))
        self.directed.setChecked(graph.directed)
        self.table.show_sheet(sheet, self.state.sort)
        selection = graph, sheet.selected_nodes, sheet.selected_edges
        self.node.say(*self._facts.get(selection, _describe, *selection) or ("", "…"))
        return list(map(self._colored, sheets))

    def _colored(self, sheet: Sheet) -> Look | None:
        graph, derived = sheet.graph, self._looks[sheet]
        name = self._attribute(graph)
        make = graph_look if name is None or name in graph.node_attributes else structure_look
        look = derived.get(graph.structure, make, graph, name, self.workspace.theme)
        return self.blank(derived.error, sheet) if derived.error else look

    def _show_painting(self, sheets: list[Sheet]) -> list[Look | None]:
        workspace, brush = self.workspace, self.workspace.brush
        self.heading.setText("Paint classes")
        self.sentence.say(
            "Choose a class, then click or drag over nodes. A few of each are enough: in the "
            "Train tab, a model learns from them and predicts the rest."
        )
        looks: list[Look | None] = []
        for sheet in sheets:
            derived, graph = self._paintings[sheet], sheet.graph
            # Between strokes the last picture stands, so that the canvas does not flash.
            made = derived.get(graph.structure, painting, graph, brush.classes, workspace.theme)
            if made is not None and not derived.is_busy:
                brush.offer(made.classes)
            if made is not None and sheet is workspace.active_sheet:
                painted = np.count_nonzero(made.look.groups != -1)
                self.progress.say(
                    f"{painted:,} of {counted(graph.node_count, 'node')} painted",
                    f"The classes are kept in the attribute '{TARGET}'."
                    if sheet is workspace.sheet
                    else "Models learn from the first graph only. To train on this one, swap the "
                    "two in the WL tab.",
                )
            looks.append(None if made is None else made.look)
        self.classes.refresh()
        return looks

    def _attribute(self, graph: Graph) -> str | None:
        return next(
            (
                key
                for key in (*graph.node_attributes, *STRUCTURE_COLUMNS)
                if key == self.state.color
            ),
            None,
        )

    def _add_attribute(self) -> None:
        sheet = self.workspace.active_sheet
        try:
            edit = add_attribute(sheet.graph, self.new_attribute.text().strip())
        except InputError as error:
            self.problem.say(str(error))
            self.new_attribute.setFocus()
        else:
            sheet.edit("add attribute", edit)
            self.new_attribute.clear()


def _describe(graph: Graph, nodes: Ints, edges: Ints) -> tuple[str, str]:
    """A title and a line or two on what is selected."""
    if len(nodes) > 1:
        title = f"{counted(len(nodes), 'node')} selected"
        return title, "Type into an attribute to set it for all of them."
    if len(nodes):
        node = int(nodes[0])
        neighbors = graph.structure.neighbors(node)
        names = ", ".join(map(graph.node_name, neighbors[:_MOST_NEIGHBORS].tolist()))
        more = ", …" * (len(neighbors) > _MOST_NEIGHBORS)
        count = counted(len(neighbors), "neighbor")
        return f"Node {graph.node_name(node)}", f"{count}: {names}{more}" if names else count
    if len(edges):
        return edge_name(graph, edges[-1]), "\n".join(edge_facts(graph, edges[-1]))
    return "", "Click a row to select its node. Double-click a value to change it."
