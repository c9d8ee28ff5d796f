"""A number for each node, equal for nodes that an isomorphism maps to each other.

It sums up what a breadth-first search meets near the node, short cycles included, so it differs
for most nodes that WL cannot tell apart. Only graphs with equal numbers need an exact search.
"""

import numpy as np

from explorer.arrays import Ints
from explorer.compiled import compiled_if_large

_EDGES_PER_NODE = 200
_PRIME = 2**31 - 1


@compiled_if_large
def fingerprints(starts: Ints, targets: Ints) -> Ints:
    """For each node, a hash of how many nodes and edges lie at each distance from it."""
    count = len(starts) - 1
    hashes, queue = np.zeros(count, np.int64), np.empty(count, np.int64)
    place = np.full(count, -1)  # node -> where it stands in the queue
    for root in range(count):
        queue[0], place[root] = root, 0
        first, end, read, mixed = 0, 1, 0, 1
        while first < end:
            # A level is read whole or not at all, so that the order of nodes cannot matter.
            for node in queue[first:end]:
                read += starts[node + 1] - starts[node]
            if read > _EDGES_PER_NODE:
                break
            found, within = end, 0
            for node in queue[first:end]:
                for other in targets[starts[node] : starts[node + 1]]:
                    if place[other] < 0:
                        queue[found], place[other] = other, found
                        found += 1
                    within += first <= place[other] < end
            for value in (found, within):
                mixed = (mixed * 1_000_003 + value) % _PRIME
            first, end = end, found
        hashes[root] = mixed
        for node in queue[:end]:
            place[node] = -1
    return hashes
