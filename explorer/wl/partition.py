"""Color refinement as partition refinement: exact, canonical, and only where something changed.

The nodes stand in one array in which every class is a run of places, a cell. A round takes each
class born in the round before and splits all cells by how many neighbors their nodes have in
it. The largest part of a split class keeps the color and need not be looked at again, because
the count in it follows from the others. So a node is revisited at most log n times.

Nothing is hashed, so nothing can collide. Parts are ordered by their counts and never by node
number, so places and colors do not depend on the order of the nodes.
"""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Ints, Matrix
from explorer.compiled import compiled

# What is tracked in Partition.state.
ROUND, COLORS, FRESH, CELLS = range(4)
# Unsigned indices spare numba a check for negative ones at each use.
_UNSIGNED = {"order", "place", "cell", "hits", "hit_nodes", "ranked", "hit_cells"}


class Partition(NamedTuple):
    """Working arrays, each with an entry per node, which bounds cells and colors too."""

    state: Ints  # rounds done; colors so far; the first color born in the last round; cells
    order: Ints  # place -> node
    place: Ints  # node -> place
    cell: Ints  # node -> cell
    cell_start: Ints
    cell_end: Ints
    cell_color: Ints  # during a round, the color that the cell's class had before it
    color_start: Ints  # a color's places, as of the end of the last round
    color_end: Ints
    parent: Ints  # color -> the color that it split from; -1 for a starting color
    born: Ints  # color -> round
    # A node's neighbors in the splitting class. Zero between steps, except that a node found
    # alone in its cell stays above zero, and so is never collected again.
    hits: Ints
    # Scratch space. marked and slots are all zero between steps.
    marked: Ints  # cell -> how many of its nodes are moving out
    slots: Ints  # hits -> where such nodes go in `ranked`
    hit_nodes: Ints
    ranked: Ints  # the hit nodes, most hits first
    hit_cells: Ints
    moved_to: Ints  # cell -> the cell that its marked nodes now form
    split_colors: Ints

    @property
    def node_colors(self) -> Ints:
        return self.cell_color[self.cell]


def starting_partition(colors: Ints) -> Partition:
    """The partition into the given colors, which run from 0 without gaps."""
    count = len(colors)
    sizes = np.bincount(colors)
    classes = len(sizes)
    state = np.array([0, classes, 0, classes], dtype=np.int32)
    names = Partition._fields[1:]
    rows = zip(names, np.zeros((len(names), count + 1), dtype=np.int32), strict=True)
    arrays = {name: row.view(np.uint32) if name in _UNSIGNED else row for name, row in rows}
    arrays["order"], arrays["cell"] = arrays["order"][:count], arrays["cell"][:count]
    partition = Partition(state, **arrays)
    partition.order[:] = np.argsort(colors, kind="stable")
    partition.place[partition.order] = np.arange(count)
    partition.cell[:] = colors
    partition.cell_end[:classes] = partition.color_end[:classes] = np.cumsum(sizes)
    partition.cell_start[:classes] = partition.color_start[:classes] = np.cumsum(sizes) - sizes
    partition.cell_color[:classes] = np.arange(classes)
    partition.parent[:classes] = -1
    return partition


def edge_rows(matrix: Matrix) -> tuple[Ints, Ints]:
    """A CSR matrix's starts and targets."""
    starts, targets = (a.astype(np.int32, copy=False) for a in (matrix.indptr, matrix.indices))
    return starts, targets.view(np.uint32)


