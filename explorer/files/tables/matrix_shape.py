"""Whether a table's first rows are those of an adjacency matrix."""

from explorer.files.tables.cells import (
    MOST_TITLE_ROWS,
    cells_in,
    is_numeric,
    mostly_numbers,
    named_ends,
    names_an_id,
)
from explorer.files.tables.questions import Guess, Reading, UnclearTableError
from explorer.files.tables.rows import SAMPLE_ROWS, Row
from explorer.files.values import MISSING

_FLAGS = {"0", "1", "0.0", "1.0"}


def is_labeled_matrix(rows: list[Row]) -> bool:
    """The first column repeats the first row."""
    labels = [cells[0] for _, cells in rows[1:]]
    header = rows[0][1]
    shown = header[1:] if header[1:2] == labels[:1] or not header[0] else header
    is_whole = len(rows) < SAMPLE_ROWS - MOST_TITLE_ROWS
    same = set(labels) == set(shown) if is_whole else set(labels) <= set(shown)
    # Names over numbers, under an empty corner: if they do not match, the reader tells where.
    is_like = len(header) > 3 and not (header[0] or named_ends(header) or mostly_numbers(labels))
    is_numbers = mostly_numbers([cell for _, cells in rows[1:] for cell in cells[1:50]])
    is_distinct = len(set(labels)) == len(labels) > 1
    same = same or (is_like and mostly_numbers(cells_in(rows[1:], 1)))
    return same and is_numbers and is_distinct and not (header[0] and all(map(is_numeric, header)))


def with_numbered_columns(rows: list[Row]) -> list[Row]:
    """R calls a matrix's rows 1, 2, 3 and its columns V1, V2, V3."""
    line, first = rows[0]
    numbers = [str(at) for at in range(1, len(first))]
    renamed = [(line, ["", *numbers]), *rows[1:]]
    is_from_r = len(first) > 3 and first == ["", *(f"V{number}" for number in numbers)]
    return renamed if is_from_r and is_labeled_matrix(renamed) else rows


def is_matrix(rows: list[Row], row_count: int | None, line_count: int) -> bool:
    if is_labeled_matrix(rows):
        return True
    body = [cells for _, cells in rows[matrix_has_header(rows) :]]
    width = len(rows[0][1])
    if width < 3 or not all(len(c) == width and all(map(is_numeric, c[:50])) for c in body):
        return False
    if row_count is None:
        return len(body) <= width <= line_count <= 2 * width + SAMPLE_ROWS
    # Three rows of three numbers may also be three weighted edges.
    is_binary = {cell for cells in body for cell in cells} <= _FLAGS
    return len(body) == width and (
        is_binary or all(not float(c[at].replace(",", ".")) for at, c in enumerate(body))
        or (width > 4 and not named_ends(rows[0][1]))
    )  # fmt: skip


def guess_biadjacency(rows: list[Row]) -> Guess | None:
    """Names down the side, other names along the top, and counts between them."""
    header, labels = rows[0][1], cells_in(rows[1:], 0)
    is_labeled = len(set(labels)) == len(rows) - 1 > 1 and not mostly_numbers(labels)
    if len(header) < 4 or not is_labeled or not set(labels).isdisjoint(header):
        return None
    cells = [cell for _, row in rows[1:] for cell in row[1:50] if cell and cell not in MISSING]
    if not cells or not all(map(is_numeric, cells)) or named_ends(header) or names_an_id(header[0]):
        return None
    if header[0] and (
        any(map(is_numeric, header)) or 3 * sum(cell in ("0", "0.0") for cell in cells) < len(cells)
    ):
        return None
    # A square one may be an adjacency matrix whose names were mangled.
    if not header[0] and set(cells) <= _FLAGS and len(header) != len(rows):
        return "biadjacency", None
    cause = "its rows and its columns have different names, and the numbers may be edges or values."
    return "biadjacency", UnclearTableError(cause, Reading.of("biadjacency"), Reading.of("nodes"))


def matrix_has_header(rows: list[Row]) -> bool:
    first = rows[0][1]
    counts_up = first == [str(at) for at in range(len(first))] and len(first) > 2
    return not all(map(is_numeric, first)) or (counts_up and len(rows) != len(first))
