"""Work out from its first rows what a table is: where it starts, and what its columns hold."""

import re
from collections import Counter
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.files.tables.cells import (
    HEADINGS,
    ID_NAMES,
    MOST_TITLE_ROWS,
    WEIGHT_NAMES,
    cells_in,
    is_numeric,
    mostly_numbers,
    named_ends,
    plain_heading,
)
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.matrix_shape import (
    is_labeled_matrix,
    is_matrix,
    matrix_has_header,
    with_numbered_columns,
)
from explorer.files.tables.rows import SAMPLE_ROWS, Row, Table
from explorer.files.text import quoted
from explorer.files.values import MISSING, is_number
from explorer.wording import listed


@dataclass(frozen=True)
class Layout:
    skip_rows: int
    header: list[str] | None
    names: list[str]  # distinct, one for each column
    rows: list[Row]  # the first ones below the header
    titles: list[str]  # the rows that a guess skipped
    matrix: bool

    @property
    def lines_above(self) -> int:
        return self.rows[0][0] - 1

    def find(self, column: str | int) -> int:
        for names in (self.names, [name.lower() for name in self.names]):
            if column in names:
                return names.index(str(column))
        if str(column).isdecimal() and 1 <= int(column) <= len(self.names):
            return int(column) - 1
        raise InputError(f"it has no column {quoted(str(column))}. It has: {listed(self.names)}.")

    def cells(self, column: int) -> list[str]:
        return cells_in(self.rows, column)

    def filled(self) -> list[int]:
        """The columns that hold something, except the unnamed row numbers of pandas and R."""
        columns = [at for at in range(len(self.names)) if self.cells(at)]
        is_index = self.header and not self.header[0] and columns[:1] == [0] and len(columns) > 2
        return columns[1:] if is_index else columns


def lay_out(table: Table, choices: TableChoices) -> Layout:
    rows = table.sample(max(choices.skip_rows or 0, 0))
    if not rows:
        raise InputError("there are no edges in it.")
    is_whole = len(rows) < SAMPLE_ROWS
    start = _title_count(rows, table.separator == " ") if choices.skip_rows is None else 0
    titles, rows = [" ".join(cells).strip() for _, cells in rows[:start]], rows[start:]
    rows = with_numbered_columns(rows)
    has_header = _has_header(rows) if choices.header is None else choices.header
    matrix = choices.matrix
    if matrix is None and choices.source_column is None and choices.target_column is None:
        matrix = is_matrix(rows, len(rows) if is_whole else None, table.line_count)
    if matrix and choices.header is None:
        has_header = matrix_has_header(rows)
    header, below = (rows[0][1], rows[1:]) if has_header else (None, rows)
    if not below:
        raise InputError("it has a header and no rows.")
    width = max(len(cells) for _, cells in rows)
    if header and all(len(cells) == len(header) + 1 for _, cells in below):
        header = ["", *header]  # R gives its row names no heading
    last_comment = re.split(r"[\s,;]+", table.comments.rpartition("\n")[2].strip("#% "))
    described = last_comment if len(last_comment) == width and named_ends(last_comment) else []
    names = _distinct(header or described, width)
    return Layout(rows[0][0] - 1, header, names, below, titles, bool(matrix))


def end_columns(layout: Layout, choices: TableChoices) -> tuple[int, int] | None:
    """The source and the target; None for a table of nodes."""
    wanted = choices.source_column, choices.target_column
    source, target = (None if column is None else layout.find(column) for column in wanted)
    named = named_ends(layout.names)
    if (
        source is None
        and target is None
        and not named
        and plain_heading(layout.names[0]) in ID_NAMES
    ):
        return None
    plain = [at for at in layout.filled() if not _holds_fractions(layout, at)]
    likely = named or _ends_of_triples(layout) or (plain if len(plain) > 1 else layout.filled())
    spare = [at for at in (*likely, *layout.filled(), 0, 1, 2) if at not in (source, target)]
    source = spare.pop(0) if source is None else source
    target = next(at for at in spare if at != source) if target is None else target
    if source == target:
        raise InputError("the source and the target must be different columns.")
    return source, target


def weight_column(layout: Layout, choices: TableChoices, ends: tuple[int, int]) -> int | None:
    if choices.weight_column is not None:
        return layout.find(choices.weight_column) if choices.weight_column else None
    others = [at for at in layout.filled() if at not in ends]
    if layout.header is None and others and mostly_numbers(layout.cells(others[0])):
        return others[0]
    return next((at for at in others if layout.names[at].lower() in WEIGHT_NAMES), None)


