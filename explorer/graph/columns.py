"""Attribute columns. A column holds numbers (float64, NaN if missing) or text ('' if missing)."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Array, Bools, Ints

TEXT = np.dtypes.StringDType()
_LARGEST_EXACT_INTEGER = 2**53


def is_text(column: Array) -> bool:
    return column.dtype == TEXT


def is_missing(column: Array) -> Bools:
    return column == "" if is_text(column) else np.isnan(column)


def blank(like: Array, length: int) -> Array:
    """A column of the same kind with nothing but missing values."""
    return np.full(length, "" if is_text(like) else np.nan, dtype=like.dtype)


def as_column(values: Iterable[object]) -> Array:
    """Python or numpy values as a new column. None is missing."""
    if isinstance(values, np.ndarray):
        if values.dtype.kind in "UT":
            return values.astype(TEXT)
        if values.dtype.kind == "f" or (
            values.dtype.kind in "iu" and np.abs(values).max(initial=0) <= _LARGEST_EXACT_INTEGER
        ):
            return values.astype(np.float64)
    items = list(values)
    if all(item is None or _is_number(item) for item in items):
        return np.array(items, dtype=np.float64)
    return np.array([value_text(item) for item in items], dtype=TEXT)


def parse_column(texts: Iterable[str] | Array) -> Array:
    """Text from a file as numbers, unless that would lose something: '007' stays text."""
    column = np.array(texts, dtype=TEXT)
    try:
        numbers = np.where(column == "", "nan", column).astype(np.float64)
    except ValueError:
        return column
    padded = np.strings.startswith(column, "0") & (numbers >= 1)
    rounded = np.strings.isdigit(column) & (numbers >= _LARGEST_EXACT_INTEGER)
    grouped = np.strings.find(column, "_") >= 0  # Python reads 1_2 as twelve
    return column if (padded | rounded | grouped).any() else numbers


def value_text(value: object) -> str:
    """One value as people write it: 3 and not 3.0, nothing for a missing one."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else repr(float(value)).removesuffix(".0")
    return "" if value is None else str(value)


def as_text(column: Array) -> Array:
    return column if is_text(column) else np.array(list(map(value_text, column.tolist())), TEXT)


def _is_number(value: object) -> bool:
    if isinstance(value, int | np.integer):
        return not isinstance(value, bool) and abs(int(value)) <= _LARGEST_EXACT_INTEGER
    return isinstance(value, float | np.floating)


@dataclass(frozen=True, eq=False)
class Categories:
    """A column read as classes, numbered in sorted order."""

    codes: Ints  # -1 where the value is missing
    names: tuple[str, ...]


def sorting_order(column: Array) -> Ints:
    """The one way to sort a column that may be text.

    NumPy's default sort of text crashes the process on some orders, and so do `np.unique` and
    `np.isin`, which use it. Its stable sort does not.
    """
    return np.argsort(column, kind="stable")


def distinct(column: Array) -> tuple[Array, Ints]:
    """The different values, sorted, and each entry's place among them."""
    if not is_text(column):
        return np.unique(column, return_inverse=True)
    order = sorting_order(column)
    ordered, places = column[order], np.empty(len(column), dtype=np.int64)
    is_first = np.ones(len(column), dtype=bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    places[order] = is_first.cumsum() - 1
    return ordered[is_first], places


def is_among(column: Array, texts: Iterable[str]) -> Bools:
    """Which entries of a text column are one of these few."""
    found = np.zeros(column.shape, dtype=bool)
    for text in texts:
        found |= column == text
    return found


def categories(column: Array) -> Categories:
    present = ~is_missing(column)
    values, places = distinct(column[present])
    codes = np.full(len(column), -1, dtype=np.int64)
    codes[present] = places
    return Categories(codes, tuple(as_text(values).tolist()))
