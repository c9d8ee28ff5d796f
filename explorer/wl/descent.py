"""The compiled loops of the exact search: single out a node, refine, and take it back.

In their graphs every edge has an entry at both ends, and there are no loops.
"""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Ints
from explorer.compiled import compiled, compiled_if_large
from explorer.wl.partition import CELLS, COLORS, FRESH, ROUND, Partition, run_rounds
from explorer.wl.rows import Rows

NO_NODE = -1
FOUND, EXHAUSTED, PAUSED = range(3)
_ANY_EFFORT = 2**62


class Trail(NamedTuple):
    """One way to give every node of a graph its own color: each level singles out one node."""

    order: Ints  # place -> node, at the end
    births: Ints  # color -> its parent, its round and its size when it was born
    colors: Ints  # level -> the number of colors before it; the last entry is the node count
    rounds: Ints  # level -> the number of rounds before it
    chosen_color: Ints  # level -> the class that gives up a node
    chosen_node: Ints
    rivals: Ints  # level -> how many wrong choices in that class refine just as the right one
    strays: Ints  # level -> at most how many refine otherwise


class Cursor(NamedTuple):
    """Where a search stands, by level, so that it can pause."""

    level: Ints  # one entry
    first: Ints  # the node tried first, or NO_NODE
    scanned: Ints  # the other nodes below this number have been tried
    failures: Ints  # choices that refined as the trail does, and still led nowhere
    misses: Ints  # choices that refined otherwise


@compiled_if_large
def single_out(p: Partition, graph: Rows, node: int, births: Ints, record: bool) -> bool:
    """Give the node its own color, and refine until stable.

    The new colors are recorded in `births`, or else checked against it. Most wrong choices show
    within a few rounds, and then this stops early and returns False.
    """
    state, parent, born, start, end = p.state, p.parent, p.born, p.color_start, p.color_end
    seen = state[COLORS]
    if node != NO_NODE:
        _cut_off(p, node)
    stable = False
    while not stable:
        stable = run_rounds(p, graph, state[ROUND] + 1, _ANY_EFFORT)
        for color in range(seen, state[COLORS]):
            birth = (parent[color], born[color], np.int32(end[color] - start[color]))
            if record:
                births[color, 0], births[color, 1], births[color, 2] = birth
            elif birth != (births[color, 0], births[color, 1], births[color, 2]):
                return False
        seen = state[COLORS]
    return True


@compiled_if_large
def stabilize(p: Partition, graph: Rows) -> None:
    run_rounds(p, graph, _ANY_EFFORT, _ANY_EFFORT)


@compiled_if_large
def single_out_all(p: Partition, graph: Rows) -> None:
    """From a stable partition, single out any node of the first class until all are alone."""
    order, cell, cell_end = p.order, p.cell, p.cell_end
    p.state[FRESH] = p.state[COLORS]
    for at in range(len(order)):
        while cell_end[cell[order[at]]] > at + 1:
            _cut_off(p, order[at])
            stabilize(p, graph)


@compiled
def _cut_off(p: Partition, node: int) -> None:
    home, new = p.cell[node], p.state[COLORS]  # between rounds, there are as many cells as colors
    old, last = p.cell_color[home], p.cell_end[home] - 1
    displaced = p.order[last]
    p.order[p.place[node]], p.place[displaced] = displaced, p.place[node]
    p.order[last], p.place[node] = node, last
    p.cell_end[home] = p.color_end[old] = p.cell_start[new] = p.color_start[new] = last
    p.cell_end[new] = p.color_end[new] = last + 1
    p.cell[node] = p.cell_color[new] = p.state[FRESH] = new
    p.state[ROUND] += 1
    p.parent[new], p.born[new] = old, p.state[ROUND]
    p.state[COLORS] = p.state[CELLS] = new + 1


@compiled_if_large
def take_back(p: Partition, colors: int, rounds: int) -> None:
    """Return to an earlier stable partition, at no more than the cost of having left it."""
    order, cell = p.order, p.cell
    for part in range(p.state[CELLS] - 1, colors - 1, -1):
        home = cell[order[p.cell_start[part] - 1]]  # a cell is cut from the end of another
        p.hits[order[p.cell_start[home]]] = 0  # no longer alone
        for at in range(p.cell_start[part], p.cell_end[part]):
            cell[order[at]], p.hits[order[at]] = home, 0
        p.cell_end[home] = p.cell_end[part]
    for color in range(p.state[COLORS] - 1, colors - 1, -1):
        old = p.parent[color]
        if old < colors:
            home = cell[order[p.color_start[color]]]
            p.cell_color[home] = old
            p.color_start[old], p.color_end[old] = p.cell_start[home], p.cell_end[home]
    p.state[COLORS] = p.state[CELLS] = p.state[FRESH] = colors
    p.state[ROUND] = rounds


