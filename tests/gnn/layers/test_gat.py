import pytest
import torch
from torch.nn.functional import leaky_relu

from tests.gnn.layers.harness import EDGE_INPUTS, INPUTS, WIDTH, Case
from tests.pyg import pyg

HEADS = 3


@pytest.mark.parametrize("separate", [False, True])
@pytest.mark.parametrize("vectors", [False, True])
def test_against_the_formula(directed, wide, separate, vectors):
    case = Case("gat", directed, wide, vectors=vectors, heads=HEADS, separate_features=separate)
    layer = case.layer
    attends = (case.adjacency + torch.eye(len(case.h))) > 0
    heads = []
    for head in range(HEADS):
        columns = slice(head * WIDTH, (head + 1) * WIDTH)
        wh = case.h @ layer.weight[:, columns]
        on_edge = case.x @ layer.edge_weight[:, columns] @ layer.a_edge[head] if vectors else 0
        e = leaky_relu(
            (wh @ layer.a_own[head])[:, None] + wh @ layer.a_neighbor[head] + on_edge, 0.2
        )
        alpha = e.masked_fill(~attends, -torch.inf).softmax(dim=1)
        heads.append(alpha @ (case.h @ layer.feature_weight[:, columns] if separate else wh))
    case.assert_matches(torch.tanh(torch.cat(heads, dim=1) + layer.bias))


def assert_matches_peer(case, peer):
    edges, x = case.edge_index, None
    if case.layer.edge_weight is not None:  # PyG would overwrite a self-loop's own vector
        edges = pyg.utils.add_remaining_self_loops(edges, num_nodes=len(case.h))[0]
        x, peer.add_self_loops = case.per_edge(case.x, edges), False
        peer.lin_edge.weight.data = case.layer.edge_weight.T
    out, ((source, target), alpha) = peer(case.h, edges, x, return_attention_weights=True)
    by_target = torch.argsort(target * len(case.h) + source)
    torch.testing.assert_close(case.probe.attention, alpha[by_target])
    case.assert_matches(torch.tanh(out), weights=False)


@pytest.mark.parametrize("join", ["concatenate", "average"])
@pytest.mark.parametrize("vectors", [False, True])
def test_against_pyg(directed, join, vectors):
    case = Case("gat", directed, vectors=vectors, heads=HEADS, join_heads=join)
    peer = pyg.nn.GATConv(
        INPUTS, WIDTH, HEADS, concat=join == "concatenate", edge_dim=EDGE_INPUTS
    ).double()
    if vectors:
        peer.att_edge.data = case.layer.a_edge[None]
    peer.lin.weight.data, peer.bias.data = case.layer.weight.T, case.layer.bias
    peer.att_dst.data, peer.att_src.data = case.layer.a_own[None], case.layer.a_neighbor[None]
    assert_matches_peer(case, peer)


@pytest.mark.parametrize("vectors", [False, True])
def test_gatv2_against_the_formula(directed, wide, vectors):
    case = Case(
        "gat", directed, wide, vectors=vectors, heads=HEADS, gatv2=True, join_heads="average"
    )
    layer = case.layer
    attends = (case.adjacency + torch.eye(len(case.h))) > 0
    heads = []
    for head in range(HEADS):
        columns = slice(head * WIDTH, (head + 1) * WIDTH)
        own, wh = case.h @ layer.own_weight[:, columns], case.h @ layer.weight[:, columns]
        on_edge = case.x @ layer.edge_weight[:, columns] if vectors else 0
        e = leaky_relu(own[:, None] + wh + on_edge, 0.2) @ layer.a[head]
        heads.append(e.masked_fill(~attends, -torch.inf).softmax(dim=1) @ wh)
    case.assert_matches(torch.tanh(sum(heads) / HEADS + layer.bias))


@pytest.mark.parametrize("vectors", [False, True])
def test_gatv2_against_pyg(directed, vectors):
    case = Case("gat", directed, vectors=vectors, heads=HEADS, gatv2=True)
    peer = pyg.nn.GATv2Conv(INPUTS, WIDTH, HEADS, bias=False, edge_dim=EDGE_INPUTS).double()
    peer.lin_l.weight.data, peer.lin_r.weight.data = case.layer.weight.T, case.layer.own_weight.T
    peer.att.data, peer.bias = case.layer.a[None], case.layer.bias
    assert_matches_peer(case, peer)


def test_huge_scores_do_not_overflow_the_softmax():
    case = Case("gat", heads=HEADS)
    case.layer(case.h * 1e6, case.neighbors, case.probe)
    totals = torch.zeros(len(case.h), HEADS).double()
    totals.index_add_(0, torch.tensor(case.neighbors.with_self.targets), case.probe.attention)
    torch.testing.assert_close(totals, torch.ones_like(totals))
