"""A node with its neighbors in a ring around it, for a drawing too crowded to read them in."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.looks.colors import rgba
from explorer.looks.look import Look
from explorer.looks.theme import Theme

MOST_IN_A_RING = 24
_CROWDED = 1500  # nodes and ends of edges
_LEAST_RADIUS, _ROOM_PER_NODE = 2.6, 1.25  # in spacings
_MOST_EDGES = 100  # of the nodes in a ring; of more, only those among them are drawn
_CLEARING = 2.5  # in ring radii: how far out all other nodes are moved


@dataclass(frozen=True, eq=False)
class CloseUp:
    positions: Floats  # of all nodes
    nodes: Ints  # the node and its ring


def is_crowded(graph: Graph) -> bool:
    return graph.node_count + graph.structure.incoming.nnz > _CROWDED


def close_up(positions: Floats, spacing: float, node: int, ring: tuple[int, ...]) -> CloseUp:
    """Each node keeps its bearing from this one: those of the ring roughly, the others exactly."""
    members = np.array([other for other in ring if other != node], dtype=np.int64)
    center, offsets = positions[node], positions - positions[node]
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    radius = spacing * max(_LEAST_RADIUS, _ROOM_PER_NODE * len(members) / (2 * np.pi))
    distances = np.linalg.norm(offsets, axis=1) + _CLEARING * radius
    members = members[np.argsort(angles[members], kind="stable")]
    even = np.linspace(0, 2 * np.pi, len(members), endpoint=False)
    angles[members] = even + np.angle(np.exp(1j * (angles[members] - even)).sum())
    distances[members], distances[node] = radius, 0
    moved = center + distances[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return CloseUp(moved, np.r_[node, members])


@lru_cache(maxsize=1)  # the same Look again is not drawn again
def cleared(look: Look, found: CloseUp, structure: Structure, theme: Theme) -> Look:
    """Without the edges that would merely cross the ring, on their way between other nodes."""
    is_near = np.zeros(structure.node_count, dtype=bool)
    is_near[found.nodes] = True
    ends = is_near[structure.edges].sum(axis=1)
    is_shown = ends > 0 if np.count_nonzero(ends) <= _MOST_EDGES else ends == 2
    colors = np.zeros((len(ends), 4), dtype=np.uint8)
    colors[is_shown] = rgba(theme.edge, 0.5)
    return replace(look, edge_colors=colors)
