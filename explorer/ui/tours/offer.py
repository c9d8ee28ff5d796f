"""The one line that offers the tours on the first launch."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout

from explorer.ui.widgets.controls import button, icon_button
from explorer.ui.widgets.text import Label


class TourOffer(QFrame):
    def __init__(self, on_accept: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("tour")
        self.accept_button = button("Take a tour", "Start the first one", on_accept)
        self.dismiss_button = icon_button("close", "Not now: tours stay under Help", self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(20, 5, 8, 5)
        layout.addWidget(Label("New here? Short tours show what WL and GNNs can see."), 1)
        layout.addWidget(self.accept_button)
        layout.addWidget(self.dismiss_button)
