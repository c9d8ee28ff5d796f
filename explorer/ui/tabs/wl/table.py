"""The round's table: (own color, {neighbors' colors}) -> new color, count."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
)
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from explorer.graph.columns import value_text
from explorer.ui.tabs.wl.shown import Shown
from explorer.ui.widgets.chips import ChipLine
from explorer.ui.widgets.text import as_tooltip, explain
from explorer.wl.starts import structural_start

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_CAUSE, _COLOR, _COUNTS = range(3)
_NO_PARENT = QModelIndex()


class _Rows(QAbstractTableModel):
    """Rows are worked out as they come into view."""

    shown: Shown | None = None
    start: str | None = None

    def color(self, row: int) -> int:
        assert self.shown is not None
        table = self.shown.picture.table
        return row if table is None else int(table.row_colors[row])

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if self.shown is None else self.shown.picture.counts.shape[1]

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if self.shown is None else _COUNTS + len(self.shown.picture.sides)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if self.shown is None or role != Role.DisplayRole or orientation == Qt.Orientation.Vertical:
            return None
        picture = self.shown.picture
        heard = "neighbors" if picture.refinement.edge_labels is None else "edge: neighbor"
        names = (f"(own, {{{heard}}})", "new") if picture.depth else ("starts from", "color")
        return (*names, *(("nodes",) if len(picture.sides) == 1 else ("1st", "2nd")))[section]

    def data(self, index: Index, role: int = 0) -> Any:
        if self.shown is None:
            return None
        picture, row, column = self.shown.picture, index.row(), index.column()
        if column >= _COUNTS:
            counts = picture.counts[:, self.color(row)].tolist()
            if role == Role.DisplayRole:
                return (
                    "≠ " * (column > _COUNTS and counts[0] != counts[1])
                    + f"{counts[column - _COUNTS]:,}"
                )
            return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None
        if picture.table is None:
            return self._origin(row) if (column, role) == (_CAUSE, Role.DisplayRole) else None
        if role == Role.AccessibleTextRole:
            return str(picture.table[row])
        if role == Role.ToolTipRole:
            signature = picture.table[row].signature
            return as_tooltip(
                f"In round {picture.depth - 1:,} these nodes had color {signature.own}, and their "
                f"{'neighbors' if signature.labels is None else 'edges and neighbors'} had "
                f"{signature.multiset_text(80)}."
            )
        return None

    def _origin(self, color: int) -> str:
        assert self.shown is not None
        picture = self.shown.picture
        if self.start is None:
            return "every node" if self.rowCount() == 1 else f"starting class {color}"
        node = picture.members(color)[0]
        if made := structural_start(self.start, picture.graph):
            return made.text(picture.graph.structure, node)
        value = picture.graph.attribute(self.start)[node]
        return f"{self.start} = {value_text(value) or '(missing)'}"


class _Chips(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        rows = index.model()
        assert isinstance(rows, _Rows)
        if rows.shown is None:
            return
        picture, box = rows.shown.picture, QRectF(option.rect).adjusted(6, 0, 0, 0)
        painter.save()
        line = ChipLine(painter, box, picture.paints, rows.shown.workspace.theme.text)
        if index.column() == _COLOR:
            line.text("→ ")
            line.chip(rows.color(index.row()))
        elif index.column() == _CAUSE and picture.table is not None:
            line.signature(picture.table[index.row()].signature, short=True)
        painter.restore()


class TableView(QTableView):
    """A row lights up and selects its nodes; a selected node brings up its row."""

    def __init__(self) -> None:
        super().__init__()
        explain(self, "The round's table", "Point at a row to light up its nodes; click to select.")
        self.rows = _Rows(self)
        self._hovered = -1
        self._is_following = False
        self.setModel(self.rows)
        self.setItemDelegate(_Chips(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setMinimumHeight(130)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(27)
        self.horizontalHeader().setSectionsClickable(False)
        self.selectionModel().selectionChanged.connect(self._select_row)

    def show_round(self, shown: Shown | None, start: str | None) -> None:
        self._is_following = True
        if (shown, start) != (self.rows.shown, self.rows.start):
            self.rows.beginResetModel()
            self.rows.shown, self.rows.start = shown, start
            self.rows.endResetModel()
            if shown is not None:
                self._size_columns(shown)
        if shown is None or not shown.focus:
            self.clearSelection()
        else:
            color, table = shown.picture.colors[shown.focus[-1]], shown.picture.table
            row = int(color if table is None else table.color_rows[color])
            if not self.selectionModel().isRowSelected(row):
                self.selectRow(row)
                self.scrollTo(self.rows.index(row, 0))
        self._is_following = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.indexAt(event.position().toPoint()).row())

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def _size_columns(self, shown: Shown) -> None:
        header, counts = self.horizontalHeader(), shown.picture.counts
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(_CAUSE, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(_COLOR, 40 + 8 * max(len(str(counts.shape[1])), 2))
        for side in range(len(counts)):
            least = 56 if len(counts) == 1 else 44
            header.resizeSection(_COUNTS + side, max(least, 26 + 9 * len(f"{counts.max():,}")))

    def _hover(self, row: int) -> None:
        shown = self.rows.shown
        if row != self._hovered and shown is not None:
            self._hovered = row
            shown.light(None if row < 0 else shown.picture.members(self.rows.color(row)))

    def _select_row(self) -> None:
        shown, chosen = self.rows.shown, self.selectionModel().selectedRows()
        if shown is not None and chosen and not self._is_following:
            shown.select(shown.picture.members(self.rows.color(chosen[0].row())))
