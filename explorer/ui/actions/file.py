from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog

from explorer.files.formats import FORMATS
from explorer.ui.actions.action import Action
from explorer.ui.state.sheet import empty_graph

if TYPE_CHECKING:
    from explorer.ui.window import Window

Key = QKeySequence.StandardKey


def _new(window: Window) -> None:
    window.open(empty_graph())
    window.workspace.set_tool("draw")


def _open(window: Window) -> None:
    patterns = " ".join(f"*{suffix}" for format in FORMATS for suffix in format.suffixes if suffix)
    path, _ = QFileDialog.getOpenFileName(window, "Open", "", f"Graphs ({patterns});;All files (*)")
    if path:
        window.open(path)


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
        "Open a graph file",
        _open,
        (Key.Open,),
        "folder-open-outline",
        toolbar=11,
    ),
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
