"""Color refinement as partition refinement: exact, canonical, and only where something changed.

The nodes stand in one array in which every class is a run of places, a cell. A round takes each
class born in the round before and splits all cells by how many neighbors their nodes have in
it. The largest part of a split class keeps the color and need not be looked at again, because
the count in it follows from the others. So a node is revisited at most log n times.
Where edges have labels, the neighbors in a class are counted for one label after another.

Nothing is hashed, so nothing can collide. Parts are ordered by their counts and never by node
number, so places and colors do not depend on the order of the nodes.
"""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Ints
from explorer.compiled import compiled, compiled_if_large
from explorer.wl.rows import Rows

# What is tracked in Partition.state.
ROUND, COLORS, FRESH, CELLS = range(4)
# Unsigned indices spare numba a check for negative ones at each use.
_UNSIGNED = {
    "order",
    "place",
    "cell",
    "hits",
    "hit_nodes",
    "ranked",
    "hit_cells",
    "moved_to",
    "movers",
    "slots",
}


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
    ranked: Ints  # the hit nodes, most hits first
    hit_nodes: Ints  # the same, while they are being ranked
    hit_cells: Ints
    moved_to: Ints  # cell -> the cell that its marked nodes now form
    movers: Ints  # the nodes that are in a new cell
    split_colors: Ints
    # Scratch space for edge labels, sized by the labels and the edges. tally is zero between steps.
    tally: Ints
    labels_met: Ints
    by_label: Ints

    @property
    def node_colors(self) -> Ints:
        return self.cell_color[self.cell]


def starting_partition(colors: Ints, graph: Rows) -> Partition:
    """The partition into the given colors, which run from 0 without gaps."""
    count = len(colors)
    *names, _, _, _ = Partition._fields[1:]
    rows = zip(names, np.zeros((len(names), count + 1), dtype=np.int32), strict=True)
    arrays = {name: row.view(np.uint32) if name in _UNSIGNED else row for name, row in rows}
    arrays["order"], arrays["cell"] = arrays["order"][:count], arrays["cell"][:count]
    tally, labels_met = np.zeros((2, int(graph.labels.max(initial=0)) + 2), dtype=np.int32)
    partition = Partition(
        np.zeros(4, dtype=np.int32),
        **arrays,
        tally=tally,
        labels_met=labels_met,
        by_label=np.empty_like(graph.labels),
    )
    partition.cell[:] = colors
    _line_up(partition)
    return partition


@compiled_if_large
def _line_up(p: Partition) -> None:
    """Sort the nodes into their starting cells."""
    order, place, cell, cell_start, cell_end = p.order, p.place, p.cell, p.cell_start, p.cell_end
    classes = 0
    for node in range(len(cell)):
        cell_end[cell[node]] += 1
        classes = max(classes, cell[node] + 1)
    filled = 0
    for color in range(classes):
        cell_start[color] = p.color_start[color] = filled
        filled += cell_end[color]
        cell_end[color], p.color_end[color] = cell_start[color], filled
        p.cell_color[color], p.parent[color] = color, -1
    for node in range(len(cell)):
        place[node] = cell_end[cell[node]]
        order[place[node]] = node
        cell_end[cell[node]] += 1
    p.state[COLORS] = p.state[CELLS] = classes


