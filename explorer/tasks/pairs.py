"""Pairs of nodes: those held out of a graph, those that are no edge, and what they share."""

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.graph.roles import TEST, TRAIN, VALIDATION
from explorer.graph.structure import Structure, edge_keys, first_occurrences
from explorer.tasks.splits import FEWEST_HELD_OUT

_HELD_OUT = {TEST: 0.10, VALIDATION: 0.05}
_FEWEST_TO_SPLIT = 6 * FEWEST_HELD_OUT  # linked pairs, so that two thirds still train
_PAIRS_AT_ONCE = 20_000


class PairSet:
    """Tells quickly which pairs are among some edges."""

    def __init__(self, edges: Ints, directed: bool) -> None:
        self._directed = directed
        self._keys = np.append(np.sort(edge_keys(edges, directed)), np.iinfo(np.int64).max)

    def has(self, pairs: Ints) -> Bools:
        keys = edge_keys(pairs, self._directed)
        return self._keys[np.searchsorted(self._keys, keys)] == keys

    def unlinked(self, pairs: Ints) -> Ints:
        """Those of the pairs that are of two nodes, and are not in the set."""
        return pairs[(pairs[:, 0] != pairs[:, 1]) & ~self.has(pairs)]


def edge_parts(edges: Ints, random: np.random.Generator) -> Ints:
    """Each edge's part. Opposite arrows share one, since either would give the other away."""
    keys, pair_of = np.unique(edge_keys(edges, directed=False), return_inverse=True)
    parts, start = np.full(len(keys), TRAIN), 0
    if len(keys) >= _FEWEST_TO_SPLIT:
        for part, share in _HELD_OUT.items():
            count = max(int(share * len(keys)), FEWEST_HELD_OUT)
            parts[start : (start := start + count)] = part
    return random.permutation(parts)[pair_of]


def non_edges(structure: Structure, count: int, random: np.random.Generator) -> Ints:
    """So many different pairs that are no edge, drawn uniformly; or all that there are."""
    nodes, directed = structure.node_count, structure.directed
    edges = PairSet(structure.edges, directed)
    if nodes**2 <= 8 * (count + len(structure.edges)):  # so dense that most draws might fail
        is_pair = np.ones((nodes, nodes), dtype=bool)
        pairs = np.argwhere(is_pair if directed else np.triu(is_pair))
        return random.permutation(edges.unlinked(pairs))[:count]
    found = np.empty((0, 2), dtype=np.int64)
    while len(found) < count:
        found = np.vstack([found, edges.unlinked(random.integers(nodes, size=(2 * count, 2)))])
        found = found[first_occurrences(found, directed)]
    return found[:count]


def adamic_adar(structure: Structure, pairs: Ints) -> Floats:
    """The sum of 1 / log(degree) over each pair's common neighbors, whichever way arrows point."""
    undirected = structure.as_undirected()
    edges, degrees = PairSet(undirected.edges, directed=False), undirected.degrees
    weights = 1 / np.log(np.maximum(degrees, 2))
    # Only the neighbors of the end that has fewer are gone through, so a hub costs nothing.
    ordered = np.take_along_axis(pairs, np.argsort(degrees[pairs], axis=1), axis=1)

    def sums(piece: Ints) -> Floats:
        pair, neighbor = undirected.incoming[piece[:, 0]].nonzero()
        is_shared = edges.has(np.column_stack([piece[pair, 1], neighbor]))
        return np.bincount(pair, weights[neighbor] * is_shared, len(piece))

    pieces = np.array_split(ordered, 1 + len(pairs) // _PAIRS_AT_ONCE)
    return np.concatenate([sums(piece) for piece in pieces])
