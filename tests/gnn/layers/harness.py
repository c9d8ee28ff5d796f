"""Run one layer in float64, and hold its output and gradients against a reference."""

import pkgutil

import numpy as np
import torch
from scipy import sparse

from explorer import Graph
from explorer.gnn.machine import Place
from explorer.gnn.ops.neighborhoods import Neighborhoods
from explorer.gnn.ops.rows import as_rows
from explorer.gnn.parts import LayerSlot
from explorer.gnn.probe import Probe
from explorer.inputs.edge_values import EdgeValues
from explorer.models.kinds import settings_for
from tests.support import adjacency, random_graph

INPUTS, WIDTH, EDGE_INPUTS = 6, 4, 3
POSITIVE, SIGNED = (0.1, 3), (-2, 3)
PLACE = Place(torch.float64)


class Case:
    """A layer with random weights on a graph with loops and isolated nodes.

    With `weights`, which are the least and the most, or `vectors`, its edges have random values.
    """

    def __init__(self, model, directed=False, wide=False, weights=None, vectors=False, **choices):
        edges = [*random_graph(13, 22, directed=True).edges, (2, 2)]
        self.graph = Graph.from_edges(edges, 14, directed=directed)
        random = torch.Generator().manual_seed(0)
        settings = settings_for(model, **{"width": WIDTH, "activation": "tanh"} | choices)
        slot = LayerSlot(
            INPUTS, None, np.random.default_rng(0), EDGE_INPUTS if vectors else 0, True
        )
        make = pkgutil.resolve_name(settings.edge_layer if vectors else settings.layer)
        self.layer = make(settings, slot).double().eval()
        for parameter in self.layer.parameters():
            parameter.data.normal_(generator=random)
        values = np.random.default_rng(0).normal(size=(14, INPUTS))
        if wide:  # not otherwise: a tie for the max has no one gradient
            values[(values > -1) & (values < 0)] = 0
        self.h = torch.tensor(values, requires_grad=not wide)
        self.adjacency = torch.tensor(adjacency(self.graph))
        self.edge_index = self.adjacency.T.nonzero().T
        on_edges = self._edge_values(weights, vectors, wide).take(self.graph.structure.entry_edges)
        self.probe = Probe()
        rows = as_rows(sparse.csr_array(values), PLACE) if wide else self.h
        self.neighbors = neighbors = Neighborhoods(
            self.graph.structure.incoming, PLACE, rows, not directed, on_edges
        )
        self.output = self.layer(rows, neighbors, self.probe)

    def _edge_values(self, weights, vectors, wide):
        """They are also written out: `w[v, u]` and `x[v, u]` are those of the edge from u to v."""
        random, count = np.random.default_rng(1), self.graph.edge_count
        w, x = random.uniform(*weights or (1, 1), count), random.normal(size=(count, EDGE_INPUTS))
        x[::2] = x[0]  # as with labels, which repeat
        self.w, self.x = torch.zeros(14, 14).double(), torch.zeros(14, 14, EDGE_INPUTS).double()
        for edge, (u, v) in enumerate(self.graph.edges.tolist()):
            for at in [(v, u)] if self.graph.directed else [(v, u), (u, v)]:
                self.w[at], self.x[at] = w[edge], torch.tensor(x[edge])
        x = sparse.csr_array(x) if wide else x
        return EdgeValues.of(w if weights else None, x if vectors else None)

    def per_edge(self, values, edge_index=None):
        source, target = self.edge_index if edge_index is None else edge_index
        return values[target, source]

    def assert_matches(self, expected, weights=True):
        """Without `weights`, as for a reference with its own copies, only h's gradient counts."""
        torch.testing.assert_close(self.output, expected)
        leaves = [self.h, *(self.layer.parameters() if weights else ())]
        leaves = [leaf for leaf in leaves if leaf.requires_grad]
        direction = torch.linspace(-1, 2, expected.numel(), dtype=torch.float64).view_as(expected)
        torch.testing.assert_close(
            torch.autograd.grad(self.output, leaves, direction),
            torch.autograd.grad(expected, leaves, direction),
        )

    def pooled(self, values, how):
        """Each node's sum, mean or max of its neighbors' rows, one node at a time."""
        pool = {"sum": torch.sum, "mean": torch.mean, "max": torch.amax}[how]
        return torch.stack(
            [pool(values[row > 0], 0) if row.any() else 0 * values[0] for row in self.adjacency]
        )
