"""Each step follows from the steps shown before it, and the last is the model's output."""

import numpy as np
import pytest

import explorer
from explorer import Graph
from explorer.models.arithmetic import MOST_NEIGHBORS
from explorer.models.kinds import settings_for
from explorer.runs.untrained import untrained_run
from explorer.work import finish
from tests.support import random_graph

GRAPH = Graph.from_edges(
    [*random_graph(11, 24, directed=True).edges, (2, 2)],
    12,
    directed=True,
    features=np.random.default_rng(0).normal(size=(12, 5)),
)
HEAD = 1


def same(shown, expected):
    np.testing.assert_allclose(np.squeeze(shown), np.squeeze(expected), atol=2e-5)
    return np.squeeze(expected)


def sage(shown, weights, settings):
    around = shown["Its neighbors' vectors"]
    if settings.aggregator == "max":
        prepared = np.tanh(
            around @ weights["aggregate.pool.weight"] + weights["aggregate.pool.bias"]
        )
        same(shown["Prepare"], prepared)
        gathered = prepared.max(axis=0) if len(around) else np.zeros(settings.width)
    else:
        gathered = around.sum(axis=0) / max(len(around), 1)
    z = same(
        shown["Concatenate"], np.r_[shown["Its own vector"][0], same(shown["Aggregate"], gathered)]
    )
    if settings.normalize == "before":
        z = same(shown["Normalize"], z / np.linalg.norm(z))
    return z @ weights["linear.weight"] + weights["linear.bias"]


def gin(shown, weights, settings):
    own = same(shown["Weigh its own"], (1 + weights["eps"]) * shown["Its own vector"])
    z = same(
        shown["Add"], own + same(shown["Aggregate"], shown["Its neighbors' vectors"].sum(axis=0))
    )
    z = same(shown["MLP, step 1"], np.tanh(z @ weights["mlp.0.weight"] + weights["mlp.0.bias"]))
    return z @ weights["mlp.1.weight"] + weights["mlp.1.bias"]


def gat(shown, weights, settings):
    messages = shown["Project"]
    if settings.gatv2:
        same(shown["LeakyReLU"], np.maximum(shown["Pair"], 0.2 * shown["Pair"]))
        e, alpha = shown["Score and softmax"].T
        same(e, shown["LeakyReLU"] @ weights["a"][HEAD])
    else:
        own, other, score = shown["Score"].T
        same(other, messages @ weights["a_neighbor"][HEAD])
        same(score, own + other)
        e, alpha = shown["LeakyReLU and softmax"].T
        same(e, np.maximum(score, 0.2 * score))
    same(alpha, np.exp(e) / np.exp(e).sum())
    summed = same(shown["Weighted sum"], alpha @ shown.get("Messages", messages))
    joined = shown["Join the heads"][0]
    if len(joined) > len(summed):
        same(joined.reshape(-1, len(summed))[HEAD], summed)
    return joined + weights["bias"]


def gcn(shown, weights, settings):
    return same(shown["Weighted sum"], shown["Weigh"].T @ shown["Project"]) + weights["bias"]


def mlp(shown, weights, settings):
    return shown["Its own vector"][0] @ weights["linear.weight"] + weights["linear.bias"]


@pytest.mark.parametrize(
    ("recompute", "choices"),
    [
        (sage, {}),
        (sage, {"aggregator": "max", "normalize": "after"}),
        (gin, {"train_epsilon": True}),
        (gat, {"heads": 3, "output_heads": 2}),
        (gat, {"heads": 3, "output_heads": 2, "gatv2": True, "separate_features": True}),
        (gcn, {}),
        (mlp, {}),
    ],
)
def test_the_output_follows_from_the_numbers_shown(recompute, choices):
    model = recompute.__name__
    run = explorer.train(GRAPH, model, epochs=3, width=4, activation="tanh", **choices)
    for node, layer in ((2, 1), (5, 1), (5, 2), (11, 1)):
        steps = finish(run.work_out(GRAPH, run.best_epoch, node, layer, HEAD))
        for step in (step for step in steps if step.product):
            results = step.product.results
            if step.columns:
                same(step.values[:, -1 if step.title == "Score" else 0], results)
            else:
                same(step.values, np.tanh(results) if "tanh" in step.formula else results)
        assert sum(step.product is not None for step in steps) >= (layer == 2 and model != "gat")
        shown = {step.title: step.values for step in steps}
        output = recompute(shown, run.layer_weights(layer - 1), run.settings)
        if layer == 1:
            output = same(shown["Activate"], np.tanh(same(shown["Transform"], output)))
            output = output / (
                np.linalg.norm(output) if getattr(run.settings, "normalize", "") == "after" else 1
            )
        same(steps[-1].values, output)
        same(run.trace.embeddings[layer][node], output)


def test_of_a_hubs_neighbors_the_most_heard_are_listed():
    hub = Graph.from_edges([(0, leaf) for leaf in range(1, 10_001)])
    run = untrained_run(hub, settings_for("gat"), "random")
    step = finish(run.work_out(hub, 0, 0, 1, 0))[3]
    assert (len(step.labels), step.unlisted) == (MOST_NEIGHBORS, 10_001 - MOST_NEIGHBORS)
    assert step.values[:, 1].min() > 1 / 10_001
