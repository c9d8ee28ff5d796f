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


class Partition(NamedTuple):
    """Working arrays, each with one entry per node, which bounds cells and colors too."""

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
    # Scratch space. hits and marked are all zero between steps.
    hits: Ints  # node -> its neighbors in the splitting class
    marked: Ints  # cell -> how many of its nodes were hit
    hit_nodes: Ints
    hit_cells: Ints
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
    arrays = np.zeros((len(Partition._fields) - 1, count + 1), dtype=np.int32)
    partition = Partition(state, *(array[:count] for array in arrays))
    partition.order[:] = np.argsort(colors, kind="stable")
    partition.place[partition.order] = np.arange(count)
    partition.cell[:] = colors
    partition.cell_end[:classes] = partition.color_end[:classes] = np.cumsum(sizes)
    partition.cell_start[:classes] = partition.color_start[:classes] = np.cumsum(sizes) - sizes
    partition.cell_color[:classes] = np.arange(classes)
    partition.parent[:classes] = -1
    return partition


def edge_rows(matrix: Matrix) -> tuple[Ints, Ints]:
    """A CSR matrix's starts and targets. Unsigned indices spare numba a check at each use."""
    starts, targets = (a.astype(np.int32, copy=False) for a in (matrix.indptr, matrix.indices))
    return starts, targets.view(np.uint32)


@compiled
def run_rounds(p: Partition, starts: Ints, targets: Ints, last_round: int, effort: int) -> bool:
    """Refine up to `last_round`, or until about `effort` edges were read. True once stable.

    `starts` and `targets` are the CSR rows of the outgoing edges.
    """
    order, place, cell, hits, marked = p.order, p.place, p.cell, p.hits, p.marked
    cell_start, cell_end, cell_color = p.cell_start, p.cell_end, p.cell_color
    color_start, color_end = p.color_start, p.color_end
    hit_nodes, hit_cells, split_colors = p.hit_nodes, p.hit_cells, p.split_colors
    rounds, colors, fresh, cells = p.state[ROUND], p.state[COLORS], p.state[FRESH], p.state[CELLS]

    while fresh < colors and rounds < last_round and effort > 0:
        split_count = 0
        for splitter in range(fresh, colors):
            if cells == len(order):
                break
            hit_count = 0
            for at in range(color_start[splitter], color_end[splitter]):
                source = order[at]
                effort -= 1 + starts[source + 1] - starts[source]
                for edge in range(starts[source], starts[source + 1]):
                    node = targets[edge]
                    before = hits[node]
                    hits[node] = before + 1
                    if before == 0:
                        hit_nodes[hit_count] = node
                        hit_count += 1

            # Gather each cell's hit nodes at its end.
            cell_count = 0
            for index in range(hit_count):
                node = hit_nodes[index]
                home = cell[node]
                if cell_end[home] - cell_start[home] == 1:
                    hits[node] = 0
                    continue
                if marked[home] == 0:
                    hit_cells[cell_count] = home
                    cell_count += 1
                marked[home] += 1
                at = cell_end[home] - marked[home]
                displaced = order[at]
                order[place[node]], place[displaced] = displaced, place[node]
                order[at], place[node] = node, at

            # Cut each of those cells wherever the count changes.
            for index in range(cell_count):
                home = hit_cells[index]
                start, end, color = cell_start[home], cell_end[home], cell_color[home]
                first_hit = end - marked[home]
                marked[home] = 0
                if end - first_hit > 1:
                    _sort_by_hits(order, place, hits, first_hit, end, hit_nodes)
                part, previous = home, hits[order[start]]
                for at in range(first_hit, end):
                    node = order[at]
                    if hits[node] != previous:
                        cell_end[part] = at
                        part, previous = cells, hits[node]
                        cells += 1
                        cell_start[part], cell_end[part], cell_color[part] = at, end, color
                    cell[node], hits[node] = part, 0
                if part != home and start == color_start[color] and end == color_end[color]:
                    split_colors[split_count] = color
                    split_count += 1

        fresh = colors
        if split_count:
            rounds += 1
            colors = _color_parts(p, split_count, colors, rounds)

    p.state[ROUND], p.state[COLORS], p.state[FRESH], p.state[CELLS] = rounds, colors, fresh, cells
    return bool(fresh == colors)


@compiled
def _sort_by_hits(order: Ints, place: Ints, hits: Ints, start: int, end: int, spare: Ints) -> None:
    """A counting sort, whose cost the hits themselves have already paid for."""
    fewest = most = hits[order[start]]
    for at in range(start + 1, end):
        fewest, most = min(fewest, hits[order[at]]), max(most, hits[order[at]])
    if fewest == most:
        return
    if end - start <= 12:  # too few to be worth allocating for
        for at in range(start + 1, end):
            node = order[at]
            while at > start and hits[order[at - 1]] > hits[node]:
                order[at] = order[at - 1]
                place[order[at]] = at
                at -= 1
            order[at], place[node] = node, at
        return
    slots = np.zeros(most - fewest + 2, dtype=np.int32)
    for at in range(start, end):
        spare[at] = order[at]
        slots[hits[order[at]] - fewest + 1] += 1
    for value in range(1, len(slots)):
        slots[value] += slots[value - 1]
    for at in range(start, end):
        node = spare[at]
        slot = start + slots[hits[node] - fewest]
        slots[hits[node] - fewest] += 1
        order[slot], place[node] = node, slot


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
