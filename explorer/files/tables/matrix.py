"""An adjacency matrix, with or without names for its rows and columns."""

from collections.abc import Iterator

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.tables import guessing
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.columns import numbers_in
from explorer.files.tables.guessing import TableLayout
from explorer.files.tables.rows import RowBlock, Table
from explorer.files.text import quoted
from explorer.files.values import MISSING, is_number
from explorer.graph.columns import TEXT, is_among, is_missing, is_text
from explorer.graph.graph import Graph
from explorer.graph.interchange import from_entries, weight_column
from explorer.wording import counted
from explorer.work import Progress, Work


def read_matrix(table: Table, layout: TableLayout, choices: TableChoices) -> Work[Graph]:
    """In a biadjacency matrix the rows are other nodes than the columns, and come after them."""
    header, is_square = layout.header, layout.matrix
    is_labeled = bool(header) and guessing.has_row_labels(layout)
    size = (len(header) if header else len(layout.names)) - is_labeled
    places = {label: at for at, label in enumerate(header[is_labeled:])} if header else {}
    if header and len(places) < size:
        raise InputError(f"line {layout.skip_rows + 1}: two columns of the matrix share a name.")
    labels = [label or "(no name)" for label in places]
    ids = np.array(labels, dtype=TEXT) if labels else np.arange(size)
    arrows, weights, count = [np.empty((0, 2), dtype=np.int64)], [np.empty(0)], 0
    row_labels: list[str] = []
    for block in table.blocks(layout.lines_above):
        if not block.lines:
            continue
        cells = np.array(block.cells, dtype=TEXT).reshape(-1, block.width)[:, int(is_labeled) :]
        rows, columns = np.nonzero((cells != "") & (cells != "0"))
        values = yield from numbers_in(cells[rows, columns], table, choices)
        if (is_text(values) and not is_among(values, MISSING).all()) or (columns >= size).any():
            raise _matrix_fault(block, is_labeled, size)
        sources = np.arange(count, count + len(block.lines))
        if not is_square:
            sources += size
            row_labels += block.column(0) if is_labeled else []
        elif is_labeled:
            sources = np.array(list(_places_of_rows(block, places)))
        if not is_text(values):
            linked = (values != 0) & ~is_missing(values)
            arrows.append(np.column_stack([sources[rows], columns])[linked])
            weights.append(values[linked])
        count += len(block.lines)
        yield Progress("Reading the matrix", count / table.line_count)
    if not is_square:
        ids = _two_kinds_of_ids(labels or size, row_labels or count)
    elif count != size:
        raise InputError(f"the matrix has {counted(count, 'row')} and {counted(size, 'column')}.")
    columns_of_weights = weight_column(np.concatenate(weights))
    directed = choices.directed if is_square else bool(choices.directed)
    return from_entries(np.concatenate(arrows), ids, columns_of_weights, directed)


def _two_kinds_of_ids(columns: list[str] | int, rows: list[str] | int) -> Array:
    """From their names or, without any, their count."""
    columns = [f"column {at + 1}" for at in range(columns)] if isinstance(columns, int) else columns
    rows = [f"row {at + 1}" for at in range(rows)] if isinstance(rows, int) else rows
    if "" in rows or len(set(rows)) < len(rows):
        raise InputError("each row of the matrix needs a name of its own.")
    if not set(columns).isdisjoint(rows):
        columns, rows = [f"column {name}" for name in columns], [f"row {name}" for name in rows]
    return np.array(columns + rows, dtype=TEXT)


def _places_of_rows(block: RowBlock, places: dict[str, int]) -> Iterator[int]:
    for line, label in zip(block.lines, block.column(0), strict=True):
        if label not in places:
            raise InputError(f"line {line}: row {quoted(label)} is repeated, or has no column.")
        yield places.pop(label)


def _matrix_fault(block: RowBlock, is_labeled: bool, size: int) -> InputError:
    for line, cells in block.rows():
        if len(cells) - is_labeled > size:
            return InputError(f"line {line}: this row is longer than the matrix is wide.")
        for cell in cells[is_labeled:]:
            if cell and cell not in MISSING and not is_number(cell):
                return InputError(f"line {line}: {quoted(cell)} is not a plain number.")
    return InputError(f"line {block.lines[0]}: the rows from here on are not all plain numbers.")
