"""A control for each of a model's settings, made from their Options."""

from collections.abc import Callable, Container
from functools import partial

from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from explorer.models.kinds import all_options
from explorer.models.settings import Option, Settings
from explorer.ui.widgets.controls import Form, Picker
from explorer.ui.widgets.text import explain


class NumberBox(QDoubleSpinBox):
    def __init__(
        self, limits: tuple[float, float], whole: bool, on_choice: Callable[[float], object]
    ) -> None:
        super().__init__()
        self.setLocale(QLocale.c())
        self.setDecimals(0 if whole else 6)
        self.setRange(*limits)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if not whole:
            self.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        self.valueChanged.connect(lambda value: on_choice(round(value) if whole else value))

    def show_value(self, value: float) -> None:
        if value != self.value():  # or a refresh would wipe out what is being typed
            with QSignalBlocker(self):
                self.setValue(value)

    def textFromValue(self, value: float) -> str:
        return f"{value:f}".rstrip("0").rstrip(".")

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change what passes under the pointer


def count_box(name: str, tip: str, highest: int, on_choice: Callable[[float], object]) -> NumberBox:
    box = NumberBox((1, highest), True, on_choice)
    explain(box, name, tip)
    return box


class SettingsForm(Form):
    def __init__(self, on_choice: Callable[[str, object], object]) -> None:
        super().__init__()
        self.controls = {
            name: _control(option, partial(on_choice, name))
            for name, option in all_options().items()
        }
        # A model's own settings come first, next to the equation that they change.
        for name in sorted(self.controls, key=lambda name: name in Settings.options()):
            self.add(self.controls[name])

    def show_settings(
        self, settings: Settings, is_collection: bool = False, unused: Container[str] = ()
    ) -> None:
        for name, control in self.controls.items():
            option = settings.options().get(name)
            applies = option is not None and option.applies(is_collection)
            self.show_row(control, applies and name not in unused)
            if option is None:
                continue
            value = getattr(settings, name)
            if isinstance(control, Picker):
                control.offer(option.choices or {}, value)
            elif isinstance(control, NumberBox):
                control.show_value(value)
            elif isinstance(control, QCheckBox):
                control.setChecked(value)


def _control(option: Option, on_choice: Callable[[object], object]) -> QWidget:
    if option.choices is not None:
        return Picker(option.label, option.help, on_choice)
    control: QWidget
    if option.limits is not None:
        control = NumberBox(option.limits, isinstance(option.default, int), on_choice)
    else:
        control = QCheckBox()
        control.clicked.connect(lambda checked: on_choice(checked))
    explain(control, option.label, option.help)
    return control
