"""A wrapped module's Trace is what the module itself computes."""

import copy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from torch import nn

import explorer
from explorer.api.wrapping import model_and_data
from explorer.models.intervention import Intervention
from explorer.work import finish
from tests.gnn.wrapped.modules import (
    CLASSES,
    NODE_MODELS,
    WIDTH,
    Dense,
    GraphClassifier,
    Two,
    gat,
    gnn,
    graph_data,
    node_data,
    node_model,
    own_output,
    without,
)
from tests.pyg import pyg

CLOSE = {"rtol": 1e-4, "atol": 1e-5}


def pooled(module, graphs):
    batch = pyg.data.Batch.from_data_list(graphs)
    return own_output(module, batch.x, batch.edge_index, batch.edge_attr, batch.batch)


def log_odds(scores, label):
    return scores[label] - np.logaddexp.reduce(np.delete(scores.astype(float), label))


@pytest.mark.parametrize(
    ("name", "directed"),
    [(name, at % 2 == 1) for at, name in enumerate(NODE_MODELS)] + [("cached gcn", True)],
)
def test_scores_are_the_modules_own_and_effects_those_of_deleting_the_edge(name, directed):
    (module, output), data = node_model(name), node_data(directed=directed)
    if "cached" in name or name in ("appnp", "a lone layer"):
        module(data.x, data.edge_index)  # fills the cache
    model, whole = explorer.wrap(module), output(data)
    assert_allclose(explorer.apply(model, data).scores, whole, **CLOSE)
    why, label = explorer.explain(model, data, node=1), whole[1].argmax()
    assert np.abs(why.effects).max() > 1e-4
    for (source, target), effect in zip(why.edges[:6].tolist(), why.effects, strict=False):
        after = output(without(data, source, target, directed))
        assert effect == pytest.approx(
            log_odds(whole[1], label) - log_odds(after[1], label), abs=2e-4
        )


@pytest.mark.parametrize("layer", [gnn.GATConv, gnn.GATv2Conv, gnn.TransformerConv])
def test_embeddings_and_attention_are_the_layers_own(layer):
    module, data = gat(layer).eval(), node_data(directed=True)
    trace, rows = explorer.apply(module, data), data.x
    assert np.array_equal(trace.embeddings[0], data.x)
    for depth, conv in enumerate([module.first, module.second]):
        rows, (ends, weights) = conv(rows, data.edge_index, return_attention_weights=True)
        assert_allclose(trace.embeddings[depth + 1], rows.detach(), **CLOSE)
        order, found = (ends[1] * 100 + ends[0]).argsort(), trace.attention[depth]
        assert np.array_equal([found.source, found.target], ends[:, order])
        assert_allclose(found.weight, weights[order].detach(), **CLOSE)
        rows = rows.relu()


def test_a_head_that_is_switched_off_sends_nothing():
    module, data = gat(), node_data()
    silenced = copy.deepcopy(module)
    silenced.first.lin.weight.data[4:8] = 0
    masked = explorer.apply(module, data, masked_heads=[(0, 1)])
    assert_allclose(masked.scores, own_output(silenced, data.x, data.edge_index), **CLOSE)


def test_a_graph_classifier_gives_a_row_per_graph_in_one_call_or_many(monkeypatch):
    module, graphs = GraphClassifier(), graph_data()
    whole = explorer.apply(module, graphs)
    assert_allclose(whole.graph_scores, pooled(module, graphs), **CLOSE)
    readouts = torch.tensor(whole.graph_embeddings)
    assert_allclose(own_output(module.head, readouts), whole.graph_scores, **CLOSE)
    assert_allclose(explorer.apply(module, graphs[3]).graph_scores[0], whole.outputs[3], **CLOSE)
    monkeypatch.setattr("explorer.gnn.wrapped.trial._MOST_NODES", 20)
    pieces = explorer.apply(module, graphs)
    assert_allclose(pieces.outputs, whole.outputs, **CLOSE)
    assert np.array_equal(pieces.attention[0].source, whole.attention[0].source)
    why, label = explorer.explain(module, graphs[6]), whole.outputs[6].argmax()
    after = pooled(module, [without(graphs[6], *why.edges[0].tolist(), False)])[0]
    fall = log_odds(whole.outputs[6], label) - log_odds(after, label)
    assert why.effects[0] == pytest.approx(fall, abs=2e-4)


@pytest.mark.parametrize("end", [lambda h: h.mean(dim=0), lambda h: h - h.mean(dim=0)])
def test_a_module_that_mixes_all_its_nodes_gets_one_graph_at_a_time(end):
    module, graphs = gat(end=end), graph_data()
    alone = np.vstack([own_output(module, each.x, each.edge_index) for each in graphs])
    assert_allclose(explorer.apply(module, graphs).outputs, alone, **CLOSE)


def test_layers_after_pooling_are_left_out_and_named():
    class Pooling(nn.Module):
        def __init__(self):
            super().__init__()
            self.before, self.after = gnn.GraphConv(WIDTH, 6), gnn.GraphConv(6, CLASSES)
            self.pool = gnn.TopKPooling(6, 0.5)

        def forward(self, data):
            x = self.before(data.x, data.edge_index)
            x, edge_index, _, batch, *_ = self.pool(x, data.edge_index, batch=data.batch)
            return gnn.global_max_pool(self.after(x, edge_index), batch)

    module, graphs = Pooling(), graph_data()
    model, data = model_and_data(module, graphs)
    assert (model.depth, "no row per node: after" in model.profile.remark) == (1, True)
    own = own_output(module, pyg.data.Batch.from_data_list(graphs))
    assert_allclose(finish(model.apply(data)).outputs, own, **CLOSE)


