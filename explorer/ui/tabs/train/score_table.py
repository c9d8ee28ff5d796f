"""A run's test scores, each beside the baseline's."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from explorer.ui.widgets.text import Label, explain


class ScoreTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        explain(self, "Test scores", "On the test set, at the epoch that validation picked.")
        self.rows: list[list[str]] = []
        self._cells: list[Label] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(0)
        self._grid.setHorizontalSpacing(16)

    def show_rows(self, rows: list[list[str]]) -> None:
        """The first row and the first column are headings."""
        self.setVisible(bool(rows))
        if rows == self.rows:
            return
        for cell in self._cells:
            cell.hide()
            cell.deleteLater()
        self.rows, self._cells = rows, []
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts):
                cell = Label(text, "" if row and column else "muted", wraps=False)
                side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                self._grid.addWidget(cell, row, column, side)
                self._cells.append(cell)
