"""The Paint tool's controls: which class, how broad a brush, and a new class."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from explorer.looks.colors import class_colors, hex_code
from explorer.ui.state.brush import NO_CLASS, SIZES
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.controls import Form, Segments, button, row
from explorer.ui.widgets.text import explain

_DOT = 18
_MOST_CLASSES = 500


class ClassPicker(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, brush = workspace, workspace.brush
        self._names: list[str] = []
        self._shown: object = None
        self.classes, self.entry = QListWidget(), QLineEdit()
        explain(self.classes, "Classes", "The class to paint. Keys 0 to 9 choose one.")
        self.classes.setFlow(QListView.Flow.LeftToRight)
        self.classes.setWrapping(True)
        self.classes.setResizeMode(QListView.ResizeMode.Adjust)
        self.classes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.classes.setIconSize(QSize(_DOT, _DOT))
        self.classes.setSpacing(3)
        self.classes.setMinimumHeight(90)
        self.classes.setMaximumHeight(150)
        self.classes.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # the number keys stay with the canvas
        self.classes.currentRowChanged.connect(lambda at: brush.choose(self._names[at]))
        explain(self.entry, "New class", "A name for another class.")
        self.entry.returnPressed.connect(self._add)
        self.add_button = button("Add class", "Paint with a new class.", self._add, "plus")
        self.sizes = Segments("Brush", "How much one stroke covers.", brush.resize)
        self.fill_button = button(
            "Paint the selection",
            "Give every selected node the chosen class.",
            lambda: brush.paint(workspace.active_sheet, workspace.active_sheet.selected_nodes),
        )
        self.clear_button = button("Clear all", "Take every node's class away.", self._clear)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(10)
        adder = row(self.entry, self.add_button, stretch=0)
        for widget in (
            self.classes,
            adder,
            Form(self.sizes),
            row(self.fill_button, self.clear_button),
        ):
            layout.addWidget(widget)

    def refresh(self) -> None:
        brush, theme = self._workspace.brush, self._workspace.theme
        with QSignalBlocker(self.classes):
            if self._shown != (brush.classes, theme):
                self._shown = brush.classes, theme
                self._fill()
            at = self._names.index(brush.name) if brush.name in self._names else -1
            self.classes.setCurrentRow(at)
        self.entry.setPlaceholderText(f"New class, such as {brush.unused_name()}")
        self.sizes.offer(SIZES, brush.radius)
        self.fill_button.setEnabled(len(self._workspace.active_sheet.selected_nodes) > 0)

    def _fill(self) -> None:
        names, theme = self._workspace.brush.classes[:_MOST_CLASSES], self._workspace.theme
        self._names = [*names, NO_CLASS]
        colors = [*map(hex_code, class_colors(np.arange(len(names)))), theme.blank_node]
        self.classes.clear()
        for name, color in zip(self._names, colors, strict=True):
            text = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 220)
            self.classes.addItem(QListWidgetItem(_dot(color), text or "no class"))
        self.classes.setStyleSheet(
            "QListView { outline: none; padding: 4px; }"
            "QListView::item { padding: 5px 8px; border-radius: 7px; }"
            "QListView::item { border: 2px solid transparent; }"
            f"QListView::item:selected {{ border-color: {theme.accent}; color: {theme.text};"
            f" background: {theme.accent_wash}; }}"
        )

    def _clear(self) -> None:
        sheet = self._workspace.active_sheet
        self._workspace.brush.paint(sheet, np.arange(sheet.graph.node_count), NO_CLASS)

    def _add(self) -> None:
        brush = self._workspace.brush
        brush.choose(self.entry.text().strip() or brush.unused_name())
        self.entry.clear()


def _dot(color: str) -> QIcon:
    picture = QPixmap(4 * _DOT, 4 * _DOT)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(color))
        painter.drawEllipse(picture.rect())
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # else Qt tints it
    return icon