def test_a_plain_module_is_called_as_the_user_says():
    module, data = Dense(), node_data(directed=True)
    matrix = pyg.utils.to_dense_adj(data.edge_index, None, data.edge_weight, data.num_nodes)[0].T
    with pytest.raises(explorer.InputError, match=r"takes `adj`.*call=lambda module, x, adjacency"):
        explorer.apply(module, data)
    model = explorer.wrap(module, call=lambda m, x, adjacency: m(x, adjacency), layers=["first"])
    trace = explorer.apply(model, data)
    assert_allclose(trace.scores, own_output(module, data.x, matrix), **CLOSE)
    assert len(trace.embeddings) == 2
    assert_allclose(trace.embeddings[1], own_output(module.first, matrix @ data.x), **CLOSE)


def test_it_needs_no_pyg():
    program = """
import sys, torch, explorer
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = torch.nn.Linear(2, 2)
    def forward(self, data):
        return self.linear(data.x.index_add(0, data.edge_index[1], data.x[data.edge_index[0]]))
net, graph = Net(), explorer.Graph.from_edges([(0, 1)], features=[[1, 2], [3, 4]])
own = net.linear(torch.tensor([[4.0, 6.0]] * 2))
assert torch.allclose(torch.tensor(explorer.apply(net, graph).scores), own)
assert len(explorer.explain(net, graph, 0).edges) == 1 and "torch_geometric" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "x",
    [
        torch.arange(14),
        2**40 + torch.arange(14)[:, None],
        1e9 + torch.arange(14, dtype=torch.float64)[:, None] / 7,
        torch.linspace(0, 900, 28, dtype=torch.bfloat16).view(14, 2),
    ],
)
def test_the_module_is_given_the_users_own_x_also_after_an_edit(x):
    seen, data = [], node_data()
    data.x = x

    def call(module, x):
        seen.append(x)
        return module(torch.ones(len(x), 1))

    model, graph = model_and_data(explorer.wrap(nn.Linear(1, CLASSES), call=call), data)
    finish(model.apply(graph, None, Intervention(nodes=(0,))))
    assert [each.dtype for each in seen] == [x.dtype] * 2
    assert seen[0].equal(x)
    assert seen[1].equal(x[1:])


def test_labels_of_a_file_are_one_hot_as_in_to_pyg_also_after_an_edit(data_folder):
    mutag, module = explorer.load("mutag"), GraphClassifier(2, width=7, edge_width=4)
    model, graphs = explorer.wrap(module), mutag.to_pyg()
    assert_allclose(explorer.apply(model, mutag).outputs, pooled(module, graphs), **CLOSE)
    cut = mutag[5].keeping_edges(np.arange(1, mutag[5].edge_count))
    own = pooled(module, [without(graphs[5], *mutag[5].edges[0].tolist(), False)])
    assert_allclose(explorer.apply(model, cut).outputs, own, **CLOSE)


def test_a_drawn_edge_weighs_one_and_has_a_vector_of_zeros():
    data = node_data()
    graph = explorer.Graph.from_pyg(data)
    columns = {name: np.r_[column, np.nan] for name, column in graph.edge_attributes.items()}
    drawn = replace(graph.structure, edges=np.vstack([graph.edges, [[3, 13]]]).astype(np.int32))
    data.edge_index = torch.hstack([data.edge_index, torch.tensor([[3, 13], [13, 3]])])
    data.edge_weight = torch.hstack([data.edge_weight, torch.ones(2)])
    data.edge_attr = torch.vstack([data.edge_attr, torch.zeros(2, 2)])
    for module, output in map(node_model, ["cached gcn", "transformer"]):
        trace = explorer.apply(module, replace(graph, structure=drawn, edge_attributes=columns))
        assert_allclose(trace.scores, output(data), **CLOSE)


def test_double_is_float64_where_the_module_allows_it():
    data, stubborn = node_data(), Two(gnn.GCNConv(WIDTH, 4), gnn.GCNConv(4, CLASSES))
    assert explorer.apply(gat(), data, double=True).embeddings[2].dtype == np.float64
    model = explorer.wrap(stubborn, call=lambda m, x, edge_index: m(x.float(), edge_index))
    assert explorer.apply(model, data, double=True).embeddings[2].dtype == np.float32


def test_a_graphs_own_values_stay_with_it_through_edits():
    def call(module, data):
        return module(data.x, data.edge_index, data.edge_attr, data.batch) * data.u

    module, graphs = GraphClassifier(), graph_data()
    for at, each in enumerate(graphs):
        each.u = torch.tensor([[1.0, 2.0, 3.0]]) + at
    model, data = model_and_data(explorer.wrap(module, call=call), graphs)
    after = finish(model.apply(data[4], None, Intervention(edges=(0,))))
    cut = without(graphs[4], *data[4].edges[0].tolist(), False)
    assert_allclose(after.outputs, pooled(module, [cut]) * [5, 6, 7], **CLOSE)
    assert len(explorer.explain(explorer.wrap(module, call=call), graphs[4]).edges)


def test_a_module_without_edges_is_given_just_x():
    module, data = nn.Sequential(nn.Linear(WIDTH, 4), nn.ReLU(), nn.Linear(4, CLASSES)), node_data()
    trace = explorer.apply(module, data)
    assert_allclose(trace.scores, own_output(module, data.x), **CLOSE)
    assert len(trace.embeddings) == 3
