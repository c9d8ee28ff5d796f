"""Taking graphs apart for the exact search.

A part is a run of nodes that no edge leaves: part p goes from bounds[p] up to bounds[p + 1].
Every edge has an entry at both ends, and there are no loops.
"""

import numpy as np

from explorer.arrays import Ints
from explorer.compiled import compiled_if_large
from explorer.graph.structure import Structure
from explorer.wl.labels import combined
from explorer.wl.rows import NO_LABELS, Rows, labeled_rows, rows_of


def plain_graph(structure: Structure, colors: Ints, labels: Ints | None) -> tuple[Rows, Ints]:
    """Rows and colors that say the same without loops or direction.

    A loop goes into its node's color. Refinement reads arrows one way only, which would leave
    the search half blind; so linked nodes hear each other, by labels that tell the arrows.
    """
    count, edges, loops = structure.node_count, structure.edges, structure.loops
    if not structure.directed and not len(loops):
        return rows_of(structure, labels), colors
    labels = np.zeros(len(edges), dtype=np.int64) if labels is None else labels
    loop_labels = np.zeros(count, dtype=np.int64)
    loop_labels[edges[loops, 0]] = labels[loops] + 1
    colors = combined(colors, loop_labels)
    edges, labels = np.delete(edges, loops, axis=0), np.delete(labels, loops)
    if not structure.directed:
        return rows_of(Structure(count, edges, directed=False), labels), colors

    source, target = edges.T
    low, high = np.minimum(source, target), np.maximum(source, target)
    link = combined(low.astype(np.int64) * count + high)
    ends = np.empty((link.max(initial=-1) + 1, 2), dtype=np.int32)
    ends[link, 0], ends[link, 1] = low, high
    arrows = np.zeros((2, len(ends)), dtype=np.int64)  # from the low end, and from the high one
    arrows[(source > target).view(np.uint8), link] = labels + 1
    ways = combined(arrows.ravel(), arrows[::-1].ravel()).reshape(2, -1)
    return labeled_rows(Structure(count, ends, directed=False), *ways), colors


def both_ways(directed: Structure, labels: Ints | None, colors: Ints) -> Rows:
    """Each arrow at both of its ends. Opposite arrows stay two entries, so this only refines.

    An arrow between two nodes that have their colors to themselves can split nothing.
    """
    ends = (np.bincount(colors) > 1).take(colors).take(directed.edges)
    kept = np.flatnonzero(ends[:, 0] | ends[:, 1])
    arrows = Structure(directed.node_count, directed.edges.take(kept, axis=0), directed=False)
    labels = np.zeros(len(kept), dtype=np.uint32) if labels is None else labels[kept]
    return labeled_rows(arrows, 2 * labels, 2 * labels + 1)


def bounds_of(sizes: Ints) -> Ints:
    bounds = np.zeros(len(sizes) + 1, dtype=np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def spans(firsts: Ints, sizes: Ints) -> Ints:
    """The runs of so many numbers from each first one, end to end."""
    bounds = bounds_of(sizes)
    return np.repeat(firsts - bounds[:-1], sizes) + np.arange(bounds[-1])


def one_part(graph: Rows, first: int, end: int) -> Rows:
    low, high = graph.starts[first], graph.starts[end]
    starts, targets = graph.starts[first : end + 1] - low, graph.targets[low:high] - first
    return Rows(starts, targets, graph.labels[low:high] if len(graph.labels) else NO_LABELS)


@compiled_if_large
def renumbered(graph: Rows, nodes: Ints) -> Rows:
    """The graph of these nodes, in this order, with sorted rows. No edge may leave them.

    Each entry takes the label of its edge's other entry, which changes no isomorphism.
    """
    starts, targets, labels = graph
    number = np.empty(len(starts) - 1, np.uint32)
    new_starts = np.zeros(len(nodes) + 1, np.int32)
    for at in range(len(nodes)):
        number[nodes[at]] = at
        new_starts[at + 1] = new_starts[at] + starts[nodes[at] + 1] - starts[nodes[at]]
    free = np.empty(len(starts) - 1, np.uint32)  # node -> the next entry of its new row
    for node in nodes:
        free[node] = new_starts[number[node]]
    new_targets = np.empty(new_starts[-1], np.uint32)
    new_labels = np.empty(len(new_targets) if len(labels) else 0, np.uint32)
    for at in range(len(nodes)):
        for edge in range(np.uint32(starts[nodes[at]]), np.uint32(starts[nodes[at] + 1])):
            entry = free[targets[edge]]
            free[targets[edge]] += 1
            new_targets[entry] = at
            if len(labels):
                new_labels[entry] = labels[edge]
    return Rows(new_starts, new_targets, new_labels)


@compiled_if_large
def thinned(graph: Rows, cells: Ints) -> Rows:
    """Where most pairs of two cells are linked, all by one label, link the other pairs instead.

    A mapping by color keeps these edges exactly if it keeps the old ones. Most real graphs then
    fall into tiny components. The cells must be stable, and ascend; and the rows be sorted.
    """
    starts, targets, labels = graph
    cell_ends = np.zeros(len(cells) + 1, np.int64)  # cell c ends at [c + 1]
    for node in range(len(cells)):
        cell_ends[cells[node] + 1] = node + 1
    new_starts = np.zeros_like(starts)
    new_targets, new_labels = np.empty_like(targets), np.empty_like(labels)
    filled = 0
    for node in range(len(cells)):
        edge = starts[node]
        while edge < starts[node + 1]:
            cell, stop, one_label = cells[targets[edge]], edge, True
            first, end = cell_ends[cell], cell_ends[cell + 1]
            while stop < starts[node + 1] and targets[stop] < end:
                one_label &= len(labels) == 0 or labels[stop] == labels[edge]
                stop += 1
            if one_label and 2 * (stop - edge) > end - first - (cell == cells[node]):
                linked = edge
                for other in range(first, end):
                    if linked < stop and targets[linked] == other:
                        linked += 1
                    elif other != node:
                        new_targets[filled] = other
                        if len(labels):
                            new_labels[filled] = labels[edge]
                        filled += 1
            else:
                for kept in range(edge, stop):
                    new_targets[filled] = targets[kept]
                    if len(labels):
                        new_labels[filled] = labels[kept]
                    filled += 1
            edge = stop
        new_starts[node + 1] = filled
    return Rows(new_starts, new_targets[:filled], new_labels[:filled])


@compiled_if_large
def components(graph: Rows) -> tuple[Ints, Ints]:
    """The nodes, component after component in the order of their lowest nodes, and the bounds."""
    starts, targets, _ = graph
    count = len(starts) - 1
    queue, bounds = np.empty(count, np.int64), np.zeros(count + 1, np.int64)
    seen = np.zeros(count, np.bool_)
    found = read = total = 0
    for root in range(count):
        if seen[root]:
            continue
        queue[found], seen[root] = root, True
        found += 1
        while read < found:
            for edge in range(starts[queue[read]], starts[queue[read] + 1]):
                if not seen[targets[edge]]:
                    queue[found], seen[targets[edge]] = targets[edge], True
                    found += 1
            read += 1
        total += 1
        bounds[total] = found
    return queue, bounds[: total + 1]
