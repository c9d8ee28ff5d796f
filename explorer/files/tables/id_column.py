"""Which column of a node table holds the ids by which the edges name their ends."""

from collections.abc import Set

from explorer.files.tables.cells import ID_NAMES, names_a_node, names_an_id, plain_heading
from explorer.files.tables.guessing import TableLayout
from explorer.files.tables.ids import speller
from explorer.files.tables.questions import Reading, UnclearTableError
from explorer.files.tables.rows import Table
from explorer.files.text import quoted
from explorer.files.values import MISSING
from explorer.wording import listed
from explorer.work import Progress, Work

_AS_GOOD = 0.98  # of the best column's matches
_MOST_OFFERED = 4


def id_column(table: Table, layout: TableLayout, known: Set[str]) -> Work[int]:
    """The one that names most of the graph's nodes. Among equals the headings decide."""
    columns = [at for at in range(len(layout.names)) if layout.cells(at)]
    if not known:
        named = (at for at in columns if plain_heading(layout.names[at]) in ID_NAMES)
        return next(named, None) or max(layout.filled(), key=lambda at: _rank(layout, at))
    # The first rows spare most tables a second reading.
    varied = [at for at in columns if _is_varied(layout, at, known)]
    likely = [at for at in varied if _matched_share(layout, at, known)]
    if not any(_rank(layout, at) and _matched_share(layout, at, known) > 0.5 for at in likely):
        likely = [at for at in varied if at in likely or _rank(layout, at)]
    if len(likely) == 1 and _rank(layout, likely[0]):
        return likely[0]
    cells: dict[int, list[str]] = {at: [] for at in likely or columns[:1]}
    matches: dict[int, set[str]] = {at: set() for at in cells}
    spellers = {at: speller(layout.cells(at), known) for at in cells}
    for block in table.blocks(layout.lines_above):
        for at, column in cells.items():
            column += (part := list(map(spellers[at], block.column(at))))
            matches[at].update(filter(known.__contains__, part))
        yield Progress("Finding the ids")
    most = max(map(len, matches.values()))
    good = [at for at in cells if len(matches[at]) >= _AS_GOOD * most]

    def fit(at: int) -> tuple[int, int]:
        return _rank(layout, at), len(matches[at])

    best = max(good, key=fit)
    rivals = [at for at in good if fit(at) == fit(best) and cells[at] != cells[best]]
    if most and rivals:
        names = listed(quoted(layout.names[at]) for at in (best, *rivals))
        cause = f"the columns {names} match the edges' ends equally well."
        raise UnclearTableError(
            cause, *(_joined_on(layout, at) for at in [best, *rivals][:_MOST_OFFERED])
        )
    if not _rank(layout, best) and 0 < 2 * most < min(len(known), len(cells[best])):
        cause = (
            f"no column matches the edges' ends well. The best, {quoted(layout.names[best])}, "
            f"names {most:,} of {len(known):,} nodes."
        )
        unjoined = Reading("edges without this table", {"node_table": ""})
        raise UnclearTableError(cause, unjoined, _joined_on(layout, best))
    return best


def _rank(layout: TableLayout, column: int) -> int:
    name = layout.names[column]
    return 2 if names_an_id(name) else int(column == 0 or names_a_node(name))


def _is_varied(layout: TableLayout, column: int, known: Set[str]) -> bool:
    cells = _ids(layout, column, known)
    return 2 * len(set(cells)) > len(cells) or column == 0


def _matched_share(layout: TableLayout, column: int, known: Set[str]) -> float:
    cells = _ids(layout, column, known)
    return sum(node in known for node in map(speller(cells, known), cells)) / max(len(cells), 1)


def _ids(layout: TableLayout, column: int, known: Set[str]) -> list[str]:
    return [cell for cell in layout.cells(column) if cell not in MISSING or cell in known]


def _joined_on(layout: TableLayout, column: int) -> Reading:
    name = layout.names[column]
    return Reading(
        f"nodes whose ids are in {quoted(name)}",
        {"id_column": name if layout.header else column + 1},
    )
