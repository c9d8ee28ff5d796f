"""What a table looks like before it is opened, and which table of nodes belongs to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

from explorer.errors import InputError
from explorer.files.file_sets import file_set_in
from explorer.files.finding import is_table, main_member, members_for, plain_name
from explorer.files.members import blaming
from explorer.files.neighboring import is_table_name, partner_of
from explorer.files.reading import find_node_table, open_member, read_file, tables_beside
from explorer.files.tables import guessing
from explorer.files.tables.cells import named_ends
from explorer.files.tables.choices import GUESS_ALL, TableChoices
from explorer.files.tables.companions import describes_nodes
from explorer.files.tables.many_graphs import holds_many_graphs
from explorer.files.tables.questions import UnclearTableError, question_behind
from explorer.files.tables.rows import Row, Table
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.work import Work


@dataclass(frozen=True)
class Excerpt:
    """The first rows of a table, below its header."""

    names: list[str]
    rows: list[Row]


@dataclass(frozen=True)
class Preview:
    edges: Excerpt
    guesses: TableChoices  # the given choices, and the guess for each that was left open
    sheets: tuple[str, ...]  # empty unless it is a workbook
    node_tables: tuple[str, ...]  # those in the same workbook, folder or archive
    nodes: Excerpt | None


@dataclass(frozen=True)
class Opening:
    path: Path
    node_table: Path | None
    is_table: bool


def plan_opening(paths: Sequence[Path]) -> Work[Opening]:
    """Tell the edges from the nodes. One of a pair, such as a_edges.csv, finds the other."""
    if not 1 <= len(paths) <= 2:
        raise InputError("Open one file or folder, or an edge table together with its node table.")
    previews = {}
    partner = partner_of(paths[0]) if len(paths) == 1 else None
    for path in [*paths, partner] if partner else paths:
        previews[path] = yield from preview(path)

    # Beside a table with named ends, a table of molecules describes the nodes.
    for path, other in permutations(previews, 2):
        seen = previews[other]
        is_edges = seen is not None and named_ends(seen.edges.names) is not None
        if len(paths) == 2 and is_edges and previews[path] is None and is_table_name(path.name):
            return Opening(other, path, True)

    def fit_as_edges(path: Path) -> tuple[bool, ...]:
        seen, name = previews[path], plain_name(path.name)
        if seen is None:
            return (True,)
        has_ends = named_ends(seen.edges.names) is not None
        return False, has_ends, seen.guesses.source_column is not None, not describes_nodes(name)

    main, *others = sorted(previews, key=fit_as_edges, reverse=True)
    if others and previews[others[0]] is None:
        if len(paths) == 2:
            raise InputError(f"{main.name} and {others[0].name} are two graphs. Open one of them.")
        others = []
    if len(paths) == 1 and previews[main] is None:
        return Opening(paths[0], None, previews[paths[0]] is not None)
    return Opening(main, others[0] if others else None, previews[main] is not None)


def preview(path: Path, choices: TableChoices = GUESS_ALL) -> Work[Preview | None]:
    """None if it is no table. A broken table gives what can be shown; reading it tells why."""
    with blaming(path.name):
        if not path.exists():
            raise InputError("there is no such file.")
        members = yield from members_for(path)
        if file_set_in(members) or not is_table(member := main_member(members, path.name)):
            return None
        table = yield from open_member(member, choices)
    if not isinstance(table, Table) or holds_many_graphs(table, choices):
        return None
    edges, guesses = _guess(table, choices)
    beside, nodes = tables_beside(table, member, members), None
    with suppress(InputError):
        found = yield from find_node_table(beside, choices.node_table)
        if choices.node_table is None:
            guesses = replace(guesses, node_table=found.title if found else "")
        if found is not None:
            with blaming(found.title):
                rows = yield from found.read(choices.encoding)
            nodes = _guess(rows, TableChoices(rows="nodes"))[0]
    return Preview(edges, guesses, table.sheets, tuple(beside), nodes)


def _guess(table: Table, choices: TableChoices) -> tuple[Excerpt, TableChoices]:
    """Columns are given as their numbers."""
    excerpt, guesses = Excerpt([], []), replace(choices, separator=table.separator)
    guesses = replace(guesses, sheet=table.sheet)
    with suppress(InputError):
        layout = guessing.lay_out(table, choices)
        excerpt = Excerpt(layout.names, layout.rows)
        has_header = layout.header is not None
        guesses = replace(guesses, header=has_header, skip_rows=layout.skip_rows, rows=layout.kind)
        if layout.kind == "edges":
            ends = guessing.end_columns(layout, choices)
            weight = guessing.weight_column(layout, choices, ends)
            guesses = replace(
                guesses,
                source_column=ends[0] + 1,
                target_column=ends[1] + 1,
                weight_column="" if weight is None else weight + 1,
            )
    return excerpt, guesses


def read_or_ask(
    path: Path, choices: TableChoices = GUESS_ALL
) -> Work[Graph | Collection | UnclearTableError]:
    try:
        return (yield from read_file(path, choices))
    except InputError as error:
        if question := question_behind(error):
            return question
        raise
