"""A toolbar that gives up words, not buttons, when the window is narrow."""

from collections.abc import Mapping
from itertools import groupby

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton

_WORDS, _ICON = Qt.ToolButtonStyle.ToolButtonTextBesideIcon, Qt.ToolButtonStyle.ToolButtonIconOnly


class Toolbar(QToolBar):
    def __init__(self, actions: Mapping[int, QAction]) -> None:
        """By their places. Those with the same tens stand together."""
        super().__init__("Tools")
        self.setMovable(False)
        self.setIconSize(QSize(20, 20))
        self.toggleViewAction().setVisible(False)
        self._groups: list[list[QToolButton]] = []
        for _, places in groupby(sorted(actions), lambda place: place // 10):
            if self._groups:
                self.addSeparator()
            group = [actions[place] for place in places]
            self.addActions(group)
            buttons = map(self.widgetForAction, group)
            self._groups.append([each for each in buttons if isinstance(each, QToolButton)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The first groups lose their words first: everyone knows the icons of Open and Undo."""
        for wordless in range(len(self._groups) + 1):
            for index, group in enumerate(self._groups):
                for each in group:
                    each.setToolButtonStyle(_ICON if index < wordless else _WORDS)
            if self.sizeHint().width() <= self.width():
                break
