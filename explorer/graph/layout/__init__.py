"""Where to draw the nodes. In a small graph, neighbors end up about one unit apart."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.graph.arguments import whole_number
from explorer.graph.graph import Graph, check_graph
from explorer.graph.layout.molecule import is_drawable_molecule, lay_out_molecule
from explorer.wording import listed
from explorer.work import Progress, Work, in_one_step

MESSAGE = "Laying out"


@dataclass(frozen=True)
class Layout:
    title: str
    about: str
    function: Callable[[Graph, int], Work[Floats]]  # given a graph with nodes, and a seed


# Each imports its module when it runs, because menus read this table before numba is loaded.
def _force(graph: Graph, seed: int) -> Work[Floats]:
    if seed == 0 and is_drawable_molecule(graph):  # its first drawing is the chemist's
        return in_one_step(lay_out_molecule, graph)
    from explorer.graph.layout.force import lay_out_by_force

    return lay_out_by_force(graph, seed)


def _circular(graph: Graph, seed: int) -> Work[Floats]:
    from explorer.graph.layout.circular import lay_out_on_circle

    return lay_out_on_circle(graph)


def _tree(graph: Graph, seed: int) -> Work[Floats]:
    from explorer.graph.layout.trees import lay_out_in_levels

    return lay_out_in_levels(graph)


LAYOUTS = {
    "force": Layout(
        "Force-directed", "Keep neighbors close, so that shapes and groups show", _force
    ),
    "circular": Layout("Circular", "Put all nodes on one circle", _circular),
    "tree": Layout("Tree", "Put the nodes in levels under a root", _tree),
}


def lay_out(graph: Graph, seed: int = 0, kind: str = "force") -> Work[Floats]:
    """Seeded positions, (n, 2). While a large graph unfolds, Progress carries those so far."""
    check_graph(graph)
    if kind not in LAYOUTS:
        raise InputError(f"There is no layout '{kind}'. Choose from: {listed(LAYOUTS)}.")
    seed = whole_number(seed, "The seed")
    if graph.node_count == 0:
        return np.empty((0, 2))
    yield Progress(MESSAGE, 0.0)
    return (yield from LAYOUTS[kind].function(graph, seed))


def positions_of(graph: Graph) -> Work[Floats]:
    """Its own, or else a layout."""
    return (yield from lay_out(graph)) if graph.positions is None else graph.positions
