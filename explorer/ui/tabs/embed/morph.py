"""The control that moves the nodes from the graph's drawing to the embedding's, and back."""

from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QSignalBlocker, QVariantAnimation
from PySide6.QtWidgets import QHBoxLayout, QWidget

from explorer.ui.widgets.controls import button
from explorer.ui.widgets.step_slider import StepSlider
from explorer.ui.widgets.text import explain

_MILLISECONDS = 900


class MorphSlider(QWidget):
    def __init__(self, on_percent: Callable[[int], object]) -> None:
        super().__init__()
        self._on_percent = on_percent
        self.slider = StepSlider(numbered=False)
        self.slider.setRange(0, 100)
        self.slider.setMinimumWidth(60)
        explain(
            self.slider, "Morph", "Move the nodes from the drawing to their places in the plot."
        )
        self.slider.valueChanged.connect(self._drag)
        self.glide = QVariantAnimation(self, duration=_MILLISECONDS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(on_percent)
        self.back = button("Graph", "Move the nodes back to the drawing", lambda: self._go(0))
        self.forth = button(
            "Plot", "Move the nodes to where the plot has them", lambda: self._go(100)
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for widget in (self.back, self.slider, self.forth):
            layout.addWidget(widget, widget is self.slider)

    def show_percent(self, percent: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(percent)

    def _drag(self, percent: int) -> None:
        self.glide.stop()
        self._on_percent(percent)

    def _go(self, percent: int) -> None:
        self.glide.stop()
        with QSignalBlocker(self.glide):
            self.glide.setStartValue(self.slider.value())
            self.glide.setEndValue(percent)
        self.glide.start()
