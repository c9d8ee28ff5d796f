"""A file's text as columns of numbers or text, and the columns that mean more than that."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from explorer.arrays import Array, Floats, Matrix, dense
from explorer.errors import InputError
from explorer.graph.columns import TEXT, as_text, is_among, is_text, parse_column
from explorer.graph.graph import Graph
from explorer.work import Progress, Work

_FEATURE_NAMES = ("features", "feature", "feat", "x")
VECTOR_NAMES = (*_FEATURE_NAMES[:-1], "pos")  # x is as often one number
_POSITION_NAMES = (("position x", "position y"), ("x", "y"), ("X", "Y"))
MISSING = (
    "NA", "N/A", "n/a", "null", "NULL", "None", "NaN", "nan", "-", "?",
    "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!",
)  # fmt: skip
_STEP = 2**15
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_PUNCTUATION = re.compile(r"[][(),;|!]")


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def steps(count: int, size: int = _STEP) -> Iterator[slice]:
    """Slices short enough for numpy's text functions, which hold the GIL. There is always one."""
    return (slice(at, at + size) for at in range(0, max(count, 1), size))


def text_column(texts: Sequence[str]) -> Work[Array]:
    column = np.empty(len(texts), dtype=TEXT)
    for step in steps(len(texts)):
        column[step] = texts[step]
        yield Progress("Collecting values")
    return column


def as_numbers(column: Array, decimal: str | None = None) -> Work[Array]:
    """Text as numbers if it all is, else as it was. Naming the decimal mark allows grouping."""
    numbers = np.empty(len(column))
    for step in steps(len(column)):
        part = column[step]
        if decimal:
            for mark in ". '\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE},".replace(decimal, ""):
                part = np.strings.replace(part, mark, "")
            part = np.strings.replace(part, decimal, ".")
        parsed = parse_column(part)
        if is_text(parsed):
            part = np.where(is_among(part, MISSING), "", part)
            parsed = parse_column(np.strings.replace(part, "\N{MINUS SIGN}", "-"))
        if is_text(parsed):
            return column
        numbers[step] = parsed
        yield Progress("Reading numbers")
    return column if np.isnan(numbers).all() else numbers


def with_positions_and_features(graph: Graph, y_down: bool = False) -> Work[Graph]:
    """Move the attributes that are really positions or feature vectors to where those belong."""
    columns = dict(graph.node_attributes)
    positions, features = None, graph.features
    for names in (*_POSITION_NAMES, ("pos",)):
        if positions is None and all(name in columns for name in names):
            positions = yield from _points([columns[name] for name in names])
            if positions is not None:
                columns = {name: column for name, column in columns.items() if name not in names}
    for name in _FEATURE_NAMES:
        if features is None and name in columns and is_text(columns[name]):
            features = yield from _vectors(columns[name])
            if features is not None:
                features = as_features(features)
                del columns[name]
    positions = graph.positions if positions is None else positions * (1, -1 if y_down else 1)
    return replace(graph, node_attributes=columns, positions=positions, features=features)


def as_features(rows: Matrix) -> Matrix:
    with np.errstate(over="raise"):
        try:
            return rows.astype(np.float32)
        except FloatingPointError as error:
            raise InputError("a feature is too large for a 32-bit number.") from error


def _points(columns: list[Array]) -> Work[Floats | None]:
    parts = []
    for column in columns:
        part = (yield from _vectors(column)) if is_text(column) else column
        if part is None:
            return None
        parts.append(part)
    points = np.column_stack(parts)
    if points.shape[1] not in (2, 3) or not np.isfinite(points).all():
        return None
    return points[:, :2] if len(points) == 1 or (points != points[:1]).any() else None


def _vectors(column: Array) -> Work[Floats | None]:
    """Cells such as '[1, 2.5]' as the rows of a matrix, if all have one length."""
    blocks: list[Floats] = []
    for step in steps(len(column), 1 + 2**18 // (1 + sum(map(len, column[:1])))):
        lines = [_PUNCTUATION.sub(" ", cell) for cell in as_text(column[step]).tolist()]
        if not lines or not all(map(str.strip, lines)):
            return None
        try:
            block = np.loadtxt(lines, ndmin=2, comments=None)
            blocks.append(block.reshape(len(lines), (blocks[0] if blocks else block).shape[1]))
        except ValueError:
            return None
        yield Progress("Reading numbers")
    return np.concatenate(blocks)


def node_columns(graph: Graph, with_positions: bool) -> dict[str, Array]:
    """The attributes to write, with those that `with_positions_and_features` reads back."""
    columns = dict(graph.node_attributes)
    if graph.features is not None:
        name = next((name for name in _FEATURE_NAMES if name not in columns), "feature vector")
        columns[name] = np.empty(graph.node_count, dtype=TEXT)
        for step in steps(graph.node_count, 1 + _STEP // (1 + graph.features.shape[1])):
            cells = dense(graph.features[step]).tolist()
            # Nine digits tell any two float32 numbers apart.
            columns[name][step] = [" ".join(f"{value:.9g}" for value in row) for row in cells]
    if with_positions and graph.positions is not None:
        taken = not columns.keys().isdisjoint("xy")
        columns |= zip(_POSITION_NAMES[0 if taken else 1], graph.positions.T, strict=True)
    return columns