@compiled_if_large
def follow(
    trail: Trail, model: Rows, p: Partition, graph: Rows, cursor: Cursor, top: int, effort: int
) -> tuple[int, int]:
    """Search below level `top` for choices in `graph` that mirror the model's trail.

    Returns FOUND, with the model's image in `p.order`, or EXHAUSTED, or PAUSED after about
    `effort` edges; and the effort spent.
    """
    count, bottom = len(p.order), len(trail.colors) - 1
    _, first, scanned, failures, misses = cursor
    per_color = effort_per_color(graph)
    level, spent = cursor.level[0], 0
    while spent < effort:
        node = NO_NODE
        if level == bottom:
            spent += count + len(graph.targets)
            if keeps_edges(model, trail.order, graph, p.order):
                return FOUND, spent
        elif failures[level] <= trail.rivals[level] and misses[level] <= trail.strays[level]:
            take_back(p, trail.colors[level], trail.rounds[level])
            color = trail.chosen_color[level]
            if first[level] == NO_NODE:
                first[level] = p.order[p.color_start[color]]
                node = first[level]
            else:
                # By number, because refining and taking back reorders the class.
                home, at = p.cell[first[level]], scanned[level]
                while at < count and (p.cell[at] != home or at == first[level]):
                    at += 1
                spent += (at - scanned[level]) // 4
                node, scanned[level] = at if at < count else NO_NODE, at + 1
        if node == NO_NODE:
            if level == top:
                return EXHAUSTED, spent
            level -= 1
            failures[level] += 1
            continue
        if step(trail, p, graph, level, node):
            level += 1
            first[level], scanned[level], failures[level], misses[level] = NO_NODE, 0, 0, 0
            spent += per_color * (trail.colors[level] - trail.colors[level - 1])
        else:
            misses[level] += 1
            spent += per_color * (p.state[COLORS] - trail.colors[level])
    cursor.level[0] = level
    return PAUSED, spent


@compiled_if_large
def effort_per_color(graph: Rows) -> int:
    """About how many edges are read, or as good as read, for each new color."""
    return 8 + len(graph.targets) // (len(graph.starts) - 1)


@compiled_if_large
def step(trail: Trail, p: Partition, graph: Rows, level: int, node: int) -> bool:
    """Single out a node. True if the partition then refines as the trail's did at this level."""
    alike = single_out(p, graph, node, trail.births, False)
    return alike and p.state[COLORS] == trail.colors[level + 1]


@compiled_if_large
def keeps_edges(model: Rows, nodes: Ints, graph: Rows, images: Ints) -> bool:
    """Does mapping `nodes`, the model's first ones, to `images` keep edges and labels?"""
    image = np.empty_like(images)
    for at in range(len(nodes)):
        image[nodes[at]] = images[at]
    labeled = len(graph.labels) > 0
    beside, label = np.full(len(graph.starts), -1, np.int32), np.empty(len(graph.starts), np.uint32)
    for node in range(len(nodes)):
        start, end = graph.starts[image[node]], graph.starts[image[node] + 1]
        if end - start != model.starts[node + 1] - model.starts[node]:
            return False
        for edge in range(start, end):
            beside[graph.targets[edge]] = node
            if labeled:
                label[graph.targets[edge]] = graph.labels[edge]
        for edge in range(model.starts[node], model.starts[node + 1]):
            other = image[model.targets[edge]]
            if beside[other] != node or (labeled and label[other] != model.labels[edge]):
                return False
    return True


@compiled_if_large
def join_orbits(orbit: Ints, nodes: Ints, images: Ints) -> None:
    """Merge the orbits that an automorphism links. An orbit is named by its lowest node."""
    for at in range(len(nodes)):
        a, b = orbit[nodes[at]], orbit[images[at]]
        while orbit[a] != a:
            orbit[a] = orbit[orbit[a]]
            a = orbit[a]
        while orbit[b] != b:
            orbit[b] = orbit[orbit[b]]
            b = orbit[b]
        orbit[max(a, b)] = min(a, b)
    for node in range(len(orbit)):
        orbit[node] = orbit[orbit[node]]
