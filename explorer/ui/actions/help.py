from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from explorer.ui.actions.action import Action
from explorer.ui.shell import Shell

_TITLE = "Shortcuts and gestures"
_GESTURES = {
    "Getting around": (
        ("Wheel, or pinch", "Zoom at the pointer"),
        ("Right- or middle-drag", "Pan"),
        ("Two fingers, or {alt}drag", "Pan"),
        ("{shift}arrow key", "Move the selected nodes, or pan if there are none"),
        ("Right-click", "A menu for what is under the pointer"),
        ("Point at the legend", "Light up a class; click to select it"),
        ("Tab", "Go from one compared graph to the other, and on through the controls"),
        ("Esc", "End a gesture, a focus or a selection"),
    ),
    "Select tool": (
        ("Click", "Select a node or an edge"),
        ("Drag the background", "Select the nodes in a box"),
        ("{shift}click, {shift}drag", "Add to the selection"),
        ("Drag a node", "Move it, with all that is selected"),
        ("Double-click a node", "Rename it"),
    ),
    "Draw tool": (
        ("Click the background", "Add a node"),
        ("Drag from a node", "Add an edge, to a new node if none is there"),
        ("Click node after node", "Add a path; Esc ends it"),
        ("Drag out and back", "Add a self-loop"),
    ),
    "Paint and Erase tools": (
        ("Click, or drag across", "Paint or delete all that the stroke touches"),
        ("0 to 9", "Choose the class to paint"),
    ),
    "Node table": (
        ("{shift}Up or Down", "Select several rows"),
        ("{ctrl}Up or Down", "Pass over rows"),
        ("{shift}Space", "Add the row to the selection, or take it out"),
    ),
}


def _native(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText)


def _sections(actions: list[Action]) -> dict[str, list[tuple[str, str]]]:
    held = {key: _native(QKeySequence(f"{key}+X"))[:-1] for key in ("shift", "alt", "ctrl")}
    sections = {
        title: [(gesture.format(**held), effect) for gesture, effect in rows]
        for title, rows in _GESTURES.items()
    }
    for action in actions:
        if action.shortcuts:
            keys = _native(action.shortcuts[0])
            menu = action.menu.partition("/")[0].replace("&", "")
            sections.setdefault(f"{menu} menu", []).append((keys, action.tip))
    return sections


def _show_shortcuts(window: Shell, actions: list[Action]) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle(_TITLE)
    dialog.finished.connect(dialog.deleteLater)
    table = QTreeWidget(dialog)
    table.setAccessibleName(_TITLE)
    table.setColumnCount(2)
    table.setHeaderHidden(True)
    table.setRootIsDecorated(False)
    table.setItemsExpandable(False)
    table.setStyleSheet("QTreeView::item { padding: 3px 8px; }")
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
    bold = table.font()
    bold.setBold(True)
    for title, rows in _sections(actions).items():
        section = QTreeWidgetItem(table, [title])
        section.setFont(0, bold)
        section.addChildren([QTreeWidgetItem(list(row)) for row in rows])
    table.expandAll()
    QVBoxLayout(dialog).addWidget(table)
    dialog.resize(860, 600)
    dialog.show()


def shortcuts_action(actions: list[Action]) -> Action:
    tip = "List the keys and mouse gestures"
    return Action(
        "shortcuts", "&Help", f"&{_TITLE}", tip, lambda w: _show_shortcuts(w, actions), ("F1",)
    )
