"""Louvain communities (Blondel et al., 2008), as a target for graphs that bring no labels."""

import numpy as np
from scipy import sparse

from explorer.arrays import Floats, Ints, Matrix
from explorer.compiled import compiled

_MOST_SWEEPS = 10  # later ones move few nodes, and the next level mends what they leave


def louvain(adjacency: Matrix) -> Ints:
    """Each node's community in an undirected graph, numbered from the largest. Always the same."""
    random = np.random.default_rng(0)
    community = np.arange(adjacency.shape[0])
    links = adjacency.astype(np.float64)
    while True:
        count = links.shape[0]
        starts, ends = links.indptr.astype(np.int64), links.indices.astype(np.int64)
        moved = _move_nodes(starts, ends, links.data, links.sum(axis=1), random.permutation(count))
        kept, merged = np.unique(moved, return_inverse=True)
        if len(kept) == count:
            by_size = np.argsort(-np.bincount(community), kind="stable")
            return np.argsort(by_size)[community]
        community = merged[community]
        members = sparse.csr_array((np.ones(count), merged, np.arange(count + 1)))
        links = members.T.tocsr() @ (links @ members)


@compiled
def _move_nodes(starts: Ints, ends: Ints, weights: Floats, strength: Floats, order: Ints) -> Ints:
    """Move each node in turn to the neighboring community that raises modularity the most."""
    community = np.arange(len(order))
    volume, total = strength.copy(), strength.sum()
    pull = np.zeros(len(order))  # the weight from the node at hand into each community
    for _ in range(_MOST_SWEEPS):
        settled = True
        for node in order:
            for edge in range(starts[node], starts[node + 1]):
                if ends[edge] != node:
                    pull[community[ends[edge]]] += weights[edge]
            best = home = community[node]
            volume[home] -= strength[node]
            best_gain = pull[home] * total - volume[home] * strength[node]
            for edge in range(starts[node], starts[node + 1]):
                other = community[ends[edge]]
                gain = pull[other] * total - volume[other] * strength[node]
                if gain > best_gain:
                    best, best_gain = other, gain
                pull[other] = 0
            volume[best] += strength[node]
            community[node] = best
            settled = settled and best == home
        if settled:
            break
    return community
