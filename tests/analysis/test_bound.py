"""Models against WL: the bound, how near GIN comes to it, and why a model merges classes."""

from dataclasses import replace
from itertools import pairwise

import hypothesis
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import Graph
from explorer.analysis.bound import EXAMPLE_MODELS, against_wl, random_against_wl
from explorer.analysis.equality import equal_rows
from explorer.analysis.merges import explain_merge, find_merges
from explorer.analysis.separation import random_pairs, try_models
from explorer.graph.blind_spots import BLIND_SPOTS
from explorer.graph.columns import as_column
from explorer.models.kinds import settings_for
from explorer.work import finish
from tests.support import adjacency, graphs, partition

FEW = hypothesis.settings(max_examples=25)
FEWER = hypothesis.settings(max_examples=10)
WITH_EDGES = graphs(min_nodes=2, max_nodes=9).filter(lambda graph: graph.edge_count)
ORDER_FREE = [
    *(settings for _, settings in EXAMPLE_MODELS.values()),
    settings_for("gin", width=8),
    settings_for("gin", width=8, aggregation="max"),
    settings_for("sage", width=8, normalize="after"),
    settings_for("gat", gatv2=True, separate_features=True),
    settings_for("gcn", width=8, residual=True, layer_norm=True),
    settings_for("mlp", width=8),
]


def plain_wl(graph, start, rounds, labels=None):
    """`labels` has each edge's."""
    label = dict(
        zip(map(tuple, graph.edges.tolist()), labels or [0] * graph.edge_count, strict=True)
    )
    label = label if graph.directed else {(v, u): x for (u, v), x in label.items()} | label
    heard, colors = [np.flatnonzero(row) for row in adjacency(graph)], partition(start)
    for _ in range(rounds):
        colors = partition(
            (colors[v], *sorted((label[u, v], colors[u]) for u in row))
            for v, row in enumerate(heard)
        )
    return colors


def sight_of(graph, name, inputs="constant", layers=2, **changes):
    return finish(
        random_against_wl(graph, replace(EXAMPLE_MODELS[name][1], **changes), inputs, layers)
    )


@pytest.mark.parametrize("settings", ORDER_FREE, ids=lambda settings: settings.model)
@FEW
@given(graph=graphs(min_nodes=1, max_nodes=10), kinds=st.integers(1, 3), seed=st.integers(0, 99))
def test_no_model_separates_what_wl_keeps_together(settings, graph, kinds, seed):
    start = np.random.default_rng(seed).integers(kinds, size=graph.node_count)
    graph = replace(graph, node_attributes={"kind": start.astype(float)})
    versus = finish(random_against_wl(graph, settings, ["kind"], 3, seed))
    loops = adjacency(graph).diagonal() * (settings.model in ("gat", "gcn"))
    for depth in (1, 2, 3):
        colors = plain_wl(graph, zip(start, loops, strict=True), depth + (settings.model == "gcn"))
        assert partition(versus.wl_colors(depth)) == colors
        rows = versus.trace.embeddings[depth]
        np.testing.assert_allclose(rows, rows[[colors.index(c) for c in colors]], atol=1e-12)
        assert versus.excess(depth) == 0


def with_edge_values(graph, seed):
    random = np.random.default_rng(seed)
    weights = random.choice([1, 2, 2, -1, 0, np.nan], graph.edge_count)
    bonds = as_column(random.choice(["a", "a", "b", ""], graph.edge_count))
    weights[:1], bonds[:1] = 1, "a"
    return replace(graph, edge_attributes={"weight": weights, "bond": bonds})


