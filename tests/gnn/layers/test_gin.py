import pytest
import torch

from tests.gnn.layers.harness import Case
from tests.pyg import pyg


def mlp(layer, z):
    for linear in layer.mlp:
        z = torch.tanh(z @ linear.weight + linear.bias)
    return z


@pytest.mark.parametrize("how", ["sum", "mean", "max"])
def test_against_the_formula(directed, wide, how):
    case = Case("gin", directed, wide, train_epsilon=True, mlp_layers=3, aggregation=how)
    case.assert_matches(mlp(case.layer, (1 + case.layer.eps) * case.h + case.pooled(case.h, how)))


@pytest.mark.parametrize("how", ["sum", "mean", "max"])
def test_against_pyg(directed, how):
    case = Case("gin", directed, aggregation=how)
    peer = pyg.nn.GINConv(lambda z: mlp(case.layer, z), aggr=how).double()
    peer.eps.fill_(case.layer.eps.item())
    case.assert_matches(peer(case.h, case.edge_index))
