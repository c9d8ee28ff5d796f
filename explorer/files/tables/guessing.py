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
    holds_fractions,
    holds_times,
    is_date,
    is_numeric,
    mostly_numbers,
    named_ends,
    names_a_link,
    plain_heading,
)
from explorer.files.tables.choices import Rows, TableChoices
from explorer.files.tables.companions import names_labels
from explorer.files.tables.list_shape import (
    edge_index_has_header,
    guess_edge_index,
    guess_neighbor_lists,
)
from explorer.files.tables.matrix_shape import (
    guess_biadjacency,
    is_labeled_matrix,
    is_matrix,
    matrix_has_header,
    with_numbered_columns,
)
from explorer.files.tables.questions import Guess, Reading, UnclearTableError
from explorer.files.tables.rows import SAMPLE_ROWS, Row, Table
from explorer.files.text import quoted
from explorer.files.values import MISSING
from explorer.wording import listed

_MOST_LIST_NAMES = 1000  # a list's columns are named only to be shown


@dataclass(frozen=True)
class TableLayout:
    skip_rows: int
    header: list[str] | None
    names: list[str]  # distinct, one for each column
    rows: list[Row]  # the first ones below the header
    titles: list[str]  # the rows that a guess skipped
    kind: Rows
    is_all: bool  # whether those rows are all that the table has
    doubt: InputError | None = None  # why a guess at its kind is not enough

    @property
    def matrix(self) -> bool:
        return self.kind == "matrix"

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


def lay_out(table: Table, choices: TableChoices) -> TableLayout:
    sample = table.sample(max(choices.skip_rows or 0, 0))
    if not sample:
        raise InputError("there are no edges in it.")
    is_all = len(sample) < SAMPLE_ROWS
    start = _title_count(sample, table) if choices.skip_rows is None else 0
    rows = with_numbered_columns(sample[start:])
    kind, doubt = (choices.kind, None) if choices.kind else _guess(table, rows, choices, is_all)
    if kind == "neighbors":
        start = _titles_above_lists(sample, start, is_all)
        rows = sample[start:]
    has_header = _kind_has_header(kind, rows) if choices.header is None else choices.header
    header, below = (rows[0][1], rows[1:]) if has_header else (None, rows)
    if not below:
        raise InputError("it has a header and no rows.")
    width = max(len(cells) for _, cells in rows)
    if kind in ("neighbors", "edge_index"):
        width = min(width, _MOST_LIST_NAMES)
    elif header and _lacks_corner(header, below):
        header = ["", *header]
    last_comment = re.split(r"[\s,;]+", table.comments.rpartition("\n")[2].strip("#% "))
    described = last_comment if len(last_comment) == width and named_ends(last_comment) else []
    names = _distinct(header or described, width)
    titles = [" ".join(cells).strip() for _, cells in sample[:start]]
    return TableLayout(rows[0][0] - 1, header, names, below, titles, kind, is_all, doubt)


def end_columns(layout: TableLayout, choices: TableChoices) -> tuple[int, int]:
    """The source and the target."""
    wanted = choices.source_column, choices.target_column
    source, target = (None if column is None else layout.find(column) for column in wanted)
    filled = layout.filled()
    plain = [at for at in filled if not holds_fractions(layout.cells(at))]
    timeless = [at for at in plain if not holds_times(layout.names[at], layout.cells(at))]
    likely = named_ends(layout.names) or _ends_of_triples(layout)
    candidates = likely or next((some for some in (timeless, plain) if len(some) > 1), filled)
    spare = [at for at in (*candidates, *filled, 0, 1, 2) if at not in (source, target)]
    source = spare.pop(0) if source is None else source
    target = next(at for at in spare if at != source) if target is None else target
    if source == target:
        raise InputError("the source and the target must be different columns.")
    return source, target


def weight_column(layout: TableLayout, choices: TableChoices, ends: tuple[int, int]) -> int | None:
    if choices.weight_column is not None:
        return layout.find(choices.weight_column) if choices.weight_column else None
    others = [at for at in layout.filled() if at not in ends]
    if layout.header is None and others and mostly_numbers(layout.cells(others[0])):
        return others[0]
    return next((at for at in others if layout.names[at].lower() in WEIGHT_NAMES), None)


def has_row_labels(matrix: TableLayout) -> bool:
    header = matrix.header or [""]
    return (
        not header[0]
        or is_labeled_matrix([(0, header), *matrix.rows])
        or not all(map(is_numeric, matrix.cells(0)))
    )