@pytest.mark.parametrize("settings", ORDER_FREE, ids=lambda settings: settings.model)
@FEWER
@given(graph=WITH_EDGES, seed=st.integers(0, 99))
def test_nor_with_edge_values_where_wl_starts_from_those_that_it_reads(settings, graph, seed):
    graph = with_edge_values(graph, seed)
    start = np.random.default_rng(seed).integers(2, size=graph.node_count)
    graph = replace(graph, node_attributes={"kind": start.astype(float)})
    versus = finish(random_against_wl(graph, settings, ["kind"], 2, seed, ["weight", "bond"]))
    weights, bonds = (column.tolist() for column in graph.edge_attributes.values())
    reads_bonds = settings.model in ("gin", "gat")
    reads_weights = reads_bonds or settings.traits.weighs_edges
    read = [
        (weight if reads_weights else 0, bond if reads_bonds else "")
        for weight, bond in zip(np.nan_to_num(weights, nan=1), bonds, strict=True)
    ]
    loops = adjacency(graph).diagonal() * (settings.model in ("gat", "gcn"))
    for depth in (1, 2):
        rounds = depth + (settings.model == "gcn")
        colors = plain_wl(graph, zip(start, loops, strict=True), rounds, read)
        assert partition(versus.wl_colors(depth)) == colors
        rows = versus.trace.embeddings[depth]
        np.testing.assert_allclose(rows, rows[[colors.index(c) for c in colors]], atol=1e-12)


def two_stars(**edge_attributes):
    return Graph.from_edges(
        [(1, 0), (2, 0), (4, 3), (5, 3)], directed=True, edge_attributes=edge_attributes
    )


def test_gin_tells_edge_labels_apart_and_attention_over_equal_vectors_cannot():
    graph = two_stars(bond=["single", "single", "single", "double"])
    gin, gat = (
        finish(random_against_wl(graph, EXAMPLE_MODELS[name][1], "constant", 1, edges="bond"))
        for name in ("gin", "gat")
    )
    assert gin.counts == gin.wl_counts == [1, 3]
    assert gin.origin == "a constant and the edges' 'bond'"
    merge = finish(explain_merge(gat, 1, 0, 3))
    assert "only change the attention" in merge.sentence
    assert sorted(merge.signatures[1].item_labels(9)) == ["double", "single"]


def test_a_weighted_sum_keeps_only_the_total_weight():
    graph = two_stars(weight=[1, 5, 3, 3])
    versus = finish(random_against_wl(graph, EXAMPLE_MODELS["gin"][1], "constant", 1, edges=None))
    merge = finish(explain_merge(versus, 1, 0, 3))
    assert (merge.cause, "total weight" in merge.sentence) == ("aggregation", True)
    assert list(map(str, merge.signatures)) == ["(0, {1: 0, 5: 0})", "(0, {3: 0, 3: 0})"]


def test_the_bound_needs_its_provisos():
    path = Graph.from_edges(list(pairwise(range(7))))
    assert sight_of(path, "gcn").counts[1] > len(set(plain_wl(path, [0] * 7, 1)))
    looped = Graph.from_edges([(0, 0), (1, 2), (3, 0), (3, 2)], directed=True)
    looped = replace(looped, node_attributes={"kind": np.array([0.0, 0, 0, 1])})
    colors, classes = (
        plain_wl(looped, [0, 0, 0, 1], 1),
        sight_of(looped, "gat", ["kind"]).classes[1],
    )
    assert colors[0] == colors[2]
    assert classes[0] != classes[2]
    stars = Graph.from_networkx(nx.disjoint_union_all([nx.star_graph(3)] * 6))
    stars = replace(stars, node_attributes={"kind": np.arange(24.0) % 4})
    assert sight_of(stars, "sage", ["kind"], aggregator="lstm").excess(1) > 0


