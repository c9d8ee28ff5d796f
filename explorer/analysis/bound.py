"""A model beside the WL refinement that bounds it: which nodes each tells apart at each depth."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.equality import equal_rows, parts_per_class
from explorer.arrays import Ints
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.runs.recipe import Inputs, Recipe
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.trace import Trace
from explorer.wl.refinement import Refinement, combined, refine
from explorer.work import Progress, Work

# Smooth activations lose nothing to a dead unit, so what these merge is down to their design.
_SMOOTH = {"activation": "tanh", "width": 32}
CONTENDERS: dict[str, tuple[str, Settings]] = {
    "gin": ("GIN", Settings.for_model("gin", **_SMOOTH)),
    "gin-0": ("GIN with ε = 0", Settings.for_model("gin", epsilon=0.0, **_SMOOTH)),
    "sage": ("Mean GraphSAGE", Settings.for_model("sage", **_SMOOTH)),
    "sage-max": ("Max GraphSAGE", Settings.for_model("sage", aggregator="max", **_SMOOTH)),
    "gat": ("GAT", Settings.for_model("gat", heads=4, output_heads=4)),
    "gcn": ("GCN", Settings.for_model("gcn", **_SMOOTH)),
}
_FEWEST_LAYERS, _MOST_LAYERS, _MOST_LAYERS_IF_LARGE = 3, 24, 5
_LARGE = 5_000  # nodes plus edges
_NEARLY_ALL = 0.9


@dataclass(frozen=True, eq=False)
class Sight:
    """What one model tells apart on one graph."""

    run: Run
    trace: Trace  # in float64
    classes: tuple[Ints, ...]  # by depth: the same for nodes with the same embedding
    bound: Refinement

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
        """GCN reads its neighbors' degrees, which WL learns a round later."""
        return depth + (self.run.settings.model == "gcn" and depth > 0)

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


def look_through(run: Run, graph: Graph, epoch: int | None = None) -> Work[Sight]:
    from explorer.gnn.tracing import trace_run

    trace = yield from trace_run(run, graph, epoch, double=True)
    classes = []
    for rows in trace.embeddings.matrices:
        if not np.isfinite(abs(rows).max()):
            raise InputError("This model's numbers overflow, so they cannot be compared.")
        classes.append(equal_rows(rows))
        yield Progress("Comparing embeddings")
    start = classes[0]
    if run.settings.model in ("gat", "gcn"):  # they hear a node once, with a self-loop or without
        start = combined(start, (graph.structure.incoming.diagonal() > 0).astype(np.int64))
    bound = yield from refine(graph, run.settings.layers + 1, start)
    return Sight(run, trace, tuple(classes), bound)


def inputs_like(recipe: Recipe) -> Inputs:
    """What to ask for, to give another model the same inputs."""
    return tuple(code.name for code in recipe.attributes) or recipe.kind


def random_sight(
    graph: Graph, settings: Settings, inputs: Inputs, layers: int | None = None, seed: int = 0
) -> Work[Sight]:
    """The model with random weights; by default, within reason, as deep as WL needs to be."""
    yield Progress(f"Building {settings.title}")
    from explorer.gnn.training import untrained_run

    if layers is None:
        rows = Recipe.for_data(graph, inputs, seed=seed).inputs(graph)
        is_large = graph.node_count + graph.edge_count > _LARGE
        most = _MOST_LAYERS_IF_LARGE if is_large else _MOST_LAYERS
        layers = max((yield from refine(graph, most, equal_rows(rows))).rounds, _FEWEST_LAYERS)
    run = untrained_run(graph, replace(settings, layers=layers, seed=seed), inputs)
    return (yield from look_through(run, graph))


def count_classes(
    graph: Graph, names: tuple[str, ...], inputs: Inputs, layers: int, seed: int = 0
) -> Work[dict[str, list[int]]]:
    """For each of these contenders, its number of classes by depth."""
    counts = {}
    for name in names:
        sight = yield from random_sight(graph, CONTENDERS[name][1], inputs, layers, seed)
        counts[name] = sight.counts
    return counts
