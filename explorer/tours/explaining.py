"""The answers to a tour's questions about why a model classifies a graph as it does."""

from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.explaining.counterfactual import counterfactual
from explorer.explaining.explanation import explain
from explorer.explaining.patterns import measure, rank, type_name
from explorer.explaining.subject import Subject
from explorer.graph.graph import Graph
from explorer.models.model import Model
from explorer.tours.tour import Answer
from explorer.work import Work


def strongest_edge(model: Model, graph: Graph) -> Work[Answer]:
    why = yield from explain(Subject.of(model, graph, ()))
    return _kind(graph, why.edges[0]) if len(why.edges) else "none"


def edges_to_flip(model: Model, graph: Graph) -> Work[Answer]:
    found = yield from counterfactual((yield from explain(Subject.of(model, graph, ()))))
    return len(found.off.edges) if found.is_flipped else "unknown"


def strongest_pattern(model: Model, graph: Graph) -> Work[Answer]:
    if graph.membership is None:
        raise InputError("This question is about a collection as it was opened. Undo the edit.")
    collection = graph.membership[0]
    patterns = yield from rank((yield from measure(model, collection, model.best_epoch, True)), 1)
    if not patterns:
        return "none"
    example = patterns[0].examples[0]
    return _kind(collection[example.graph], example.ends)


def _kind(graph: Graph, ends: Ints) -> str:
    return "–".join(sorted(type_name(graph, node) for node in ends.tolist()))
