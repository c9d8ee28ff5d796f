import numpy as np
from PySide6.QtGui import QKeySequence

from explorer.graph.edits import Remove
from explorer.graph.finding import within_hops
from explorer.ui.actions import graph
from explorer.ui.actions.action import Action
from explorer.ui.shell import Shell

Key = QKeySequence.StandardKey


def _delete(window: Shell) -> None:
    sheet = window.sheet
    sheet.edit("delete", Remove(sheet.selected_nodes, sheet.selected_edges))


def _undo(window: Shell) -> None:
    stack = window.workspace.document.undo_stack
    stack.undo()
    window.workspace.notices.tell(f"Undone: {stack.redoText()}.")


def _redo(window: Shell) -> None:
    stack = window.workspace.document.undo_stack
    stack.redo()
    window.workspace.notices.tell(f"Done again: {stack.undoText()}.")


def _cut(window: Shell) -> None:
    window.workspace.clipboard.copy(window.sheet)
    _delete(window)


def _rename(window: Shell) -> None:
    canvas, node = window.stage.current, window.sheet.focus
    if node is None:
        (edge,) = window.sheet.selected_edges.tolist()
        canvas.edge_editor.open(edge)
    else:
        canvas.reveal(np.array([node]))
        canvas.name_editor.open(node)


def _select_neighbors(window: Shell) -> None:
    sheet = window.sheet
    near = within_hops(sheet.graph.structure, sheet.selected_nodes, 1)
    sheet.select(np.r_[np.setdiff1d(near, sheet.selected_nodes), sheet.selected_nodes])


def _invert(window: Shell) -> None:
    sheet = window.sheet
    sheet.select(np.delete(np.arange(sheet.graph.node_count), sheet.selected_nodes))


def _has_selection(window: Shell) -> bool:
    return len(window.sheet.selected_nodes) + len(window.sheet.selected_edges) > 0


def _use(window: Shell, tool: str) -> None:
    window.workspace.set_tool(tool)
    if tool == "paint":  # the open tab decides what the colors mean, and this one has the classes
        window.tabs.open("Graph")
        window.stage.current.setFocus()


def _tool(name: str, tip: str, key: str, icon: str, place: int) -> Action:
    return Action(
        name,
        "&Edit",
        name.capitalize(),
        tip,
        lambda w: _use(w, name),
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
        _undo,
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
        _redo,
        (Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"),
        "redo",
        toolbar=21,
        is_enabled=lambda w: w.workspace.document.undo_stack.canRedo(),
    ),
    Action(
        "cut",
        "&Edit",
        "Cu&t",
        "Copy the selection and delete it",
        _cut,
        (Key.Cut,),
        starts_section=True,
        is_enabled=_has_selection,
    ),
    Action(
        "copy",
        "&Edit",
        "&Copy",
        "Copy the selection; other programs get an edge list",
        lambda w: w.workspace.clipboard.copy(w.sheet),
        (Key.Copy,),
        is_enabled=_has_selection,
    ),
    Action(
        "paste",
        "&Edit",
        "&Paste",
        "Paste copied nodes, or text as an edge list",
        lambda w: w.workspace.clipboard.paste(w.sheet, w.stage.current.place),
        (Key.Paste,),
        is_enabled=graph.is_editable,
    ),
    Action(
        "duplicate",
        "&Edit",
        "Dup&licate",
        "Put a copy of the selection beside it",
        lambda w: w.workspace.clipboard.duplicate(w.sheet),
        ("Ctrl+D",),
        is_enabled=lambda w: _has_selection(w) and graph.is_editable(w),
    ),
    Action(
        "delete",
        "&Edit",
        "&Delete",
        "Delete the selection",
        _delete,
        ("Del", "Backspace"),  # on X11, the standard keys include Ctrl+D
        is_enabled=_has_selection,
    ),
    Action(
        "rename",
        "&Edit",
        "Re&name, or set the edge's value",
        "Type the selected node's name, or the selected edge's weight or label",
        _rename,
        ("F2",),
        is_enabled=lambda w: len(w.sheet.selected_nodes) + len(w.sheet.selected_edges) == 1,
    ),
    Action(
        "find",
        "&Edit",
        "&Find a node…",
        "Find a node by its name",
        lambda w: w.stage.current.find_bar.open(),
        (Key.Find,),
        starts_section=True,
    ),
    Action(
        "select all",
        "&Edit",
        "Select &all",
        "Select every node",
        lambda w: w.sheet.select(np.arange(w.sheet.graph.node_count)),
        (Key.SelectAll,),
    ),
    Action(
        "select neighbors",
        "&Edit",
        "Select nei&ghbors",
        "Add their neighbors to the selected nodes",
        _select_neighbors,
        ("G",),
        is_enabled=graph.has_nodes_selected,
    ),
    Action(
        "invert selection",
        "&Edit",
        "&Invert selection",
        "Select the nodes that are not selected",
        _invert,
        ("Ctrl+Shift+I",),
    ),
    _tool("draw", "Add nodes and edges", "D", "pencil-outline", 30),
    _tool("select", "Select and move nodes", "S", "cursor-default-outline", 31),
    _tool("paint", "Paint classes onto nodes, for a model to learn", "P", "brush-outline", 32),
    _tool("erase", "Delete nodes and edges", "E", "eraser", 33),
    *graph.ACTIONS,
)
