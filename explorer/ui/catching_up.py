"""A click or a key never reaches a control that still stands for what was there before."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QWindow

from explorer.ui.state.workspace import Workspace

_GESTURES = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.Wheel,
    QEvent.Type.KeyPress,
)


class CatchingUp(QObject):
    """Qt delivers all waiting input before any timer, so a quick gesture can outrun a refresh."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace

    def watch(self, surface: QWindow) -> None:
        """The system's window gets a gesture before Qt decides which widget it is for."""
        surface.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _GESTURES:
            self._workspace.catch_up()
        return False
