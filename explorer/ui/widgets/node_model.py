"""The node table's contents. It reads only the cells in view, and writes through undo."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.columns import value_text
from explorer.graph.edits import Edit, SetField, Together
from explorer.graph.node_table import Column, columns_of
from explorer.graph.pasting import feature_count
from explorer.graph.value_edits import set_id, set_value
from explorer.graph.value_names import value_name
from explorer.inputs.new_nodes import (
    SetFeatures,
    feature_words,
    features_text,
    node_features,
    parse_features,
)
from explorer.ui.state.derived import same
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.text import as_tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_TIPS = {
    "id": "The node's id.",
    "attribute": "An attribute. Typing into one of several selected rows changes them all.",
    "neighbors": "How many nodes it hears from: in a directed graph, the arrows into it.",
    "features": "The numbers that a model starts from, such as [0.5, 2], or some as index: value.",
}


class NodeModel(QAbstractTableModel):
    refused = Signal(str)  # why a typed value was not taken

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.sheet = workspace.sheet
        self.graph = self.sheet.graph
        self.columns = columns_of(self.graph)
        self.nodes: Ints = np.arange(self.graph.node_count)  # row -> node
        self.marks: dict[Column, bool] = {}  # the sorted column, and whether it descends
        self._degrees: Ints | None = None
        self._is_selected = np.zeros(self.graph.node_count, dtype=bool)
        self._features: dict[int, str] = {}
        self._shown: tuple[object, ...] = ()
        self.was_refused = False  # the last value that was typed

    def show(self, sheet: Sheet, order: Ints | None, degrees: Ints | None) -> None:
        graph = sheet.graph
        shown = graph.content, order, degrees, sheet.selected_nodes, self._workspace.theme
        if same(shown, self._shown):
            return
        is_reshaped = graph.node_count != len(self.nodes) or columns_of(graph) != self.columns
        if is_reshaped:
            self.beginResetModel()
        if graph.content is not self.graph.content:
            self._features = {}
        self.sheet, self.graph, self._degrees, self._shown = sheet, graph, degrees, shown
        self.columns = columns_of(graph)
        self.nodes = np.arange(graph.node_count) if order is None else order
        self._is_selected = np.zeros(graph.node_count, dtype=bool)
        self._is_selected[sheet.selected_nodes] = True
        if is_reshaped:
            self.endResetModel()
        elif graph.node_count:
            last = self.index(graph.node_count - 1, len(self.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.nodes)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole:
            column = self.columns[section]
            return column.title + {False: "↑", True: "↓", None: ""}[self.marks.get(column)]
        if orientation == Qt.Orientation.Horizontal and role == Role.ToolTipRole:
            return as_tooltip(f"{_TIPS[self.columns[section].kind]} Click to sort.")
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or self.columns[index.column()].kind == "neighbors":
            return Qt.ItemFlag.ItemIsEnabled
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = 0) -> Any:
        if role in (Role.DisplayRole, Role.EditRole):
            kind, title = self.columns[index.column()]
            text = self._text(int(self.nodes[index.row()]), index.column())
            if role == Role.EditRole or kind != "attribute":
                return text
            name = value_name(self.graph, title, text)
            return text if name == text else f"{name} ({text})"  # the code is what one types
        if role == Role.BackgroundRole and self._is_selected[self.nodes[index.row()]]:
            return QColor(self._workspace.theme.accent_wash)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        node, text = int(self.nodes[index.row()]), str(value).strip()
        self.was_refused = False
        is_current = self.sheet.graph.content is self.graph.content
        if not is_current or text == self._text(node, index.column()):
            return False
        try:
            self.sheet.edit("edit value", self._edit(node, index.column(), text))
        except InputError as error:
            self.was_refused = True
            self.refused.emit(str(error))
            return False
        return True

    def _text(self, node: int, column: int) -> str:
        graph, (kind, title) = self.graph, self.columns[column]
        if kind == "id":
            return str(graph.ids[node])
        if kind == "attribute":
            return value_text(graph.node_attributes[title][node])
        if kind == "neighbors":
            return "" if self._degrees is None else str(self._degrees[node])
        if graph.features is not None and node not in self._features:
            self._features[node] = features_text(node_features(graph, node))
        return self._features.get(node, "")

    def _edit(self, node: int, column: int, text: str) -> Edit:
        graph, (kind, title) = self.graph, self.columns[column]
        if kind == "id":
            return set_id(graph, node, text)
        if kind == "attribute":
            nodes = self.sheet.selected_nodes if self._is_selected[node] else np.array([node])
            return set_value(graph, title, nodes, text)
        if graph.features is not None:
            return SetFeatures(node, parse_features(text, feature_count(graph)))
        # The first features that are typed say how many every node has.
        values = parse_features(text, max(len(feature_words(text)), 1))
        zeros = np.zeros((graph.node_count, len(values)), np.float32)
        return Together((SetField("features", zeros), SetFeatures(node, values)))
