"""What a module's output is taken for, and what is said where it cannot be used."""

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from torch import nn

import explorer
from explorer.api.wrapping import model_and_data
from explorer.graph.roles import TEST, UNUSED
from explorer.work import finish
from tests.gnn.wrapped.modules import (
    WIDTH,
    GraphClassifier,
    Two,
    gat,
    gnn,
    graph_data,
    node_data,
    node_model,
    own_output,
)
from tests.gnn.wrapped.test_traces import pooled


def looked_at(module, data, **choices):
    model, converted = model_and_data(explorer.wrap(module, **choices), data)
    return model.profile.remark, finish(model.apply(converted))


@pytest.mark.parametrize(
    ("end", "chances", "words"),
    [
        (lambda h: h, lambda h: h.softmax(1), "as logits of 3 classes"),
        (lambda h: h.log_softmax(1), torch.exp, "as log-probabilities of 3 classes"),
        (lambda h: h.softmax(1), lambda h: h, "as probabilities of 3 classes"),
    ],
)
def test_class_probabilities_are_the_modules_own(end, chances, words):
    module, data = gat(end=end), node_data()
    remark, trace = looked_at(module, data)
    own = chances(torch.tensor(own_output(module, data.x, data.edge_index)))
    assert_allclose(trace.probabilities, own, atol=1e-5)
    assert words in remark
    assert "Two(x, edge_index)" in remark
    assert np.array_equal(trace.task.labels, data.y)
    assert np.array_equal(trace.task.parts == TEST, data.test_mask)


@pytest.mark.parametrize(
    ("end", "chances", "words"),
    [
        (lambda h: 0.5 + h[:, 0] / 1000, torch.sigmoid, "as the logit of"),  # though from 0 to 1
        (lambda h: h.sigmoid().squeeze(), lambda h: h, "as the probability of"),
    ],
)
def test_one_number_for_two_classes(end, chances, words):
    module, graphs = GraphClassifier(1, end), graph_data(label=lambda at: torch.tensor([at % 2.0]))
    remark, trace = looked_at(module, graphs)
    own = chances(torch.tensor(pooled(module, graphs)))
    assert_allclose(trace.graph_probabilities[:, 1], own, atol=1e-5)
    assert words in remark
    assert (trace.task.parts == UNUSED).all()  # the data has no split, and none is made up


def test_a_quantity_stays_in_the_modules_units():
    module, graphs = GraphClassifier(1), graph_data(label=lambda at: torch.tensor([at * 0.7]))
    remark, trace = looked_at(module, graphs)
    assert "as a quantity" in remark
    assert_allclose(trace.graph_predictions, pooled(module, graphs)[:, 0], atol=1e-4)
    assert_allclose(trace.task.labels, np.arange(7) * 0.7, rtol=1e-6)


def test_of_several_targets_one_is_shown():
    module = GraphClassifier(2)
    graphs = graph_data(label=lambda at: torch.tensor([[at * 0.7, at * 1.1]]))
    remark, trace = looked_at(module, graphs, target="target 2")
    assert "Of its 2 targets, ‘target 2’ is shown" in remark
    assert_allclose(trace.graph_predictions, pooled(module, graphs)[:, 1], atol=1e-4)


def test_a_wide_output_is_embeddings_unless_the_user_says_otherwise():
    module = Two(gnn.GCNConv(WIDTH, 4), gnn.GCNConv(4, 12), nn.functional.normalize)
    data = node_data()
    remark, trace = looked_at(module, data)
    assert "as embeddings, since it has 12 columns and ‘target’ only 3 classes" in remark
    assert not trace.predicts_nodes
    assert_allclose(trace.embeddings[-1], own_output(module, data.x, data.edge_index), atol=1e-5)
    assert looked_at(module, data, output="logits")[1].scores.shape == (14, 12)


def test_a_class_that_the_data_lacks_keeps_its_column():
    data = node_data()
    data.y[data.y == 1] = 2
    assert np.array_equal(looked_at(gat(), data)[1].task.labels, data.y)


def test_without_labels_the_output_means_what_it_did_with_them():
    model = explorer.wrap(GraphClassifier(1))
    graphs = graph_data(label=lambda at: torch.tensor([at % 2]))
    labeled = explorer.apply(model, graphs).graph_probabilities
    del graphs[2].y
    assert_allclose(explorer.apply(model, graphs[2]).graph_probabilities[0], labeled[2], atol=1e-5)


@pytest.mark.parametrize("extra", [slice(0, 5), slice(None)])
def test_repeated_edges_reach_the_module_as_often_as_they_were_listed(extra):
    data, module = node_data(), gat()
    edge_index = torch.hstack([data.edge_index, data.edge_index[:, extra]])
    weights = torch.hstack([data.edge_weight, data.edge_weight[extra]])
    data = type(data)(x=data.x, edge_index=edge_index, edge_weight=weights)
    remark, trace = looked_at(module, data)
    assert_allclose(trace.scores, own_output(module, data.x, edge_index), atol=1e-5)
    assert "mean of their values" in remark
    first = trace.attention[0]
    assert len(set(zip(first.source, first.target, strict=True))) == len(first.weight)
    assert_allclose(np.bincount(first.target, first.weight[:, 0]), 1, atol=1e-5)
    module, output = node_model("cached gcn")
    assert_allclose(looked_at(module, data)[1].scores, output(data), atol=1e-5)


@pytest.mark.parametrize(
    ("module", "choices", "words"),
    [
        (
            Two(gnn.GCNConv(9, 4), gnn.GCNConv(4, 3)),
            {},
            r"Two raised RuntimeError in forward \(modules.py, line \d+\): .*mat1 and mat2",
        ),
        (gat(end=lambda h: {"out": h}), {}, "returns a dict"),
        (gat(end=lambda h: h[:5]), {}, r"shape \(5, 3\) for a graph of 14 nodes"),
        (gat(end=lambda h: h.log()), {}, "NaN or infinity"),
        (gat(), {"layers": ["third"]}, "'third' is no part of Two. It has: first"),
        (gat(), {"output": "odds"}, "Choose from: logits"),
        (gat(), {"output": "quantity"}, "A quantity is one number"),
        (gat(), {"target": "age"}, "no target 'age'"),
        (gat(), {"call": lambda module, x, edge_index, time: 0}, "`call` takes `time`"),
        (gat().state_dict(), {}, "Load these weights into your model first"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(module, choices, words):
    with pytest.raises(explorer.InputError, match=words):
        looked_at(module, node_data(), **choices)
