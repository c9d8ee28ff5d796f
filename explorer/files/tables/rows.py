"""A table as rows of text, whatever it came from."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice

from explorer.errors import InputError
from explorer.files import limits
from explorer.files.members import check_unpacked_size, zip_members
from explorer.files.text import quoted
from explorer.files.values import steps
from explorer.graph.columns import value_text
from explorer.wording import listed
from explorer.work import Progress, Work

Row = tuple[int, list[str]]  # its line, and its cells up to the last that is filled
SAMPLE_ROWS = 60
_FEW_ROWS, _LONGEST_FEW_ROWS = 4, 20_000
_MOST_BLOCK_CELLS = 10**7
_MOST_SHEET_CELLS = 5 * 10**7
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,9})([0-9]{1,18})["'][^<>]{0,150}(?<!/)>""")
# Of these words in a file's or a sheet's name the last counts, as in "knowledge_nodes".
_ROLE = re.compile(
    r"(?:(?P<edges>edge|link|relation(?:ship)?|connection)|node|vertex|vertice|target(?=s?$))s?"
    r"(?:list)?",
    re.IGNORECASE,
)


class RowBlock:
    """Rows of one width, with their cells one after another."""

    def __init__(self, cells: list[str], width: int, lines: Sequence[int]) -> None:
        self._cells, self.width, self.lines = cells, width, lines

    @staticmethod
    def of(rows: Sequence[Row]) -> RowBlock:
        return _RaggedBlock(rows)

    @property
    def cells(self) -> list[str]:
        return self._cells

    def column(self, index: int) -> list[str]:
        return self.cells[index :: self.width] if index < self.width else [""] * len(self.lines)

    def rows(self) -> Iterator[Row]:
        for at, line in enumerate(self.lines):
            yield line, trimmed(self.cells[at * self.width : (at + 1) * self.width])


class _RaggedBlock(RowBlock):
    """Padded only if its columns are asked for: a hub's list of neighbors may be very long."""

    def __init__(self, rows: Sequence[Row]) -> None:
        width = max((len(cells) for _, cells in rows), default=0)
        super().__init__([], width, [line for line, _ in rows])
        self._rows = rows

    @cached_property
    def cells(self) -> list[str]:
        rows, width = self._rows, self.width
        if width * len(rows) > _MOST_BLOCK_CELLS:
            line = max(rows, key=lambda row: len(row[1]))[0]
            raise InputError(f"line {line}: it has {width:,} cells, far more than its neighbors.")
        return list(chain.from_iterable(cells + [""] * (width - len(cells)) for _, cells in rows))

    def rows(self) -> Iterator[Row]:
        return iter(self._rows)


@dataclass(frozen=True)
class Table:
    blocks: Callable[[int], Iterator[RowBlock]]  # given how many lines to skip
    line_count: int
    separator: str | None = None
    comments: str = ""  # those above the first row
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()  # on how its text was read
    name: str = ""  # of its file
    _samples: dict[tuple[int, int], list[Row]] = field(init=False, default_factory=dict)

    def rows(self, skip: int) -> Iterator[Row]:
        return chain.from_iterable(block.rows() for block in self.blocks(skip))

    def sample(self, skip: int, count: int = SAMPLE_ROWS) -> list[Row]:
        """The first rows. If there are only a few, they may be endless, and are cut short."""
        if (skip, count) not in self._samples:
            rows = list(islice(self.rows(skip), count))
            if len(rows) <= _FEW_ROWS and self.line_count < SAMPLE_ROWS:
                rows = [(line, cells[:_LONGEST_FEW_ROWS]) for line, cells in rows]
            self._samples[skip, count] = rows
        return list(self._samples[skip, count])


def trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def table_of(rows: Sequence[Sequence[object]]) -> Table:
    def blocks(skip: int) -> Iterator[RowBlock]:
        step = 1 + 2**14 // (1 + len(rows[0]) if rows else 1)
        for at in range(skip, len(rows), step):
            texts = (trimmed([value_text(v).strip() for v in row]) for row in rows[at : at + step])
            yield RowBlock.of([row for row in enumerate(texts, start=at + 1) if row[1]])

    return Table(blocks, len(rows))


def sheet_table(content: bytes, sheet: str | None, wants_nodes: bool = False) -> Work[Table]:
    """The named sheet, or else the one that is called "edges" or the like, or the first table."""
    import python_calamine

    if content.startswith(b"PK"):
        yield from _check_sheet_sizes(content)
    try:
        with python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            names = tuple(book.sheet_names)
            fits, other = (names_edges, names_nodes)[:: -1 if wants_nodes else 1]
            likely = sorted(names, key=lambda name: (not fits(name), other(name)))
            if not names or sheet not in (None, *names):
                raise InputError(f"it has no sheet {quoted(sheet or '')}. It has: {listed(names)}.")
            for chosen in [sheet] if sheet else [*likely, likely[0]]:
                cells = book.get_sheet_by_name(chosen, load_merged_cells=False)
                if cells.width > 1:  # and so no cover sheet
                    break
            rows: list[Sequence[object]] = []
            for row in cells.iter_rows() if cells.height else ():
                rows.append(row)
                if len(rows) % 5000 == 0:
                    yield Progress("Reading the sheet", len(rows) / cells.total_height)
    except python_calamine.CalamineError as error:
        raise InputError(f"it is not a readable workbook ({error}).") from error
    return replace(table_of(rows), sheet=chosen, sheets=names)


def names_edges(name: str) -> bool:
    return any(role["edges"] for role in list(_ROLE.finditer(name))[-1:])


def names_nodes(name: str) -> bool:
    return _ROLE.search(name) is not None and not names_edges(name)


def without_role(name: str) -> str:
    return _ROLE.sub("", name)


def _check_sheet_sizes(content: bytes) -> Work[None]:
    """The reader fills in every cell up to the last one, however empty the sheet is."""
    members = zip_members(content)
    check_unpacked_size(sum(member.size for member in members), len(content))
    for member in members:
        part = yield from member.read()
        letters, height = {b"A"}, 0
        for step in steps(len(part), 2**20):
            places = _FILLED_CELL.findall(part, step.start, step.stop + 200)
            letters.update(column for column, _ in places)
            height = max(height, *(int(row) for _, row in places), 0)
            yield Progress("Opening the workbook", step.start / (len(part) + 1))
        last = max(letters, key=lambda column: (len(column), column)).upper()
        width = sum((letter - 64) * 26**at for at, letter in enumerate(last[::-1]))
        limits.check_count(width * height, _MOST_SHEET_CELLS, "cells in one sheet")
