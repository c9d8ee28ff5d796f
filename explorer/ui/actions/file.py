from PySide6.QtGui import QKeySequence

from explorer.ui.actions import export
from explorer.ui.actions.action import Action
from explorer.ui.saving.opener import Opener
from explorer.ui.saving.saver import Saver
from explorer.ui.shell import Shell
from explorer.ui.state.sheet import empty_graph

Key = QKeySequence.StandardKey


def _new(window: Shell, opener: Opener) -> None:
    def start() -> None:
        opener.open(empty_graph())
        window.workspace.set_tool("draw")

    window.workspace.may_discard(start)


def actions(saver: Saver, opener: Opener) -> tuple[Action, ...]:
    return (
        Action(
            "new",
            "&File",
            "&New",
            "Draw a new graph",
            lambda w: _new(w, opener),
            (Key.New,),
            "file-plus-outline",
            toolbar=10,
        ),
        Action(
            "open",
            "&File",
            "&Open…",
            "Open a graph file or a project",
            lambda _: opener.choose_file(),
            (Key.Open,),
            "folder-open-outline",
            toolbar=11,
        ),
        Action(
            "open folder",
            "&File",
            "Open a &folder…",
            "Open a dataset that is a folder of files",
            lambda _: opener.choose_folder(),
            ("Ctrl+Shift+O",),
        ),
        Action(
            "save",
            "&File",
            "&Save",
            "Save the graph, the trained models and the view as a project",
            lambda _: saver.save(),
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
            lambda _: saver.save_as(),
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
