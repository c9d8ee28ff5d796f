import pytest
import torch
from torch.nn.functional import leaky_relu
from torch_geometric.nn import GATConv

from tests.gnn.layers.harness import INPUTS, WIDTH, Case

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


def test_against_pyg(directed):
    case = Case("gat", directed, heads=HEADS)
    peer = GATConv(INPUTS, WIDTH, HEADS).double()
    peer.lin.weight.data, peer.bias.data = case.layer.weight.T, case.layer.bias
    peer.att_dst.data, peer.att_src.data = case.layer.a_own[None], case.layer.a_neighbor[None]
    out, ((source, target), alpha) = peer(case.h, case.edge_index, return_attention_weights=True)
    by_target = torch.argsort(target * len(case.h) + source)
    torch.testing.assert_close(case.probe.per_edge["attention"].T, alpha[by_target])
    case.assert_matches(torch.tanh(out), weights=False)
