from explorer.arrays import Ints
from explorer.graph.graph import Graph
from explorer.wl import refinement
from explorer.work import finish


def refine(
    graph: Graph, rounds: int | None = None, *, start: str | Ints | None = None
) -> refinement.Refinement:
    """WL refinement for so many rounds, or until stable.

    It starts from one color, or from `start`: an attribute's name, or a number per node.
    """
    return finish(refinement.refine(graph, rounds, start))
