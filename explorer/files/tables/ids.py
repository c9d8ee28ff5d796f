"""Ids that a program saved as fractions, such as pandas' 2.0."""

import re
from collections.abc import Callable, Set

import numpy as np

from explorer.arrays import Ints
from explorer.files.draft import numbering
from explorer.graph.columns import value_text

_SAVED_BY_NUMPY = re.compile(r"[0-9]\.[0-9]{18}e\+[01][0-9]")  # savetxt writes even integers so
_WHOLE = re.compile(r"-?[0-9]+")
_POINT_ZERO = re.compile(r"(-?[0-9]+)(?:\.0+|,0)")


def respelled(nodes: list[str], edges: Ints) -> tuple[list[str], Ints, list[str]]:
    """The nodes and edges with one spelling for both ends, and a remark if that changed any.

    One gap makes pandas write a whole column as 1.0, 2.0. A column that mixes 1 and 1.0 means it.
    """
    if all(map(_SAVED_BY_NUMPY.fullmatch, nodes)):
        return [value_text(float(node)) for node in nodes], edges, []
    for pointed, plain in ((0, 1), (1, 0)):
        if len(edges) and _all(_POINT_ZERO, nodes, edges[:, pointed]):
            example = nodes[edges[0, pointed]]
            if _all(_WHOLE, nodes, edges[:, plain]):
                numbers = numbering()
                renumbered = np.array([numbers[_whole(node)] for node in nodes], dtype=np.int32)
                remark = f"ids such as '{example}' read as '{_whole(example)}', like the other ends"
                return list(numbers), renumbered[edges], [remark]
    return nodes, edges, []


def speller(cells: list[str], known: Set[str]) -> Callable[[str], str]:
    """How a node table's column, of which these are cells, spells the graph's ids."""
    if cells and known and known.isdisjoint(cells):
        if all(_POINT_ZERO.fullmatch(c) or _SAVED_BY_NUMPY.fullmatch(c) for c in cells):
            return _whole
        if all(map(_WHOLE.fullmatch, cells)) and all(map(_POINT_ZERO.fullmatch, known)):
            return "{}.0".format
    return str


def _whole(node: str) -> str:
    if _SAVED_BY_NUMPY.fullmatch(node):
        return value_text(float(node))
    return match[1] if (match := _POINT_ZERO.fullmatch(node)) else node


def _all(pattern: re.Pattern[str], nodes: list[str], ends: Ints) -> bool:
    if not pattern.fullmatch(nodes[ends[0]]):
        return False
    return all(pattern.fullmatch(nodes[at]) for at in np.flatnonzero(np.bincount(ends)).tolist())


def two_sided(nodes: list[str], edges: Ints, words: tuple[str, str]) -> tuple[list[str], Ints]:
    """Sources and targets as different nodes, each id after the word for its side."""
    ends = (edges * 2 + (0, 1)).ravel()
    kept, firsts, places = np.unique(ends, return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    sided = [f"{words[end % 2]} {nodes[end // 2]}" for end in kept[order].tolist()]
    return sided, np.argsort(order)[places].reshape(-1, 2)
