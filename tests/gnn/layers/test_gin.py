import pytest
import torch
from torch.nn.functional import normalize

from tests.gnn.layers.harness import SIGNED, Case
from tests.pyg import pyg


def mlp(layer, z, act=torch.tanh):
    for linear in layer.mlp:
        z = act(z @ linear.weight + linear.bias)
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


@pytest.mark.parametrize("how", ["sum", "mean"])
def test_weights_against_the_formula(directed, wide, how):
    case = Case("gin", directed, wide, SIGNED, aggregation=how)
    w = case.w if how == "sum" else normalize(case.w, p=1)
    case.assert_matches(mlp(case.layer, (1 + case.layer.eps) * case.h + w @ case.h))


def embedded(case):
    return case.h @ case.layer.embed.weight + case.layer.embed.bias


@pytest.mark.parametrize("weights", [None, SIGNED])
@pytest.mark.parametrize("how", ["sum", "mean"])
def test_edge_vectors_against_the_formula(directed, wide, weights, how):
    case = Case("gin", directed, wide, weights, vectors=True, aggregation=how, train_epsilon=True)
    layer, h = case.layer, embedded(case)
    messages = torch.tanh(h + case.x @ layer.edge.weight + layer.edge.bias)  # (v, u, d)
    w = case.w if how == "sum" else normalize(case.w, p=1)
    case.assert_matches(mlp(layer, (1 + layer.eps) * h + (w[..., None] * messages).sum(1)))


@pytest.mark.parametrize("how", ["sum", "mean", "max"])
def test_edge_vectors_against_pygs_gine(directed, how):
    case = Case("gin", directed, vectors=True, aggregation=how, activation="relu")
    layer = case.layer
    peer = pyg.nn.GINEConv(lambda z: mlp(layer, z, torch.relu), aggr=how).double()
    peer.eps.fill_(layer.eps.item())
    x = case.per_edge(case.x) @ layer.edge.weight + layer.edge.bias
    case.assert_matches(peer(embedded(case), case.edge_index, x))
