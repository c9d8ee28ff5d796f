import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial import KDTree

import explorer
from explorer import apply
from explorer.arrays import dense
from explorer.models.kinds import settings_for
from explorer.runs.untrained import untrained_run
from tests.support import random_graph


def leaky(values):
    return np.where(values > 0, values, 0.2 * values)


def redo_sage(step, weights, settings):
    if settings.aggregator == "mean":
        yield "aggregated", step["neighbor inputs"].mean(axis=0)
    if settings.aggregator == "max":
        pooled = step["neighbor inputs"] @ weights["aggregate.pool.weight"]
        yield "messages", np.tanh(pooled + weights["aggregate.pool.bias"])
        yield "aggregated", step["messages"].max(axis=0)
    yield "concatenated", np.r_[step["input"], step["aggregated"]]
    yield "normalized", step["concatenated"] / np.linalg.norm(step["concatenated"])
    yield "transformed", step["normalized"] @ weights["linear.weight"] + weights["linear.bias"]


def redo_gat(step, weights, settings):
    shape = step["projected"].shape
    yield "projected", (step["neighbor inputs"] @ weights["weight"]).reshape(shape)
    if settings.gatv2:
        yield "own projected", (step["input"] @ weights["own_weight"]).reshape(shape[1:])
        yield "paired", step["own projected"] + step["projected"]
        yield "rectified", leaky(step["paired"])
        yield "score", (step["rectified"] * weights["a"]).sum(axis=2)
    else:
        own = (step["input"] @ weights["weight"]).reshape(shape[1:])
        yield "own score", (own * weights["a_own"]).sum(axis=1)
        yield "neighbor score", (step["projected"] * weights["a_neighbor"]).sum(axis=2)
        yield "score", step["own score"] + step["neighbor score"]
        yield "rectified", leaky(step["score"])
    odds = np.exp(step["score" if settings.gatv2 else "rectified"])
    yield "attention", odds / odds.sum(axis=0)
    features = weights.get("feature_weight", weights["weight"])
    yield "messages", (step["neighbor inputs"] @ features).reshape(shape)
    yield "heads", (step["attention"][..., None] * step["messages"]).sum(axis=0)
    yield "aggregated", step["heads"].reshape(-1, len(weights["bias"])).mean(axis=0)
    yield "transformed", step["aggregated"] + weights["bias"]


def redo_gin(step, weights, settings):
    yield "own", (1 + float(weights["eps"])) * step["input"]
    yield "aggregated", getattr(np, settings.aggregation)(step["neighbor inputs"], axis=0)
    yield "combined", step["own"] + step["aggregated"]
    yield "mlp 1", np.tanh(step["combined"] @ weights["mlp.0.weight"] + weights["mlp.0.bias"])
    yield "transformed", step["mlp 1"] @ weights["mlp.1.weight"] + weights["mlp.1.bias"]


def redo_gcn(step, weights, settings):
    yield "messages", step["neighbor inputs"] @ weights["weight"]
    yield "aggregated", step["weights"] @ step["messages"]
    yield "transformed", step["aggregated"] + weights["bias"]


def redo_mlp(step, weights, settings):
    yield "transformed", step["input"] @ weights["linear.weight"] + weights["linear.bias"]


VARIANTS = [
    (redo_sage, "sage", {}),
    (redo_sage, "sage", {"aggregator": "max"}),
    (redo_sage, "sage", {"aggregator": "lstm"}),
    (redo_gat, "gat", {"output_heads": 2}),
    (redo_gat, "gat", {"gatv2": True, "separate_features": True, "join_heads": "average"}),
    (redo_gin, "gin", {}),
    (redo_gin, "gin", {"aggregation": "max"}),
    (redo_gcn, "gcn", {}),
    (redo_mlp, "mlp", {}),
]


