"""A collection's graphs in batches, in which nodes that must get equal vectors are computed once.

Molecules repeat the same few surroundings, and k layers cannot part what k rounds of WL keep
together. So layer k computes one vector for each color of round k. A Trace takes no such
shortcut, so it remains a fair test of that bound.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from torch import Tensor

from explorer.arrays import Ints, dense
from explorer.gnn.feed import Feed, graph_members
from explorer.gnn.network import Network
from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import Rows, as_rows
from explorer.gnn.ops.sparse import Entries, numbered
from explorer.graph.graph import Graph
from explorer.inputs.edge_values import EdgeValues, fingerprints
from explorer.wl.refinement import refine
from explorer.work import Work

_MOST_WRITTEN_OUT = 50_000  # inputs: so few are quicker dense
_NEARLY_ALL = 0.8


class _Depth(NamedTuple):
    """Which of a batch's nodes share a row of vectors."""

    examples: Ints  # per row: the place in the batch of a node that has it
    rows: Ints  # per node of the batch

    @classmethod
    def of(cls, colors: Ints) -> _Depth:
        return cls(*numbered(colors))


@dataclass(frozen=True, eq=False)
class Batch:
    inputs: Rows
    # Per layer. A color hears colors of the depth before, each as often as it occurs.
    neighbors: list[Neighborhoods]
    members: list[Neighborhoods]  # per layer: each graph's nodes, by color

    @classmethod
    def of(cls, whole: Feed, offsets: Ints, colors: Sequence[Ints], graphs: Ints) -> Batch:
        """`colors` has an array for each depth. Layers between the same array share their work."""
        nodes, starts = _ranges(offsets[graphs], offsets[graphs + 1])
        below = _Depth.of(colors[0][nodes])
        inputs = whole.inputs[nodes[below.examples]]
        is_small = inputs.shape[0] * inputs.shape[1] <= _MOST_WRITTEN_OUT
        batch = cls(as_rows(dense(inputs) if is_small else inputs, whole.place), [], [])
        for depth in range(1, len(colors)):
            here = below if colors[depth] is colors[depth - 1] else _Depth.of(colors[depth][nodes])
            if depth > 1 and here is below and colors[depth] is colors[depth - 2]:
                batch.neighbors.append(batch.neighbors[-1])
            else:
                batch.neighbors.append(_between(whole, nodes, below, here))
            is_known = depth > 1 and here is below
            batch.members.append(
                batch.members[-1] if is_known else graph_members(starts, whole.place, here.rows)
            )
            below = here
        return batch

    def scores(self, network: Network) -> Tensor:
        outputs = network(self.inputs, self.neighbors)
        return network.predict(list(map(network.pool, outputs, self.members, strict=True)))[1]


def _between(whole: Feed, nodes: Ints, below: _Depth, here: _Depth) -> Neighborhoods:
    computed, adjacency = nodes[here.examples], whole.adjacency
    entries, starts = _ranges(adjacency.indptr[computed], adjacency.indptr[computed + 1])
    # A neighbor is in the same graph, so it has moved as far as the node that hears it.
    moves = (here.examples - computed).repeat(np.diff(starts))
    columns = below.rows[adjacency.indices[entries] + moves]
    shape = len(here.examples), len(below.examples)
    return Neighborhoods(
        Entries(starts, columns, shape),
        whole.place,
        values=whole.values.take(entries),
        own_rows=None if here is below else below.rows[here.examples],
    )


def shared_colors(
    feed: Feed, graph: Graph, values: EdgeValues, network: Network
) -> Work[list[Ints]]:
    """For each depth, a color per node. Nodes share one only if they get the same vector there."""
    depths, traits = range(network.settings.layers + 1), network.traits
    # These count each distinct neighbor once, so for them a color cannot stand in.
    if network.draws_in_training or traits.adds_self_loops or traits.reads_degrees:
        return [np.arange(graph.node_count)] * len(depths)
    start = np.unique(fingerprints(feed.inputs), return_inverse=True)[1]
    refinement = yield from refine(graph, depths[-1], start, values.classes())
    colors = [refinement.colors(depths[-1])] * len(depths)
    for depth in depths:  # a round with nearly as many colors as the last one saves nothing
        if refinement.class_count(depth) < _NEARLY_ALL * refinement.class_count(depths[-1]):
            colors[depth] = refinement.colors(depth)
    return colors


def _ranges(first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The ranges one after another, and where each starts."""
    starts = np.concatenate([[0], (end - first).cumsum()])
    return np.arange(starts[-1]) + (first - starts[:-1]).repeat(end - first), starts