@compiled
def run_rounds(p: Partition, starts: Ints, targets: Ints, last_round: int, effort: int) -> bool:
    """Refine up to `last_round`, or until about `effort` edges were read. True once stable.

    `starts` and `targets` are the CSR rows of the outgoing edges.
    """
    order, place, cell, hits, marked = p.order, p.place, p.cell, p.hits, p.marked
    cell_start, cell_end, cell_color = p.cell_start, p.cell_end, p.cell_color
    color_start, color_end, split_colors = p.color_start, p.color_end, p.split_colors
    hit_nodes, ranked, slots = p.hit_nodes, p.ranked, p.slots
    hit_cells, moved_to = p.hit_cells, p.moved_to
    rounds, colors, fresh, cells = p.state[ROUND], p.state[COLORS], p.state[FRESH], p.state[CELLS]

    # Lists grow by writing one entry too many and adding a condition to the length: on a random
    # graph, the processor would guess an `if` wrong half the time.
    while fresh < colors and rounds < last_round and effort > 0:
        split_count = 0
        for splitter in range(fresh, colors):
            if cells == len(order):
                break
            hit_count = 0
            for at in range(color_start[splitter], color_end[splitter]):
                source = order[at]
                effort -= 1 + starts[source + 1] - starts[source]
                for edge in range(np.uint32(starts[source]), np.uint32(starts[source + 1])):
                    node = targets[edge]
                    hit_nodes[hit_count] = node
                    hit_count += hits[node] == 0
                    hits[node] += 1

            # Group the hit nodes by their count.
            most = 0
            for index in range(hit_count):
                count = hits[hit_nodes[index]]
                slots[count] += 1
                most = max(most, count)
            filled = 0
            for count in range(most, 0, -1):
                slots[count], filled = filled, filled + slots[count]
            for index in range(hit_count):
                node = hit_nodes[index]
                ranked[slots[hits[node]]] = node
                slots[hits[node]] += 1
                hits[node] = 0

            # Each group in turn moves to the end of its cells, and is cut off from them.
            last = 0
            for count in range(most, 0, -1):
                first, last, slots[count] = last, slots[count], 0
                cell_count = 0
                for index in range(first, last):
                    node = ranked[index]
                    home = hit_cells[cell_count] = cell[node]
                    cell_count += marked[home] == 0
                    marked[home] += 1
                    to = np.uint32(cell_end[home] - marked[home])
                    displaced = order[to]
                    order[place[node]], place[displaced] = displaced, place[node]
                    order[to], place[node] = node, to
                for index in range(cell_count):
                    home = hit_cells[index]
                    start, end, color = cell_start[home], cell_end[home], cell_color[home]
                    cut, marked[home], moved_to[home] = end - marked[home], 0, home
                    hits[order[cut]] = end - cut == 1
                    if cut == start:
                        continue
                    if start == color_start[color] and end == color_end[color]:
                        split_colors[split_count] = color
                        split_count += 1
                    cell_end[home], moved_to[home] = cut, cells
                    cell_start[cells], cell_end[cells], cell_color[cells] = cut, end, color
                    cells += 1
                for index in range(first, last):
                    cell[ranked[index]] = moved_to[cell[ranked[index]]]

        fresh = colors
        if split_count:
            rounds += 1
            colors = _color_parts(p, split_count, colors, rounds)

    p.state[ROUND], p.state[COLORS], p.state[FRESH], p.state[CELLS] = rounds, colors, fresh, cells
    return bool(fresh == colors)


@compiled
def _color_parts(p: Partition, split_count: int, colors: int, born: int) -> int:
    """Give a new color to all but the largest part of each split class. Returns the new total."""
    order, cell, cell_start, cell_end = p.order, p.cell, p.cell_start, p.cell_end
    split = p.split_colors[:split_count]
    if split_count > 1:
        split.sort()
    for old in split:
        start, end = p.color_start[old], p.color_end[old]
        largest, at = cell[order[start]], start
        while at < end:
            part = cell[order[at]]
            if cell_end[part] - at > cell_end[largest] - cell_start[largest]:
                largest = part
            at = cell_end[part]
        at = start
        while at < end:
            part, color = cell[order[at]], old
            if part != largest:
                color = colors
                colors += 1
                p.parent[color], p.born[color] = old, born
            p.cell_color[part], p.color_start[color], p.color_end[color] = color, at, cell_end[part]
            at = cell_end[part]
    return colors
