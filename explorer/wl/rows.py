"""A graph as the compiled loops read it: who hears each node, and by what label."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from explorer.arrays import Ints
from explorer.compiled import compiled_if_large
from explorer.graph.structure import Structure

NO_LABELS = np.empty(0, dtype=np.uint32)


class Rows(NamedTuple):
    """CSR rows, in no order within a row. Unsigned indices spare numba a check at each use."""

    starts: Ints
    targets: Ints
    labels: Ints  # of each entry; or NO_LABELS


# Another start, or the search after a refinement, reads the same rows.
_unlabeled: WeakKeyDictionary[Structure, Rows] = WeakKeyDictionary()


def rows_of(structure: Structure, labels: Ints | None = None) -> Rows:
    """`labels` holds a small whole number for each edge."""
    if labels is not None and labels.any():
        return labeled_rows(structure, labels, labels)
    if structure not in _unlabeled:
        _unlabeled[structure] = labeled_rows(structure, NO_LABELS, NO_LABELS)
    return _unlabeled[structure]


def labeled_rows(structure: Structure, forward: Ints, backward: Ints) -> Rows:
    """An undirected edge may have one label from its first end, and another from its second."""
    edges = np.ascontiguousarray(structure.edges, dtype=np.int32).view(np.uint32)
    forward, backward = (way.astype(np.uint32, copy=False) for way in (forward, backward))
    return Rows(*_by_source(structure.node_count, edges, structure.directed, forward, backward))


@compiled_if_large
def _by_source(
    count: int, edges: Ints, directed: bool, forward: Ints, backward: Ints
) -> tuple[Ints, Ints, Ints]:
    starts = np.zeros(count + 1, np.uint32)
    for edge in range(len(edges)):
        starts[edges[edge, 0]] += 1
        if not directed and edges[edge, 0] != edges[edge, 1]:
            starts[edges[edge, 1]] += 1
    for node in range(count):  # each row is filled from its end, which leaves its start here
        starts[node + 1] += starts[node]
    labeled = len(forward) > 0
    targets = np.empty(starts[count], np.uint32)
    labels = np.empty(len(targets) if labeled else 0, np.uint32)
    for edge in range(len(edges)):
        source, target = edges[edge, 0], edges[edge, 1]
        starts[source] -= 1
        targets[starts[source]] = target
        if labeled:
            labels[starts[source]] = forward[edge]
        if not directed and source != target:
            starts[target] -= 1
            targets[starts[target]] = source
            if labeled:
                labels[starts[target]] = backward[edge]
    return starts.view(np.int32), targets, labels
