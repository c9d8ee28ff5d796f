"""A number that can be typed, dragged, or stepped with the arrow keys."""

import math
import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from explorer.errors import InputError
from explorer.looks.amounts import number_text
from explorer.ui.widgets.text import explain

_PIXELS_PER_TENTH = 4
_ARROWS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d,])[1-9]\d{0,2},\d{3}(?![\d,.])")
_TIP = "Type a number or a fraction, drag it up or down, or press the arrow keys."


def typed_number(text: str) -> float:
    """With a decimal point or comma, or as a fraction or a percentage."""
    plain = text.strip().replace("−", "-")
    if _THOUSANDS_OR_DECIMALS.search(plain):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise InputError(f"'{text}' reads two ways. Type {whole} or {decimal}.")
    top, is_fraction, bottom = plain.removesuffix("%").replace(",", ".").partition("/")
    try:
        number = float(top) / (float(bottom) if is_fraction else 1)
    except ValueError, ZeroDivisionError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"'{text}' is no number. Type one such as -2, 0.5 or 1/3.")
    return number / 100 if plain.endswith("%") else number


class NumberCell(QLineEdit):
    def __init__(
        self, on_value: Callable[[float, object], object], on_problem: Callable[[str], object]
    ) -> None:
        """`on_value` also gets the drag that the value is part of, if any."""
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter, maxLength=20)
        self._on_value, self._on_problem = on_value, on_problem
        self._value = 0.0
        self._pressed: tuple[QPointF, float] | None = None
        self._drag: object = None
        self.setFixedSize(36, 23)
        self.setStyleSheet("QLineEdit { padding: 0; min-height: 0; border-radius: 4px; }")
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a drag leaves the keys to the window
        self.editingFinished.connect(self._take_text)

    def show_value(self, name: str, value: float) -> None:
        if name != self.accessibleName():
            explain(self, name, f"{name}. {_TIP}")
        self._value = value if math.isfinite(value) else 0.0  # as a model reads a missing one
        if not self.isModified() and (text := number_text(self._value, ".6g")) != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.isModified():
            super().mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._drag = (event.globalPosition(), self._value), None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            super().mouseMoveEvent(event)
            return
        start, value = self._pressed
        moved = event.globalPosition() - start
        if self._drag is not None or moved.manhattanLength() >= QApplication.startDragDistance():
            self._drag = self._drag or object()
            tenths = round((moved.x() - moved.y()) / _PIXELS_PER_TENTH)
            self._give(lambda: round(value + tenths / 10, 5), self._drag)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and self._drag is None:
            self.setFocus()
            self.selectAll()
        self._pressed = self._drag = None

    def hideEvent(self, event: QHideEvent) -> None:
        """What it stood for is gone, as after an undo in the middle of a drag."""
        self._pressed = self._drag = None
        self.setModified(False)
        super().hideEvent(event)

    def event(self, event: QEvent) -> bool:
        """With nothing typed, undo and redo are the window's."""
        is_shortcut = event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and not self.isModified():
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS:
            self._take_text()
            self._give(lambda: round(self._value + _ARROWS[key], 5))
        elif key == Qt.Key.Key_Escape:
            self.setModified(False)
            self.show_value(self.accessibleName(), self._value)
            self.clearFocus()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take_text()
            self.clearFocus()  # so that Space and the arrows are the window's again
        else:
            super().keyPressEvent(event)

    def _take_text(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._give(lambda: typed_number(self.text()))
            self.show_value(self.accessibleName(), self._value)

    def _give(self, read: Callable[[], float], drag: object = None) -> None:
        try:
            if (value := read()) != self._value:
                self._on_value(value, drag)
                self._value = value
            self._on_problem("")
        except InputError as error:
            self._on_problem(str(error))
