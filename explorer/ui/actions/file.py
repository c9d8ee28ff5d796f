from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from explorer.ui.actions import export
from explorer.ui.actions.action import Action
from explorer.ui.state.sheet import empty_graph

if TYPE_CHECKING:
    from explorer.ui.window import Window

Key = QKeySequence.StandardKey


def _new(window: Window) -> None:
    def start() -> None:
        window.opener.open(empty_graph())
        window.workspace.set_tool("draw")

    window.may_discard(start)


ACTIONS = (
    Action(
        "new",
        "&File",
        "&New",
        "Draw a new graph",
        _new,
        (Key.New,),
        "file-plus-outline",
        toolbar=10,
    ),
    Action(
        "open",
        "&File",
        "&Open…",
        "Open a graph file or a project",
        lambda w: w.opener.choose_file(),
        (Key.Open,),
        "folder-open-outline",
        toolbar=11,
    ),
    Action(
        "open folder",
        "&File",
        "Open a &folder…",
        "Open a dataset that is a folder of files",
        lambda w: w.opener.choose_folder(),
        ("Ctrl+Shift+O",),
    ),
    Action(
        "save",
        "&File",
        "&Save",
        "Save the graph, the trained models and the view as a project",
        lambda w: w.saver.save(),
        (Key.Save,),
        "content-save-outline",
        starts_section=True,
        toolbar=12,
    ),
    Action(
        "save as",
        "&File",
        "Save &as…",
        "Save the project under another name",
        lambda w: w.saver.save_as(),
        ("Ctrl+Shift+S",),
    ),
    *export.ACTIONS,
    Action(
        "quit",
        "&File",
        "&Quit",
        "Close the window",
        lambda w: w.close(),
        ("Ctrl+Q",),
        starts_section=True,
    ),
)
