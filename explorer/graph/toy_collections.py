"""Generated collections, so that graph classification can be tried without a download."""

import numpy as np

from explorer.graph.collection import Collection
from explorer.graph.geometry import ring
from explorer.graph.graph import TARGET, Graph

Edges = list[tuple[int, int]]


def _chain(size: int) -> Edges:
    return [(node, node + 1) for node in range(size - 1)]


def _ring(size: int) -> Edges:
    return [*_chain(size), (size - 1, 0)]


def _ladder(size: int) -> Edges:
    return [*_chain(size), *((node, size - 1 - node) for node in range(size // 2 - 1))]


def _wheel(size: int) -> Edges:
    return [*_ring(size - 1), *((node, size - 1) for node in range(size - 1))]


_SHAPES = {"chain": _chain, "ring": _ring, "ladder": _ladder, "wheel": _wheel}


def shapes(count: int = 200, seed: int = 0) -> Collection:
    """Chains, rings, ladders and wheels, disguised by random twigs. The target is the shape."""
    random = np.random.default_rng(seed)
    names = [list(_SHAPES)[index % len(_SHAPES)] for index in range(count)]
    graphs = []
    for name in names:
        size = 2 * int(random.integers(3, 7))
        twigs = range(size, size + int(random.integers(2, 7)))
        edges = _SHAPES[name](size) + [(int(random.integers(node)), node) for node in twigs]
        graphs.append(Graph.from_edges(edges))
    return Collection.of(graphs, {TARGET: names}, "Shapes")


_SKIPS, _RING = (2, 3, 4, 5, 6, 9, 11, 12, 13, 16), 41


def skip_links(count: int = 200, seed: int = 0) -> Collection:
    """Rings of 41 nodes with links that skip ahead, numbered at random. The target is the skip.

    The ten skips give all the different graphs of this kind (Murphy et al., 2019).
    """
    random, places = np.random.default_rng(seed), np.arange(_RING)
    skips = [_SKIPS[index % len(_SKIPS)] for index in range(count)]
    graphs = []
    for skip in skips:
        nodes = random.permutation(_RING)
        edges = np.vstack([np.c_[nodes, nodes[(places + step) % _RING]] for step in (1, skip)])
        graphs.append(Graph.from_edges(edges, positions=ring(_RING)[np.argsort(nodes)]))
    return Collection.of(graphs, {TARGET: [f"skip {skip}" for skip in skips]}, "Skip links")
