"""A collection's graphs in batches, in which nodes that must get equal vectors are computed once.

Molecules repeat the same few surroundings, and k layers cannot part what k rounds of WL keep
together. A Trace takes no such shortcut, so it remains a fair test of that bound.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from torch import Tensor

from explorer.arrays import Ints, Matrix
from explorer.gnn.feed import Feed, graph_members
from explorer.gnn.network import Network
from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.graph.graph import Graph
from explorer.inputs.edge_values import EdgeValues, fingerprints
from explorer.wl.refinement import refine
from explorer.work import Work


@dataclass(frozen=True, eq=False)
class Batch:
    feed: Feed  # a node of each color; its neighbors are colors, repeated as often as they occur
    members: Neighborhoods  # each graph's nodes, by color

    @classmethod
    def of(cls, whole: Feed, offsets: Ints, colors: Ints, graphs: Ints) -> Batch:
        nodes, starts = _ranges(offsets[graphs], offsets[graphs + 1])
        _, first, numbers = np.unique(colors[nodes], return_index=True, return_inverse=True)
        computed, adjacency = nodes[first], whole.adjacency
        edges, rows = _ranges(adjacency.indptr[computed], adjacency.indptr[computed + 1])
        # A neighbor is in the same graph, so it has moved as far as the node that hears it.
        columns = numbers[adjacency.indices[edges] + (first - computed).repeat(np.diff(rows))]
        entries = np.ones(len(edges), np.float32), columns, rows
        adjacency = sparse.csr_array(entries, (len(first),) * 2)
        feed = Feed(whole.inputs[computed], adjacency, whole.place, values=whole.values.take(edges))
        return cls(feed, graph_members(starts, whole.place, numbers))

    def scores(self, network: Network) -> Tensor:
        return network.read_out(self.feed.whole(network), self.members)[1]


def shared_colors(graph: Graph, inputs: Matrix, values: EdgeValues, network: Network) -> Work[Ints]:
    """A color per node. Nodes share one only if every layer gives them the same vector."""
    settings, traits = network.settings, network.traits
    # These count each distinct neighbor once, so for them a color cannot stand in.
    if network.draws_in_training or traits.adds_self_loops or traits.reads_degrees:
        return np.arange(graph.node_count)
    start = np.unique(fingerprints(inputs), return_inverse=True)[1]
    refinement = yield from refine(graph, settings.layers, start, values.classes())
    return refinement.colors(settings.layers)


def _ranges(first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The ranges one after another, and where each starts."""
    starts = np.concatenate([[0], (end - first).cumsum()])
    return np.arange(starts[-1]) + (first - starts[:-1]).repeat(end - first), starts
