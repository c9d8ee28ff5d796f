"""Whether a table's first rows are lists of neighbors, or all sources over all targets."""

import re
from collections.abc import Callable

from explorer.errors import InputError
from explorer.files.tables.cells import is_numeric, is_whole, named_ends, plain_heading, shared
from explorer.files.tables.questions import Guess, Reading, UnclearTableError
from explorer.files.tables.rows import Row, Table
from explorer.files.values import MISSING

_NEIGHBORS = re.compile(r"(neighbou?r|adjacen|adj$|friend\d|(friends|targets|links)$).*")
_BEFORE_COLON = re.compile(r"(.+?) ?(?::|->)(?: +(.*))?")
_BEFORE_TIGHT_COLON = re.compile(r"([0-9]+):([0-9]*)")
_IN_A_LIST = re.compile(r"""'([^']*)'|"([^"]*)"|([^][(){},;| ][^][(){},;|]*)""")
_BRACKETED = re.compile(r"\[.*\]|\{[^:]*\}")
_CLEARLY_LONG = 9  # cells: too many for one of only two edges
_COMPARED = 5000  # cells of a long row


def guess_neighbor_lists(
    table: Table, header: list[str] | None, rows: list[Row], is_all: bool
) -> Guess | None:
    """`is_all` says that these rows are the whole table."""
    lists = [cells for _, cells in rows]
    if table.name.lower().endswith(".adjlist") or "\n# GMT " in table.comments:  # networkx's
        return "neighbors", _multiline_fault(lists)
    is_named = header and all(_NEIGHBORS.fullmatch(plain_heading(name)) for name in header[1:])
    if unpacking(rows) or (is_named and header and header[1:]):
        return "neighbors", None
    if header or not all(map(all, lists)) or max(map(len, lists)) < 3:
        return None
    is_ragged = len(set(map(len, lists))) > 1
    is_sure = _ragged_rows(lists, is_all) if is_ragged else _even_rows(lists, table.line_count)
    if is_sure is None:
        return None
    return "neighbors", None if is_sure else neighbors_or_edges(lists)


def neighbors_or_edges(lists: list[list[str]]) -> UnclearTableError:
    least, most = min(map(len, lists)), max(map(len, lists))
    cause = f"its rows have from {least} to {most:,} cells, and no header says what they are."
    if least == most:
        cause = "the cells after the first two of each row may be more nodes, or an edge's values."
    return UnclearTableError(cause, Reading.of("neighbors"), Reading.of("edges"))


def unpacking(rows: list[Row]) -> Callable[[list[str]], list[str]] | None:
    """What turns rows such as `a: b c` or `a;[b, c]` into a node and its neighbors."""
    lists = [cells for _, cells in rows]
    if all(_after_colon(cells) != cells for cells in lists) and not any(
        _BEFORE_COLON.fullmatch(c) or ":" in c for cells in lists for c in _after_colon(cells)[1:]
    ):
        is_arrow_list = all(len(cells) == 1 or cells[1] == "->" for cells in lists)
        is_edge_list = is_arrow_list and {len(_after_colon(cells)) for cells in lists} == {2}
        return None if is_edge_list else _after_colon
    owners = {cells[0] for cells in lists}
    if max(map(len, lists)) != 2 or len(owners) < len(lists):
        return None
    packed = [cells[1] for cells in lists if cells[1:]]
    if all(map(_BRACKETED.fullmatch, packed)):
        inside = {item for cell in packed for item in _items(cell)}
        return _with_items if all(is_whole(i) or not is_numeric(i) for i in inside) else None
    longer = [items for cell in packed if cell not in owners and len(items := _items(cell)) > 1]
    named = {item for items in longer for item in items}
    is_numbered = all(map(is_whole, owners | named)) and any(len(items) > 2 for items in longer)
    is_vectors = len(longer) == len(lists) and any(len(set(each)) < len(each) for each in longer)
    if is_vectors or all(map(is_numeric, packed)):  # 2,5 may have a decimal comma
        return None
    return _with_items if is_numbered or shared(named, owners) > 0.5 else None


def guess_edge_index(rows: list[Row]) -> Guess | None:
    """The rows are the whole table, with any header."""
    has_header = edge_index_has_header(rows)
    header = rows[0][1] if has_header else None
    lists = [cells[:_COMPARED] for _, cells in edge_index_rows(rows[has_header:], header)]
    width = len(lists[0])
    if len(lists) not in (2, 3) or width < 3 or named_ends(lists[0][:20]):
        return None
    if _has_row_names(rows):
        return "edge_index", None
    sources, targets = (set(cells) - {"", *MISSING} for cells in lists[:2])
    is_numbered = all(map(is_whole, sources | targets))
    if not is_numbered and any(map(is_numeric, sources | targets)) and width < _CLEARLY_LONG:
        return None
    if lists[2:] and (width < 5 or not all(map(is_numeric, lists[2]))):
        return None
    if len(lists[1]) != width:
        return None
    alike = shared(sources, targets)
    is_mirrored = set(zip(*lists[:2], strict=True)) == set(zip(*lists[1::-1], strict=True))
    is_rows_of_flags = width > 4 and len(sources | targets) < 3
    if not is_rows_of_flags and (
        (width > 3 and is_mirrored)
        or (width > 4 and alike >= 0.5)
        or (width >= _CLEARLY_LONG and is_numbered)
    ):
        return "edge_index", None
    if sources == targets or (width > 3 and (alike > 0.5 or (is_numbered and width > 4))):
        cause = (
            f"its {len(lists)} rows may be {len(lists)} edges with values, or one in each column."
        )
        return "edge_index", UnclearTableError(cause, Reading.of("edge_index"), Reading.of("edges"))
    return None


