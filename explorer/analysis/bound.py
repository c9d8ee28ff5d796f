"""A model beside the WL refinement that bounds it: which nodes each tells apart at each depth."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.audit import Audit, audit
from explorer.analysis.equality import depth_sketches, equal_rows, parts_per_class
from explorer.arrays import Ints
from explorer.graph.graph import Graph
from explorer.inputs.edge_recipe import NONE, EdgeChoice
from explorer.inputs.edge_values import EdgeValues
from explorer.inputs.recipe import Inputs, Recipe
from explorer.inputs.structure import count_ahead
from explorer.models.edge_use import edge_use
from explorer.models.kind import ModelKind
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.runs.untrained import EXAMPLE_MODELS, untrained_run
from explorer.wl.refinement import Refinement, combined, refine
from explorer.wording import counted, listed
from explorer.work import Progress, Work

_FEWEST_LAYERS, _MOST_LAYERS, _MOST_LAYERS_IF_LARGE = 3, 24, 5
_LARGE = 5_000  # nodes plus edges
_NEARLY_ALL = 0.9


@dataclass(frozen=True, eq=False)
class ModelVsWL:
    """What one model tells apart on one graph."""

    model: Model
    trace: Trace  # in float64
    classes: tuple[Ints, ...]  # by depth: the same for nodes with the same embedding
    bound: Refinement
    edge_values: EdgeValues  # that the model read, and so WL too
    audit: Audit | None = None  # of a model whose code is not ours, which WL need not bound

    @property
    def origin(self) -> str:
        """What both start from."""
        names = listed((f"'{name}'" for name in self.trace.edges.names), 3)
        inputs = self.model.inputs_title
        return f"{inputs} and the edges' {names}" if self.edge_values else inputs

    @property
    def counts(self) -> list[int]:
        return [int(classes.max(initial=-1)) + 1 for classes in self.classes]

    @property
    def wl_counts(self) -> list[int]:
        return [self.bound.class_count(self.round_for(at)) for at in range(len(self.classes))]

    @property
    def inputs_say_it_all(self) -> bool:
        nodes = self.trace.graph.node_count
        return nodes > 2 and self.counts[0] >= _NEARLY_ALL * nodes

    def round_for(self, depth: int) -> int:
        return self.model.traits.wl_round(depth)

    def wl_colors(self, depth: int) -> Ints:
        return self.bound.colors(self.round_for(depth))

    def excess(self, depth: int) -> int:
        """How many WL classes the model splits."""
        return int((parts_per_class(self.wl_colors(depth), self.classes[depth]) > 1).sum())

    def named_classes(self, depth: int) -> Ints:
        """Each node's class, numbered by the oldest WL color in it, so that the pictures agree."""
        classes, colors = self.classes[depth], self.wl_colors(depth)
        names = np.full(self.counts[depth], len(colors))
        np.minimum.at(names, classes, colors)
        repeats = np.delete(np.arange(len(names)), np.unique(names, return_index=True)[1])
        names[repeats] = colors.max(initial=0) + 1 + np.arange(len(repeats))
        return names[classes]


def against_wl(model: Model, graph: Graph, epoch: int | None = None) -> Work[ModelVsWL]:
    trace = yield from model.apply(graph, epoch, double=True)
    classes = []
    for sketch in depth_sketches(trace.embeddings.matrices):
        classes.append(sketch.classes())
        yield Progress("Comparing embeddings")
    graph = trace.graph
    start = wl_start(model, graph, classes[0])
    values = trace.edges.values(graph)
    bound = yield from refine(graph, model.depth + 1, start, values.classes())
    found = None
    if not model.traits.is_known:
        # Many layers fold a self-loop into the node itself, and so can tell who has one.
        start = _with_loops(graph, start)
        found = yield from audit(
            model, trace, (yield from refine(graph, None, start, values.classes()))
        )
    return ModelVsWL(model, trace, tuple(classes), bound, values, found)


def wl_start(model: Model, graph: Graph, inputs: Ints) -> Ints:
    """The colors from which WL bounds the model, given the classes of its inputs."""
    return _with_loops(graph, inputs) if model.traits.adds_self_loops else inputs


