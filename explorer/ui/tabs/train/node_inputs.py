"""One node's features or input attributes, to be typed or copied from another node."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from explorer.errors import InputError
from explorer.graph.columns import value_text
from explorer.graph.edits import Edit
from explorer.graph.graph import Graph
from explorer.inputs.new_nodes import features_text, node_features
from explorer.inputs.recipe import Recipe
from explorer.runs.inductive import copied_inputs, typed_input
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Form, Picker
from explorer.ui.widgets.text import explain

_FORMS = "All values in order, or only some as 'index: value'. Press Enter to set them."


class NodeInputs(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._subject: tuple[Recipe, int] | None = None
        self._shown: object = None
        self._attribute: str | None = None
        self.error: str | None = None
        self.attribute = Picker("Attribute", "Which input to type.", self._choose_attribute)
        self.value, self.source = QLineEdit(), QLineEdit()
        explain(self.value, "Input", _FORMS)
        explain(self.source, "Copy from", "Give this node the inputs of the node that you name.")
        self.value.setMaxLength(2**30)
        self.source.setPlaceholderText("a node's name, then Enter")
        self.value.editingFinished.connect(self._type)
        self.source.returnPressed.connect(self._copy)
        for control in (self.attribute, self.value, self.source):
            self.add(control)

    def show_node(self, recipe: Recipe | None, node: int | None) -> None:
        graph = self._workspace.graph
        names = [code.name for code in recipe.attributes] if recipe else []
        has_features = bool(recipe and recipe.kind == "features" and graph.features is not None)
        can_edit = has_features or (bool(names) and set(names) <= set(graph.node_attributes))
        self._subject = (recipe, node) if recipe and node is not None and can_edit else None
        self.setVisible(self._subject is not None)
        if self._attribute not in names:
            self._attribute = names[0] if names else None
        shown = graph.content, self._subject, self._attribute
        if shown == self._shown:  # or a refresh would wipe out what is being typed
            return
        self._shown, self.error = shown, None
        if node is not None and can_edit:
            self.show_row(self.attribute, bool(names))
            self.attribute.offer({name: name for name in names}, self._attribute)
            self.value.setPlaceholderText("no value" if names else "all zero; try 3: 1, 7: 0.5")
            self.value.setText(self._text(graph, node))
            self.value.setCursorPosition(0)

    def _text(self, graph: Graph, node: int) -> str:
        if self._attribute is None:
            return features_text(node_features(graph, node))
        return value_text(graph.attribute(self._attribute)[node])

    def _choose_attribute(self, name: str) -> None:
        self._attribute = name
        self._workspace.touch()

    def _type(self) -> None:
        if self.value.isModified():
            self.value.setModified(False)
            attribute, text = self._attribute, self.value.text()
            self._edit("type inputs", lambda g, _, node: typed_input(g, node, attribute, text))

    def _copy(self) -> None:
        name = self.source.text()
        self._edit("copy inputs", lambda g, recipe, node: copied_inputs(g, recipe, node, name))

    def _edit(self, text: str, make: Callable[[Graph, Recipe, int], Edit]) -> None:
        graph = self._workspace.graph
        if self._shown != (graph.content, self._subject, self._attribute) or not self._subject:
            return  # the node that was typed for may be gone
        try:
            self._workspace.sheet.edit(text, make(graph, *self._subject))
        except InputError as error:
            self.error = str(error)
            self._workspace.touch()
