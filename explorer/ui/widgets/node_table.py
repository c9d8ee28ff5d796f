"""The node table: sortable, editable, and sharing its selection with the canvas."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QMenu,
    QTableView,
    QWidget,
)

from explorer.arrays import Ints
from explorer.graph.edits import Edit, SetField
from explorer.graph.graph import Graph
from explorer.graph.node_table import Column, columns_of, sorted_nodes
from explorer.graph.value_edits import remove_attribute
from explorer.ui.state.derived import Derived
from explorer.ui.state.sheet import Sheet
from explorer.ui.state.workspace import Workspace
from explorer.ui.widgets.node_model import NodeModel
from explorer.ui.widgets.text import explain

_KEYS = Qt.KeyboardModifier
_VALUES = "attribute", "features"
_OPENERS = "-", "+", ".", "[", "("  # with which a number or a vector may begin
_ROWS_TO_MEASURE, _COLUMNS_TO_MEASURE, _WIDEST_COLUMN = 20, 16, 150

type Sorting = tuple[str, str, bool]  # a column's kind and title, and whether it descends


class NodeTable(QTableView):
    """The sheet holds the selection. Qt's own would crawl with thousands of scattered rows."""

    def __init__(self, workspace: Workspace, on_sort: Callable[[Sorting | None], object]) -> None:
        super().__init__()
        explain(self, "Nodes", "Click a row to select its node, and type to change a value.")
        self.rows = NodeModel(workspace)
        self.rows.setParent(self)
        self._on_sort = on_sort
        self._order: Derived[Ints] = workspace.derived("Sorting")
        self._degrees: Derived[Ints] = workspace.derived("Counting neighbors")
        self._sorting: tuple[Column, bool] | None = None
        self._anchor = 0  # the row from which Shift selects
        self._followed: Ints | None = None
        self._sized_for: object = None
        self._was_typed_in = False  # since the sorting was chosen
        self.setModel(self.rows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setMinimumHeight(130)
        self.setStyleSheet(
            "QLineEdit { padding: 0 2px; border-radius: 3px; }"
            "QAbstractScrollArea::corner { border: none; }"
        )
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(26)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        header.setDefaultSectionSize(120)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(_ROWS_TO_MEASURE)
        header.sectionClicked.connect(self._sort_by)
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._show_menu)

    def show_sheet(self, sheet: Sheet, sorting: Sorting | None) -> None:
        graph, rows, columns = sheet.graph, self.rows, columns_of(sheet.graph)
        options = ((column, down) for column in columns if sorting for down in (False, True))
        self._sorting = next((each for each in options if (*each[0], each[1]) == sorting), None)
        order, last_order, last_marks = None, rows.nodes, rows.marks
        if self._sorting is not None:  # the last order stands until the next one is ready
            order = self._order.get(graph.node_count, sorted_nodes, graph, *self._sorting)
        rows.marks = {} if self._sorting is None else dict([self._sorting])
        rows.show(sheet, order, self._degrees.get(graph.structure, _degrees, graph))
        self.horizontalHeader().viewport().update()
        if self._sized_for != (columns, graph.name):
            self._sized_for = columns, graph.name
            self._size_columns()
        # An edit may move the rows, and typing must go on in the row of the selected node.
        self._was_typed_in &= rows.marks == last_marks
        has_moved = order is not None and order is not last_order and self._was_typed_in
        if has_moved or sheet.selected_nodes is not self._followed:
            self._followed = sheet.selected_nodes
            self._go_to(sheet.focus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._select(self.rowAt(round(event.position().y())), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._select(self.rowAt(round(event.position().y())), _KEYS.ShiftModifier)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        is_editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_editing:
            self.edit(self.currentIndex(), QAbstractItemView.EditTrigger.EditKeyPressed, event)
            return
        if self._clears_cell(event):
            self.rows.setData(self.currentIndex(), "")
            return
        # As in file managers: with Ctrl, the arrow keys pass over rows.
        held, key = event.modifiers(), event.key()
        if self._picks_row(event):
            self._select(row, _KEYS.ControlModifier)
            return
        super().keyPressEvent(event)
        is_passing = held & _KEYS.ControlModifier and key in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if self.currentIndex().row() != row and not is_passing:
            self._select(self.currentIndex().row(), held & _KEYS.ShiftModifier)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next row, so that the next entry does not overwrite this one."""
        super().closeEditor(editor, hint)
        self._was_typed_in = True
        is_entered = hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if is_entered and below.isValid() and not self.rows.was_refused:
            self.setCurrentIndex(below)
            self._select(below.row(), _KEYS.NoModifier)

    def event(self, event: QEvent) -> bool:
        """What is typed goes into the cell, not to the window's one-letter shortcuts."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_held = event.modifiers() & (_KEYS.ControlModifier | _KEYS.AltModifier)
            is_typed = (event.text().isalnum() or event.text() in _OPENERS) and not is_held
            is_ours = self._clears_cell(event) or self._picks_row(event)
            if is_typed or is_ours or event.key() == Qt.Key.Key_F2:
                event.accept()
                return True
        return super().event(event)

    def _picks_row(self, event: QKeyEvent) -> bool:
        """Ctrl+Space is the custom, but macOS keeps it for Spotlight."""
        is_held = event.modifiers() & (_KEYS.ControlModifier | _KEYS.ShiftModifier)
        return bool(is_held) and event.key() == Qt.Key.Key_Space

    def _clears_cell(self, event: QKeyEvent) -> bool:
        """In the other columns, these keys delete the nodes."""
        cell = self.currentIndex()
        is_value = cell.isValid() and self.rows.columns[cell.column()].kind in _VALUES
        return is_value and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)

    def _select(self, row: int, held: Qt.KeyboardModifier) -> None:
        sheet, nodes = self.rows.sheet, self.rows.nodes
        if row < 0 or sheet.graph.node_count != len(nodes):
            return
        chosen = nodes[[row]]
        if held & _KEYS.ShiftModifier:
            step = 1 if row >= self._anchor else -1
            chosen = nodes[np.arange(min(self._anchor, len(nodes) - 1), row + step, step)]
        else:
            self._anchor = row
            if held & _KEYS.ControlModifier:
                others = sheet.selected_nodes[sheet.selected_nodes != nodes[row]]
                chosen = others if nodes[row] in sheet.selected_nodes else np.r_[others, chosen]
        sheet.pick(chosen)
        self._followed = sheet.selected_nodes
        sheet.revealed.emit(nodes[[row]])

    def _go_to(self, node: int | None) -> None:
        if node is None:
            return
        row = int((self.rows.nodes == node).argmax())
        if row != self.currentIndex().row():
            across, self._anchor = self.horizontalScrollBar().value(), row
            self.setCurrentIndex(self.rows.index(row, max(self.currentIndex().column(), 0)))
            self.scrollTo(self.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)
            self.horizontalScrollBar().setValue(across)

    def _size_columns(self) -> None:
        """Only the first: each change of a width lays out the whole header again."""
        metrics = self.fontMetrics()
        for at, column in enumerate(self.rows.columns[:_COLUMNS_TO_MEASURE]):
            wanted = max(metrics.horizontalAdvance(f"{column.title}↓") + 12, 48)
            if column.kind != "features":
                wanted = max(wanted, self.sizeHintForColumn(at) + 4)
            self.setColumnWidth(at, min(wanted, _WIDEST_COLUMN))

    def _sort_by(self, section: int) -> None:
        """Up, then down, then the graph's own order again."""
        column = self.rows.columns[section]
        if self._sorting == (column, True):
            self._on_sort(None)
        else:
            self._on_sort((*column, self._sorting == (column, False)))
        self.scrollToTop()

    def _show_menu(self, point: QPoint) -> None:
        sheet, section = self.rows.sheet, self.horizontalHeader().logicalIndexAt(point)
        kind, title = self.rows.columns[section]
        edit: Edit = SetField("features", None)
        if kind == "attribute":
            edit = remove_attribute(sheet.graph, title)
        elif kind != "features" or sheet.graph.features is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Remove this column", lambda: sheet.edit("remove column", edit))
        menu.popup(self.horizontalHeader().mapToGlobal(point))


def _degrees(graph: Graph) -> Ints:
    return graph.structure.degrees
