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
from explorer.models.kinds import settings_for
from tests.support import adjacency, random_graph

INPUTS, WIDTH = 6, 4
PLACE = Place(torch.float64)


class Case:
    """A layer with random weights on a graph with loops and isolated nodes."""

    def __init__(self, model, directed=False, wide=False, **choices):
        edges = [*random_graph(13, 22, directed=True).edges, (2, 2)]
        self.graph = Graph.from_edges(edges, 14, directed=directed)
        random = torch.Generator().manual_seed(0)
        settings = settings_for(model, width=WIDTH, activation="tanh", **choices)
        slot = LayerSlot(INPUTS, None, np.random.default_rng(0))
        self.layer = pkgutil.resolve_name(settings.layer)(settings, slot).double().eval()
        for weights in self.layer.parameters():
            weights.data.normal_(generator=random)
        values = np.random.default_rng(0).normal(size=(14, INPUTS))
        if wide:  # not otherwise: a tie for the max has no one gradient
            values[(values > -1) & (values < 0)] = 0
        self.h = torch.tensor(values, requires_grad=not wide)
        self.adjacency = torch.tensor(adjacency(self.graph))
        self.edge_index = self.adjacency.T.nonzero().T
        self.probe = Probe()
        rows = as_rows(sparse.csr_array(values), PLACE) if wide else self.h
        self.neighbors = neighbors = Neighborhoods(
            self.graph.structure.incoming, PLACE, rows, not directed
        )
        self.output = self.layer(rows, neighbors, self.probe)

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
