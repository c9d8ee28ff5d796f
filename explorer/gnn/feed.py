"""A graph's inputs and edges, made ready for a network: whole, sampled, or a piece at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from explorer.arrays import Ints, Matrix
from explorer.gnn.machine import Place, to_numpy
from explorer.gnn.network import Network
from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import Rows, as_rows
from explorer.gnn.ops.sparse import Entries
from explorer.gnn.probe import Probe
from explorer.graph.graph import Graph
from explorer.inputs.edge_values import NO_VALUES, EdgeValues
from explorer.inputs.recipe import Recipe
from explorer.work import Progress, Work

if TYPE_CHECKING:  # sampling needs numba, which most runs never load
    from explorer.gnn.sampling import Block

PIECE = 200_000  # nodes plus edges that a sampling model computes at a time


class Feed:
    def __init__(
        self,
        inputs: Matrix,
        adjacency: Matrix,
        place: Place,
        symmetric: bool = False,
        values: EdgeValues = NO_VALUES,
    ) -> None:
        self.inputs, self.adjacency, self.place = inputs, adjacency, place
        self.values = values  # a row for each entry of the adjacency
        self._symmetric = symmetric  # known to be: the adjacency is then its own transpose
        self._ahead: Tensor | None = None

    @classmethod
    def of(cls, recipe: Recipe, graph: Graph, place: Place) -> Feed:
        structure, values = graph.structure, recipe.edges.values(graph)
        values = values.take(structure.entry_edges) if values else values
        return cls(recipe.inputs(graph), structure.incoming, place, not graph.directed, values)

    @cached_property
    def rows(self) -> Rows:
        return as_rows(self.inputs, self.place)

    @cached_property
    def neighbors(self) -> Neighborhoods:
        return Neighborhoods(self.adjacency, self.place, self.rows, self._symmetric, self.values)

    def whole(self, network: Network, probes: Sequence[Probe] | None = None) -> list[Tensor]:
        return network(self.rows, [self.neighbors] * len(network.layers), probes)

    def sampled(self, network: Network, blocks: Sequence[Block]) -> Tensor:
        """The last layer's output for the nodes that the blocks were drawn for."""
        rows = as_rows(self.inputs[blocks[0].nodes], self.place)
        return network(rows, [self._neighbors_in(block) for block in blocks])[-1]

    def for_training(self, network: Network, nodes: Ints) -> Tensor:
        """The last layer's output for these distinct nodes, sampled if the model samples."""
        fan_out = network.traits.fan_out
        if not fan_out:
            ahead, self._ahead = self._ahead, None
            output = self.whole(network)[-1] if ahead is None else ahead
            return output.index_select(0, self.place.ints(nodes))
        from explorer.gnn.sampling import sample_blocks

        blocks = sample_blocks(self.adjacency, nodes, len(network.layers), fan_out, network.random)
        return self.sampled(network, blocks)

    def for_measuring(self, network: Network) -> Work[Tensor]:
        """The last layer's output for every node, between two training steps."""
        if network.draws_in_training:
            return (yield from self.evaluate(network))[-1]
        # The next step would compute the very same, so it starts from this.
        self._ahead = self.whole(network)[-1]
        return self._ahead.detach()

    def evaluate(
        self, network: Network, probes: Sequence[Probe] | None = None
    ) -> Work[list[Tensor]]:
        """Each layer's output for every node, from all of its neighbors and without dropout."""
        network.eval()
        count = self.adjacency.shape[0]
        if not network.traits.fan_out or count + self.adjacency.nnz <= PIECE:
            with torch.no_grad():
                return self.whole(network, probes)
        load = self.adjacency.indptr[1:] + np.arange(count)
        pieces = np.split(np.arange(count), np.flatnonzero(np.diff(load // PIECE)) + 1)
        h, outputs = self.inputs, []
        for index, width in enumerate(network.widths):
            output = torch.empty(count, width, dtype=self.place.dtype)
            for nodes in pieces:
                probe = probes[index] if probes else Probe()
                output[nodes[0] : nodes[-1] + 1] = self._piece(network, index, h, nodes, probe)
                yield Progress(f"Computing layer {index + 1} for every node")
            h = to_numpy(output)
            outputs.append(output)
        return outputs

    def _neighbors_in(self, block: Block) -> Neighborhoods:
        return Neighborhoods(block.adjacency, self.place, values=self.values.take(block.entries))

    @torch.no_grad()
    def _piece(self, network: Network, layer: int, h: Matrix, nodes: Ints, probe: Probe) -> Tensor:
        from explorer.gnn.sampling import sample_block

        block = sample_block(self.adjacency, nodes, 0, network.random)
        inside = probe.node is not None and nodes[0] <= probe.node <= nodes[-1]
        local = replace(probe, node=probe.node - nodes[0]) if inside else Probe()
        rows = as_rows(h[block.nodes], self.place)
        output = network.step(layer, rows, self._neighbors_in(block), local)
        if inside:
            probe.steps["neighbors"] = block.nodes[probe.steps["neighbors"]]
        return output


def graph_members(offsets: Ints, place: Place, rows: Ints | None = None) -> Neighborhoods:
    """Each graph hears from its nodes, so that a readout is one more aggregation.

    `rows` says which vector is each node's, where nodes share them.
    """
    rows = np.arange(offsets[-1]) if rows is None else rows
    shape = len(offsets) - 1, int(rows.max(initial=-1)) + 1
    return Neighborhoods(Entries(offsets, rows, shape), place)
