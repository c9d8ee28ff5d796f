"""Measure what a test or a model tells apart."""

from typing import TYPE_CHECKING, Any

from explorer.api.wrapping import as_data, model_and_data
from explorer.errors import InputError
from explorer.graph.arguments import whole_number
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.small_graphs import MOST_NODES
from explorer.work import finish

if TYPE_CHECKING:
    from explorer.analysis.power import Power
    from explorer.analysis.smallest_pair import SmallestPair


def power(collection: Any, model: Any = None, *, test: str | None = None, **choices: Any) -> Power:
    """How many non-isomorphic pairs are separated: see `pairs`, `separated` and `false_alarms`.

    Give a `test` ("wl", "triangles", "walks", "marks" or "2fwl"), with `start` and `edges` if you
    like. Or give a `model`: a run, a hand-set model, a torch module, each with `epoch`; or a name
    such as "gin", for random weights, with `inputs`, `edges`, `layers` and `seed`.
    """
    from explorer.analysis.methods import method_for
    from explorer.analysis.power import measure_power

    model, data = _model_and_data(model, collection)
    if not isinstance(data, Collection):
        raise InputError(
            "Power is measured on a collection. Join graphs with Collection.of([...])."
        )
    return finish(measure_power(data, method_for(test, model, **choices)))


def smallest_pair(
    model: Any = None,
    *,
    test: str | None = None,
    labels: bool = False,
    nodes: int = MOST_NODES,
    like: Any = None,
    **choices: Any,
) -> SmallestPair:
    """The smallest two graphs that fool a test or a model: see `pair`, `cause` and `sentence`.

    It tries all graphs of up to so many `nodes`; with `labels`, under every pattern of two node
    labels. A model that reads features or attributes gets those of the commonest nodes of `like`.
    The other arguments are as for `power`.
    """
    from explorer.analysis.methods import method_for
    from explorer.analysis.smallest_pair import find_smallest_pair

    given = Graph.from_edges([(0, 1)]) if like is None else like
    model, data = _model_and_data(model, given)
    method = method_for(test, model, **choices)
    nodes = whole_number(nodes, "The number of nodes")
    return finish(
        find_smallest_pair(method, labels, None if like is None else nodes_of(data), nodes)
    )


def _model_and_data(model: Any, given: Any) -> tuple[Any, Any]:
    return (
        (model, as_data(given)) if isinstance(model, str | None) else model_and_data(model, given)
    )
