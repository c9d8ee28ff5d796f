"""The edges of random graphs, as (m, 2) arrays without loops or repeats."""

import numpy as np
from numpy.random import Generator

from explorer.arrays import Bools, Ints

_REWIRING_ROUNDS = 20


def independent(nodes: int, chance: float, random: Generator, groups: int = 1) -> Ints:
    """Each pair is linked with this chance, within each of several groups of so many nodes."""
    pairs = nodes * (nodes - 1) // 2
    total = pairs * groups
    chosen = [np.array([-1])]
    # Skip from one chosen pair to the next, so that the time goes with the edges.
    while chance > 0 and chosen[-1][-1] < total:
        skips = random.geometric(chance, int(total * chance) + 100).clip(1, total + 1)
        chosen.append(chosen[-1][-1] + np.cumsum(skips))
    ranks = np.concatenate(chosen)[1:]
    group, rank = np.divmod(ranks[ranks < total], max(pairs, 1))
    high = ((1 + np.sqrt(1 + 8 * rank)) // 2).astype(np.int64)
    return np.column_stack([rank - high * (high - 1) // 2, high]) + nodes * group[:, None]


def regular(nodes: int, degree: int, random: Generator) -> Ints:
    """Pair the edge ends at random, then let each loop or repeat trade ends with another edge."""
    if 2 * degree >= nodes:  # few trades would be allowed, so draw the edges that are missing
        linked = np.triu(np.ones((nodes, nodes), dtype=bool), 1)
        linked[tuple(np.sort(regular(nodes, nodes - 1 - degree, random)).T)] = False
        return np.argwhere(linked)
    edges = random.permutation(np.repeat(np.arange(nodes), degree)).reshape(-1, 2)
    while True:
        keys = np.sort(_keys(edges))
        edges = np.column_stack([keys >> 32, keys & 0xFFFFFFFF])
        bad = np.flatnonzero((edges[:, 0] == edges[:, 1]) | (np.diff(keys, prepend=-1) == 0))
        if len(bad) == 0:
            return edges
        partners = np.unique(random.integers(len(edges), size=len(bad)))
        partners = random.permutation(partners)
        bad = random.permutation(np.setdiff1d(bad, partners))[: len(partners)]
        partners = partners[: len(bad)]
        ends = random.permuted(edges[partners], axis=1)
        first, second = (np.column_stack([edges[bad, end], ends[:, end]]) for end in (0, 1))
        allowed = _is_new(first, keys) & _is_new(second, keys)
        edges[bad[allowed]], edges[partners[allowed]] = first[allowed], second[allowed]


def rewired_ring(nodes: int, reach: int, chance: float, random: Generator) -> Ints:
    """An edge that finds no free end in a few tries stays, as it must in a complete graph."""
    sources = np.repeat(np.arange(nodes), reach)
    edges = np.column_stack([sources, (sources + np.tile(np.arange(reach) + 1, nodes)) % nodes])
    waiting = np.flatnonzero(random.random(len(edges)) < chance)
    for _ in range(_REWIRING_ROUNDS):
        if len(waiting) == 0:
            break
        moved = np.column_stack([sources[waiting], random.integers(nodes, size=len(waiting))])
        distinct = np.unique(_keys(moved), return_index=True)[1]
        taken = distinct[_is_new(moved[distinct], np.sort(_keys(edges)))]
        edges[waiting[taken]] = moved[taken]
        waiting = np.delete(waiting, taken)
    return edges


def preferential(nodes: int, links: int, random: Generator) -> Ints:
    """From a star, each new node links to earlier ones, chosen in proportion to their degree."""
    from explorer.compiled import compiled

    return compiled(_attach)(nodes, links, random)


def _attach(nodes: int, links: int, random: Generator) -> Ints:
    ends = np.empty(2 * links * (nodes - links), np.int64)  # a node is here once per edge
    chosen_by = np.zeros(nodes, np.int64)
    for leaf in range(links):
        ends[2 * leaf], ends[2 * leaf + 1] = 0, leaf + 1
    for node in range(links + 1, nodes):
        earlier = filled = 2 * links * (node - links)
        while filled < earlier + 2 * links:
            other = ends[int(random.random() * earlier)]
            if chosen_by[other] != node:
                chosen_by[other] = node
                ends[filled], ends[filled + 1] = other, node
                filled += 2
    return ends.reshape(-1, 2)


def _keys(edges: Ints) -> Ints:
    return np.minimum(*edges.T) << 32 | np.maximum(*edges.T)


def _is_new(edges: Ints, sorted_keys: Ints) -> Bools:
    keys = _keys(edges)
    found = sorted_keys.take(sorted_keys.searchsorted(keys), mode="clip")
    return (found != keys) & (edges[:, 0] != edges[:, 1])
