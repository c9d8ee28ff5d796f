"""Finds a tab's plots and tables, and gives each a button that puts it on the stage."""

import inspect
from collections.abc import Callable, Iterator

from PySide6.QtCore import QEvent, QObject, QPoint, QSize
from PySide6.QtWidgets import QListView, QListWidget, QTableView, QToolButton, QTreeView, QWidget

from explorer.ui.widgets.controls import icon_button

_LOWEST = 60  # pixels; what is lower and paints itself is a control
_BUTTON = QSize(20, 24)  # as wide as the panel's margin, so that it covers nothing


def paints_itself(widget: QWidget) -> bool:
    return inspect.isfunction(type(widget).paintEvent)


def _is_table(widget: QWidget) -> bool:
    is_control = isinstance(widget, QListWidget)  # these hold things to tick or to choose
    return isinstance(widget, QTableView | QTreeView | QListView) and not is_control


def exhibits_in(parent: QWidget) -> Iterator[QWidget]:
    """The plots and tables on show: what has a name, and is a table or paints its own picture."""
    for child in parent.children():
        if not isinstance(child, QWidget) or child.isHidden() or child.height() < _LOWEST:
            continue
        if child.accessibleName() and (_is_table(child) or paints_itself(child)):
            yield child
        elif not child.isWindow():
            yield from exhibits_in(child)


class EnlargeButtons(QObject):
    """They stand in a panel's right margin, each beside the top of its exhibit."""

    def __init__(self, panel: QWidget, on_click: Callable[[QWidget], object]) -> None:
        super().__init__(panel)
        self._panel, self._on_click = panel, on_click
        self._made: list[QToolButton] = []
        self.buttons: dict[QWidget, QToolButton] = {}
        panel.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self.place()
        return False

    def place(self) -> None:
        tops = {each: each.mapTo(self._panel, QPoint()).y() for each in exhibits_in(self._panel)}
        exhibits = sorted(tops, key=tops.__getitem__)
        while len(self._made) < len(exhibits):
            self._made.append(self._make())
        self.buttons = dict(zip(exhibits, self._made, strict=False))
        for spare in self._made[len(exhibits) :]:
            spare.hide()
        for exhibit, each in self.buttons.items():
            each.move(self._panel.width() - _BUTTON.width(), tops[exhibit])
            each.setAccessibleName(f"Enlarge: {exhibit.accessibleName()}")
            each.show()

    def _make(self) -> QToolButton:
        made: QToolButton = icon_button(
            "arrow-expand",
            "Show this large, in the graph's place",
            lambda: self._click(made),
        )
        made.setObjectName("enlarge")
        made.setParent(self._panel)
        made.setFixedSize(_BUTTON)
        return made

    def _click(self, clicked: QToolButton) -> None:
        """Its exhibit may have gone between the press and the release."""
        for exhibit, each in list(self.buttons.items()):
            if each is clicked:
                self._on_click(exhibit)
