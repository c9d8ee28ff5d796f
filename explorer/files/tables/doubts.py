"""Whether it is plausible that a table holds edges, or nodes, where its header does not say so."""

import re
from collections.abc import Collection
from itertools import combinations

import numpy as np

from explorer.arrays import Ints
from explorer.files.tables.cells import (
    cells_in,
    holds_fractions,
    is_numeric,
    is_whole,
    named_ends,
    names_a_link,
    names_a_node,
    plain_heading,
)
from explorer.files.tables.choices import Rows
from explorer.files.tables.guessing import TableLayout
from explorer.files.tables.questions import Reading, UnclearTableError
from explorer.files.tables.rows import Row, Table
from explorer.files.text import quoted
from explorer.files.values import MISSING

_MEASURES = re.compile(
    r"x|y|z|lat(itude)?|lon(g|gitude)?|lng"
    r"|.*(price|score|count|height|width|length|weight|salary|income|amount|value|rating)s?|age"
)
_MOST_COLUMNS, _COMPARED_ROWS = 12, 5000
_FEW_EDGES = 8  # among which one may well stand apart
_LITTLE = 0.1  # of the ids at one end that are also at the other
_MOST_GRADES = 10  # small weights and ratings coincide with numbered nodes


def check_ends(table: Table, layout: TableLayout, ends: tuple[int, int], edges: Ints) -> None:
    """Raise a question unless the columns that were guessed to be the ends behave like ends."""
    if len(edges) < 2:
        return
    is_named = named_ends(layout.names) is not None
    fractions = [at for at in ends if holds_fractions(layout.cells(at))]
    if is_named and not fractions:
        return
    is_source, is_target = np.zeros((2, edges.max() + 1), dtype=bool)
    is_source[edges[:, 0]] = is_target[edges[:, 1]] = True
    sources, targets = int(is_source.sum()), int(is_target.sum())
    overlap = (is_source & is_target).sum() / min(sources, targets)
    both = " and ".join(_called(layout, at) for at in ends)
    readings = [Reading(f"edges between {both}", {"rows": "edges"})]
    if sources == len(edges):
        readings.insert(0, Reading.of("nodes"))
    if fractions and not (overlap and (is_named or _are_catalog_numbers(layout, ends))):
        at = fractions[0]
        example = next(cell for cell in layout.cells(at) if holds_fractions([cell]))
        cause = f"{_called(layout, at)} holds measurements, such as {quoted(example)}, not nodes."
    elif is_named:
        return
    elif overlap < _LITTLE and (pair := _better_ends(table, layout, ends)):
        better = " and ".join(_called(layout, at) for at in pair)
        cause = f"{both} share few ids or none, while {better} share many."
        readings.insert(0, _between(layout, pair))
    elif (measured := _measured_end(layout, ends, overlap)) is not None:
        cause = f"{_called(layout, measured)} seems to hold measurements, not nodes."
    elif not overlap and sources == len(edges) and _may_list_nodes(layout, ends, sources, targets):
        cause = f"{both} share no ids, and the first never repeats, as in a table of nodes."
    elif _are_categories(layout, sources + targets, len(edges)):
        cause = f"{both} hold only a few values in {len(edges):,} rows, so they are hardly nodes."
        if all(map(is_numeric, layout.rows[0][1])):
            readings.insert(0, Reading.of("biadjacency"))
    else:
        return
    raise UnclearTableError(cause, *readings)


def check_header(layout: TableLayout, edges: Ints) -> None:
    """Headings that were taken for an edge are the only edge that touches no other."""
    first = layout.rows[0][1]
    if layout.header or len(edges) < _FEW_EDGES or any(map(is_numeric, first)):
        return
    degrees = np.bincount(edges.ravel())
    if degrees[edges[0]].max() == 1 and (degrees[edges].max(axis=1) == 1).sum() == 1:
        cause = f"its first row, {quoted(' '.join(first))}, has no node in common with the others."
        raise UnclearTableError(
            cause,
            Reading("a table under a header", {"header": True}),
            Reading("a table without a header", {"header": False}),
        )


def check_gaps(ids: Collection[str], kind: Rows) -> None:
    """Among numbered nodes, R's NA and NumPy's nan are ends that are missing."""
    gaps = [cell for cell in MISSING if cell in ids]
    if gaps and len(ids) > len(gaps) + 1 and all(is_whole(n) or n in gaps for n in ids):
        cause = f"an edge needs two nodes, and some have {quoted(gaps[0])} among the numbers."
        title = f"edges of which {quoted(gaps[0])} is a node"
        raise UnclearTableError(cause, Reading(title, {"rows": kind}))


