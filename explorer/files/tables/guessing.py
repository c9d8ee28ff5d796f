"""Work out from its first rows what a table is: where it starts, and what its columns hold."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from explorer.errors import InputError
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.rows import SAMPLE_ROWS, Row, Table
from explorer.files.text import quoted
from explorer.files.values import MISSING, is_number
from explorer.wording import listed

_ENDS = [  # without case, punctuation, or the words "node" and "id"
    ("source", "target"), ("from", "to"), ("src", "dst"), ("start", "end"), ("src", "dest"),
    ("source", "destination"), ("origin", "destination"), ("src", "tgt"), ("src", "trg"),
    ("sender", "receiver"), ("sender", "recipient"), ("citing", "cited"), ("parent", "child"),
    ("head", "tail"), ("ego", "alter"), ("follower", "followee"), ("origin", "dest"),
]  # fmt: skip
_TIMES = {"date", "time", "year", "valid"}  # these too run from and to
_ID_NAMES = ("id", "nodeid", "node", "vertex")
_WEIGHT_NAMES = ("weight", "weights")
_HEADINGS = {
    *(name for pair in _ENDS for name in pair), *_ID_NAMES, *_WEIGHT_NAMES,
    "name", "label", "person", "friend", "user", "item", "author", "coauthor", "paper",
}  # fmt: skip
_NUMBERED = re.compile(r"(.{2,}?)[ _.-]?([0-2]|(?<=[a-z _.-])[AB]|(?<=[ _.-])[ab])")
_MOST_TITLE_ROWS = 10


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
        return _cells(self.rows, column)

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
    has_header = _has_header(rows) if choices.header is None else choices.header
    matrix = choices.matrix
    if matrix is None and choices.source_column is None and choices.target_column is None:
        matrix = _is_matrix(rows, len(rows) if is_whole else None, table.line_count)
    if matrix and choices.header is None:
        has_header = _matrix_has_header(rows)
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
    if source is None and target is None and not named and _plain(layout.names[0]) in _ID_NAMES:
        return None
    plain = [at for at in layout.filled() if not _holds_fractions(layout, at)]
    likely = named or (plain if len(plain) > 1 else layout.filled())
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
    if layout.header is None and others and _mostly_numbers(layout.cells(others[0])):
        return others[0]
    return next((at for at in others if layout.names[at].lower() in _WEIGHT_NAMES), None)


def id_column(layout: Layout, choices: TableChoices, ids: set[str]) -> int:
    """The column that names most of the graph's nodes; of equals, one called "id", or the first."""
    if choices.id_column is not None:
        return layout.find(choices.id_column)

    def fit(at: int) -> tuple[bool, bool, int]:
        known = len(ids.intersection(layout.cells(at)))
        return known > 0, _plain(layout.names[at]) in _ID_NAMES or ":ID" in layout.names[at], known

    return max(layout.filled(), key=fit)


def has_row_labels(matrix: Layout) -> bool:
    header = matrix.header or [""]
    return (
        not header[0]
        or _is_labeled_matrix([(0, header), *matrix.rows])
        or not all(map(_is_numeric, matrix.cells(0)))
    )


def _holds_fractions(layout: Layout, column: int) -> bool:
    cells = layout.cells(column)
    return all(map(is_number, cells)) and not all(float(cell).is_integer() for cell in cells)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    plain = [
        re.sub(r"^(?:node|id)|(?:node)?(?:id|name)?$", "", _plain(n.split("(")[0])) for n in names
    ]
    for source, target in _ENDS:
        # Start and end are often times, unless Neo4j's punctuation says otherwise.
        if source in plain and target in plain:
            ends = plain.index(source), plain.index(target)
            if source != "start" or max(ends) < 2 or names[ends[0]].lower() != "start":
                return ends
    words = [re.findall(r"[a-z]+|\d+", name.lower()) for name in names]
    for source, target in _ENDS[:3]:  # from_user and to_user
        for at, own in enumerate(words):
            twin = [target if word == source else word for word in own]
            if twin != own and twin in words and _TIMES.isdisjoint(own):
                return at, words.index(twin)
    stems = [(match[1], match[2]) if (match := _NUMBERED.fullmatch(n)) else None for n in names[:4]]
    for at, (one, other) in enumerate(pairwise(stems)):
        if one and other and one[0] == other[0] and one[1] != other[1] and one[0][0].isalpha():
            ends = (at, at + 1) if one[1] < other[1] else (at + 1, at)
            return None if one[0] == "column" else ends
    return None


def _is_numeric(cell: str) -> bool:
    return is_number(cell.replace(",", ".", 1))


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(not cell or _is_numeric(cell) for cell in cells) > len(cells)


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cells[column] for _, cells in rows if column < len(cells) and cells[column]]