def edge_index_has_header(rows: list[Row]) -> bool:
    """pandas numbers the columns."""
    numbers = rows[0][1][not rows[0][1][0] :][:_COMPARED]
    counts_up = numbers == [str(at) for at in range(len(numbers))]
    if not counts_up or len(rows) < 3:
        return False
    return not rows[0][1][0] or all(map(is_whole, rows[2][1][:_COMPARED]))


def edge_index_rows(rows: list[Row], header: list[str] | None) -> list[Row]:
    """Without the names that may stand before them."""
    if _has_row_names(rows) or (header and not header[0]):
        return [(line, cells[1:]) for line, cells in rows]
    return rows


def _has_row_names(rows: list[Row]) -> bool:
    return named_ends([cells[0] for _, cells in rows[:2]]) == (0, 1) and not any(
        cells[0][:-1] in cells[-1]
        for _, cells in rows[:2]  # not gene1, gene2 among other genes
    )


def _ragged_rows(lists: list[list[str]], is_all: bool) -> bool | None:
    """True for neighbors, None for edges of which some have values, and False if unclear."""
    lengths = set(map(len, lists))
    further, known = _further_cells(lists)
    is_text = not any(map(is_numeric, further))
    if not _look_like_nodes(lists):
        return False if len(lengths) > 2 and max(lengths) > 4 else None
    has_two_lengths = len(lengths) == 2 and max(lengths) < 5
    if not _are_sets(lists):
        return None if has_two_lengths and not (is_text and known) else False
    if has_two_lengths:
        if _is_mutual(lists) or (known >= 0.5 and (is_text or max(lengths) > 3)):
            return True
        is_label = is_text and not known and len(further) < sum(len(c[2:]) for c in lists)
        return None if is_label else False
    return known >= 0.5 or (max(lengths) > 4 and (known > 0 or not (is_all or is_text)))


def _even_rows(lists: list[list[str]], line_count: int) -> bool | None:
    """As above, for rows of one length: every node may have as many neighbors."""
    if len(lists) < 3 or not _are_sets(lists) or not _look_like_nodes(lists):
        return None
    further, known = _further_cells(lists)
    owners, seconds = ({cells[at] for cells in lists} for at in (0, 1))
    is_numbered = all(map(is_whole, further))
    if is_numbered and len(lists[0]) == 3:  # far more often, weights
        return False if _is_mutual(lists) else None
    if _is_mutual(lists):
        return True
    if is_numbered:
        counts_up = any(owners == {str(first + at) for at in range(len(lists))} for first in (0, 1))
        are_nodes = all(float(cell) <= line_count for cell in further)
        return False if counts_up and are_nodes and len(further) > len(lists) // 2 else None
    return False if known >= 0.5 and shared(seconds, owners) >= 0.5 else None


def _further_cells(lists: list[list[str]]) -> tuple[set[str], float]:
    """The cells after a row's first two, and the share of them that are among the first two."""
    further = {cell for cells in lists for cell in cells[2:_COMPARED]}
    ends = {cell for cells in lists for cell in cells[:2]}
    return further, len(further & ends) / len(further)


def _look_like_nodes(lists: list[list[str]]) -> bool:
    """Numbers among named nodes are values, and so are words or fractions among numbered ones."""
    kinds = {(is_whole(cell), is_numeric(cell)) for cells in lists for cell in cells[:2]}
    return all((is_whole(cell), is_numeric(cell)) in kinds for cell in _further_cells(lists)[0])


def _are_sets(lists: list[list[str]]) -> bool:
    """Each node has one row, which names each neighbor once."""
    has_one_row = len({cells[0] for cells in lists}) == len(lists)
    return has_one_row and all(len(set(cells[1:])) == len(cells) - 1 for cells in lists)


def _is_mutual(lists: list[list[str]]) -> bool:
    arrows = {(cells[0], other) for cells in lists for other in cells[1:_COMPARED]}
    return all((target, source) in arrows for source, target in arrows)


def _multiline_fault(lists: list[list[str]]) -> InputError | None:
    """Each node is followed by its degree, and that many lines."""
    at = 0
    while at < len(lists):
        if len(lists[at]) != 2 or not lists[at][1].isdecimal() or len(lists[at][1]) > 9:
            return None
        degree = int(lists[at][1])
        if any(len(cells) > 1 for cells in lists[at + 1 : at + 1 + degree]):
            return None
        at += 1 + degree
    if len({cells[0] for cells in lists}) == len(lists):
        return None
    return InputError("it is networkx's multiline adjacency list. Save it with write_adjlist.")


def _after_colon(cells: list[str]) -> list[str]:
    if cells[1:2] in ([":"], ["->"]):
        return [cells[0], *cells[2:]]
    match = _BEFORE_COLON.fullmatch(cells[0]) or _BEFORE_TIGHT_COLON.fullmatch(cells[0])
    if match is None:
        return cells
    return [match[1], *(item for c in (match[2] or "", *cells[1:]) if (item := c.strip("[]' ")))]


def _with_items(cells: list[str]) -> list[str]:
    return [cells[0], *(item for cell in cells[1:] for item in _items(cell))]


def _items(cell: str) -> list[str]:
    items = ["".join(groups).strip() for groups in _IN_A_LIST.findall(cell)]
    words = items[0].split() if len(items) == 1 else []
    return words if words and all(map(is_whole, words)) else items
