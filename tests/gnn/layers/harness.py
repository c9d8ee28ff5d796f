"""Run one layer in float64, and hold its output and gradients against a reference."""

import numpy as np
import torch
from scipy import sparse

from explorer import Graph
from explorer.gnn.layers import LAYERS
from explorer.gnn.neighborhoods import Neighborhoods
from explorer.gnn.parts import Probe, Slot
from explorer.gnn.rows import as_rows
from explorer.runs.settings import Settings
from tests.support import adjacency, random_graph

INPUTS, WIDTH = 6, 4


class Case:
    """A layer with random weights on a graph with loops and isolated nodes."""

    def __init__(self, model, directed=False, wide=False, **choices):
        edges = [*random_graph(13, 22, directed=True).edges, (2, 2)]
        self.graph = Graph.from_edges(edges, 14, directed=directed)
        random = torch.Generator().manual_seed(0)
        settings = Settings.for_model(model, width=WIDTH, activation="tanh", **choices)
        self.layer = LAYERS[model](settings, Slot(INPUTS, None, random)).double().eval()
        for weights in self.layer.parameters():
            weights.data.normal_(generator=random)
        values = np.random.default_rng(0).normal(size=(14, INPUTS))
        values[values < -0.3] = 0
        self.h = torch.tensor(values, requires_grad=not wide)
        self.adjacency = torch.tensor(adjacency(self.graph))
        self.edge_index = self.adjacency.T.nonzero().T
        self.probe = Probe()
        rows = as_rows(sparse.csr_array(values), torch.float64) if wide else self.h
        neighbors = Neighborhoods(self.graph.structure.incoming, torch.float64)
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
