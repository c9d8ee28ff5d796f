"""The exact search for an isomorphism, which settles what WL leaves open."""

from dataclasses import dataclass
from math import inf

import numpy as np

from explorer.arrays import Ints
from explorer.graph.structure import Structure
from explorer.wl.descent import stabilize
from explorer.wl.matching import EFFORT_PER_STEP, Search
from explorer.wl.partition import starting_partition
from explorer.wl.parts import plain_graph
from explorer.wl.shapes import UNDECIDED as UNDECIDED
from explorer.wl.shapes import Shapes, sort_parts
from explorer.work import Progress, Work


@dataclass(frozen=True, eq=False)
class Outcome:
    decided: bool
    images: Ints | None = None  # left node -> right node, if the graphs are isomorphic


def find_isomorphism(
    both: Structure, colors: Ints, limit: int, labels: Ints | None = None, stable: bool = False
) -> Work[Outcome]:
    """Map the first half of the nodes onto the second, keeping edges, direction, colors and labels.

    The search gives up after reading about `limit` edges. `stable` says that WL gave the colors.
    """
    half = both.node_count // 2
    search = _shapes(both, colors, labels, stable, np.array([0, half, 2 * half]), limit)
    shapes = yield from _reported(search, "Searching for an isomorphism", limit)
    if shapes is None or UNDECIDED in shapes.firsts:
        return Outcome(False)
    if shapes.firsts[1] != 0:
        return Outcome(True)
    images = np.full(half, -1)
    images[shapes.order[:half]] = shapes.order[half:] - half
    if not is_isomorphism(both, colors, labels, images):
        raise RuntimeError("The search returned a mapping that does not hold.")
    return Outcome(True, images)


def find_copies(
    union: Structure,
    offsets: Ints,
    colors: Ints,
    limit: int,
    labels: Ints | None = None,
    stable: bool = False,
) -> Work[Ints]:
    """For each graph of a collection, the first that is isomorphic to it; or UNDECIDED.

    `limit` is for each search of one graph in another.
    """
    search = _shapes(union, colors, labels, stable, offsets.astype(np.int64), limit)
    shapes = yield from _reported(search, "Telling duplicates from fooled pairs", inf)
    assert shapes is not None
    return shapes.firsts


def is_isomorphism(both: Structure, colors: Ints, labels: Ints | None, images: Ints) -> bool:
    """A plain check, which shares nothing with the search."""
    half = both.node_count // 2
    if not np.array_equal(np.sort(images), np.arange(half)):
        return False
    on_left = both.edges[:, 0] < half
    source, target = np.concatenate([images, np.arange(half)]).take(both.edges).T
    if not both.directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    keys = source * half + target
    left, right = keys[on_left], keys[~on_left]
    return (
        np.array_equal(colors[:half], colors[half + images])
        and np.array_equal(np.sort(left), np.sort(right))
        and (
            labels is None
            or np.array_equal(labels[on_left][left.argsort()], labels[~on_left][right.argsort()])
        )
    )


def _shapes(
    structure: Structure, colors: Ints, labels: Ints | None, stable: bool, bounds: Ints, limit: int
) -> Search[Shapes]:
    graph, colors = plain_graph(structure, colors, labels)
    if not stable or structure.directed or len(structure.loops):
        partition = starting_partition(colors, graph)
        stabilize(partition, graph)
        colors = partition.node_colors
    return (yield from sort_parts(graph, colors, bounds, limit))


def _reported(search: Search[Shapes], message: str, limit: float) -> Work[Shapes | None]:
    """None if the search reads more than `limit` edges in all."""
    spent = reported = 0
    try:
        while spent <= limit:
            spent += next(search)
            if spent - reported >= EFFORT_PER_STEP:
                reported = spent
                yield Progress(message)
    except StopIteration as stop:
        return stop.value
    return None
