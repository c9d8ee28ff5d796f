"""The exact search for an isomorphism, which settles what WL leaves open."""

from dataclasses import dataclass
from math import inf

import numpy as np

from explorer.arrays import Ints
from explorer.graph.structure import Structure
from explorer.wl.descent import keeps_edges, stabilize
from explorer.wl.labels import combined
from explorer.wl.matching import EFFORT_PER_STEP, Search
from explorer.wl.partition import starting_partition
from explorer.wl.parts import both_ways, plain_graph
from explorer.wl.rows import rows_of
from explorer.wl.shapes import UNDECIDED as UNDECIDED
from explorer.wl.shapes import Shapes, blind_order, sort_parts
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
    half, graph = both.node_count // 2, rows_of(both, labels)
    if len(graph.targets) + len(colors) > limit:
        return Outcome(False)

    def images_by(order: Ints) -> Ints | None:
        """The mapping of the first half of `order` onto the second, if it holds edge by edge."""
        left, right = order[:half], order[half:]
        if not np.array_equal(colors[left], colors[right]):
            return None
        if not keeps_edges(graph, left, graph, right):
            return None
        images = np.empty(half, dtype=np.int64)
        images[left] = right - half
        return images

    # Most copies are found without a search.
    sided_colors = combined(np.repeat([0, 1], half), colors)
    heard = both_ways(both, labels, sided_colors) if both.directed else graph
    images = images_by(blind_order(heard, sided_colors, stable and not both.directed))
    if images is not None:
        return Outcome(True, images)

    search = _shapes(both, colors, labels, stable, np.array([0, half, 2 * half]), limit)
    shapes = yield from _reported(search, "Searching for an isomorphism", limit)
    if shapes is None or UNDECIDED in shapes.firsts:
        return Outcome(False)
    if shapes.firsts[1] != 0:
        return Outcome(True)
    if (images := images_by(shapes.order.astype(np.uint32))) is None:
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
