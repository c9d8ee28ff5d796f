from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from explorer.graph.edits import Remove
from explorer.ui.actions.action import Action

if TYPE_CHECKING:
    from explorer.ui.window import Window

Key = QKeySequence.StandardKey


def _delete(window: Window) -> None:
    sheet = window.sheet
    sheet.edit("delete", Remove(sheet.selected_nodes, sheet.selected_edges))


def _has_selection(window: Window) -> bool:
    return len(window.sheet.selected_nodes) + len(window.sheet.selected_edges) > 0


def _tool(name: str, tip: str, key: str, icon: str, place: int) -> Action:
    return Action(
        name,
        "&Edit",
        name.capitalize(),
        tip,
        lambda w: w.workspace.set_tool(name),
        (key,),
        icon,
        starts_section=place % 10 == 0,
        toolbar=place,
        is_checked=lambda w: w.workspace.tool == name,
    )


ACTIONS = (
    Action(
        "undo",
        "&Edit",
        "&Undo",
        "Undo the last change",
        lambda w: w.workspace.document.undo_stack.undo(),
        (Key.Undo,),
        "undo",
        toolbar=20,
        is_enabled=lambda w: w.workspace.document.undo_stack.canUndo(),
    ),
    Action(
        "redo",
        "&Edit",
        "&Redo",
        "Redo what was undone",
        lambda w: w.workspace.document.undo_stack.redo(),
        (Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"),
        "redo",
        toolbar=21,
        is_enabled=lambda w: w.workspace.document.undo_stack.canRedo(),
    ),
    Action(
        "delete",
        "&Edit",
        "&Delete",
        "Delete the selection",
        _delete,
        (Key.Delete, "Backspace"),
        starts_section=True,
        is_enabled=_has_selection,
    ),
    Action(
        "select all",
        "&Edit",
        "Select &all",
        "Select every node",
        lambda w: w.sheet.select(range(w.sheet.graph.node_count)),
        (Key.SelectAll,),
    ),
    _tool("draw", "Add nodes and edges", "D", "pencil-outline", 30),
    _tool("select", "Select and move nodes", "S", "cursor-default-outline", 31),
    _tool("erase", "Delete nodes and edges", "E", "eraser", 33),
)
