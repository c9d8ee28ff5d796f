"""Measure what a test or a model tells apart."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from explorer.api.wrapping import as_data, model_and_data
from explorer.errors import InputError
from explorer.graph.arguments import whole_number
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.small_graphs import MOST_NODES
from explorer.inputs.new_nodes import with_constant_features
from explorer.models.model import Model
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
    from explorer.analysis.smallest_pair import TWO_KINDS, find_smallest_pair

    given = TWO_KINDS if like is None else like
    model, data = _model_and_data(model, given)
    method = method_for(test, model, **choices)
    nodes = whole_number(nodes, "The number of nodes")
    return finish(find_smallest_pair(method, labels, nodes_of(data), nodes))


def _model_and_data(model: Any, given: Any) -> tuple[Any, Any]:
    if isinstance(model, str | None):
        return model, as_data(given)
    if not isinstance(model, Model) and isinstance(given, Collection):  # a module needs some `x`
        given = replace(given, union=with_constant_features(given.union, 1))
    elif not isinstance(model, Model) and isinstance(given, Graph):
        given = with_constant_features(given, 1)
    return model_and_data(model, given)
