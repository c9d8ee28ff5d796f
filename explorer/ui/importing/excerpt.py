"""The first rows of a table, with the columns that matter marked."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from explorer.files.previewing import Excerpt
from explorer.ui.widgets.text import Label, explain

_MOST_COLUMNS, _MOST_CHARACTERS = 40, 200
_NARROWEST, _WIDEST, _ROW_HEIGHT = 56, 260, 26


class ExcerptView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.title, self.table = Label(role="strong"), QTableWidget()
        self._shown: object = None
        explain(self.table, name, "The first rows, each after its line in the file")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setCornerButtonEnabled(False)
        self.table.setWordWrap(False)
        self.table.setStyleSheet("QTableCornerButton::section { border: none; }")
        self.table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        headings = self.table.horizontalHeader()
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        headings.setMinimumSectionSize(_NARROWEST)
        headings.setMaximumSectionSize(_WIDEST)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.title)
        layout.addWidget(self.table)

    def show_rows(self, title: str, excerpt: Excerpt, roles: Mapping[object, str]) -> None:
        """`roles` says what the columns with these numbers, from 1, are used as."""
        self.title.setText(title)
        if (excerpt, roles) == self._shown:
            return
        self._shown, table = (excerpt, roles), self.table
        names = list(enumerate(excerpt.names[:_MOST_COLUMNS], start=1))
        table.clear()
        table.setRowCount(len(excerpt.rows))
        table.setColumnCount(len(names))
        table.setHorizontalHeaderLabels(
            [_short(name) + (f" ({roles[at]})" if at in roles else "") for at, name in names]
        )
        table.setVerticalHeaderLabels([str(line) for line, _ in excerpt.rows])
        for row, (_, cells) in enumerate(excerpt.rows):
            for column, cell in enumerate(cells[:_MOST_COLUMNS]):
                item = QTableWidgetItem(_short(cell))
                if roles and column + 1 not in roles:
                    item.setForeground(self.palette().placeholderText())
                table.setItem(row, column, item)
        table.resizeColumnsToContents()


def _short(text: str) -> str:
    return text[:_MOST_CHARACTERS].replace("\n", " ")
