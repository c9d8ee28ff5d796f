from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from explorer.ui.actions.action import Action

if TYPE_CHECKING:
    from explorer.ui.window import Window


def _show_shortcuts(window: Window) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle("Keyboard shortcuts")
    dialog.finished.connect(dialog.deleteLater)
    table = QTreeWidget(dialog)
    table.setAccessibleName("Keyboard shortcuts")
    table.setHeaderLabels(["Keys", "What they do"])
    table.setRootIsDecorated(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    for action in window.commands.declared:
        shortcut = window.commands[action.name].shortcut()
        if keys := shortcut.toString(QKeySequence.SequenceFormat.NativeText):
            QTreeWidgetItem(table, [keys, action.tip])
    QVBoxLayout(dialog).addWidget(table)
    dialog.resize(720, 560)
    dialog.show()


ACTIONS = (
    Action(
        "shortcuts",
        "&Help",
        "&Keyboard shortcuts",
        "List these shortcuts",
        _show_shortcuts,
        ("F1",),
    ),
)
