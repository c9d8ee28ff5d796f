"""GraphSAGE's neighbor sampling. Time and memory depend on the sample, not on the graph."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from explorer.arrays import Floats, Ints, Matrix
from explorer.compiled import compiled


@dataclass(frozen=True, eq=False)
class Block:
    """What one layer needs to compute some nodes' vectors."""

    nodes: Ints  # those nodes first, then the other neighbors that they drew
    adjacency: Matrix  # a row per computed node, a column per entry of `nodes`
    entries: Ints  # which of the whole adjacency's entries each of its own is


def sample_block(
    adjacency: Matrix, nodes: Ints, fan_out: int, random: np.random.Generator
) -> Block:
    """Each of these distinct nodes draws `fan_out` different neighbors: all, if fewer or 0."""
    first = adjacency.indptr[nodes].astype(np.int64)
    degrees = adjacency.indptr[nodes + 1] - first
    starts = np.r_[0, np.cumsum(np.minimum(degrees, fan_out) if fan_out else degrees)]
    edges = _choose(first, degrees, starts, random.random(starts[-1] if fan_out else 0))
    met, numbers = _number(np.concatenate([nodes, adjacency.indices[edges]], dtype=np.int64))
    entries = np.ones(len(edges), np.float32), numbers[len(nodes) :], starts.astype(np.int32)
    return Block(met, sparse.csr_array(entries, shape=(len(nodes), len(met))), edges)


def sample_blocks(
    adjacency: Matrix, nodes: Ints, layers: int, fan_out: int, random: np.random.Generator
) -> list[Block]:
    """A block per layer, first layer first. They are drawn from the last layer outward."""
    blocks = []
    for _ in range(layers):
        blocks.append(sample_block(adjacency, nodes, fan_out, random))
        nodes = blocks[-1].nodes
    return blocks[::-1]


@compiled
def _choose(first: Ints, degrees: Ints, starts: Ints, draws: Floats) -> Ints:
    """Which of the adjacency's entries each node keeps, by Floyd's sampling of a subset."""
    chosen = np.empty(starts[-1], np.int64)
    for node in range(len(first)):
        start, count = starts[node], starts[node + 1] - starts[node]
        for step in range(count):
            pick = last = degrees[node] - count + step
            if count < degrees[node]:
                pick = int(draws[start + step] * (last + 1))
                for earlier in range(start, start + step):
                    if chosen[earlier] == first[node] + pick:
                        pick = last
            chosen[start + step] = first[node] + pick
    return chosen


@compiled
def _number(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values in order of first appearance, and each value's place among them."""
    bits = 1
    while 1 << bits < 2 * len(values):
        bits += 1
    mask = (1 << bits) - 1
    table = np.full(mask + 1, -1, np.int32)
    distinct, places, count = np.empty_like(values), np.empty(len(values), np.int32), 0
    for index in range(len(values)):
        slot = (values[index] * 2654435761 >> 7) & mask
        while table[slot] >= 0 and distinct[table[slot]] != values[index]:
            slot = (slot + 1) & mask
        if table[slot] < 0:
            table[slot], distinct[count] = count, values[index]
            count += 1
        places[index] = table[slot]
    return distinct[:count], places
