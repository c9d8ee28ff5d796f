import pytest
import torch
from torch.nn.functional import normalize
from torch_geometric.nn import SAGEConv

from tests.gnn.layers.harness import INPUTS, WIDTH, Case


@pytest.mark.parametrize("order", ["before", "after", "none"])
def test_against_the_formula(directed, wide, order):
    case = Case("sage", directed, wide, normalize=order)
    mean = case.adjacency @ case.h / case.adjacency.sum(1, keepdim=True).clamp_min(1)
    z = torch.cat([case.h, mean], dim=1)
    if order == "before":
        z = normalize(z)
    out = torch.tanh(z @ case.layer.linear.weight + case.layer.linear.bias)
    case.assert_matches(normalize(out) if order == "after" else out)


def test_against_pyg(directed):
    case = Case("sage", directed, normalize="none")
    peer = SAGEConv(INPUTS, WIDTH).double()
    peer.lin_r.weight.data, peer.lin_l.weight.data = case.layer.linear.weight.T.split(INPUTS, dim=1)
    peer.lin_l.bias.data = case.layer.linear.bias
    case.assert_matches(torch.tanh(peer(case.h, case.edge_index)), weights=False)
