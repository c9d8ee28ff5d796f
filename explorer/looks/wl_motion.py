"""A round as it is taught: colors travel along the edges, gather, and become the new color."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.links import Routes
from explorer.wl.labels import EdgeLabels

# When each stage begins and ends, as shares of the round. Between the last two, time to read.
_TRAVEL, _GATHER, _BECOME = (0.0, 0.38), (0.38, 0.52), (0.82, 1.0)
_MOST_NODES, _MOST_EDGES = 150, 400
_PER_ROW, _PER_ROW_WITH_TAGS = 6, 2


@dataclass(frozen=True, eq=False)
class Messages:
    """One for each neighbor of each node: by receiver, then by color, then by edge label."""

    senders: Ints
    receivers: Ints
    places: Ints  # in the receiver's multiset
    degrees: Ints  # node -> how many it receives
    old_colors: Ints  # node -> its color in the round before
    tags: tuple[str, ...] = ()  # of each one, its edge's label in short, where WL reads labels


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


def messages(
    graph: Graph, old_colors: Ints, labels: EdgeLabels | None = None, side: slice = slice(None)
) -> Messages:
    """Of one `side` of a union, whose nodes are then numbered from 0."""
    incoming = graph.structure.incoming
    first, end, _ = side.indices(graph.node_count)
    starts = incoming.indptr[first : end + 1]
    degrees, entries = np.diff(starts), np.arange(starts[0], starts[-1])
    receivers = np.repeat(np.arange(end - first), degrees)
    tags: tuple[str, ...] = ()
    if labels is not None:
        entries = entries[np.argsort(labels.codes[graph.structure.entry_edges[entries]])]
    heard = old_colors[incoming.indices[entries]]
    entries = entries[np.lexsort((heard, receivers[entries - starts[0]]))]
    if labels is not None:
        tags = tuple(map(labels.tag, graph.structure.entry_edges[entries]))
    places = np.arange(starts[0], starts[-1]) - starts[receivers]
    senders = incoming.indices[entries] - first
    return Messages(senders, receivers, places, degrees, old_colors[side], tags)


def bends_of(sent: Messages, routes: Routes) -> Floats:
    """How far each message's edge is bent to the right of its way."""
    graph = routes.graph
    (source, target), bends = graph.edges.T, routes.bends(np.arange(graph.edge_count))
    by_ends = np.zeros((graph.node_count, graph.node_count))
    by_ends[target, source] = -bends
    by_ends[source, target] = bends
    return by_ends[sent.senders, sent.receivers]


def moment(
    sent: Messages,
    points: Floats,
    radius: float,
    share: float,
    tag_width: float = 0,
    bends: Floats | float = 0,
) -> Moment:
    """`points` and `radius` are the nodes' on screen, and `share` of the round is over.

    In a tray, each dot has `tag_width` of room before it. `bends` are from `bends_of`.
    """
    size = radius * (0.45 if len(sent.senders) <= 80 else 0.3)
    start, end = points[sent.senders], points[sent.receivers]
    way = end - start
    way[sent.senders == sent.receivers] = 0, 1  # along a loop, a color arrives from above
    way /= np.maximum(np.hypot(*way.T), 1e-9)[:, None]
    # Colors keep to their right, so that the two on an edge pass each other.
    aside = 0.7 * size * way[:, ::-1] * (-1, 1)
    arrived = end - (radius + size) * way + aside

    pitch = np.array([2 * size + 1 + tag_width, 2 * size + 1])
    per_row = _PER_ROW_WITH_TAGS if sent.tags else _PER_ROW
    columns, rows = np.minimum(sent.degrees, per_row), -(-sent.degrees // per_row)
    extent = pitch * np.column_stack([columns, rows])
    corners = points - extent * (0.5, 1) - (0, radius + 4)
    slots = corners[sent.receivers] + pitch * (np.c_[divmod(sent.places, per_row)][:, ::-1] + 0.5)
    slots[:, 0] += tag_width / 2

    travelled, gathered, changed = (_eased(share, *stage) for stage in (_TRAVEL, _GATHER, _BECOME))
    bulge = (end - start)[:, ::-1] * (-1, 1) * np.reshape(bends, (-1, 1))
    dots = start + aside
    for goal, done in ((arrived, travelled), (slots, gathered), (end, changed)):
        dots = dots + done * (goal - dots)
    dots += 3 * travelled * (1 - travelled) * bulge  # as far as the edge's curve is from its chord
    trays = np.c_[corners - 2, extent + 4][sent.degrees > 0]
    return Moment(dots, size * (1 - changed), trays, gathered, changed)


def _eased(share: float, begin: float, end: float) -> float:
    done = min(max((share - begin) / (end - begin), 0), 1)
    return done * done * (3 - 2 * done)