def _ends_of_triples(layout: TableLayout) -> tuple[int, int] | None:
    """In 'Ann likes Bo', a few words stand between two columns that share their nodes."""
    first, middle, last = (set(layout.cells(at)) for at in range(3))
    is_relation = middle.isdisjoint(first | last) and not any(map(is_numeric, middle))
    is_few = len(middle) < min(len(last), 1 + len(first))
    return (0, 2) if is_relation and is_few and not first.isdisjoint(last) else None


def _guess(table: Table, rows: list[Row], choices: TableChoices, is_all: bool) -> Guess:
    if (
        choices.matrix is None
        and choices.header is not False
        and (guess := guess_biadjacency(rows))
    ):
        return guess
    if choices.matrix is None and is_matrix(rows, len(rows) if is_all else None, table.line_count):
        return "matrix", None
    if len(rows) <= 4 and (guess := guess_edge_index(rows)):
        return guess
    has_header = _has_header(rows) if choices.header is None else choices.header
    header, below = (rows[0][1], rows[1:]) if has_header else (None, rows)
    if not below:
        return "edges", None
    if guess := guess_neighbor_lists(table, header, below, is_all):
        return guess
    ids = cells_in(below, 0)
    repeats = len(set(ids)) < len(ids)
    if header is None:
        if repeats or not names_labels(table.name):
            return "edges", None
        cause = "its name says that it holds labels, and no id in its first column repeats."
        return "nodes", UnclearTableError(cause, Reading.of("nodes"), Reading.of("edges"))
    if named_ends(header) or _lacks_corner(header, below):
        return "edges", None
    is_linked = repeats and any(map(names_a_link, header[1:2]))
    return "nodes" if plain_heading(header[0]) in ID_NAMES and not is_linked else "edges", None


def _kind_has_header(kind: Rows, rows: list[Row]) -> bool:
    if kind in ("matrix", "biadjacency"):
        return matrix_has_header(rows)
    return edge_index_has_header(rows) if kind == "edge_index" else _has_header(rows)


def _lacks_corner(header: list[str], below: list[Row]) -> bool:
    """R gives its row names no heading."""
    return all(len(cells) == len(header) + 1 for _, cells in below)


def _titles_above_lists(rows: list[Row], most: int, is_all: bool) -> int:
    """A list may have any length, so only what a row says makes it a title."""
    below = {cell for _, cells in rows[most:] for cell in cells}
    for at, (_, cells) in enumerate(rows[:most]):
        is_words = not all(map(is_numeric, cells)) and all(map(is_numeric, rows[-1][1]))
        is_sentence = " " in " ".join(cells) and (is_all or len(cells) == 1)
        is_count = cells == [str(len(rows) - most)]
        is_excels = cells[0].startswith("sep=")
        if not (is_words or is_count or is_excels or (is_sentence and below.isdisjoint(cells))):
            return at
    return most


def _is_count_line(rows: list[Row], table: Table) -> bool:
    """Such as '34 78' or '34 34 78': the nodes, then the edges, which are as many as follow."""
    line, cells = rows[0]
    if len(cells) not in (2, 3) or not all(cell.isdecimal() and len(cell) < 12 for cell in cells):
        return False
    *nodes, edges = map(int, cells)
    ids = cells_in(rows[1:], 0) + cells_in(rows[1:], 1)
    is_all = len(rows) < SAMPLE_ROWS
    follow = [len(rows) - 1] if is_all else range(table.line_count - line - 2, table.line_count)
    is_apart = edges > nodes[0] if len(nodes) == 1 else len(rows[-1][1]) == 2
    is_within = all(node.isdecimal() and len(node) < 12 and int(node) <= nodes[0] for node in ids)
    return edges in follow and len(set(nodes)) == 1 and is_apart and is_within


def _title_count(rows: list[Row], table: Table) -> int:
    """Rows that are too short, too long or too wordy to belong to what follows."""
    if len(rows) > 3 and _is_count_line(rows, table):
        return 1
    is_prose = table.separator == " "  # and so a title has many cells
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
        below = {cell for others in rest for cell in others}
        is_named_below = 2 * sum(cell in below for cell in cells if cell) >= max(filled, 1)
        if is_named_below and not is_above_header and not (len(cells) == 1 and not is_words):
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
        is_values = all(map(is_numeric, below)) or (all(map(is_date, below)) and not is_date(cell))
        if is_word and below and is_values and _stands_apart(first, rest):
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
