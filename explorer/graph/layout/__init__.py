"""Where to draw the nodes. Neighbors end up about one unit apart."""

import numpy as np

from explorer.arrays import Floats
from explorer.graph.graph import Graph
from explorer.work import Progress, Work


def lay_out(graph: Graph, seed: int = 0) -> Work[Floats]:
    """Seeded positions, (n, 2). Progress carries the positions so far, where there are any."""
    if graph.node_count == 0:
        return np.empty((0, 2))
    yield Progress("Laying out", 0.0)
    from explorer.graph.layout.components import lay_out_components

    return (yield from lay_out_components(graph.as_undirected().structure.incoming, seed))
