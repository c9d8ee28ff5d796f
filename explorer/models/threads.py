"""How much of the computer one run takes."""

import os

from explorer.graph.graph import Graph

_LARGE = 100_000  # nodes plus edges: below this, handing work out costs more than it saves
_MOST_THREADS = 8


def is_large(graph: Graph) -> bool:
    return graph.node_count + graph.edge_count >= _LARGE


def thread_count(graph: Graph) -> int:
    """Idle OpenMP threads spin, so a core is left for the window, and small graphs get one thread.

    The count depends on nothing but the graph and the computer, which keeps runs repeatable.
    """
    spare_cores = max((os.cpu_count() or 1) // 2, 1)
    return min(spare_cores, _MOST_THREADS) if is_large(graph) else 1
