"""A table with one edge per row."""

import re
import unicodedata
from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from explorer.arrays import Array, Bools, Ints
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import assemble, numbering
from explorer.files.tables import guessing
from explorer.files.tables.cells import two_kinds
from explorer.files.tables.choices import TableChoices
from explorer.files.tables.columns import Columns, spread, typed
from explorer.files.tables.delimited import write_delimited
from explorer.files.tables.doubts import check_ends, check_gaps, check_header
from explorer.files.tables.guessing import TableLayout
from explorer.files.tables.ids import respelled, two_sided
from explorer.files.tables.list_shape import neighbors_or_edges
from explorer.files.tables.questions import Reading, UnclearTableError
from explorer.files.tables.rows import RowBlock, Table
from explorer.files.text import quoted
from explorer.files.values import steps, text_column
from explorer.graph.columns import TEXT, blank, is_text
from explorer.graph.graph import WEIGHT, Graph
from explorer.graph.remarks import noting
from explorer.work import Progress, Work

DIRECTED, UNDIRECTED, LONE_NODE = "Directed", "Undirected", "Node"  # in a Type column
_DIRECTION_NAMES = ("type", "directed", "direction")
_ARROW_WORDS = ("directed", "true")
_DIRECTION_WORDS = {*_ARROW_WORDS, "undirected", "false", "mutual", "node"}
_DECLARES_DIRECTION = re.compile(r"^(#\s*Directed\b|%\s*asym)", re.IGNORECASE | re.MULTILINE)
_NEO4J_SOURCES = (":START_ID", "_start")


def declares_direction(table: Table, layout: TableLayout) -> bool:
    is_neo4j = any(name.startswith(_NEO4J_SOURCES) for name in layout.names)
    return is_neo4j or _DECLARES_DIRECTION.search(table.comments) is not None


