"""Every graph of a few nodes, once each."""

from functools import cache
from itertools import combinations, permutations

import numpy as np

from explorer.arrays import Array, Ints
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure

MOST_NODES = 7


def all_graphs(nodes: int, labeled: bool = False) -> tuple[Collection, Ints]:
    """Undirected and without loops, fewest edges first; and a label for each node.

    The labels are all 0, unless `labeled` asks for each graph with every pattern of 0 and 1.
    """
    codes = _codes(nodes)
    patterns = np.zeros_like(codes)
    if labeled:
        graphs, patterns = _labelings(nodes)
        codes = codes[graphs]
    owners, which = _bits(codes, len(_pairs(nodes))).nonzero()
    edges = (_pairs(nodes)[which] + nodes * owners[:, None]).astype(np.int32)
    ids = np.tile(np.arange(nodes).astype(TEXT), len(codes))
    union = Graph(Structure(len(ids), edges, False), ids, name=f"All graphs of {nodes} nodes")
    return Collection(union, nodes * np.arange(len(codes) + 1)), _bits(patterns, nodes).ravel()


@cache
def _codes(nodes: int) -> Ints:
    """A bit for each pair of nodes. Of all the numberings of a graph, the lowest code."""
    if nodes == 1:
        return np.zeros(1, dtype=np.int64)
    smaller = _codes(nodes - 1)
    grown = (smaller[:, None] + (np.arange(2 ** (nodes - 1)) << len(_pairs(nodes - 1)))).ravel()
    lowest = [_renumbered(some, nodes).min(axis=1) for some in np.array_split(grown, 2**nodes // 4)]
    codes = np.unique(np.concatenate(lowest)).astype(np.int64)
    return codes[np.argsort(np.bitwise_count(codes), kind="stable")]


def _labelings(nodes: int) -> tuple[Ints, Ints]:
    """Graphs, and patterns of labels that no symmetry of the graph turns into a lower one."""
    codes, patterns = _codes(nodes), np.arange(2**nodes)
    moved = (1 << _orders(nodes)) @ _bits(patterns, nodes).T
    symmetries = _renumbered(codes, nodes) == codes[:, None]
    graphs, kept = np.nonzero([moved[own].min(axis=0) == patterns for own in symmetries])
    return graphs, kept


def _renumbered(codes: Ints, nodes: int) -> Array:
    """(codes, orders). Sums of up to 21 bits are exact in float32, which multiplies fast."""
    return _bits(codes, len(_pairs(nodes))).astype(np.float32) @ _bit_values(nodes)


@cache
def _bit_values(nodes: int) -> Array:
    """(pairs, orders): what each pair's bit is worth once the nodes are renumbered."""
    low, high = np.sort(_orders(nodes)[:, _pairs(nodes)], axis=2).T
    return (2.0 ** (high * (high - 1) // 2 + low)).astype(np.float32)


def _pairs(nodes: int) -> Ints:
    """Those of the last node come last."""
    pairs = sorted(combinations(range(nodes), 2), key=lambda pair: pair[::-1])
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)


def _orders(nodes: int) -> Ints:
    return np.array(list(permutations(range(nodes))))


def _bits(numbers: Ints, count: int) -> Ints:
    return numbers[:, None] >> np.arange(count) & 1