def _title_count(rows: list[Row], is_prose: bool) -> int:
    """Rows that are too short, too long or too wordy to belong to what follows.

    Where spaces separate the cells, a title `is_prose` of many cells.
    """
    count = 0
    for at, (_, cells) in enumerate(rows[: min(_MOST_TITLE_ROWS, len(rows) - 1)]):
        rest = [others for _, others in rows[at + 1 :]]
        usual = Counter(map(len, rest)).most_common(1)[0][0]
        filled = sum(map(bool, cells))
        if named_ends(cells) and len(cells) >= usual and _has_header(rows[at:]):
            return at
        is_words = not all(map(_is_numeric, filter(None, cells)))
        is_long = (
            is_prose and len(cells) > max(map(len, rest)) and not _is_numeric(cells[2 % len(cells)])
        )
        is_above_numbers = len(cells) < usual - 1 and all(map(_is_numeric, rest[-1]))
        is_above_header = is_words and named_ends(rest[0]) and _has_header(rows[at + 1 :])
        is_title = filled < 2 <= usual or (is_words and is_above_numbers) or is_above_header
        if not (is_title or (is_long and not _has_header(rows[at:], by_numbers=False))):
            break
        count = at + 1
    return count


def _has_header(rows: list[Row], by_numbers: bool = True) -> bool:
    first, rest = rows[0][1], rows[1:]
    words = {_plain(cell) for cell in first}
    if {"source", "target"} <= words or {"from", "to"} <= words or (not first[0] and first[2:]):
        return not all(map(_is_numeric, filter(None, first))) or _cells(rest, 0) != []
    for at, cell in enumerate(first if by_numbers else ()):
        below = [other for other in _cells(rest, at) if other not in MISSING]
        is_word = cell and cell not in MISSING and not _is_numeric(cell)
        if is_word and below and all(map(_is_numeric, below)) and _stands_apart(first, rest):
            return True
    if not _stands_apart(first, rest) or any(map(_is_numeric, first)):
        return False
    if ends := named_ends(first):  # gene1 and gene2, unless gene3 and gene4 follow
        stem = first[ends[0]][:-1]
        return not any(cell.startswith(stem) for cell in _cells(rest, 0) + _cells(rest, 1))
    return _plain(first[0]) in _ID_NAMES or len(words & _HEADINGS) >= 2


def _stands_apart(first: list[str], rest: list[Row]) -> bool:
    """A header's first cells do not turn up again as nodes."""
    return set(first[:2]).isdisjoint(_cells(rest, 0) + _cells(rest, 1))


def _is_labeled_matrix(rows: list[Row]) -> bool:
    """The first column repeats the first row."""
    labels = [cells[0] for _, cells in rows[1:]]
    header = rows[0][1]
    shown = header[1:] if header[1:2] == labels[:1] or not header[0] else header
    is_whole = len(rows) < SAMPLE_ROWS - _MOST_TITLE_ROWS
    same = set(labels) == set(shown) if is_whole else set(labels) <= set(shown)
    # Names over numbers, under an empty corner: if they do not match, the reader tells where.
    is_like = len(header) > 3 and not (header[0] or named_ends(header) or _mostly_numbers(labels))
    is_numbers = _mostly_numbers([cell for _, cells in rows[1:] for cell in cells[1:50]])
    is_distinct = len(set(labels)) == len(labels) > 1
    same = same or (is_like and _mostly_numbers(_cells(rows[1:], 1)))
    return same and is_numbers and is_distinct and not (header[0] and all(map(_is_numeric, header)))


def _is_matrix(rows: list[Row], row_count: int | None, line_count: int) -> bool:
    if _is_labeled_matrix(rows):
        return True
    body = [cells for _, cells in rows[_matrix_has_header(rows) :]]
    width = len(rows[0][1])
    if width < 3 or not all(len(c) == width and all(map(_is_numeric, c[:50])) for c in body):
        return False
    if row_count is None:
        return len(body) <= width <= line_count <= 2 * width + SAMPLE_ROWS
    # Three rows of three numbers may also be three weighted edges.
    is_binary = {cell for cells in body for cell in cells} <= {"0", "1", "0.0", "1.0"}
    return len(body) == width and (
        is_binary or all(not float(c[at].replace(",", ".")) for at, c in enumerate(body))
        or (width > 4 and not named_ends(rows[0][1]))
    )  # fmt: skip


def _matrix_has_header(rows: list[Row]) -> bool:
    first = rows[0][1]
    counts_up = first == [str(at) for at in range(len(first))] and len(first) > 2
    return not all(map(_is_numeric, first)) or (counts_up and len(rows) != len(first))


def _distinct(header: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for at in range(width):
        name = (header[at] if at < len(header) else "") or f"column {at + 1}"
        names[f"{name} (column {at + 1})" if name in names else name] = None
    return list(names)
