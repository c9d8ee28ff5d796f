"""The things that a tour can ask about. Each is computed on what is open at that moment."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from explorer.analysis.attention import head_weights, summarize
from explorer.analysis.bound import random_against_wl
from explorer.analysis.separation import try_models
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.models.trace import Trace
from explorer.models.traits import Traits
from explorer.runs.resampling import resample
from explorer.runs.run import Run
from explorer.runs.untrained import EXAMPLE_MODELS
from explorer.tours.explaining import edges_to_flip, strongest_edge, strongest_pattern
from explorer.tours.tour import Answer, NodeId, Question
from explorer.wl.comparison import TESTS, Verdict, compare
from explorer.wl.explain import parting
from explorer.wl.refinement import refine
from explorer.wording import listed
from explorer.work import Work, in_one_step


@dataclass(frozen=True, eq=False)
class OnShow:
    graph: Graph
    other_graph: Graph | None = None
    shown_run: Run | None = None

    @property
    def other(self) -> Graph:
        if self.other_graph is None:
            raise InputError("This question is about two graphs. Turn Compare on.")
        return self.other_graph

    def run(self, suits: Callable[[Traits], bool] = lambda _: True) -> Run:
        if self.shown_run is None or not suits(self.shown_run.traits):
            raise InputError("This question's model is not on show. Train it in the Train tab.")
        return self.shown_run

    def attention_trace(self) -> Work[Trace]:
        return self.run(lambda traits: traits.has_attention).apply(self.graph)


@dataclass(frozen=True)
class Measure:
    compute: Callable[..., Work[Answer]]  # takes the subject, and the question's arguments
    is_numeric: bool = True
    words: tuple[str, ...] | None = ()  # the texts that it can answer with; None for any
    is_share: bool = False


def answer_to(question: Question, *subject: Any) -> Work[Answer]:
    assert question.measure is not None
    return (yield from MEASURES[question.measure].compute(OnShow(*subject), **question.arguments))


def node_numbers(graph: Graph, ids: Iterable[object]) -> list[int]:
    found = {name: np.flatnonzero(graph.ids == name) for name in map(str, ids)}
    if missing := [name for name, nodes in found.items() if not len(nodes)]:
        raise InputError(f"{graph.name} has no node {listed(missing)}.")
    return [int(nodes[0]) for nodes in found.values()]


def _classes(subject: OnShow, round: int | None = None) -> Work[Answer]:
    refinement = yield from refine(subject.graph, round)
    return refinement.classes[-1]


def _stable_round(subject: OnShow) -> Work[Answer]:
    return (yield from refine(subject.graph)).rounds


def _parting_round(subject: OnShow, a: NodeId, b: NodeId) -> Work[Answer]:
    refinement = yield from refine(subject.graph)
    nodes = node_numbers(subject.graph, [a, b])
    first = parting(subject.graph, refinement, nodes[0], nodes[-1]).round
    return "never" if first is None else first


def _verdict(subject: OnShow, test: str = "wl") -> Work[Answer]:
    return (yield from compare(subject.graph, subject.other, None, test)).verdict


def _separates(subject: OnShow, model: str, start: str | None = None) -> Work[Answer]:
    result = yield from try_models(subject.graph, subject.other, start)
    return "no" if result[model].first_depth is None else "yes"


def _model_classes(subject: OnShow, model: str, layer: int) -> Work[Answer]:
    versus = yield from random_against_wl(subject.graph, EXAMPLE_MODELS[model][1], "constant")
    return versus.counts[min(layer, len(versus.counts) - 1)]


def _reach(subject: OnShow, node: NodeId, fan_out: int = 0) -> Work[Answer]:
    (number,) = node_numbers(subject.graph, [node])
    run = subject.run(lambda traits: traits.can_sample)
    drawn = yield from in_one_step(resample, run, subject.graph, number, fan_out=fan_out or None)
    return (drawn.samples[0] if fan_out else drawn.full).size


def _test_accuracy(subject: OnShow) -> Work[Answer]:
    accuracy = yield from in_one_step(lambda: subject.run().test_accuracy)
    return "unknown" if accuracy is None else accuracy


def _new_node_class(subject: OnShow) -> Work[Answer]:
    task, graph = subject.run().task, subject.graph
    if graph.node_count <= len(task.labels) or graph.node_count - 1 not in graph.edges:
        raise InputError("Draw a new node first, and give it an edge.")
    return task.label_text((yield from subject.run().apply(graph)).predictions[-1])


def _own_attention(subject: OnShow, node: NodeId) -> Work[Answer]:
    return _attention(subject, node, node)


def _attention(
    subject: OnShow, node: NodeId, to: NodeId, layer: int = 1, head: int = 1
) -> Work[Answer]:
    nodes = node_numbers(subject.graph, [node, to])
    layers = (yield from subject.attention_trace()).attention
    attention = layers[_counted("layer", layer, len(layers))]
    weights = head_weights(attention, _counted("head", head, attention.heads))
    return float(weights[(attention.target == nodes[0]) & (attention.source == nodes[-1])].sum())


def _embedding(subject: OnShow, node: NodeId, entry: int, layer: int = 1) -> Work[Answer]:
    (number,) = node_numbers(subject.graph, [node])
    layers = (yield from subject.run().apply(subject.graph)).embeddings[1:]
    vector = layers[_counted("layer", layer, len(layers))][number]
    return float(vector[_counted("entry", entry, len(vector))])


def _counted(noun: str, number: int, count: int) -> int:
    """The index of something that a tour counts from 1."""
    if not 1 <= number <= count:
        raise InputError(f"'{noun}' runs from 1 to {count} here, so it cannot be {number}.")
    return number - 1


def _informative_share(subject: OnShow) -> Work[Answer]:
    trace, task = (yield from subject.attention_trace()), subject.run().task
    if len(task.labels) != subject.graph.node_count:
        raise InputError("The graph has changed since training. Train again.")
    share = summarize(trace, 1, 0, task).informative
    return "unknown" if share is None else share


def _of_model(answer: Callable[[Run, Graph], Work[Answer]]) -> Callable[[OnShow], Work[Answer]]:
    def compute(subject: OnShow) -> Work[Answer]:
        return answer(subject.run(), subject.graph)

    return compute


MEASURES = {
    "classes": Measure(_classes),
    "stable round": Measure(_stable_round),
    "parting round": Measure(_parting_round, words=("never",)),
    "verdict": Measure(_verdict, is_numeric=False, words=get_args(Verdict.__value__)),
    "separates": Measure(_separates, is_numeric=False, words=("yes", "no")),
    "model classes": Measure(_model_classes),
    "reach": Measure(_reach),
    "test accuracy": Measure(_test_accuracy, is_share=True),
    "new node's class": Measure(_new_node_class, is_numeric=False, words=None),
    "own attention": Measure(_own_attention, is_share=True),
    "attention": Measure(_attention),
    "embedding": Measure(_embedding),
    "informative share": Measure(_informative_share, is_share=True),
    "strongest edge": Measure(_of_model(strongest_edge), is_numeric=False, words=None),
    "edges to flip": Measure(_of_model(edges_to_flip)),
    "strongest pattern": Measure(_of_model(strongest_pattern), is_numeric=False, words=None),
}
ARGUMENT_CHOICES: dict[str, Iterable[str]] = {"model": EXAMPLE_MODELS, "test": TESTS}
