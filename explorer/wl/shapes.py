"""Sorting the parts of a graph into sets of exact copies: two graphs, a collection, or components.

Three steps, each only for the parts that the one before leaves open:

1. Single out nodes blindly until all are alone. That lists the nodes of a part in some order,
   and parts that then have the same edges are copies. This finds nearly all copies.
2. Thin out the edges. If a part then falls into components, sort those in the same way.
3. Search, with backtracking.
"""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Ints
from explorer.wl import descent
from explorer.wl.fingerprints import fingerprints
from explorer.wl.labels import combined, first_equal, pieces
from explorer.wl.matching import Prototype, Search
from explorer.wl.partition import starting_partition
from explorer.wl.parts import bounds_of, components, one_part, renumbered, spans, thinned
from explorer.wl.rows import Rows

UNDECIDED = -1


@dataclass(frozen=True, eq=False)
class Shapes:
    firsts: Ints  # part -> the first part that it is a copy of, which may be itself; or UNDECIDED
    order: Ints  # each part's nodes in its own span, listed so that copies correspond


def blind_order(graph: Rows, colors: Ints, stable: bool) -> Ints:
    """The nodes by color, with ties broken by singling out any node and refining."""
    partition = starting_partition(colors, graph)
    if not stable:
        descent.stabilize(partition, graph)
    descent.single_out_all(partition, graph)
    return partition.order


def sort_parts(graph: Rows, colors: Ints, bounds: Ints, limit: int) -> Search[Shapes]:
    """`colors` must be stable. A search for one part gives up after about `limit` edges."""
    yield len(graph.targets) + len(colors)
    sizes = np.diff(bounds)
    part_of = np.repeat(np.arange(len(sizes)), sizes)
    order = blind_order(graph, combined(part_of, colors), stable=True).astype(np.int64)
    graph, colors = renumbered(graph, order), colors[order]  # colors now ascend within a part

    groups = first_equal(pieces(colors, bounds))
    entries = graph.starts[bounds]
    local = graph.targets - np.repeat(bounds[:-1].astype(np.uint32), np.diff(entries))
    forms = [groups.tolist(), pieces(local, entries)]  # equal colors have equal degrees
    if len(graph.labels):
        forms.append(pieces(graph.labels, entries))
    firsts = first_equal(zip(*forms, strict=True))

    is_first = firsts == np.arange(len(firsts))
    unsettled = np.flatnonzero(is_first & (np.bincount(groups, is_first)[groups] > 1))
    if not len(unsettled):
        return Shapes(firsts, order)
    nodes = spans(bounds[unsettled], sizes[unsettled])
    own_colors = combined(groups[part_of[nodes]], colors[nodes])
    rest = thinned(renumbered(graph, nodes), combined(part_of[nodes], own_colors))
    found = yield from _sort_unsettled(rest, own_colors, bounds_of(sizes[unsettled]), limit)

    # Each part is reordered as the first of its copies was.
    moves, merged = np.zeros(len(order), dtype=np.int64), np.arange(len(sizes))
    moves[nodes] = found.order - np.arange(len(nodes))
    merged[unsettled] = np.where(found.firsts == UNDECIDED, UNDECIDED, unsettled[found.firsts])
    places = np.arange(len(order)) + moves[spans(bounds[firsts], sizes)]
    return Shapes(merged[firsts], order[places])


def _sort_unsettled(graph: Rows, colors: Ints, bounds: Ints, limit: int) -> Search[Shapes]:
    """Parts that share a color have the same number of nodes of each color."""
    nodes, inner = components(graph)
    graph, colors = renumbered(graph, nodes), colors[nodes]
    owners = np.searchsorted(bounds, inner[:-1], side="right") - 1  # component -> part
    is_whole = np.bincount(owners)[owners] == 1
    sizes = np.diff(inner)
    shapes, order = np.empty(len(sizes), dtype=np.int64), np.empty_like(nodes)
    for chosen, sort in ((is_whole, _search_parts), (~is_whole, sort_parts)):
        if len(picked := np.flatnonzero(chosen)):
            members = spans(inner[picked], sizes[picked])
            found = yield from sort(
                renumbered(graph, members), colors[members], bounds_of(sizes[picked]), limit
            )
            shapes[picked] = np.where(found.firsts == UNDECIDED, UNDECIDED, picked[found.firsts])
            order[members] = nodes[members[found.order]]

    by_shape = np.lexsort((shapes, owners))
    firsts = first_equal(pieces(shapes[by_shape], bounds_of(np.bincount(owners))))
    firsts[owners[shapes == UNDECIDED]] = UNDECIDED
    return Shapes(firsts, order[spans(inner[by_shape], sizes[by_shape])])


def _search_parts(graph: Rows, colors: Ints, bounds: Ints, limit: int) -> Search[Shapes]:
    """Match each part against a model of each shape so far that has the same fingerprints."""
    colors = combined(colors, combined(fingerprints(graph.starts, graph.targets)))
    part_of = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    groups = first_equal(pieces(colors[np.lexsort((colors, part_of))], bounds))
    firsts, order = np.arange(len(groups)), np.arange(len(colors))
    still_to_come = np.bincount(groups)
    models: dict[int, list[tuple[int, Prototype]]] = {}
    for part in np.flatnonzero(still_to_come[groups] > 1).tolist():
        first, end = bounds[part : part + 2].tolist()
        own, own_colors = one_part(graph, first, end), combined(colors[first:end])
        candidates = models.setdefault(int(groups[part]), [])
        still_to_come[groups[part]] -= 1
        for shape, model in candidates:
            finished, images = yield from _within(limit, model.find_in(own, own_colors))
            if images is not None:
                firsts[part], order[first:end] = shape, first + images
                break
            if not finished:
                firsts[part] = UNDECIDED
        if firsts[part] == part and still_to_come[groups[part]]:
            model = yield from Prototype.of(own, own_colors)
            candidates.append((part, model))
            order[first:end] = first + model.order
    return Shapes(firsts, order)


def _within(limit: int, search: Search[Ints | None]) -> Search[tuple[bool, Ints | None]]:
    """Whether the search finished within the limit, and what it found."""
    spent = 0
    try:
        while spent <= limit:
            spent += (effort := next(search))
            yield effort
    except StopIteration as stop:
        return True, stop.value
    return False, None
