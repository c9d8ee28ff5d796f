import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.distance import cdist, pdist

import explorer
from explorer.analysis.graph_map import graph_vectors
from explorer.analysis.projection import morphed, principal_components, tsne
from explorer.analysis.similarity import hops_to, layer_story, nearest
from explorer.analysis.smoothing import (
    deepened,
    estimated,
    first_layers,
    smoothing,
    smoothing_story,
)
from explorer.looks.miniatures import encircled
from explorer.models.kinds import KINDS, settings_for
from explorer.runs.untrained import untrained_run
from explorer.work import finish
from tests.support import adjacency, graphs


@pytest.fixture(scope="module")
def run():
    return explorer.train(explorer.load("karate"), "gcn", epochs=5)


def test_nearest_and_smoothing_against_scipy(run):
    trace, found = run.trace, finish(smoothing(run.trace))
    for depth, rows in enumerate(trace.embeddings):
        apart = cdist(rows, rows, "cosine")
        assert found.any_two[depth] == pytest.approx(pdist(rows, "cosine").mean())
        assert found.neighbors[depth] == pytest.approx(apart[adjacency(trace.graph) > 0].mean())
        near = nearest(trace, depth, 8)
        np.testing.assert_allclose(1 - near.cosines, np.sort(apart[8])[1:6], atol=1e-9)
        assert 8 not in near.others


def test_a_deep_gcn_over_smooths(run):
    found = finish(smoothing(finish(deepened(run.blueprint, run.trace.graph))))
    assert found.any_two[16] < 0.05 * found.any_two[1]


def test_an_estimate_is_near_and_says_that_it_is_one(run):
    rough, exact = estimated(run.trace), finish(smoothing(run.trace))
    np.testing.assert_allclose(rough.any_two, exact.any_two, rtol=0.1)
    np.testing.assert_allclose(rough.neighbors, exact.neighbors, rtol=0.1)
    assert smoothing_story(rough, 1).startswith("Estimated")
    assert not smoothing_story(exact, 1).startswith("Estimated")


@pytest.mark.parametrize("kind", KINDS)
def test_the_layers_that_are_shown_early_are_those_of_the_deep_model(run, kind):
    graph = run.trace.graph
    blueprint = run.blueprint._replace(settings=settings_for(kind))
    early = finish(first_layers(blueprint, graph, 2, double=False)).embeddings[2]
    np.testing.assert_allclose(early, finish(deepened(blueprint, graph)).embeddings[2], 1e-3, 1e-4)


def test_a_large_graph_shows_its_first_layers_and_an_estimate_early(run, monkeypatch):
    monkeypatch.setattr("explorer.analysis.smoothing._LARGE", 10)
    seen = []
    deep = finish(deepened(run.blueprint, run.trace.graph), lambda step: seen.append(step.partial))
    assert [len(each.embeddings) - 1 for each in seen if each] == [1, 4, 16]
    assert next(smoothing(deep)).partial.is_estimate


def test_an_mlp_is_not_said_to_draw_on_hops(run):
    mlp = untrained_run(run.trace.graph, settings_for("mlp"))
    trace = finish(mlp.apply(run.trace.graph))
    assert layer_story(mlp, trace, 1)[1].endswith("made from its own inputs alone.")


def test_without_a_readout_a_graph_is_the_sum_of_its_nodes():
    shapes = explorer.load("shapes")
    model = untrained_run(shapes, settings_for("gin"), "degree")
    vectors = graph_vectors(finish(model.apply(shapes)), shapes.offsets, 1)
    alone = finish(model.apply(shapes[7])).embeddings[1].sum(axis=0)
    np.testing.assert_allclose(vectors[7], alone, 1e-4, 1e-4)


@given(graphs(min_nodes=1))
def test_the_receptive_field_follows_the_arrows(graph):
    heard = nx.from_numpy_array(adjacency(graph), create_using=nx.DiGraph)
    lengths = nx.single_source_shortest_path_length(heard, 0, cutoff=2)
    assert hops_to(graph, 0, 2).tolist() == [lengths.get(node, -1) for node in heard]


def test_tsne_puts_equal_rows_on_one_point_wherever_it_starts():
    start = np.random.default_rng(0).normal(size=(20, 2))
    np.testing.assert_array_equal(finish(tsne(np.ones((20, 3)), start)), np.zeros((20, 2)))


def test_tsne_keeps_clusters_together():
    cluster = np.arange(60) % 3
    rows = 10 * np.eye(8)[cluster] + np.random.default_rng(0).normal(size=(60, 8))
    points = finish(tsne(rows, principal_components(rows, 2)))
    assert (cluster[cdist(points, points).argsort(axis=1)[:, 1]] == cluster).all()


def test_the_morph_runs_from_the_drawing_to_a_scaled_plot():
    drawing, points = np.random.default_rng(0).normal(size=(2, 20, 2))
    np.testing.assert_allclose(morphed(drawing, points, 0, 0.1), drawing)
    assert np.ptp(pdist(morphed(drawing, points, 1, 0.1)) / pdist(points)) < 1e-9


def test_a_lasso_may_be_concave():
    corners = np.array([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)], dtype=float)
    assert encircled(np.array([(2, 0.5), (2, 3), (0.3, 3), (5, 1)]), corners).tolist() == [0, 2]
