"""The attention on display, its statistics, and the examples in which the right one is known."""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.stats import entropy

import explorer
from explorer import Graph, apply
from explorer.analysis.ablation import switch_off
from explorer.analysis.attention import summarize
from explorer.files.catalog import CATALOG
from explorer.graph.roles import TEST
from explorer.looks.attention import attention_look
from explorer.looks.theme import LIGHT
from explorer.models.kinds import settings_for
from explorer.runs.untrained import untrained_run
from explorer.work import finish
from tests.pyg import pyg
from tests.support import adjacency, random_graph


def displayed(look, count):
    """[giver, taker], read from the arrows and the text that hovering over each gives."""
    weights = np.zeros((count, count))
    for at, (taker, giver) in enumerate(look.arrows.pairs.tolist()):
        words = re.match(r"(\d+) gives (\S+) to (\w+)", look.arrows.describe(at)).groups()
        assert words[::2] == (str(giver), "itself" if taker == giver else str(taker))
        weights[giver, taker] += float(words[1])
    return weights


@pytest.mark.parametrize("directed", [False, True])
def test_displayed_attention_is_pygs_and_sums_to_one(directed):
    features = 3 * np.random.default_rng(0).normal(size=(14, 5))
    edges = [*random_graph(13, 22, directed=True).edges, (2, 2)]
    graph = Graph.from_edges(edges, 14, directed=directed, features=features)
    run = explorer.train(graph, "gat", epochs=5, heads=3, width=4, output_heads=2)
    h = torch.tensor(run.trace.embeddings[0])
    edge_index = torch.tensor(adjacency(graph)).T.nonzero().T
    for layer, heads in ((1, 3), (2, 2)):
        ours = {key: torch.tensor(v) for key, v in run.layer_weights(layer - 1).items()}
        peer = pyg.nn.GATConv(h.shape[1], ours["a_own"].shape[1], heads, concat=layer == 1)
        peer.lin.weight.data, peer.bias.data = ours["weight"].T, ours["bias"]
        peer.att_dst.data, peer.att_src.data = ours["a_own"][None], ours["a_neighbor"][None]
        with torch.no_grad():
            out, ((source, target), alpha) = peer(h, edge_index, return_attention_weights=True)
        h, expected = torch.nn.functional.elu(out), np.zeros((14, 14, heads))
        expected[target, source] = alpha
        for head in (*range(heads), None):
            wanted = expected.mean(axis=2) if head is None else expected[..., head]
            look = attention_look(run.trace, layer, head, None, LIGHT)
            assert len(look.arrows.pairs) == len(source)
            shown = displayed(look, 14)
            np.testing.assert_allclose(shown, wanted, atol=6e-5)
            np.testing.assert_allclose(shown.sum(axis=1), 1, atol=5e-4)
            each = (
                attention_look(run.trace, layer, head, n, LIGHT, "difference") for n in range(14)
            )
            np.testing.assert_allclose(sum(displayed(look, 14) for look in each), shown)
            assert shown[13, 13] == 1


def test_statistics_against_a_dense_computation():
    graph = explorer.load("karate")
    run = explorer.train(graph, "gat", epochs=60)
    attention, weights = run.trace.attention[1], np.zeros((34, 34))
    weights[attention.target, attention.source] = attention.weight[:, 0]
    found, links = summarize(run.trace, 2, 0, run.task), adjacency(graph)
    degrees, alike = links.sum(axis=1) + 1, run.task.labels[:, None] == run.task.labels
    assert found.entropy == pytest.approx((entropy(weights, axis=1) / np.log(degrees)).mean(), 1e-5)
    for share, given in (
        (found.same_class, weights * links),
        (found.same_class_if_equal, links / degrees[:, None]),
    ):
        assert share == pytest.approx(given[alike].sum() / given.sum(), 1e-5)


@pytest.mark.parametrize(
    ("edges", "inputs", "why"),
    [
        ([(0, 1), (1, 2)], "constant", "same vector"),
        ([], "identity", "No node has a neighbor"),
    ],
)
def test_uniform_attention_is_explained(edges, inputs, why):
    graph = Graph.from_edges(edges, 3)
    trace = apply(untrained_run(graph, settings_for("gat"), inputs), graph)
    assert why in summarize(trace, 1, 0, None).remark


def test_nearly_uniform_attention_gets_a_measured_bound_and_no_cause():
    run = explorer.train(explorer.load("karate"), "gat", epochs=1)
    attention = run.trace.attention[0]
    equal = 1 / (run.trace.graph.structure.degrees + 1)[attention.target]
    gap = abs(attention.weight[:, 0] - equal).max()
    remark = summarize(run.trace, 1, 0, run.task).remark
    found = re.fullmatch(r"Attention is nearly uniform: all within (.+) of an equal share.", remark)
    assert gap <= float(found[1]) < 1.1 * gap


def test_a_head_that_is_off_is_a_head_without_weights():
    graph = explorer.load("karate")
    run = explorer.train(graph, "gat", epochs=60)
    weights = dict(run.weights_at(run.best_epoch))
    weights["layers.0.weight"] = weights["layers.0.weight"] * (np.arange(64) >= 56)
    expected = apply(replace(run, weights={run.best_epoch: weights}), graph)
    found = finish(switch_off(run, run.trace, tuple((0, head) for head in range(7)), True))
    np.testing.assert_allclose(found.masked.scores, expected.scores, atol=1e-6)
    right = (expected.predictions == run.task.labels)[run.task.parts == TEST].mean()
    assert found.sentence.endswith(f"{run.test_accuracy:.1%} → {right:.1%}.")
    assert found.changed.any()


def trained(name, **changes):
    run = explorer.train(explorer.load(name), **{**CATALOG[name].training, **changes})
    assert [attention.heads for attention in run.trace.attention] == [1]
    return run, summarize(run.trace, 1, 0, run.task).informative


def test_gat_learns_to_hear_the_witness():
    run, share = trained("witness")
    attention, graph = run.trace.attention[0], run.trace.graph
    tops = [
        attention.source[edges][attention.weight[edges, 0].argmax()]
        for edges in map(attention.given_by, run.task.members(TEST))
    ]
    assert share == np.mean([graph.node_name(top).endswith("!") for top in tops]) >= 0.9
    assert trained("witness", epochs=0)[1] < 0.9


def test_gatv2_solves_the_lookup_and_gat_cannot():
    run, share = trained("lookup")
    assert min(run.test_accuracy, share) >= 0.95
    run, share = trained("lookup", gatv2=False)
    assert run.test_accuracy < 0.5
    assert share <= 0.25  # the four queries of a dictionary all put the same entry first
