"""Buttons and pickers. Their callbacks hear only of the user's choices, never of a refresh."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from explorer.ui.style import set_icon
from explorer.ui.widgets.text import Label, explain

_SEGMENT_PADDING = 6  # pixels that a segment needs besides its text


def button(
    text: str, tip: str, on_click: Callable[[], object], icon: str = "", primary: bool = False
) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", "primary" if primary else "")
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    explain(made, text or tip, tip)
    if icon:
        set_icon(made, icon)
    made.clicked.connect(lambda: on_click())
    return made


def icon_button(
    icon: str, tip: str, on_click: Callable[[], object], primary: bool = False
) -> QToolButton:
    made = QToolButton()
    made.setProperty("role", "primary" if primary else "")
    set_icon(made, icon)
    explain(made, tip, tip)
    made.clicked.connect(lambda: on_click())
    return made


def row(*widgets: QWidget, stretch: int | None = None) -> QWidget:
    """Side by side. The widget at index `stretch` takes the spare room."""
    return _lined_up(QHBoxLayout(), 6, widgets, stretch)


def column(*widgets: QWidget, stretch: int | None = None) -> QWidget:
    return _lined_up(QVBoxLayout(), 10, widgets, stretch)


def _lined_up(
    layout: QBoxLayout, spacing: int, widgets: Iterable[QWidget], stretch: int | None
) -> QWidget:
    box = QWidget()
    box.setLayout(layout)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, index == stretch)
    return box


class Form(QWidget):
    """Controls in a column, each after its accessible name."""

    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setHorizontalSpacing(12)
        self._rows.setVerticalSpacing(6)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for control in controls:
            self.add(control)

    def add(self, control: QWidget) -> None:
        label = Label(control.accessibleName(), wraps=False)
        label.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        label.setToolTip(control.toolTip())
        self._rows.addRow(label, control)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_row(self, control: QWidget, shown: bool) -> None:
        if control.isHidden() == shown:
            self._rows.setRowVisible(control, shown)


class Picker(QComboBox):
    """One of several values, from a list that may change."""

    def __init__(self, name: str, tip: str, on_choice: Callable[[Any], object]) -> None:
        super().__init__()
        explain(self, name, tip)
        self._choices: dict[Any, str] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(lambda index: on_choice(list(self._choices)[index]))

    def offer(self, choices: Mapping[Any, str], current: object) -> None:
        if list(choices.items()) != list(self._choices.items()):
            self._choices = dict(choices)
            self.clear()
            self.addItems(list(choices.values()))
        self.setCurrentIndex(list(choices).index(current) if current in choices else -1)

    def changeEvent(self, event: QEvent) -> None:
        """At each change of style, Qt makes the list a new delegate and keeps the old one."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            for each in self.findChildren(QAbstractItemDelegate):
                if each is not self.itemDelegate():
                    each.deleteLater()

    def showPopup(self) -> None:
        view = self.view()
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + 32, self.window().width()))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long choice off in the middle of a letter."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        field = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        text = self.currentText() or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, field.width()
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change what passes under the pointer


class Segments(QFrame):
    """One of a few values, all in view: on two lines if one is too short."""

    def __init__(self, name: str, tip: str, on_choice: Callable[[Any], object]) -> None:
        super().__init__()
        explain(self, name, tip)
        self.setObjectName("segments")
        self.buttons: dict[Any, QPushButton] = {}
        self._choices: dict[Any, str] = {}
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(lambda index: on_choice(list(self._choices)[index]))
        self._lines = QHBoxLayout(), QHBoxLayout()
        self._break = 0  # how many stand on the first line
        lines = QVBoxLayout(self)
        lines.setContentsMargins(2, 2, 2, 2)
        lines.setSpacing(0)
        for line in self._lines:
            lines.addLayout(line)

    def offer(self, choices: Mapping[Any, str], current: object) -> None:
        if list(choices.items()) != list(self._choices.items()):
            for old in self.buttons.values():
                self._group.removeButton(old)
                old.hide()
                old.deleteLater()
            self._choices, self.buttons = dict(choices), {}
            for index, (value, text) in enumerate(choices.items()):
                made = self.buttons[value] = QPushButton(text.replace("&", "&&"))
                made.setCheckable(True)
                made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                made.setAccessibleName(f"{self.accessibleName()}: {text}")
                made.setToolTip(self.toolTip())
                self._group.addButton(made, index)
                self._lines[0].addWidget(made)
                made.show()
            self._break = 0
            self._arrange()
        if current in self.buttons:
            self.buttons[current].setChecked(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        measure = QFontMetrics(bold).horizontalAdvance
        widths = [measure(text) + _SEGMENT_PADDING for text in self._choices.values()]
        first = len(widths) if sum(widths) <= self.width() else (len(widths) + 1) // 2
        if first != self._break:
            self._break = first
            for index, each in enumerate(self.buttons.values()):
                for line in self._lines:
                    line.removeWidget(each)
                self._lines[index >= first].addWidget(each, widths[index])


class Fold(QWidget):
    """Content that stays out of the way until its title is clicked."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self.handle = QToolButton()
        self.handle.setObjectName("fold")
        self.handle.setText(title)
        self.handle.setCheckable(True)
        self.handle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.handle.toggled.connect(self._show)
        explain(self.handle, title, "Show or hide this section")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.handle)
        layout.addWidget(content)
        self._show(False)

    def _show(self, is_open: bool) -> None:
        set_icon(self.handle, "chevron-down" if is_open else "chevron-right")
        self.content.setVisible(is_open)