def id_column(layout: Layout, choices: TableChoices, ids: set[str]) -> int:
    """The column that names most of the graph's nodes; of equals, one called "id", or the first."""
    if choices.id_column is not None:
        return layout.find(choices.id_column)

    def fit(at: int) -> tuple[bool, bool, int]:
        known = len(ids.intersection(layout.cells(at)))
        return (
            known > 0,
            plain_heading(layout.names[at]) in ID_NAMES or ":ID" in layout.names[at],
            known,
        )

    return max(layout.filled(), key=fit)


def has_row_labels(matrix: Layout) -> bool:
    header = matrix.header or [""]
    return (
        not header[0]
        or is_labeled_matrix([(0, header), *matrix.rows])
        or not all(map(is_numeric, matrix.cells(0)))
    )


def _ends_of_triples(layout: Layout) -> tuple[int, int] | None:
    """In 'Ann likes Bo', a few words stand between two columns that share their nodes."""
    first, middle, last = (set(layout.cells(at)) for at in range(3))
    is_relation = middle.isdisjoint(first | last) and not any(map(is_numeric, middle))
    is_few = len(middle) < min(len(last), 1 + len(first))
    return (0, 2) if is_relation and is_few and not first.isdisjoint(last) else None


def _holds_fractions(layout: Layout, column: int) -> bool:
    cells = layout.cells(column)
    return all(map(is_number, cells)) and not all(float(cell).is_integer() for cell in cells)


def _title_count(rows: list[Row], is_prose: bool) -> int:
    """Rows that are too short, too long or too wordy to belong to what follows.

    Where spaces separate the cells, a title `is_prose` of many cells.
    """
    count = 0
    for at, (_, cells) in enumerate(rows[: min(MOST_TITLE_ROWS, len(rows) - 1)]):
        rest = [others for _, others in rows[at + 1 :]]
        usual = Counter(map(len, rest)).most_common(1)[0][0]
        filled = sum(map(bool, cells))
        if named_ends(cells) and len(cells) >= usual and _has_header(rows[at:]):
            return at
        is_words = not all(map(is_numeric, filter(None, cells)))
        is_long = (
            is_prose and len(cells) > max(map(len, rest)) and not is_numeric(cells[2 % len(cells)])
        )
        is_above_numbers = len(cells) < usual - 1 and all(map(is_numeric, rest[-1]))
        is_above_header = is_words and named_ends(rest[0]) and _has_header(rows[at + 1 :])
        is_title = filled < 2 <= usual or (is_words and is_above_numbers) or is_above_header
        if not (is_title or (is_long and not _has_header(rows[at:], by_numbers=False))):
            break
        count = at + 1
    return count


def _has_header(rows: list[Row], by_numbers: bool = True) -> bool:
    first, rest = rows[0][1], rows[1:]
    words = {plain_heading(cell) for cell in first}
    if {"source", "target"} <= words or {"from", "to"} <= words or (not first[0] and first[2:]):
        return not all(map(is_numeric, filter(None, first))) or cells_in(rest, 0) != []
    for at, cell in enumerate(first if by_numbers else ()):
        below = [other for other in cells_in(rest, at) if other not in MISSING]
        is_word = cell and cell not in MISSING and not is_numeric(cell)
        if is_word and below and all(map(is_numeric, below)) and _stands_apart(first, rest):
            return True
    if not _stands_apart(first, rest) or any(map(is_numeric, first)):
        return False
    if ends := named_ends(first):  # gene1 and gene2, unless gene3 and gene4 follow
        stem = first[ends[0]][:-1]
        return not any(cell.startswith(stem) for cell in cells_in(rest, 0) + cells_in(rest, 1))
    return plain_heading(first[0]) in ID_NAMES or len(words & HEADINGS) >= 2


def _stands_apart(first: list[str], rest: list[Row]) -> bool:
    """A header's first cells do not turn up again as nodes."""
    return set(first[:2]).isdisjoint(cells_in(rest, 0) + cells_in(rest, 1))


def _distinct(header: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for at in range(width):
        name = (header[at] if at < len(header) else "") or f"column {at + 1}"
        names[f"{name} (column {at + 1})" if name in names else name] = None
    return list(names)
