"""What the animations of a WL round and of a layer share: timing, ways along edges, captions."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.links import Routes
from explorer.looks.look import Legend, Look
from explorer.models.phases import Phase

SMALLEST_RADIUS = 6  # pixels; on smaller nodes nothing could be followed
MOVING_SHARE = 0.7  # of a phase; the rest is time to read
_MOST_NODES, _MOST_EDGES = 150, 400


@dataclass(frozen=True)
class Caption(Legend):
    """A legend with an equation in place of the key."""

    equation: str = ""
    lit_term: str = ""


def can_animate(graph: Graph) -> bool:
    return graph.node_count <= _MOST_NODES and graph.edge_count <= _MOST_EDGES


def eased(position: float, begin: float, end: float) -> float:
    done = min(max((position - begin) / (end - begin), 0), 1)
    return done * done * (3 - 2 * done)


def progress(position: float, phase: int) -> float:
    """How far the things of this phase have moved, when `position` phases have passed."""
    return eased(position, phase, phase + MOVING_SHARE)


def ending(position: float, phase: int) -> tuple[float, float]:
    """Of a last phase: how far its result has appeared, and how far it has sunk into the node."""
    return eased(position, phase, phase + 0.3), eased(position, phase + 0.75, phase + 1)


def bends_of(senders: Ints, receivers: Ints, routes: Routes) -> Floats:
    """How far each message's edge is bent to the right of its way."""
    graph = routes.graph
    (source, target), bends = graph.edges.T, routes.bends(np.arange(graph.edge_count))
    by_ends = np.zeros((graph.node_count, graph.node_count))
    by_ends[target, source] = -bends
    by_ends[source, target] = bends
    return by_ends[senders, receivers]


def on_edges(start: Floats, end: Floats, bends: Floats | float, shares: Floats) -> Floats:
    """The point at each share of the way along an edge, as `link_curves` bends it."""
    way, share = end - start, shares[:, None]
    return start + share * way + 3 * share * (1 - share) * np.c_[bends] * to_the_right(way)


def to_the_right(ways: Floats) -> Floats:
    return ways[:, ::-1] * (-1, 1)


@lru_cache(maxsize=4)  # the same Look again is not drawn again
def captioned(look: Look, step: str, phases: tuple[Phase, ...], at: int) -> Look:
    """With the phase for a title, and the equation for a key. `step` is such as "Round 2"."""
    phase = phases[at]
    legend = Caption(f"{step}: {phase.about}", equation=phases[-1].term, lit_term=phase.term)
    return replace(look, legend=legend, arrows=None, rings=None)
