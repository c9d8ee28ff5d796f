import pytest
import torch
from torch.nn.functional import leaky_relu

from tests.gnn.layers.harness import INPUTS, WIDTH, Case
from tests.pyg import pyg

HEADS = 3


@pytest.mark.parametrize("separate", [False, True])
def test_against_the_formula(directed, wide, separate):
    case = Case("gat", directed, wide, heads=HEADS, separate_features=separate)
    layer = case.layer
    attends = (case.adjacency + torch.eye(len(case.h))) > 0
    heads = []
    for head in range(HEADS):
        columns = slice(head * WIDTH, (head + 1) * WIDTH)
        wh = case.h @ layer.weight[:, columns]
        e = leaky_relu((wh @ layer.a_own[head])[:, None] + wh @ layer.a_neighbor[head], 0.2)
        alpha = e.masked_fill(~attends, -torch.inf).softmax(dim=1)
        heads.append(alpha @ (case.h @ layer.feature_weight[:, columns] if separate else wh))
    case.assert_matches(torch.tanh(torch.cat(heads, dim=1) + layer.bias))


def assert_matches_peer(case, peer):
    out, ((source, target), alpha) = peer(case.h, case.edge_index, return_attention_weights=True)
    by_target = torch.argsort(target * len(case.h) + source)
    torch.testing.assert_close(case.probe.attention, alpha[by_target])
    case.assert_matches(torch.tanh(out), weights=False)


@pytest.mark.parametrize("join", ["concatenate", "average"])
def test_against_pyg(directed, join):
    case = Case("gat", directed, heads=HEADS, join_heads=join)
    peer = pyg.nn.GATConv(INPUTS, WIDTH, HEADS, concat=join == "concatenate").double()
    peer.lin.weight.data, peer.bias.data = case.layer.weight.T, case.layer.bias
    peer.att_dst.data, peer.att_src.data = case.layer.a_own[None], case.layer.a_neighbor[None]
    assert_matches_peer(case, peer)


def test_gatv2_against_the_formula(directed, wide):
    case = Case("gat", directed, wide, heads=HEADS, gatv2=True, join_heads="average")
    layer = case.layer
    attends = (case.adjacency + torch.eye(len(case.h))) > 0
    heads = []
    for head in range(HEADS):
        columns = slice(head * WIDTH, (head + 1) * WIDTH)
        own, wh = case.h @ layer.own_weight[:, columns], case.h @ layer.weight[:, columns]
        e = leaky_relu(own[:, None] + wh, 0.2) @ layer.a[head]
        heads.append(e.masked_fill(~attends, -torch.inf).softmax(dim=1) @ wh)
    case.assert_matches(torch.tanh(sum(heads) / HEADS + layer.bias))


def test_gatv2_against_pyg(directed):
    case = Case("gat", directed, heads=HEADS, gatv2=True)
    peer = pyg.nn.GATv2Conv(INPUTS, WIDTH, HEADS, bias=False).double()
    peer.lin_l.weight.data, peer.lin_r.weight.data = case.layer.weight.T, case.layer.own_weight.T
    peer.att.data, peer.bias = case.layer.a[None], case.layer.bias
    assert_matches_peer(case, peer)


def test_huge_scores_do_not_overflow_the_softmax():
    case = Case("gat", heads=HEADS)
    case.layer(case.h * 1e6, case.neighbors, case.probe)
    totals = torch.zeros(len(case.h), HEADS).double()
    totals.index_add_(0, torch.tensor(case.neighbors.with_self.targets), case.probe.attention)
    torch.testing.assert_close(totals, torch.ones_like(totals))
