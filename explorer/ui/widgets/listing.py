"""A list of lines of text, of any length."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, QStringListModel, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListView, QSizePolicy

from explorer.ui.widgets.text import explain


class Listing(QListView):
    def __init__(
        self,
        name: str,
        tip: str,
        on_choice: Callable[[int], object],
        on_hover: Callable[[int | None], object] = lambda _: None,
        wraps: bool = False,
    ) -> None:
        """Only a short list should wrap its lines, which takes measuring all of them."""
        super().__init__()
        explain(self, name, tip)
        self.lines: list[str] = []
        self._model, self._on_hover = QStringListModel(self), on_hover
        self._hovered: int | None = None
        self.setModel(self._model)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(not wraps)
        self.setWordWrap(wraps)
        self.setResizeMode(QListView.ResizeMode.Adjust if wraps else QListView.ResizeMode.Fixed)
        self.setMouseTracking(True)
        self.setMinimumHeight(84)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setStyleSheet("QListView::item { padding: 3px 4px }")
        self.clicked.connect(lambda index: on_choice(index.row()))
        self.activated.connect(lambda index: on_choice(index.row()))

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())

    def show_lines(self, lines: list[str]) -> None:
        if lines != self.lines:
            self.lines = lines
            self._model.setStringList(lines)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._hover(index.row() if index.isValid() else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, row: int | None) -> None:
        if row != self._hovered:
            self._hovered = row
            self._on_hover(row)
