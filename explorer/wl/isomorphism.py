"""The exact search for an isomorphism, which settles what WL leaves open."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse.csgraph import connected_components

from explorer.arrays import Bools, Ints, Matrix
from explorer.graph.structure import Structure
from explorer.wl.descent import NO_NODE, Rows, single_out
from explorer.wl.fingerprints import fingerprints
from explorer.wl.matching import EFFORT_PER_STEP, Model, Search
from explorer.wl.partition import edge_rows, starting_partition
from explorer.wl.refinement import combined
from explorer.work import Progress, Work

_FEW_COMPONENTS = 8


@dataclass(frozen=True, eq=False)
class Outcome:
    decided: bool
    images: Ints | None = None  # left node -> right node, if the graphs are isomorphic


def find_isomorphism(both: Structure, colors: Ints, limit: int) -> Work[Outcome]:
    """Map the first half of the nodes onto the second, keeping edges, direction and colors.

    The search gives up after reading about `limit` edges.
    """
    search = _search(both, colors)
    spent = reported = 0
    try:
        while spent <= limit:
            spent += next(search)
            if spent - reported >= EFFORT_PER_STEP:
                reported = spent
                yield Progress("Searching for an isomorphism")
    except StopIteration as stop:
        if stop.value is not None and not _is_isomorphism(both, colors, stop.value):
            raise RuntimeError("The search returned a mapping that does not hold.") from None
        return Outcome(True, stop.value)
    return Outcome(False)


def _is_isomorphism(both: Structure, colors: Ints, images: Ints) -> bool:
    half = both.node_count // 2
    left, right = both.incoming[:half, :half], both.incoming[half:, half:]
    return (
        np.array_equal(np.sort(images), np.arange(half))
        and np.array_equal(colors[:half], colors[half + images])
        and (left != right[images][:, images]).nnz == 0
    )


def _search(both: Structure, colors: Ints) -> Search[Ints | None]:
    half = both.node_count // 2
    if half == 0:
        return np.empty(0, dtype=np.int64)
    edges, colors = _plain_graph(both, colors)
    on_right = np.arange(len(colors)) % both.node_count >= half
    colors = _stable_colors(Structure(len(colors), edges, directed=False), colors)
    yield len(edges)
    if not _balanced(colors, on_right):
        return None

    adjacency = Structure(len(colors), _telling_edges(edges, colors), directed=False).incoming
    component = connected_components(adjacency, directed=False)[1]
    colors = combined(colors, np.bincount(component)[component])
    yield len(edges)
    if not _balanced(colors, on_right):
        return None

    # Colors are stable, so components that share a color now have as many nodes of each color.
    # Where that is one node, the colors themselves are the mapping.
    images = np.empty(len(colors), dtype=np.int64)
    by_color = np.lexsort((component, colors))
    images[by_color[~on_right[by_color]]] = by_color[on_right[by_color]]
    repeated = (np.diff(colors[by_color]) == 0) & (np.diff(component[by_color]) == 0)
    unsettled = np.flatnonzero(np.isin(component, component[by_color[1:][repeated]]))
    pairs = yield from _match_components(adjacency, colors, component, on_right, unsettled)
    if pairs is None:
        return None
    for left, right in pairs:
        images[left] = right
    return images[:half] - half


def _plain_graph(both: Structure, colors: Ints) -> tuple[Ints, Ints]:
    """Edges and colors that say the same without loops or direction.

    Refinement reads arrows one way only, which would leave the search half blind. So each node
    of a directed graph gets two more, a way out and a way in, and an arrow joins those.
    """
    count = both.node_count
    colors = 2 * colors.astype(np.int64)
    colors[both.edges[both.loops, 0]] += 1
    edges = np.delete(both.edges, both.loops, axis=0)
    if both.directed:
        nodes, ways = np.arange(count), np.array([count, 2 * count])
        edges = np.concatenate([edges + ways, *(np.c_[nodes, nodes + way] for way in ways)])
        colors = np.r_[colors, np.repeat([-1, -2], count)]
    return edges.astype(np.int32), combined(colors)


def _stable_colors(structure: Structure, colors: Ints) -> Ints:
    partition = starting_partition(colors)
    births = np.empty((len(colors), 3), dtype=np.int32)
    single_out(partition, Rows(*edge_rows(structure.outgoing)), NO_NODE, births, True)
    return partition.node_colors.astype(np.int64)


def _balanced(colors: Ints, on_right: Bools) -> bool:
    return not np.bincount(colors, weights=on_right - 0.5).any()


def _telling_edges(edges: Ints, colors: Ints) -> Ints:
    """Drop the edges between classes that are fully linked: any mapping by color keeps them.

    Most real graphs then fall into tiny components.
    """
    low, high = np.sort(colors[edges], axis=1).T
    kind = combined(low, high)
    sizes = np.bincount(colors) // 2  # in each graph
    possible = np.where(low == high, sizes[low] * (sizes[low] - 1) // 2, sizes[low] * sizes[high])
    return edges[np.bincount(kind)[kind] < 2 * possible]


def _match_components(
    adjacency: Matrix, colors: Ints, component: Ints, on_right: Bools, nodes: Ints
) -> Search[list[tuple[Ints, Ints]] | None]:
    """Pair off the components of these nodes, as left nodes beside their images."""
    nodes = nodes[np.lexsort((component[nodes], on_right[nodes]))]
    blocks = adjacency[nodes][:, nodes]
    starts, targets = edge_rows(blocks)
    bounds = np.flatnonzero(np.diff(component[nodes], prepend=-1, append=-1))
    # Among many components, trying every shape on each would take quadratic time.
    marks = fingerprints(blocks, bounds) if len(bounds) > _FEW_COMPONENTS else [0] * len(bounds)
    # By lowest color and fingerprint: a model of each shape, and its copies on the left that
    # await a partner.
    shapes: dict[tuple[int, int], list[tuple[Model, list[Ints]]]] = {}
    pairs = []
    for (start, end), mark in zip(pairwise(bounds.tolist()), marks, strict=False):
        members = nodes[start:end]
        graph = Rows(
            starts[start : end + 1] - starts[start], targets[starts[start] : starts[end]] - start
        )
        own_colors, is_right = combined(colors[members]), on_right[members[0]]
        candidates = shapes.setdefault((int(colors[members].min()), mark), [])
        for model, waiting in candidates:
            if is_right and not waiting:
                continue
            order = yield from model.find_in(graph, own_colors)
            if order is None:
                continue
            if is_right:
                pairs.append((waiting.pop(), members[order]))
            else:
                waiting.append(members[order])
            break
        else:
            if is_right:
                return None
            model = yield from Model.of(graph, own_colors)
            candidates.append((model, [members[model.order]]))
    return pairs