@compiled_if_large
def run_rounds(p: Partition, graph: Rows, last_round: int, effort: int) -> bool:
    """Refine up to `last_round`, or until about `effort` edges were read. True once stable."""
    starts, targets, labeled = graph.starts, graph.targets, len(graph.labels) > 0
    tally, labels_met, by_label = p.tally, p.labels_met, p.by_label
    order, place, cell, hits, marked = p.order, p.place, p.cell, p.hits, p.marked
    cell_start, cell_end, cell_color = p.cell_start, p.cell_end, p.cell_color
    color_start, color_end, split_colors = p.color_start, p.color_end, p.split_colors
    hit_nodes, ranked, slots = p.hit_nodes, p.ranked, p.slots
    hit_cells, moved_to, movers = p.hit_cells, p.moved_to, p.movers
    rounds, colors, fresh, cells = p.state[ROUND], p.state[COLORS], p.state[FRESH], p.state[CELLS]

    # Lists grow by writing one entry too many and adding a condition to the length: on a random
    # graph, the processor would guess an `if` wrong half the time. So do the cells.
    while fresh < colors and rounds < last_round and effort > 0:
        mover_count = 0  # cells from `colors` on are new in this round
        for splitter in range(fresh, colors):
            if cells == len(order):
                break
            begin, stop = color_start[splitter], color_end[splitter]
            passes, heard = 1, 0
            if labeled:
                passes = _sort_by_label(graph, order[begin:stop], tally, labels_met, by_label)
            for label_pass in range(passes):
                hit_count = read = 0
                if labeled:
                    label = labels_met[label_pass]
                    for edge in range(np.uint32(heard), np.uint32(tally[label])):
                        node = ranked[np.uint32(hit_count)] = by_label[edge]
                        hit_count += hits[node] == 0
                        hits[node] += 1
                    read, heard, tally[label] = tally[label] - heard, tally[label], 0
                else:
                    for at in range(np.uint32(begin), np.uint32(stop)):
                        source = order[at]
                        read += starts[source + 1] - starts[source]
                        for edge in range(np.uint32(starts[source]), np.uint32(starts[source + 1])):
                            node = ranked[np.uint32(hit_count)] = targets[edge]
                            hit_count += hits[node] == 0
                            hits[node] += 1
                effort -= 1 + read
                if hit_count == 0:
                    continue

                # Group the hit nodes by their count. One node, or one hit each, makes one group.
                if stop - begin == 1 or read == hit_count:
                    most, slots[1] = 1, hit_count
                else:
                    most = 0
                    for index in range(np.uint32(hit_count)):
                        node = hit_nodes[index] = ranked[index]
                        slots[hits[node]] += 1
                        most = max(most, hits[node])
                    filled = 0
                    for count in range(most, 0, -1):
                        slots[count], filled = filled, filled + slots[count]
                    for index in range(np.uint32(hit_count)):
                        node = hit_nodes[index]
                        ranked[slots[hits[node]]] = node
                        slots[hits[node]] += 1

                # Each group in turn is cut off from the end of its cells. Its nodes take their
                # places there when the round is over, so that each moves only once.
                last = 0
                for count in range(most, 0, -1):
                    first, last, slots[count] = last, slots[count], 0
                    cell_count = 0
                    for index in range(np.uint32(first), np.uint32(last)):
                        home = hit_cells[np.uint32(cell_count)] = cell[ranked[index]]
                        cell_count += marked[home] == 0
                        marked[home] += 1
                    for index in range(np.uint32(cell_count)):
                        home = hit_cells[index]
                        start, end = cell_start[home], cell_end[home]
                        cut, marked[home] = end - marked[home], 0
                        splits = cut > start
                        new = np.uint32(cells)
                        cell_start[new], cell_end[new], cell_color[new] = cut, end, cell_color[home]
                        cell_end[home] = cut if splits else end
                        moved_to[home] = new if splits else home
                        cells += splits
                    for index in range(np.uint32(first), np.uint32(last)):
                        node = movers[np.uint32(mover_count)] = ranked[index]
                        home = cell[node]
                        new = cell[node] = moved_to[home]
                        mover_count += (home < colors) & (new >= colors)
                        hits[node] = cell_end[new] - cell_start[new] == 1

        fresh = colors
        if mover_count:
            rounds += 1
            for index in range(mover_count):
                node = movers[index]
                to = np.uint32(cell_start[cell[node]] + marked[cell[node]])
                marked[cell[node]] += 1
                displaced = order[to]
                order[place[node]], place[displaced] = displaced, place[node]
                order[to], place[node] = node, to
            split_count = 0
            for part in range(colors, cells):
                marked[part], color = 0, cell_color[part]
                split_colors[split_count] = color
                split_count += cell_end[part] == color_end[color]  # once for each split class
            colors = _color_parts(p, split_count, colors, rounds)

    p.state[ROUND], p.state[COLORS], p.state[FRESH], p.state[CELLS] = rounds, colors, fresh, cells
    return bool(fresh == colors)


@compiled
def _sort_by_label(graph: Rows, sources: Ints, tally: Ints, met: Ints, by_label: Ints) -> int:
    """List the targets of these nodes' edges, label after label. Returns how many labels.

    `met` then holds those labels in order, and `tally` where the targets of each one end.
    """
    starts, targets, labels = graph
    count = 0
    for source in sources:
        for edge in range(np.uint32(starts[source]), np.uint32(starts[source + 1])):
            met[count] = labels[edge]
            count += tally[labels[edge]] == 0
            tally[labels[edge]] += 1
    if count < len(tally) // 32:
        _sort_first(met, count)
    else:  # reading all the tallies is quicker than sorting so many
        count = 0
        for label in range(len(tally) - 1):
            met[count] = label
            count += tally[label] > 0
    filled = 0
    for index in range(count):
        tally[met[index]], filled = filled, filled + tally[met[index]]
    for source in sources:
        for edge in range(np.uint32(starts[source]), np.uint32(starts[source + 1])):
            by_label[np.uint32(tally[labels[edge]])] = targets[edge]
            tally[labels[edge]] += 1
    return count


@compiled
def _sort_first(values: Ints, count: int) -> None:
    """Shell sort. Most calls have two or three values, and numba's own sort allocates memory."""
    gap = 1
    while gap < count // 4:
        gap = 3 * gap + 1
    while gap:
        for index in range(gap, count):
            value, at = values[index], index
            while at >= gap and values[at - gap] > value:
                values[at] = values[at - gap]
                at -= gap
            values[at] = value
        gap //= 3


@compiled
def _color_parts(p: Partition, split_count: int, colors: int, born: int) -> int:
    """Give a new color to all but the largest part of each split class. Returns the new total."""
    order, cell, cell_start, cell_end = p.order, p.cell, p.cell_start, p.cell_end
    _sort_first(p.split_colors, split_count)
    for old in p.split_colors[:split_count]:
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
