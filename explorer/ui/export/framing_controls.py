"""The Picture dialog's choices of size, title, legend and cropping, kept from use to use."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QLineEdit

from explorer.looks.drawing import Framing
from explorer.ui.widgets.controls import Form, Picker, row
from explorer.ui.widgets.text import explain

_SIZES = {
    "screen": ("As on screen", Framing()),
    "wide slide": ("Slide, 16:9", Framing((1280, 720), magnification=1.4)),
    "slide": ("Slide, 4:3", Framing((1024, 768), magnification=1.4)),
    "page": ("Paper, 17 cm wide", Framing((644, 440))),
    "column": ("Paper, one column of 8.5 cm", Framing((322, 280), magnification=0.8)),
}


class FramingControls:
    def __init__(self, preferences: QSettings, on_change: Callable[[], object]) -> None:
        self._preferences, self._on_change = preferences, on_change
        tip = "On a slide, nodes, lines and text are larger."
        self.size = Picker("Size", tip, lambda size: self._keep("size", size))
        self.title = QLineEdit()
        explain(self.title, "Title", "In place of the picture's own. For two graphs: left; right.")
        self.title.textChanged.connect(lambda: on_change())
        self.has_title = self._check("Title", "Put the title above the picture.", True)
        self.has_legend = self._check("Legend", "Say what the colors and lines mean.", True)
        self.is_cropped = self._check("Crop", "Cut off the empty room around the drawing.", False)
        self.checks = row(self.has_title, self.has_legend, self.is_cropped)
        self.checks.setAccessibleName("With")

    @property
    def framing(self) -> Framing:
        return replace(
            _SIZES[self._size][1],
            title=(self.title.text().strip() or None) if self.has_title.isChecked() else "",
            has_legend=self.has_legend.isChecked(),
            is_cropped=self.is_cropped.isChecked(),
        )

    def show_in(self, form: Form, own_title: str, is_view: bool) -> None:
        """A plot has a size of its own, and is always cropped."""
        self.size.offer({key: text for key, (text, _) in _SIZES.items()}, self._size)
        self.title.setPlaceholderText(own_title)
        self.title.setEnabled(self.has_title.isChecked())
        self.is_cropped.setVisible(is_view)
        form.show_row(self.size, is_view)

    @property
    def _size(self) -> str:
        size = str(self._preferences.value("picture size", "", type=str))
        return size if size in _SIZES else "screen"

    def _check(self, text: str, tip: str, default: bool) -> QCheckBox:
        box = QCheckBox(text)
        explain(box, text, tip)
        box.setChecked(bool(self._preferences.value(f"picture {text.lower()}", default, type=bool)))
        box.clicked.connect(lambda is_checked: self._keep(text.lower(), is_checked))
        return box

    def _keep(self, key: str, value: object) -> None:
        self._preferences.setValue(f"picture {key}", value)
        self._on_change()
