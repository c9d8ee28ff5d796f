"""The columns of a table: collected as text, then read as numbers where they are."""

import re

import numpy as np

from explorer.arrays import Array, Ints
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.guessing import TableLayout
from explorer.files.tables.rows import RowBlock, Table
from explorer.files.values import MISSING, VECTOR_NAMES, as_numbers, steps
from explorer.graph.columns import TEXT, blank, is_text
from explorer.work import Progress, Work

_NUMBERS = {  # by their decimal mark
    mark: re.compile(
        rf"[-+−]?(\d+|[1-9]\d?\d?([{group} '\xa0\u202f]\d\d\d)+)([{mark}]\d+)?([eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


class Columns:
    """Collects the text of a table's columns, block by block."""

    def __init__(self, table: Table, layout: TableLayout, skipped: set[int | None]) -> None:
        self.capacity, self.header, self.skipped = table.line_count, layout.header, skipped
        self.count = 0
        self.columns: dict[int, Array] = {}

    def add(self, block: RowBlock) -> Progress:
        if self.header and block.width > len(self.header):
            self._check_width(block, len(self.header))
        limits.check_count(block.width * self.capacity, limits.MOST_VALUES, "cells")
        for at in range(block.width):
            if at not in self.skipped:
                if at not in self.columns:
                    self.columns[at] = np.empty(self.capacity, dtype=TEXT)
                self.columns[at][self.count : self.count + len(block.lines)] = block.column(at)
        self.count += len(block.lines)
        return Progress("Reading rows", self.count / self.capacity)

    def _check_width(self, block: RowBlock, width: int) -> None:
        for line, cells in block.rows():
            if len(cells) > width:
                raise InputError(
                    f"line {line}: it has {len(cells)} cells under a header of {width}. "
                    "A name that holds the separator needs quotes."
                )

    def texts(self) -> dict[int, Array]:
        return {at: column[: self.count] for at, column in self.columns.items()}


def numbers_in(column: Array, table: Table, choices: TableChoices) -> Work[Array]:
    if choices.decimal not in (None, ".", ","):
        raise InputError("the decimal mark must be '.' or ','.")
    numbers = yield from as_numbers(column, choices.decimal)
    if choices.decimal or not is_text(numbers):
        return numbers
    marks, has_comma = set(_NUMBERS), False
    for step in steps(len(column)):
        for cell in column[step].tolist():
            if cell and cell not in MISSING:
                marks = {mark for mark in marks if _NUMBERS[mark].fullmatch(cell)}
                has_comma = has_comma or "," in cell
            if not marks:
                return column
        yield Progress("Reading numbers")
    # 1,234 may be a thousand or so, except among semicolons, which go with decimal commas.
    if not has_comma or (len(marks) == 2 and table.separator != ";"):
        return column
    return (yield from as_numbers(column, "," if "," in marks else "."))


def typed(texts: dict[str, Array], table: Table, choices: TableChoices) -> Work[dict[str, Array]]:
    columns = {}
    for name, column in texts.items():
        if (column == "").all():
            continue
        if name in VECTOR_NAMES and table.separator != ";" and choices.decimal is None:
            columns[name] = yield from as_numbers(column)  # where 1,0 is two numbers
        else:
            columns[name] = yield from numbers_in(column, table, choices)
    return columns


def spread(values: Array, rows: Ints, count: int) -> Array:
    column = blank(values, count)
    column[rows] = values
    return column
