"""A model on some graphs and on shuffled copies of them, so that chance is not taken for power.

A model judges a graph by the multiset of its nodes' embeddings. If that changes when the nodes are
reordered and renamed, the model separates the graph even from itself, which is a false alarm.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from explorer.analysis.equality import TOLERANCE, Sketch, depth_sketches
from explorer.arrays import Array, Ints, Matrix
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.columns import TEXT
from explorer.graph.graph import Graph
from explorer.inputs.structure import split_inputs
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.wl.batch import multiset_classes
from explorer.wl.labels import combined
from explorer.wl.starts import STARTS
from explorer.work import Progress, Work

COPIES = 3
_NODES_PER_PASS = 50_000
_ROUNDING = 1e-5  # of a layer's largest value; float32 stays below it


@dataclass(frozen=True, eq=False)
class Observation:
    """Which graphs of a collection a model tells apart, and which it tells from their copies."""

    classes: tuple[Ints, ...]  # by depth, a class for each graph
    steady: Array  # for each graph, whether all its copies got its embeddings
    reason: str | None  # why some did not
    colors: Ints  # a class for each node, by those of its inputs that its copies got too
    edge_labels: Ints | None  # a class for each edge, by the values that the model read

    @property
    def keys(self) -> Ints:
        """A class for each graph: the same for those that no layer separates."""
        return combined(*self.classes[1:] or self.classes)


def false_alarm(
    model: Model, data: Graph | Collection, epoch: int | None = None, tolerance: float = TOLERANCE
) -> Work[str | None]:
    """Why the model tells a graph from shuffled copies of it; None if it does not."""
    if isinstance(data, Graph):
        data = Collection(data, np.array([0, data.node_count]))
    return (yield from observe(model, data, epoch, tolerance=tolerance)).reason


def observe(
    model: Model,
    collection: Collection,
    epoch: int | None = None,
    copies: int = COPIES,
    tolerance: float = TOLERANCE,
) -> Work[Observation]:
    passes: list[list[list[Sketch]]] = [[] for _ in range(1 + copies)]  # by part, then by depth
    inputs, refusal = [], None
    moved: Array = np.array(False)  # by column of the inputs
    for done, part in _parts(collection):
        yield Progress(f"Applying {model.title}", done)
        trace = yield from model.apply(part, epoch, double=True)
        inputs.append(trace.embeddings.matrices[0])
        passes[0].append(_sketches(trace))
        for seed, sketches in enumerate(passes[1:]):
            yield Progress("Checking against shuffled copies", done)
            copy, places = shuffled(part, seed)
            try:
                again = yield from model.apply(copy, epoch, double=True)
            except InputError:
                if not model.traits.is_known:  # its own message has the cause
                    raise
                refusal = (
                    f"Its inputs, {model.inputs_title}, belong to the nodes' names, so it cannot "
                    "read a copy with new ones."
                )
                break
            moved = moved | _changed_columns(inputs[-1], again.embeddings.matrices[0][places])
            sketches.append([replace(s, values=s.values[places]) for s in _sketches(again)])
    passes = passes[:1] if refusal else passes
    by_depth = [
        Sketch.stacked(parts) for parts in zip(*(p for ps in passes for p in ps), strict=True)
    ]
    offsets = np.r_[0, np.tile(np.diff(collection.offsets), len(passes)).cumsum()]
    classes = []
    for sketch in by_depth:
        yield Progress("Comparing embeddings")
        classes.append(
            multiset_classes(sketch.classes(tolerance), offsets).reshape(len(passes), -1)
        )
    agree = np.array([(each == each[0]).all(axis=0) for each in classes])  # (depths, graphs)
    steady = agree[1:].all(axis=0) & (refusal is None)
    reason = refusal
    if refusal is None and not steady.all():
        reason = _reason(model, agree[0].all(), by_depth[-1], len(passes))
    kept = np.flatnonzero(~(np.full(inputs[0].shape[1], refusal is not None) | moved))
    colors = Sketch.stacked([Sketch.of(rows[:, kept]) for rows in inputs]).classes()
    edge_labels = trace.edges.values(collection.union).classes()
    return Observation(tuple(each[0] for each in classes), steady, reason, colors, edge_labels)


def _parts(collection: Collection) -> Iterator[tuple[float, Collection]]:
    """Runs of graphs that are small enough for one pass, each after the share that is done."""
    offsets = collection.offsets
    firsts = np.flatnonzero(np.diff(offsets[:-1] // _NODES_PER_PASS, prepend=-1)).tolist()
    for first, end in pairwise([*firsts, len(collection)]):
        union = collection.union
        if len(firsts) > 1:
            union = union.subgraph(np.arange(offsets[first], offsets[end]))
        yield first / len(collection), Collection(union, offsets[first : end + 1] - offsets[first])


def shuffled(collection: Collection, seed: int) -> tuple[Collection, Ints]:
    """With its graphs, nodes and edges reordered, and new ids; and where each node went."""
    random, union = np.random.default_rng(seed), collection.union
    graphs, edges = random.permutation(len(collection)), random.permutation(union.edge_count)
    nodes = random.permutation(union.node_count)
    nodes = nodes[np.argsort(np.argsort(graphs)[collection.graph_index[nodes]], kind="stable")]
    places = np.argsort(nodes)
    copy = union.part(nodes, edges, places[union.edges[edges]].astype(np.int32))
    ids = np.strings.add(f"copy {seed} of ", nodes.astype(TEXT))
    offsets = np.r_[0, np.diff(collection.offsets)[graphs].cumsum()]
    return Collection(replace(copy, ids=ids), offsets), places


def _sketches(trace: Trace) -> list[Sketch]:
    return depth_sketches(trace.embeddings.matrices)


def _changed_columns(rows: Matrix, again: Matrix) -> Array:
    return np.ravel(abs(rows - again).sum(axis=0)) > 0


def _reason(model: Model, inputs_agree: bool, last: Sketch, passes: int) -> str:
    start = model.blueprint and STARTS.get(split_inputs(model.blueprint.inputs)[1] or "")
    if start and start.ambiguity:
        return start.ambiguity
    if not inputs_agree:
        return f"Its inputs, {model.inputs_title}, change when the nodes are renamed."
    if model.traits.reads_in_order:
        return "It reads a node's neighbors in an order that is drawn by chance."
    values = last.values.reshape(passes, -1)
    if abs(values - values[0]).max() <= _ROUNDING * last.scale:
        return "Floating-point rounding differs when it adds numbers in another order."
    return "What it computes depends on chance, or on the order of the nodes or edges."