def read_edges(
    table: Table, layout: TableLayout, ends: tuple[int, int], choices: TableChoices
) -> Work[Graph]:
    direction = next(
        (at for at in layout.filled() if at not in ends and _is_direction(layout, at)), None
    )
    node_id = layout.names.index("_id") if "_id" in layout.names else None  # Neo4j mixes both
    limits.check_size(0, table.line_count // 2)
    numbers, columns = numbering(), Columns(table, layout, skipped={*ends, node_id})
    may_be_lists = choices.kind is None and layout.header is None
    parts, lone = [np.empty(0, dtype=np.int32)], []
    for block in table.blocks(layout.lines_above):
        if may_be_lists and block.width > len(layout.names) + 1:
            raise neighbors_or_edges([cells for _, cells in (*layout.rows, *block.rows())])
        ids = [""] * (2 * len(block.lines))
        ids[::2], ids[1::2] = map(block.column, ends)
        if not all(ids):
            rows = _lone_nodes(block, ids, direction, node_id, may_be_lists)
            lone += [columns.count + row for row in rows]
        if ids:  # itemgetter looks them all up without coming back to Python
            parts.append(np.fromiter(itemgetter(*ids)(numbers), np.int32, len(ids)))
        yield columns.add(block)
    nodes, edges, respellings = respelled(list(numbers), np.concatenate(parts).reshape(-1, 2))
    if sides := _sides(table, layout, ends, choices, edges):
        if lone:
            raise InputError("a row that is a node alone is on neither side of a bipartite graph.")
        nodes, edges = two_sided(nodes, edges, sides)
        respellings = ["each side counts its own nodes, as '{} 1' and '{} 1'".format(*sides)]
    elif choices.kind is None:
        check_gaps(numbers, "edges")
        if choices.header is None:
            check_header(layout, edges)
        check_ends(table, layout, ends, edges)
    texts = columns.texts()
    arrows: Bools | bool = declares_direction(table, layout)
    is_edge = np.ones(len(edges), dtype=bool)
    is_edge[lone] = False
    if direction is not None:
        arrows = (yield from _arrows(texts.pop(direction), bool(arrows)))[is_edge]
    weight = guessing.weight_column(layout, choices, ends)
    names = dict(enumerate(layout.names))
    if weight is not None:
        names = {at: f"{WEIGHT} (unused)" if n == WEIGHT else n for at, n in names.items()}
        names[weight] = WEIGHT
    named = {names.get(at, f"column {at + 1}"): column for at, column in texts.items()}
    node_columns = {}
    if lone:
        node_columns = {
            name: spread(c[lone], edges[lone, 0], len(nodes)) for name, c in named.items()
        }
        edges, named = edges[is_edge], {name: column[is_edge] for name, column in named.items()}
    graph = assemble(
        (yield from text_column(nodes)),
        edges,
        arrows if choices.directed is None else choices.directed,
        (yield from typed(named, table, choices)),
        (yield from typed(node_columns, table, choices)),
    )
    source, target = (layout.names[at] for at in ends)
    graph = noting(graph, f"edges from '{source}' and '{target}'" if layout.header else "no header")
    if not layout.header and len({len(cells) for _, cells in layout.rows}) > 1:
        graph = noting(graph, "the rows differ in length, and each was read as one edge")
    if is_text(graph.edge_attributes.get(WEIGHT, np.empty(0))):
        graph = noting(graph, "the weights are not plain numbers, so they were kept as text")
    return noting(graph, *(respellings or (yield from _lookalikes(numbers))))


def _sides(
    table: Table, layout: TableLayout, ends: tuple[int, int], choices: TableChoices, edges: Ints
) -> tuple[str, str] | None:
    """A word for the sources and one for the targets, if the same id means one of each."""
    source, target = (layout.names[at] for at in ends)
    kinds = two_kinds(source, target)
    is_bipartite = choices.bipartite
    if is_bipartite is None:
        is_declared = re.match(r"%\s*bip", table.comments) is not None  # as KONECT does
        is_bipartite = is_declared or bool(kinds and np.isin(edges[:, 0], edges[:, 1]).any())
    return (kinds or ("left", "right")) if is_bipartite else None


def _lookalikes(ids: dict[str, int]) -> Work[list[str]]:
    """A remark on two ids that differ only in case, accents' spelling, or a trailing '.0'."""

    def plain(text: str) -> str:
        return unicodedata.normalize("NFKC", text).lower().replace(".0\n", "\n")

    names = list(ids)
    changed: dict[str, str] = {}
    for step in steps(len(names)):
        if plain(text := "\n".join(names[step]) + "\n") != text:
            for name in names[step]:
                if (key := plain(name + "\n")[:-1]) != name:
                    if key in ids or key in changed:
                        pair = quoted(changed.get(key, key)), quoted(name)
                        return ["{} and {} look alike, but are two nodes".format(*pair)]
                    changed[key] = name
        yield Progress("Comparing ids")
    return []


def _is_direction(layout: TableLayout, column: int) -> bool:
    name, words = layout.names[column].lower(), {cell.lower() for cell in layout.cells(column)}
    is_flag = name == "directed" or words.isdisjoint(("true", "false"))
    return name in _DIRECTION_NAMES and words <= _DIRECTION_WORDS and is_flag


def _arrows(kinds: Array, default: bool) -> Work[Bools]:
    arrows = np.empty(len(kinds), dtype=bool)
    for step in steps(len(kinds)):
        arrows[step] = [k.lower() in _ARROW_WORDS if k else default for k in kinds[step].tolist()]
        yield Progress("Reading directions")
    return arrows


def _lone_nodes(
    block: RowBlock, ids: list[str], direction: int | None, node_id: int | None, may_be_lists: bool
) -> Iterator[int]:
    """The rows that say that they are a node, whose id is then made both of their ends."""
    for row, (line, cells) in enumerate(block.rows()):
        source, target = ids[2 * row : 2 * row + 2]
        if source and target:
            continue
        cell = dict(enumerate(cells))
        if not source and not target and node_id is not None:
            source = cell.get(node_id, "")
        elif direction is None or cell.get(direction) != LONE_NODE:
            source = ""
        if not source:
            shown = quoted(" ".join(cells))
            cause = f"line {line}: an edge needs two nodes, and {shown} lacks one."
            if may_be_lists and len(cells) == 1 < block.width:
                raise UnclearTableError(cause, Reading.of("neighbors"))
            raise InputError(cause)
        ids[2 * row : 2 * row + 2] = source, source
        yield row


def write_edge_table(separator: str, graph: Graph) -> Iterator[str]:
    """Gephi's columns. A node without edges has a row of its own."""
    lone = graph.ids[np.bincount(graph.edges.ravel(), minlength=graph.node_count) == 0]
    if (graph.ids == "").any():
        raise InputError("an edge list cannot name a node whose id is empty.")
    source, target = graph.ids[graph.edges.T]
    kinds = np.array([DIRECTED if graph.directed else UNDIRECTED, LONE_NODE], dtype=TEXT)
    columns = [
        ("Source", np.r_[source, lone]),
        ("Target", np.r_[target, blank(lone, len(lone))]),
        ("Type", np.repeat(kinds, [graph.edge_count, len(lone)])),
        *((name, np.r_[c, blank(c, len(lone))]) for name, c in graph.edge_attributes.items()),
    ]
    return write_delimited(columns, separator)