@pytest.mark.parametrize("inputs", ["identity", "random"])
@pytest.mark.parametrize(("redo", "model", "choices"), VARIANTS)
def test_each_step_follows_from_those_before_it(redo, model, choices, inputs):
    graph = random_graph(20, 80, directed=True)
    run = explorer.train(graph, model, inputs=inputs, activation="tanh", epochs=2, **choices)
    trace = apply(run, graph, double=True, node=3)
    for layer, kept in enumerate(trace.steps):
        step = {name: dense(values) for name, values in kept.items()}
        before = trace.embeddings[layer]
        np.testing.assert_array_equal(step["input"], before[3])
        if model != "mlp":
            assert {*step["neighbors"], 3} == {*graph.structure.neighbors(3), 3}
            np.testing.assert_array_equal(step["neighbor inputs"], before[step["neighbors"]])
        for name, expected in redo(step, run.layer_weights(layer), run.settings):
            np.testing.assert_allclose(step[name], expected, atol=1e-12, err_msg=name)
        output = np.tanh(step["transformed"]) if layer == 0 else step["transformed"]
        np.testing.assert_allclose(step["output"], output)
        np.testing.assert_array_equal(step["output"], trace.embeddings[layer + 1][3])


@pytest.mark.parametrize(("model", "choices"), [variant[1:] for variant in VARIANTS])
@pytest.mark.parametrize("nodes", [1, 3])
def test_an_untrained_model_needs_neither_labels_nor_edges(model, choices, nodes):
    graph = explorer.Graph.from_edges([], nodes)
    run = untrained_run(graph, settings_for(model, **choices), "constant", outputs=7)
    trace = apply(run, graph, node=0)
    assert trace.embeddings[2].shape == (nodes, 7)
    assert np.isfinite(trace.embeddings[2]).all()
    assert trace.predictions.tolist() == [-1] * nodes


def test_a_random_gin_reaches_wl_on_graph8c(data_folder):
    graphs = explorer.load("graph8c")
    settings = settings_for("gin", layers=5, width=16, activation="tanh")
    trace = apply(untrained_run(graphs, settings, "constant"), graphs, double=True)
    sums = np.add.reduceat(trace.embeddings[5], graphs.offsets[:-1])
    assert len(KDTree(sums).query_pairs(1e-12 * np.abs(sums).max(), p=np.inf)) == 312


def test_a_masked_head_gives_nothing():
    graph = random_graph(20, 40)
    run = untrained_run(graph, settings_for("gat", heads=3))
    whole, masked = (apply(run, graph, masked_heads=h).embeddings[1] for h in ([], [(0, 1)]))
    assert not masked[:, 8:16].any()
    np.testing.assert_array_equal(masked[:, :8], whole[:, :8])


@pytest.mark.parametrize("inputs", ["identity", "random"])
def test_computing_in_pieces_changes_nothing(monkeypatch, inputs):
    graph = random_graph(60, 200)
    run = untrained_run(graph, settings_for("sage", fan_out=2), inputs)
    whole = apply(run, graph, double=True, node=41)
    monkeypatch.setattr("explorer.gnn.feed.PIECE", 50)
    pieces = apply(run, graph, double=True, node=41)
    np.testing.assert_allclose(pieces.embeddings[2], whole.embeddings[2])
    for name, values in whole.steps[1].items():
        np.testing.assert_allclose(pieces.steps[1][name], values, atol=1e-12)


def test_what_is_kept_for_speed_follows_edits_and_goes_with_the_graph():
    features = sparse.random_array((30, 200), density=0.05, rng=0, format="csr")
    graph = random_graph(30, 60, features=features)
    run = untrained_run(graph, settings_for("sage"))
    before = apply(run, graph).embeddings[1]
    edited = replace(graph, features=graph.features[::-1])
    assert not np.allclose(apply(run, edited).embeddings[1], before)
    np.testing.assert_array_equal(apply(run, graph).embeddings[1], before)
    structure = weakref.ref(graph.structure)
    del graph, edited
    gc.collect()
    assert structure() is None
