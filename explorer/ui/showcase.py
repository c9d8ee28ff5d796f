"""A plot or a table in the canvas's place. Meanwhile the canvas stands, small, under the tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QVBoxLayout, QWidget

from explorer.ui.canvas.stage import Stage
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import button, row
from explorer.ui.widgets.text import Label

_UNLIMITED = 2**24 - 1  # Qt's largest size
_CANVAS_SHARE = 0.42  # of the side column's height


class Showcase(QWidget):
    """The exhibit is the tab's own widget, so it goes on following the tab and its gestures."""

    def __init__(self, workspace: Workspace, stage: Stage, side: QSplitter) -> None:
        super().__init__()
        self._workspace, self._stage, self._side = workspace, stage, side
        self.exhibit: QWidget | None = None
        self._wanted: QWidget | None = None
        self._most_height = _UNLIMITED
        self.title = Label(role="heading")
        tip = "Put it back into the panel, and the graph here"
        self.back_button = button("Back to the graph", tip, self.give_back, "arrow-collapse")
        self._stand_in = Label(role="muted")
        self._stand_in.setParent(self)
        self._stand_in.hide()
        holder, self.page = QWidget(), QWidget()
        for each in (holder, self.page):
            each.setObjectName("panel")
        self._holder = QVBoxLayout(holder)
        self._holder.setContentsMargins(0, 0, 0, 0)
        self._holder.addStretch(1)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(holder)
        page = QVBoxLayout(self.page)
        page.setContentsMargins(20, 10, 20, 12)
        page.addWidget(row(self.title, self.back_button, stretch=0))
        page.addWidget(area, 1)
        self.page.hide()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self.page)
        self._column.addWidget(stage)

    def follow(self, wanted: QWidget | None) -> None:
        """After a refresh. What a view wants here comes once, so that the user can send it back."""
        exhibit = self.exhibit
        if exhibit is not None and (
            exhibit.isHidden() or not self._stand_in.isVisibleTo(self._side)
        ):
            self.give_back()
        if wanted is not None and wanted is not self._wanted:
            self.take(wanted)
        self._wanted = wanted
        if self.exhibit is not None:
            self.title.setText(self.exhibit.accessibleName())
            self._stand_in.setText(f"Shown large on the left: {self.exhibit.accessibleName()}")

    def take(self, exhibit: QWidget) -> None:
        if exhibit is self.exhibit or not exhibit.isVisibleTo(self._side):
            return
        self._return_exhibit()
        _swap(exhibit, self._stand_in)
        self._stand_in.setMaximumHeight(2 * self._stand_in.fontMetrics().lineSpacing())
        self._stand_in.show()
        self.exhibit, self._most_height = exhibit, exhibit.maximumHeight()
        if exhibit.minimumHeight() < self._most_height:
            exhibit.setMaximumHeight(_UNLIMITED)
        else:  # it sets its own height, and will go on doing so
            self._most_height = 0
        exhibit.setProperty("is_large", True)  # for one that limits its own size
        self._holder.insertWidget(0, exhibit, 1000)
        exhibit.show()
        if self.page.isHidden():
            self._side.addWidget(self._stage)
            self.page.show()
            height = round(_CANVAS_SHARE * self._side.height())
            self._side.setSizes([self._side.height() - height, height])
            self._stage.current.setFocus()
        self._workspace.touch()

    def give_back(self) -> None:
        if self.exhibit is not None:
            self._return_exhibit()
            self.page.hide()
            self._column.addWidget(self._stage)
            self._stage.show()
            self._stage.current.setFocus()
            self._workspace.touch()

    def _return_exhibit(self) -> None:
        exhibit, self.exhibit = self.exhibit, None
        if exhibit is None:
            return
        is_hidden = exhibit.isHidden()
        self._holder.removeWidget(exhibit)
        _swap(self._stand_in, exhibit)
        self._stand_in.setParent(self)
        self._stand_in.hide()
        if self._most_height:
            exhibit.setMaximumHeight(self._most_height)
        exhibit.setProperty("is_large", False)
        exhibit.setHidden(is_hidden)


def _swap(old: QWidget, new: QWidget) -> None:
    parent = old.parentWidget()
    layout = parent.layout() if parent else None
    assert layout is not None, "an exhibit stands in a layout"
    layout.replaceWidget(old, new)
