from explorer.analysis.missing_links import LikelyLinks
from explorer.graph.arguments import check_range
from explorer.graph.graph import Graph, check_graph
from explorer.models.model import Model
from explorer.work import finish


def likely_links(run: Model, graph: Graph, node: int, most: int = 10) -> LikelyLinks:
    """The likeliest edges that this node lacks, by a model trained with `task="links"`.

    Its `nodes` are their other ends, the likeliest first, and its `scores` run from 0 to 1.
    """
    check_graph(graph)
    check_range("The node number", node, (0, graph.node_count - 1), True)
    check_range("The number of links", most, (1, 10**9), True)
    return LikelyLinks.of(finish(run.apply(graph)), graph, node, most)
