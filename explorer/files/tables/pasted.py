"""An edge list that someone typed or pasted."""

import re
from dataclasses import replace
from itertools import pairwise

from explorer.errors import InputError
from explorer.files.tables.choices import GUESS_ALL, TableChoices
from explorer.files.tables.delimited import text_table
from explorer.files.tables.edges import DIRECTED, LONE_NODE, UNDIRECTED
from explorer.files.tables.questions import UnclearTableError
from explorer.files.tables.reading import read_table
from explorer.files.tables.rows import Table, table_of
from explorer.files.text import quoted
from explorer.files.values import is_number
from explorer.graph.graph import Graph
from explorer.work import finish

_LINK = re.compile("(-+>|→|[-–—]+)")
_SPACED_LINK = re.compile(" *(-+>|→|[-–—]+) +")
_BETWEEN = re.compile(r"[\s,;]+")
_PAIR = re.compile(r"[(\[]\s*['\"]?([^][(),'\"]+)['\"]?\s*,\s*['\"]?([^][(),'\"]+)['\"]?\s*[)\]]")


def parse_edge_list(text: str) -> Graph:
    """Lines like `a b`, `a,b`, `a-b, b-c`, `a-b-c`, `a->b`, `(a, b)` and `a`, or a table."""
    lines = [line.strip() for line in text.splitlines()]
    lines = ["" if line.startswith(("#", "%")) else line for line in lines]
    items = [_items(line) for line in lines]
    filled = [words for words in items if words]
    if not filled:
        raise InputError("Type one edge on each line, such as: a b")
    is_linked = _dashes_are_links(filled)
    table = text_table("\n".join(text.splitlines()))
    is_table = all(len(cells) > 1 for _, cells in table.sample(0))
    if is_table and not is_linked and not _PAIR.search(text):
        return _read_pasted(table)
    rows = [["Source", "Target", "Type", "weight"]]
    for number, (line, words) in enumerate(zip(lines, items, strict=True), start=1):
        if pairs := _PAIR.findall(line):
            rows += [[*pair, UNDIRECTED] for pair in pairs]
        elif is_linked and any(_LINK.search(word) for word in words):
            rows += _chains(words, number)
        elif len(words) == 1:
            rows.append([words[0], "", LONE_NODE])
        elif len(words) > 3 or (len(words) == 3 and not is_number(words[2])):
            raise InputError(f"Line {number}: {quoted(line)} has more than two nodes.")
        elif words:
            rows.append([*words[:2], UNDIRECTED, *words[2:]])
    graph = finish(read_table(table_of(rows), TableChoices(header=True, skip_rows=0, rows="edges")))
    return replace(graph, remarks=())


def _read_pasted(table: Table) -> Graph:
    """Pairs that are pasted as edges are edges. For wider rows there is no dialog to ask in."""
    try:
        return finish(read_table(table, GUESS_ALL))
    except UnclearTableError as error:
        if all(len(cells) == 2 for _, cells in table.sample(0)):
            return finish(read_table(table, TableChoices(rows="edges")))
        advice = "Save it as a file and open that, to choose how it is read."
        raise InputError(f"This table is unclear: {error.cause} {advice}") from error


def _dashes_are_links(lines: list[list[str]]) -> bool:
    """They are hyphens in names if each of several lines has its two ends without them."""
    for words in lines:
        dashed = [word for word in words if _LINK.search(word[1:]) and not is_number(word)]
        has_arrow = any("->" in word or "→" in word for word in dashed)
        is_all_dashed = len(dashed) == len(words) and (len(words) != 2 or len(lines) == 1)
        if has_arrow or is_all_dashed:
            return True
    return False


def _items(line: str) -> list[str]:
    joined = re.sub(r" +(?=-+>|→)", "", _SPACED_LINK.sub(r"\1", line))
    return [word for word in _BETWEEN.split(joined) if word]


def _chains(words: list[str], number: int) -> list[list[str]]:
    weight = words[1:] if len(words) == 2 and is_number(words[1]) else []
    rows = []
    for word in words[: len(words) - len(weight)]:
        parts = _LINK.split(word)
        if not all(parts):
            raise InputError(
                f"Line {number}: an edge needs two nodes, and {quoted(word)} lacks one."
            )
        if len(parts) == 1:
            rows.append([word, "", LONE_NODE])
        for ends, link in zip(pairwise(parts[::2]), parts[1::2], strict=True):
            rows.append([*ends, DIRECTED if link[-1] in ">→" else UNDIRECTED, *weight])
    return rows
