"""The canvas's context menu, made of the window's own actions."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QTimer
from PySide6.QtWidgets import QMenu

from explorer.arrays import Floats

if TYPE_CHECKING:
    from explorer.ui.canvas.canvas import Canvas

_FOR_NODES = (
    ("rename", "connect", "loop"),
    ("select neighbors", "focus"),
    ("cut", "copy", "duplicate", "delete"),
)
_FOR_EDGES = (("rename", "reverse", "delete"),)
_FOR_NOTHING = (
    ("add node", "paste", "select all"),
    ("find", "fit"),
    ("force layout", "circular layout", "tree layout"),
    ("edge list", "generate"),
)


def show_menu(canvas: Canvas, pixel: Floats) -> None:
    """For what is selected. It offers only what can be done."""
    canvas.workspace.changed.emit()  # now, so that the actions know of the click's selection
    sheet, commands = canvas.sheet, {each.objectName(): each for each in canvas.window().actions()}
    for_others = _FOR_EDGES if len(sheet.selected_edges) else _FOR_NOTHING
    menu = QMenu(canvas)
    menu.setToolTipsVisible(True)
    for section in _FOR_NODES if len(sheet.selected_nodes) else for_others:
        menu.addSeparator()
        menu.addActions([commands[name] for name in section if commands[name].isEnabled()])

    def close() -> None:
        canvas.menu_place = None
        menu.deleteLater()

    # A menu hides before it runs the chosen action, which may want to know where it stood.
    menu.aboutToHide.connect(lambda: QTimer.singleShot(0, menu, close))
    canvas.menu_place = canvas.camera.to_drawing(pixel)
    menu.popup(canvas.mapToGlobal(QPointF(*pixel).toPoint()))
