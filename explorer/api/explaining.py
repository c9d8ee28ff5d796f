from collections.abc import Sequence
from typing import Any

from explorer.api.wrapping import model_and_data
from explorer.errors import InputError
from explorer.explaining import explanation
from explorer.explaining.explanation import Explanation
from explorer.explaining.subject import Subject
from explorer.graph.arguments import whole_number
from explorer.graph.graph import check_graph
from explorer.work import finish


def explain(
    model: Any,
    graph: Any,
    node: int | None = None,
    *,
    link: Sequence[int] | None = None,
    against: str | None = None,
    epoch: int | None = None,
) -> Explanation:
    """Why the model predicts what it does for a node, a link (two nodes) or the whole graph.

    Nodes are given by number. `against` names a class, to explain "the predicted class and not
    that one". `epoch` is a kept one, by default the best.
    """
    model, graph = model_and_data(model, graph)
    check_graph(graph)
    if node is not None and link is not None:
        raise InputError("Give a node or a link, not both.")
    given = [node] if node is not None else [] if link is None else list(link)
    nodes = [whole_number(each, "A node's number") for each in given]
    return finish(explanation.explain(Subject.of(model, graph, nodes, epoch), against))
