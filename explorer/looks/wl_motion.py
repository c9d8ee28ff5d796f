"""A round as it is taught: colors travel along the edges, gather, and become the new color."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.graph import Graph

# When each stage begins and ends, as shares of the round. Between the last two, time to read.
_TRAVEL, _GATHER, _BECOME = (0.0, 0.38), (0.38, 0.52), (0.82, 1.0)
_MOST_NODES, _MOST_EDGES = 150, 400
_PER_ROW = 6


@dataclass(frozen=True, eq=False)
class Messages:
    """One for each neighbor of each node: by receiver, and then by color."""

    senders: Ints
    receivers: Ints
    places: Ints  # in the receiver's multiset
    degrees: Ints  # node -> how many it receives
    old_colors: Ints  # node -> its color in the round before


@dataclass(frozen=True, eq=False)
class Moment:
    """In pixels."""

    dots: Floats  # (messages, 2)
    dot_radius: float
    trays: Floats  # (nodes with neighbors, 4): left, top, width and height, around each multiset
    gathered: float  # from 0 to 1
    changed: float  # from 0 to 1: how far the nodes have taken their new colors


def can_animate(graph: Graph) -> bool:
    return graph.node_count <= _MOST_NODES and graph.edge_count <= _MOST_EDGES


def messages(graph: Graph, old_colors: Ints) -> Messages:
    incoming, degrees = graph.structure.incoming, graph.structure.degrees
    receivers = np.repeat(np.arange(graph.node_count), degrees)
    senders = incoming.indices[np.lexsort((old_colors[incoming.indices], receivers))]
    places = np.arange(len(senders)) - incoming.indptr[receivers]
    return Messages(senders, receivers, places, degrees, old_colors)


def moment(sent: Messages, points: Floats, radius: float, share: float) -> Moment:
    """`points` and `radius` are the nodes' on screen, and `share` of the round is over."""
    size = radius * (0.45 if len(sent.senders) <= 80 else 0.3)
    start, end = points[sent.senders], points[sent.receivers]
    way = end - start
    way[sent.senders == sent.receivers] = 0, 1  # along a loop, a color arrives from above
    way /= np.maximum(np.hypot(*way.T), 1e-9)[:, None]
    # Colors keep to their right, so that the two on an edge pass each other.
    aside = 0.7 * size * way[:, ::-1] * (-1, 1)
    arrived = end - (radius + size) * way + aside

    pitch = 2 * size + 1
    columns, rows = np.minimum(sent.degrees, _PER_ROW), -(-sent.degrees // _PER_ROW)
    extent = pitch * np.column_stack([columns, rows])
    corners = points - extent * (0.5, 1) - (0, radius + 4)
    slots = corners[sent.receivers] + pitch * (np.c_[divmod(sent.places, _PER_ROW)][:, ::-1] + 0.5)

    travelled, gathered, changed = (_eased(share, *stage) for stage in (_TRAVEL, _GATHER, _BECOME))
    dots = start + aside
    for goal, done in ((arrived, travelled), (slots, gathered), (end, changed)):
        dots = dots + done * (goal - dots)
    trays = np.c_[corners - 2, extent + 4][sent.degrees > 0]
    return Moment(dots, size * (1 - changed), trays, gathered, changed)


def _eased(share: float, begin: float, end: float) -> float:
    done = min(max((share - begin) / (end - begin), 0), 1)
    return done * done * (3 - 2 * done)
