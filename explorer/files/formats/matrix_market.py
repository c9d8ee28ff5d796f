"""Matrix Market, as SuiteSparse and the Network Repository write it."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.encodings import decode
from explorer.files.text import line_at, quoted, read_numbers
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.interchange import from_entries, weight_column
from explorer.graph.remarks import noting
from explorer.work import Work

_CONTENT = re.compile(r"^[ \t]*[^%\s].*", re.MULTILINE)


def read_matrix_market(content: bytes) -> Work[Graph]:
    text = decode(content)
    banner = re.match(r"\s*%+\s*MatrixMarket(.*)", text, re.IGNORECASE)
    kinds = banner[1].lower().split() if banner else []
    size_line = _CONTENT.search(text)
    if size_line is None:
        raise InputError("it has no line with the matrix's size.")
    sizes = size_line[0].split()
    if len(sizes) != 3 - ("array" in kinds) or not all(map(_is_count, sizes)):
        line = line_at(text, size_line.start())
        raise InputError(f"line {line}: expected the matrix's size, found {quoted(size_line[0])}.")
    rows, columns, *_ = counts = [int(size) for size in sizes]
    count = rows * columns if "array" in kinds else counts[2]
    limits.check_size(rows if rows == columns else rows + columns, count)
    table = yield from read_numbers(text, size_line.end())
    one_triangle = any("symmetric" in kind or kind == "hermitian" for kind in kinds)

    if "array" in kinds:  # column by column
        if one_triangle:
            count = rows * (rows + (-1 if "skew-symmetric" in kinds else 1)) // 2
        _check_count(table, count)
        arrows = _places(rows, columns, one_triangle, "skew-symmetric" in kinds)
        values = table
    else:
        _check_count(table, count)
        ends = table[:, :2]
        fits = (ends >= 1) & (ends <= (rows, columns)) & (ends == np.floor(ends))
        if table.shape[1] < 2 or not fits.all():
            entry = next(islice(_CONTENT.finditer(text), fits.all(axis=1).argmin() + 1, None))
            raise InputError(
                f"line {line_at(text, entry.start())}: {quoted(entry[0])} is not a place in a "
                f"matrix of {rows:,} rows and {columns:,} columns, numbered from 1."
            )
        arrows, values = ends.astype(np.int64) - 1, table[:, 2:]
    weights = {}
    if values.shape[1]:
        is_complex = "complex" in kinds and values.shape[1] > 1
        entries = np.hypot(*values.T[:2]) if is_complex else values[:, 0]
        is_edge = entries != 0  # a zero is no edge, even where it is stored
        arrows, weights = arrows.compress(is_edge, axis=0), weight_column(entries[is_edge])
    if rows == columns:
        directed = None if banner and not one_triangle else False
        return from_entries(arrows, np.arange(1, rows + 1), weights, directed)
    sides = np.repeat(np.array(["row", "column"], TEXT), [rows, columns])
    ids = sides + " " + np.r_[1 : rows + 1, 1 : columns + 1].astype(TEXT)
    graph = from_entries(arrows + np.array([0, rows]), ids, weights, directed=False)
    graph = replace(graph, node_attributes={"side": sides})
    return noting(graph, "the matrix is not square, so its rows and its columns are the nodes")


def _is_count(word: str) -> bool:
    return word.isdecimal() and len(word) < 19


def _check_count(table: Floats, count: int) -> None:
    if len(table) != count:
        raise InputError(f"it announces {count:,} entries and has {len(table):,}.")


def _places(rows: int, columns: int, one_triangle: bool, skew: bool) -> Ints:
    if one_triangle:
        return np.column_stack(np.triu_indices(rows, int(skew))[::-1])
    return np.column_stack(np.divmod(np.arange(rows * columns), max(rows, 1))[::-1])
