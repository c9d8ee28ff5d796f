import torch

from tests.gnn.layers.harness import INPUTS, WIDTH, Case
from tests.pyg import pyg


def test_against_the_formula(directed, wide):
    case = Case("gcn", directed, wide)
    closed = (case.adjacency + torch.eye(len(case.h))).clamp_max(1)
    root = torch.diag(closed.sum(dim=1).rsqrt())
    summed = root @ closed @ root @ case.h @ case.layer.weight
    case.assert_matches(torch.tanh(summed + case.layer.bias))


def test_against_pyg(directed):
    case = Case("gcn", directed)
    peer = pyg.nn.GCNConv(INPUTS, WIDTH).double()
    peer.lin.weight.data, peer.bias.data = case.layer.weight.T, case.layer.bias
    case.assert_matches(torch.tanh(peer(case.h, case.edge_index)), weights=False)
