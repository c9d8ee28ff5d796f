"""A round as it is taught: colors travel along the edges, gather, and become the new color."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.motion import eased, ending, on_edges, progress, to_the_right
from explorer.models.phases import GATHER, TRAVEL, Phase
from explorer.wl.labels import EdgeLabels

_PER_ROW, _PER_ROW_WITH_TAGS = 6, 2
_FEW, _SIZE_OF_FEW = 24, 9  # so few dots are large enough for their numbers


def round_phases(has_edge_labels: bool = False) -> tuple[Phase, ...]:
    heard = "(label(u, v), c(u))" if has_edge_labels else "c(u)"
    multiset = f"{{ {heard} : u ∈ N(v) }}"
    return (
        Phase(TRAVEL, heard, "colors travel along the edges"),
        Phase(GATHER, multiset, "they gather into a multiset"),
        Phase("hash", f"c′(v) = hash( c(v), {multiset} )", "a hash gives the new color"),
    )


@dataclass(frozen=True, eq=False)
class SentColors:
    """One for each neighbor of each node: by receiver, then by color, then by edge label."""

    senders: Ints
    receivers: Ints
    places: Ints  # in the receiver's multiset
    degrees: Ints  # node -> how many it receives
    old_colors: Ints  # node -> its color in the round before
    tags: tuple[str, ...] = ()  # of each one, its edge's label in short, where WL reads labels

    def heard_by(self, node: int) -> SentColors:
        own = self.receivers == node
        degrees = self.degrees * (np.arange(len(self.degrees)) == node)
        ends = self.senders[own], self.receivers[own], self.places[own]
        return SentColors(*ends, degrees, self.old_colors, tuple(compress(self.tags, own)))


@dataclass(frozen=True, eq=False)
class Moment:
    """In pixels."""

    dots: Floats  # (messages, 2)
    dot_radius: float
    trays: Floats  # (nodes with neighbors, 4): left, top, width and height, around each multiset
    results: Floats  # (nodes, 2): where each new color is
    result_radius: float
    emerged: float  # from 0 to 1, as are the next two: how far colors are out of their nodes
    gathered: float
    hashed: float


def messages(
    graph: Graph, old_colors: Ints, labels: EdgeLabels | None = None, side: slice = slice(None)
) -> SentColors:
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
    return SentColors(senders, receivers, places, degrees, old_colors[side], tags)


def moment(
    sent: SentColors,
    points: Floats,
    radius: float,
    position: float,
    tag_width: float = 0,
    bends: Floats | float = 0,
    timing: tuple[int, int, int] = (0, 1, 2),
) -> Moment:
    """`points` and `radius` are the nodes' on screen, and `position` phases have passed.

    In a tray, each dot has `tag_width` of room before it. `bends` are from `bends_of`.
    `timing` gives the phases in which the colors travel, gather and are hashed.
    """
    size = radius * (0.45 if len(sent.senders) <= 80 else 0.25)
    size = max(size, _SIZE_OF_FEW) if len(sent.senders) <= _FEW else size
    start, end = points[sent.senders], points[sent.receivers]
    start[sent.senders == sent.receivers] -= 0, 4 * radius  # along a loop, a color comes from above
    length = np.maximum(np.hypot(*(end - start).T), 1e-9)
    # Colors keep to their right, so that the two on an edge pass each other.
    aside = 0.7 * size * to_the_right(end - start) / length[:, None]
    rim = np.minimum((radius + size) / length, 0.5)
    traveled, gathered = progress(position, timing[0]), progress(position, timing[1])
    dots = on_edges(start, end, bends, rim + traveled * (1 - 2 * rim)) + aside

    pitch = np.array([2 * size + 1 + tag_width, 2 * size + 1])
    per_row = _PER_ROW_WITH_TAGS if sent.tags else _PER_ROW
    columns, rows = np.minimum(sent.degrees, per_row), -(-sent.degrees // per_row)
    extent = pitch * np.column_stack([columns, rows])
    corners = points - extent * (0.5, 1) - (0, radius + 4)
    slots = corners[sent.receivers] + pitch * (np.c_[divmod(sent.places, per_row)][:, ::-1] + 0.5)
    slots[:, 0] += tag_width / 2

    hashed, sunk = ending(position, timing[2])
    result_radius = max(0.7 * radius, size)
    above = points - (0, radius + result_radius + 3)
    for goal, done in ((slots, gathered), (above[sent.receivers], hashed)):
        dots += done * (goal - dots)
    trays = np.c_[corners - 2, extent + 4][sent.degrees > 0]
    results = above + sunk * (points - above)
    result_radius += sunk * (radius - result_radius)
    emerged = eased(position, timing[0], timing[0] + 0.15)
    return Moment(dots, size, trays, results, result_radius, emerged, gathered, hashed)