def check_nodes(layout: TableLayout) -> None:
    """Raise a question if a table that starts with a column of ids also seems to link them."""
    ids = layout.cells(0)
    for pair in combinations(layout.filled()[:_MOST_COLUMNS], 2):
        is_link = pair[0] == 0 and names_a_link(layout.names[pair[1]])
        is_text = not any(is_numeric(cell) for at in pair for cell in layout.cells(at))
        is_nodes = all(names_a_node(layout.names[at]) for at in pair) and 0 not in pair
        if (is_link or is_text or is_nodes) and _likeness(layout.rows, pair, by_heading=True) > 0:
            both = " and ".join(_called(layout, at) for at in pair)
            cause = f"its first column holds ids, but {both} name the same things, as edges do."
            raise UnclearTableError(cause, _between(layout, pair), Reading.of("nodes"))
    if len(set(ids)) < 0.8 * len(ids) and layout.names[1:]:
        cause = f"the ids in {_called(layout, 0)} repeat, so its rows are not one node each."
        raise UnclearTableError(cause, _between(layout, (0, 1)))


def _called(layout: TableLayout, column: int) -> str:
    return quoted(layout.names[column]) if layout.header else layout.names[column]


def _between(layout: TableLayout, ends: tuple[int, int]) -> Reading:
    source, target = (layout.names[at] if layout.header else at + 1 for at in ends)
    title = "edges between " + " and ".join(_called(layout, at) for at in ends)
    return Reading(title, {"source_column": source, "target_column": target})


def _better_ends(
    table: Table, layout: TableLayout, ends: tuple[int, int]
) -> tuple[int, int] | None:
    columns = [at for at in layout.filled() if not _names_a_measure(layout.names[at])]
    pairs = [pair for pair in combinations(columns[:_MOST_COLUMNS], 2) if set(pair) != set(ends)]
    if not pairs:
        return None
    rows = table.sample(layout.lines_above, _COMPARED_ROWS)
    best = max(pairs, key=lambda pair: _likeness(rows, pair))
    return best if _likeness(rows, best) else None


def _likeness(rows: list[Row], pair: tuple[int, int], by_heading: bool = False) -> int:
    """How many ids two columns share, if that is much of both. A column's copy shares none."""
    linked = [row for row in rows if len(row[1]) > pair[1] and row[1][pair[0]] != row[1][pair[1]]]
    one, other = (set(cells_in(linked, at)) for at in pair)
    common = one & other
    if len(common) <= _MOST_GRADES and all(map(is_numeric, common)) and not by_heading:
        return 0
    is_enough = (
        len(one | other) > 2 and 2 * len(linked) > len(rows) and 4 * len(common) >= len(one | other)
    )
    return len(common) if is_enough and not holds_fractions(list(common)) else 0


def _measured_end(layout: TableLayout, ends: tuple[int, int], overlap: float) -> int | None:
    """A column of whole numbers whose heading, or whose lack of ids in common, says so."""
    if layout.header is None:
        return None
    for at in ends:
        name = layout.names[at]
        if all(map(is_numeric, layout.cells(at))) and not names_a_node(name):
            is_one_of_many = len(layout.filled()) > 3 and len(name) > 2 and overlap < _LITTLE
            if is_one_of_many or (_names_a_measure(name) and (len(name) > 1 or overlap < 0.5)):
                return at
    return None


def _names_a_measure(name: str) -> bool:
    return _MEASURES.fullmatch(plain_heading(name)) is not None


def _may_list_nodes(layout: TableLayout, ends: tuple[int, int], sources: int, targets: int) -> bool:
    """Otherwise it is a star, a few typed lines, or has the headings of two kinds of node."""
    if layout.header:
        return targets > 1 and not all(names_a_node(layout.names[at]) for at in ends)
    return targets > 1 and sources >= (4 if targets < sources else 8)


def _are_categories(layout: TableLayout, values: int, rows: int) -> bool:
    """As in a survey, or in rows of features that are 0 or 1."""
    width = len(layout.filled())
    return (width > 4 and values <= 4 < rows) or (width > 2 and values <= 8 and rows >= 50)


def _are_catalog_numbers(layout: TableLayout, ends: tuple[int, int]) -> bool:
    """Such as arXiv's 0704.0001: long, and with the point in one place."""
    cells = [cell for at in ends for cell in layout.cells(at)]
    places = {cell.find(".") for cell in cells}
    return min(map(len, cells)) > 6 and len(places) == 1 and min(places) > 2
