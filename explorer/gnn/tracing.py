"""Apply a network to a graph and keep everything that the views show."""

from weakref import WeakKeyDictionary

import numpy as np
import torch

from explorer.gnn.feed import Feed, graph_members
from explorer.gnn.machine import Place, to_numpy
from explorer.gnn.network import Network
from explorer.gnn.probe import Probe
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.structure import Structure
from explorer.inputs.recipe import Recipe
from explorer.models.model import Intervention
from explorer.models.trace import Attention, Embeddings, Trace, Weights
from explorer.work import Work

# A run is applied to the same graph many times a second. An entry goes when its graph or run does.
_feeds: WeakKeyDictionary[Structure, WeakKeyDictionary[Recipe, dict[Place, tuple[object, Feed]]]]
_feeds = WeakKeyDictionary()


def fixed(network: Network, weights: Weights, double: bool = False) -> Network:
    """The network with these weights, ready to be applied and not to learn."""
    network.load_weights(weights)
    return network.to(torch.float64 if double else torch.float32).eval().requires_grad_(False)


def feed_of(recipe: Recipe, graph: Graph, place: Place) -> Feed:
    kept = _feeds.setdefault(graph.structure, WeakKeyDictionary()).setdefault(recipe, {})
    content, feed = kept.get(place, (None, None))
    if feed is None or content is not graph.content:
        feed = Feed.of(recipe, graph, place)
        kept[place] = graph.content, feed
    return feed


def trace(
    network: Network,
    recipe: Recipe,
    data: Graph | Collection,
    epoch: int,
    intervention: Intervention,
    node: int | None,
) -> Work[Trace]:
    task, place = network.task, Place(next(network.parameters()).dtype)
    graph = task.message_graph(intervention.apply(nodes_of(data)))
    probes = [
        Probe(node, tuple(head for layer, head in intervention.heads if layer == index))
        for index in range(len(network.layers))
    ]
    feed = feed_of(recipe, graph, place)
    outputs = yield from feed.evaluate(network, probes)
    graph_embeddings = graph_scores = None
    if task.whole_graphs:
        ends = data.offsets if isinstance(data, Collection) else np.array([0, data.node_count])
        offsets = intervention.renumbered(ends)
        vectors, scores = network.read_out(outputs, graph_members(offsets, place))
        graph_embeddings, graph_scores = to_numpy(vectors), task.in_units(to_numpy(scores))
    width = 0 if task.whole_graphs else task.output_width
    return Trace(
        graph,
        task,
        epoch,
        Embeddings((feed.inputs, *map(to_numpy, outputs))),
        tuple(_attention(feed, p.attention) for p in probes if p.attention is not None),
        task.in_units(to_numpy(outputs[-1])[:, :width]),
        tuple(probe.steps for probe in probes if probe.node is not None),
        graph_embeddings,
        graph_scores,
        recipe.edges,
    )


def _attention(feed: Feed, weights: torch.Tensor) -> Attention:
    edges = feed.neighbors.with_self
    return Attention(edges.adjacency.indices.astype(np.int64), edges.targets, to_numpy(weights))
