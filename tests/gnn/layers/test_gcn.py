import pytest
import torch

from tests.gnn.layers.harness import INPUTS, POSITIVE, SIGNED, WIDTH, Case
from tests.pyg import pyg


@pytest.mark.parametrize("weights", [None, SIGNED])
def test_against_the_formula(directed, wide, weights):
    case = Case("gcn", directed, wide, weights)
    closed = case.w + torch.diag(1 - case.adjacency.diagonal())
    root = torch.diag(closed.abs().sum(dim=1).rsqrt())
    summed = root @ closed @ root @ case.h @ case.layer.weight
    case.assert_matches(torch.tanh(summed + case.layer.bias))


@pytest.mark.parametrize("weights", [None, POSITIVE])
def test_against_pyg(directed, weights):
    case = Case("gcn", directed, weights=weights)
    peer = pyg.nn.GCNConv(INPUTS, WIDTH).double()
    peer.lin.weight.data, peer.bias.data = case.layer.weight.T, case.layer.bias
    out = peer(case.h, case.edge_index, case.per_edge(case.w))
    case.assert_matches(torch.tanh(out), weights=False)


def test_edges_that_weigh_nothing_carry_nothing():
    case = Case("gcn", weights=(0, 0))
    own = (1 - case.adjacency.diagonal())[:, None] * case.h
    case.assert_matches(torch.tanh(own @ case.layer.weight + case.layer.bias))
