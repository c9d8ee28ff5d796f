import pytest
import torch
from torch.func import functional_call
from torch.nn.functional import normalize

from explorer.gnn.ops import recurrence
from explorer.gnn.probe import Probe
from tests.gnn.layers.harness import INPUTS, SIGNED, WIDTH, Case
from tests.pyg import pyg


@pytest.mark.parametrize("order", ["before", "after", "none"])
@pytest.mark.parametrize("weights", [None, SIGNED])
def test_against_the_formula(directed, wide, order, weights):
    case = Case("sage", directed, wide, weights, normalize=order)
    mean = normalize(case.w, p=1) @ case.h
    z = torch.cat([case.h, mean], dim=1)
    if order == "before":
        z = normalize(z)
    out = torch.tanh(z @ case.layer.linear.weight + case.layer.linear.bias)
    case.assert_matches(normalize(out) if order == "after" else out)


def test_against_pyg(directed):
    case = Case("sage", directed, normalize="none")
    peer = pyg.nn.SAGEConv(INPUTS, WIDTH).double()
    peer.lin_r.weight.data, peer.lin_l.weight.data = case.layer.linear.weight.T.split(INPUTS, dim=1)
    peer.lin_l.bias.data = case.layer.linear.bias
    case.assert_matches(torch.tanh(peer(case.h, case.edge_index)), weights=False)


def update(case, around):
    z = normalize(torch.cat([case.h, around], dim=1))
    return torch.tanh(z @ case.layer.linear.weight + case.layer.linear.bias)


def test_max_pool_against_the_formula(directed, wide):
    case = Case("sage", directed, wide, aggregator="max")
    pool = case.layer.aggregate.pool
    messages = torch.tanh(case.h @ pool.weight + pool.bias)
    case.assert_matches(update(case, case.pooled(messages, "max")))


@pytest.mark.parametrize("long", [1, 99], ids=["as for a hub", "turn by turn"])
def test_lstm_against_torchs_on_the_same_order(directed, wide, long, monkeypatch):
    monkeypatch.setattr(recurrence, "_LONG", long)
    case = Case("sage", directed, wide, aggregator="lstm")
    ours, peer = case.layer.aggregate, torch.nn.LSTM(INPUTS, WIDTH).double()
    weights = {
        "weight_ih_l0": ours.read.weight.T,
        "weight_hh_l0": ours.recur.T,
        "bias_ih_l0": ours.read.bias,
        "bias_hh_l0": torch.zeros_like(ours.read.bias),
    }
    states, shuffled = [], False
    for node in range(len(case.h)):
        probe = Probe(node)
        case.layer(case.h, case.neighbors, probe)
        neighbors = probe.steps["neighbors"][probe.steps["order"].argsort()].tolist()
        assert sorted(neighbors) == case.adjacency[node].nonzero().flatten().tolist()
        shuffled |= neighbors != sorted(neighbors)
        read = functional_call(peer, weights, case.h[neighbors])[0] if neighbors else None
        states.append(torch.zeros(WIDTH) if read is None else read[-1])
    assert shuffled
    case.assert_matches(update(case, torch.stack(states)))