def test_gin_matches_wl_on_graph8c_and_means_do_far_worse(data_folder):
    graph8c = explorer.load("graph8c")

    def left_by(name):
        settings = replace(EXAMPLE_MODELS[name][1], layers=5)
        counts = finish(random_pairs(graph8c, settings, "constant"))
        return list(zip(counts.unseparated, counts.by_wl, strict=True))

    assert left_by("gin")[1:] == [(pairs, pairs) for pairs in (293364, 3752, 478, 320, 312)]
    assert left_by("sage")[5] == left_by("gat")[5] == (11117 * 11116 // 2, 312)


def test_equal_rows_forgive_rounding_and_nothing_more():
    rows = np.array([[0.1 + 0.2, 1], [0.3, 1], [0.3, 1 + 1e-9], [0.5 - 1e-16, 1], [0.5 + 2e-16, 1]])
    for scale in (1e-20, 1, 1e20):
        assert partition(equal_rows(rows * scale)) == [0, 0, 1, 2, 2]


@pytest.mark.parametrize(
    ("name", "fooled"),
    [
        ("mean", {"sage", "sage-max", "gat"}),
        ("max", {"sage-max"}),
        ("epsilon", {"gin-0", "gcn"}),
        ("all", set(EXAMPLE_MODELS)),
    ],
)
def test_each_ready_pair_fools_the_models_that_it_is_meant_to(name, fooled):
    spot = BLIND_SPOTS[name]
    left, right = spot.build()
    for seed in range(2):
        trials = finish(try_models(left, right, spot.start, seed))
        depths = {model: trial.first_depth for model, trial in trials.items()}
        assert {model for model, depth in depths.items() if depth is None} == fooled
    assert spot.contender in fooled
    verdict = explorer.compare(left, right, start=spot.start).verdict
    assert verdict == ("fooled" if name == "all" else "different")


@pytest.mark.parametrize(("name", "word"), [("sage", "mean"), ("sage-max", "max"), ("gat", "mean")])
def test_a_merge_is_traced_to_the_layer_and_the_aggregation(name, word):
    path = Graph.from_edges(list(pairwise(range(5))))
    merge = finish(explain_merge(sight_of(path, name), 2, 1, 2))
    assert (merge.layer, merge.cause) == (1, "aggregation")
    assert word in merge.sentence
    assert sorted(map(str, merge.signatures)) == ["(0, {0, 0})", "(0, {0})"]


def test_a_merge_is_placed_in_the_first_layer_that_makes_it():
    star = Graph.from_edges([(0, 1), (0, 2)])
    assert finish(explain_merge(sight_of(star, "sage"), 2, 0, 1)).layer == 1


def test_epsilon_zero_merges_the_ends_of_an_edge():
    edge = Graph.from_edges([(0, 1)], node_attributes={"kind": "ab"})
    assert "ε = 0" in finish(find_merges(sight_of(edge, "gin-0", ["kind"]), 1)).explained.sentence
    assert finish(find_merges(sight_of(edge, "gin", ["kind"]), 1)) is None


def test_dead_units_are_blamed_on_the_weights():
    graph = explorer.load("karate")
    run = sight_of(graph, "gin", activation="relu").model
    dead = {key: v - 1e3 * (key == "layers.0.mlp.0.bias") for key, v in run.weights[0].items()}
    versus = finish(against_wl(replace(run, weights={0: dead}), graph))
    assert finish(find_merges(versus, 1)).explained.cause == "weights"


def test_a_difference_that_fades_along_a_path_is_blamed_on_precision():
    versus = sight_of(Graph.from_edges(list(pairwise(range(64)))), "gcn", layers=30)
    assert versus.counts[:6] == versus.wl_counts[:6]
    assert finish(find_merges(versus, 30)).explained.cause == "precision"


@FEW
@given(
    graph=graphs(min_nodes=1, max_nodes=9),
    name=st.sampled_from(list(EXAMPLE_MODELS)),
    edges=st.sampled_from(["none", None]),
)
def test_any_merge_has_witnesses_that_wl_separates_and_the_model_does_not(graph, name, edges):
    graph, settings = with_edge_values(graph, 0), EXAMPLE_MODELS[name][1]
    versus = finish(random_against_wl(graph, settings, "constant", 3, edges=edges))
    for depth in range(4):
        merges = finish(find_merges(versus, depth))
        assert (merges is None) == (versus.counts[depth] == versus.wl_counts[depth])
        if merges is not None:
            (a, b), layer = merges.explained.witnesses, merges.explained.layer
            assert versus.classes[layer][a] == versus.classes[layer][b]
            assert versus.wl_colors(layer)[a] != versus.wl_colors(layer)[b]
            assert merges.explained.cause == "aggregation"
