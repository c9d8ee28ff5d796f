"""Apply a Run to a graph and keep everything that the views show."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np
import torch

from explorer.errors import InputError
from explorer.gnn.feed import Feed, graph_members
from explorer.gnn.machine import Place, computed, to_numpy
from explorer.gnn.network import Network
from explorer.gnn.probe import Probe
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.runs.recipe import Recipe
from explorer.runs.run import Run
from explorer.runs.trace import Attention, Embeddings, Trace
from explorer.work import Work, finish

# A run is applied to the same graph many times a second. An entry goes when its graph or run does.
_feeds: WeakKeyDictionary[Structure, WeakKeyDictionary[Recipe, dict[Place, tuple[object, Feed]]]]
_feeds = WeakKeyDictionary()


def apply_run(
    run: Run,
    data: Graph | Collection,
    epoch: int | None = None,
    *,
    double: bool = False,
    masked_heads: Iterable[tuple[int, int]] = (),
    node: int | None = None,
) -> Trace:
    """The model's forward pass with the weights of `epoch` (default: the best).

    It uses all neighbors and no dropout. `double` computes in float64. `masked_heads` are (layer,
    head) pairs, from 0, whose output is zeroed. With `node`, the Trace's `steps` hold that node's
    intermediate values.
    """
    return finish(trace_run(run, data, epoch, double=double, masked_heads=masked_heads, node=node))


def trace_run(
    run: Run,
    data: Graph | Collection,
    epoch: int | None = None,
    *,
    double: bool = False,
    masked_heads: Iterable[tuple[int, int]] = (),
    node: int | None = None,
) -> Work[Trace]:
    """`apply_run` as work, which can be cancelled on a graph that is computed in pieces."""
    graph, masked = nodes_of(data), tuple(masked_heads)
    if node is not None and not 0 <= node < graph.node_count:
        raise InputError(f"{graph.name} has no node number {node}.")
    probes = [
        Probe(node, tuple(head for layer, head in masked if layer == index))
        for index in range(run.settings.layers)
    ]
    place = Place(torch.float64 if double else torch.float32)
    epoch = run.best_epoch if epoch is None else epoch
    return (yield from computed(_trace(run, data, epoch, place, probes), graph))


def network_of(run: Run, epoch: int, place: Place) -> Network:
    network = Network(run.settings, run.recipe.width, run.task, run.outputs)
    network.load_weights(run.weights_at(epoch))
    return network.to(place.dtype).eval().requires_grad_(False)


def feed_of(recipe: Recipe, graph: Graph, place: Place) -> Feed:
    kept = _feeds.setdefault(graph.structure, WeakKeyDictionary()).setdefault(recipe, {})
    content, feed = kept.get(place, (None, None))
    if feed is None or content is not graph.content:
        feed = Feed(recipe.inputs(graph), graph.structure.incoming, place)
        kept[place] = graph.content, feed
    return feed


def _trace(
    run: Run, data: Graph | Collection, epoch: int, place: Place, probes: list[Probe]
) -> Work[Trace]:
    graph = nodes_of(data)
    network, feed = network_of(run, epoch, place), feed_of(run.recipe, graph, place)
    outputs = yield from feed.evaluate(network, probes)
    for probe, output in zip(probes, outputs, strict=True):
        probe.own("output", output)
    per_graph = []
    if run.task.whole_graphs:
        offsets = data.offsets if isinstance(data, Collection) else np.array([0, graph.node_count])
        per_graph = list(map(to_numpy, network.read_out(outputs, graph_members(offsets, place))))
    classes = 0 if run.task.whole_graphs else len(run.task.class_names)
    return Trace(
        graph,
        epoch,
        Embeddings((feed.inputs, *map(to_numpy, outputs))),
        tuple(_attention(feed, p.attention) for p in probes if p.attention is not None),
        to_numpy(outputs[-1])[:, :classes],
        tuple(probe.steps for probe in probes if probe.node is not None),
        *per_graph,
    )


def _attention(feed: Feed, weights: torch.Tensor) -> Attention:
    edges = feed.neighbors.with_self
    return Attention(edges.adjacency.indices.astype(np.int64), edges.hearers, to_numpy(weights))
