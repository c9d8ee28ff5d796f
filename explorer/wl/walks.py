"""Exact counts of the closed walks and the short cycles through each node, from powers of A."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from explorer.arrays import Array, Floats, Ints, Matrix
from explorer.errors import InputError
from explorer.graph.structure import Structure
from explorer.work import Progress, Work

MOST_STEPS = 2_000_000_000  # edges followed, from all nodes together
_STEPS_PER_BLOCK = 2_000_000
_LARGEST_COUNT = 9e18  # what 64 bits hold


def closed_walks(structure: Structure) -> Work[Ints]:
    """(n, 8): the diagonals of A to A⁸. Walks follow the arrows, and a loop is a step."""
    there = structure.incoming.astype(np.int64)
    back = there.T.tocsr() if structure.directed else there
    costs = _costs(there, 4) + (_costs(back, 4) if structure.directed else 0)
    counts = np.zeros((structure.node_count, 8), dtype=np.int64)
    for nodes, done in _blocks(costs, "closed walks"):
        yield Progress("Counting closed walks", done)
        out = _powers(there, nodes, 4)
        home = _powers(back, nodes, 4) if structure.directed else out
        for length in range(8, 0, -1):
            counts[nodes, length - 1] = _row_products(out[length // 2], home[-(-length // 2)])
    return counts


def cycle_counts(structure: Structure) -> Work[Ints]:
    """(n, 4): the cycles of 3, 4, 5 and 6 nodes through each node. Ignores direction and loops.

    A cycle is a closed walk that repeats no node, taken in either direction. Those that do repeat
    one are removed by inclusion and exclusion, over the ways in which a walk can fold up.
    """
    a = simple_adjacency(structure).astype(np.int64)
    d = np.diff(a.indptr).astype(np.int64)
    blocks = list(_blocks(_costs(a, 3), "cycles"))
    if not blocks:
        return np.zeros((0, 4), dtype=np.int64)
    # w3 to w6 count closed walks. The next two count those of length 4 once for each edge at
    # the node one step along, or two steps along.
    w3, w4, w5, w6, tail_at_1, tail_at_2, diamond_tips = np.zeros((7, len(d)), dtype=np.int64)
    on_edges = []
    for nodes, done in blocks:
        yield Progress("Counting cycles", done)
        _, a1, a2, a3 = _powers(a, nodes, 3)
        for walks, one, other in ((w6, a3, a3), (w5, a2, a3), (w4, a2, a2), (w3, a1, a2)):
            walks[nodes] = _row_products(one, other)
        tail_at_1[nodes], tail_at_2[nodes] = a1.multiply(a3) @ d, a2.power(2) @ d
        on_edges.append(a1.multiply(a2))
    order = np.concatenate([nodes for nodes, _ in blocks])
    e = sparse.vstack(on_edges, format="csr")[np.argsort(order)]  # the triangles on each edge
    for nodes, _ in blocks:
        yield Progress("Counting cycles")
        diamond_tips[nodes] = _row_products(a[nodes] @ e, a[nodes])
    ad = a @ d
    c4 = w4 - d**2 - ad + d
    c5 = w5 - 2 * w3 * d - a @ w3 - 2 * (e @ d) + 5 * w3
    squares = 2 * w4 * d + a @ w4 + 2 * tail_at_1 + tail_at_2 - 6 * w4
    triangles = w3**2 + 2 * (e @ w3) - 6 * _row_products(e, e) - 3 * diamond_tips + 4 * w3
    trees = 2 * d**3 + 2 * (a @ d**2) + 2 * d * ad + a @ ad - 6 * d**2 - 6 * ad + 4 * d
    return np.column_stack([w3, c4, c5, w6 - squares - triangles + trees]) // 2


def simple_adjacency(structure: Structure) -> Matrix:
    """Symmetric, with no loops."""
    plain = structure.as_undirected()
    return Structure(plain.node_count, np.delete(plain.edges, plain.loops, 0), False).incoming


def _powers(matrix: Matrix, nodes: Ints, highest: int) -> list[Matrix]:
    """These rows of the matrix to the power 0, 1, and so on."""
    ones = np.ones(len(nodes), dtype=np.int64), nodes, np.arange(len(nodes) + 1)
    powers = [sparse.csr_array(ones, shape=(len(nodes), matrix.shape[1])), matrix[nodes]]
    for _ in range(highest - 1):
        powers.append(powers[-1] @ matrix)
    return powers


def _row_products(one: Matrix, other: Matrix) -> Ints:
    def summed(kind: type) -> Array:
        # Built anew, since scipy's `astype` would first sort the rows.
        a, b = (
            sparse.csr_array((m.data.astype(kind), m.indices, m.indptr), m.shape)
            for m in (one, other)
        )
        return a.multiply(b).sum(axis=1)

    at_most = one.sum(axis=1) * float(other.data.max(initial=0))
    if at_most.max() > _LARGEST_COUNT and summed(np.float64).max() > _LARGEST_COUNT:
        raise InputError(
            "This graph is too dense for exact counts: a node has more than 9e18 closed walks."
        )
    return summed(np.int64)


def _costs(matrix: Matrix, hops: int) -> Floats:
    """For each node, at most how many edges are followed to reach so many hops."""
    parts = connected_components(matrix, directed=False)[1]
    edges_nearby = np.bincount(parts, np.diff(matrix.indptr))[parts]
    walks, costs = np.ones((2, len(parts)))
    for _ in range(hops):
        walks = matrix @ walks
        costs += np.minimum(walks, edges_nearby)
    return costs


def _blocks(costs: Floats, what: str) -> Iterator[tuple[Ints, float]]:
    """Nodes to work on together, and the share that is done. Hubs go first, to fail early."""
    if (total := costs.sum()) > MOST_STEPS:
        raise InputError(
            f"Counting {what} here could take {total:,.0f} steps along edges, and the limit is "
            f"{MOST_STEPS:,}."
        )
    order = np.argsort(-costs, kind="stable")
    spent = costs[order].cumsum()
    firsts = np.flatnonzero(np.diff(spent // _STEPS_PER_BLOCK, prepend=-1))
    for first, nodes in zip(firsts, np.split(order, firsts[1:]), strict=False):
        yield nodes, spent[first] / total