def _with_loops(graph: Graph, colors: Ints) -> Ints:
    return combined(colors, (graph.structure.incoming.diagonal() > 0).astype(np.int64))


def random_against_wl(
    graph: Graph,
    settings: ModelKind,
    inputs: Inputs,
    layers: int | None = None,
    seed: int = 0,
    edges: EdgeChoice = NONE,
) -> Work[ModelVsWL]:
    """The model with random weights; by default, within reason, as deep as WL needs to be."""
    yield from count_ahead(inputs, graph)
    yield Progress(f"Building {settings.title}")
    if layers is None:
        rows = Recipe.for_data(graph, inputs, seed=seed).inputs(graph)
        is_large = graph.node_count + graph.edge_count > _LARGE
        most = _MOST_LAYERS_IF_LARGE if is_large else _MOST_LAYERS
        labels = edge_use(graph, settings, edges).recipe.values(graph).classes()
        refinement = yield from refine(graph, most, equal_rows(rows), labels)
        layers = max(refinement.rounds, _FEWEST_LAYERS)
    run = untrained_run(graph, replace(settings, layers=layers, seed=seed), inputs, edges=edges)
    return (yield from against_wl(run, graph))


def count_classes(
    graph: Graph,
    names: tuple[str, ...],
    inputs: Inputs,
    layers: int,
    seed: int = 0,
    edges: EdgeChoice = NONE,
) -> Work[dict[str, list[int]]]:
    """For each of these example models, its number of classes by depth."""
    counts = {}
    for name in names:
        settings = EXAMPLE_MODELS[name][1]
        versus = yield from random_against_wl(graph, settings, inputs, layers, seed, edges)
        counts[name] = versus.counts
    return counts


def story(versus: ModelVsWL, depth: int, name: str) -> tuple[str, str]:
    """A heading and a sentence on the model of this name, at one depth."""
    if versus.audit is not None:
        return _measured_story(versus, versus.audit, depth, name)
    is_ordered = versus.model.traits.reads_in_order
    found, bound = versus.counts[depth], versus.wl_counts[depth]
    heading = f"{found:,} of WL's {counted(bound, 'class', 'classes')}"
    if found > bound or (is_ordered and versus.excess(depth)):
        if is_ordered:
            cause = "An LSTM reads neighbors in an order, so it splits some WL classes by chance."
        else:
            cause = "Rounding has split some WL classes. That tells nothing of the graph."
        return f"{found:,} classes, and WL has {bound:,}", cause
    if versus.inputs_say_it_all:
        return heading, (
            f"The inputs alone make {versus.counts[0]:,} classes of "
            f"{versus.trace.graph.node_count:,} nodes, so the edges have little left to show."
        )
    if depth == 0:
        same = "inputs and edge values" if versus.edge_values else "inputs"
        return heading, f"Both start from the same {same}. Press play: each layer is one WL round."
    lag = ""
    if versus.round_for(depth) > depth:
        lag = f" {versus.model.title} reads its neighbors' degrees, so it is a round ahead."
    if found == bound:
        return heading, f"{name} tells apart all that WL does, and no weights could do more.{lag}"
    return heading, f"{name} gives one embedding to ringed nodes that WL tells apart.{lag}"


def _measured_story(versus: ModelVsWL, found: Audit, depth: int, name: str) -> tuple[str, str]:
    count, wl_count = versus.counts[depth], versus.wl_counts[depth]
    heading = f"{counted(count, 'class', 'classes')}, and WL has {wl_count:,}"
    if not (sentence := found.finding(name, depth)):
        if versus.inputs_say_it_all:
            sentence = f"The inputs alone make {versus.counts[0]:,} classes."
        elif depth == 0:
            sentence = "Both start from the same inputs."
        elif versus.excess(depth):
            sentence = "Where it splits a WL class, the cause is a self-loop or may be rounding."
        elif count == wl_count:
            sentence = f"{name} tells apart just the nodes that WL does."
        else:
            sentence = f"{name} gives one embedding to ringed nodes that WL tells apart."
    return heading, f"{sentence} {found.caveat}"
