"""Each trouble is planted in a graph, and must be the one that is found."""

import networkx as nx
import numpy as np
import pytest

import explorer
from explorer import Graph, InputError
from explorer.analysis import error_groups, homophily
from explorer.analysis.error_groups import ErrorGroups
from explorer.analysis.labels import LabelFacts, label_facts
from explorer.graph.roles import TEST, TRAIN

COUNT = 300
CLASSES = np.arange(COUNT) % 3


def planted(within, signal, seed=0, target=CLASSES):
    """`within` is the share of edges that are made to lie within a class."""
    random = np.random.default_rng(seed)
    edges = random.integers(COUNT, size=(1500, 2))
    inside = random.random(len(edges)) < within
    edges[inside, 1] += CLASSES[edges[inside, 0]] - CLASSES[edges[inside, 1]]
    features = signal * np.eye(3)[CLASSES] + random.normal(size=(COUNT, 3))
    return Graph.from_edges(edges, COUNT, node_attributes={"target": target}, features=features)


def diagnosed(data, model, **choices):
    run = explorer.train(data, model, **{"epochs": 40, **choices})
    found = explorer.diagnose(run, data)
    return run, found, {finding.topic: finding for finding in found.findings}


@pytest.mark.parametrize(
    ("source", "plain", "adjusted"),
    [
        ("cora", 0.810, 0.771),
        ("texas", 0.061, -0.294),
        ("heterophilous/actor.npz", 0.217, 0.003),
        ("minesweeper", 0.683, 0.009),
    ],
)
def test_the_homophily_of_public_data(data_folder, source, plain, adjusted):
    facts = label_facts(explorer.load(data_folder / source if "/" in source else source))
    assert (round(facts.homophily, 3), round(facts.adjusted_homophily, 3)) == (plain, adjusted)


def test_homophily_agrees_with_networkx_and_skips_loops_and_unlabeled_nodes():
    graph, classes = planted(0.4, 0), np.where(np.arange(COUNT) < 40, -1, CLASSES)
    amounts = np.where(classes < 0, np.nan, classes**2 / 3)
    network = nx.Graph((u, v) for u, v in graph.edges.tolist() if u != v and min(u, v) >= 40)
    nx.set_node_attributes(network, dict(enumerate(classes.tolist())), "class")
    nx.set_node_attributes(network, dict(enumerate(amounts.tolist())), "amount")
    assert homophily.homophily(graph, classes).adjusted == pytest.approx(
        nx.attribute_assortativity_coefficient(network, "class")
    )
    assert homophily.assortativity(graph, amounts) == pytest.approx(
        nx.numeric_assortativity_coefficient(network, "amount")
    )
    mixing = nx.attribute_mixing_matrix(
        network, "class", mapping={0: 0, 1: 1, 2: 2}, normalized=False
    )
    assert (homophily.class_mixing(graph, classes, ("a", "b", "c")).counts == mixing).all()
    local = [np.mean([classes[u] == classes[v] for u in network[v]]) for v in network]
    np.testing.assert_allclose(homophily.local_homophily(graph, classes)[list(network)], local)


@pytest.mark.parametrize(
    ("columns", "facts"),
    [
        ({}, LabelFacts()),
        ({"target": [0.5, 1.5, None, 2.5]}, LabelFacts(3)),
        ({"target": ["a", None, "b", None]}, LabelFacts(2, 2)),
        ({"target": ["a", "a", "a", "a"]}, LabelFacts(4, 1, 1.0)),
    ],
)
def test_facts_that_do_not_apply_are_none(columns, facts):
    assert label_facts(Graph.from_edges([(0, 1), (1, 2), (2, 3)], node_attributes=columns)) == facts


def test_edges_that_ignore_the_classes_are_found():
    run, found, topics = diagnosed(graph := planted(0, 4), "gcn")
    assert [finding.topic for finding in found.findings[:2]] == ["homophily", "edges"]
    assert found.lead.startswith("Neighbors are hardly alike")
    mlp = explorer.train(graph, "mlp", epochs=40)
    assert topics["edges"].chart.heights.tolist() == [run.test_accuracy, mlp.test_accuracy]


def test_a_model_that_learns_is_given_no_cause():
    _, found, topics = diagnosed(planted(0.9, 1), "gcn")
    assert found.lead.startswith("GCN learns well")
    assert not any(topics[name].weight for name in ("homophily", "edges", "ceiling", "smoothing"))


def test_over_smoothing_is_found():
    _, found, _ = diagnosed(planted(0.2, 4), "gcn", layers=16)
    assert found.findings[0].topic == "smoothing"


def test_labels_that_wl_cannot_see_are_found():
    ring = [(node, (node + 1) % COUNT) for node in range(COUNT)]
    graph = Graph.from_edges(ring, node_attributes={"target": np.arange(COUNT) // 100})
    _, found, topics = diagnosed(graph, "gin", inputs="constant", epochs=5)
    assert found.lead.startswith("It is near the WL ceiling")
    assert "no weights could get more than 100 right" in topics["ceiling"].text


def test_a_mean_that_cannot_count_is_found():
    _, found, _ = diagnosed(planted(0, 0), "gat", target="degree", inputs="constant", epochs=5)
    assert found.lead.startswith("It merges nodes that WL tells apart")


def test_each_bar_holds_the_test_nodes_that_it_names():
    run, _, topics = diagnosed(graph := planted(0.3, 1), "sage", labels_per_class=2, epochs=5)
    network, wrong = nx.Graph(graph.edges.tolist()), run.trace.predictions != CLASSES
    hops = nx.multi_source_dijkstra_path_length(network, set(run.task.members(TRAIN).tolist()))
    for topic, value_of in (("distance", hops.get), ("degree", lambda node: len(network[node]))):
        chart = topics[topic].chart
        assert sorted(np.concatenate(chart.members)) == run.task.members(TEST).tolist()
        for label, height, nodes in zip(chart.labels, chart.heights, chart.members, strict=True):
            low, high = (int(label.split("–")[end]) for end in (0, -1))
            assert all(low <= value_of(node) <= high for node in nodes.tolist())
            assert height == pytest.approx(wrong[nodes].mean())


def test_a_group_stands_out_only_beyond_chance():
    random, degrees = np.random.default_rng(0), np.arange(600) % 6

    def excesses(rates):
        errors = (random.random(600) < rates).astype(float)
        groups = ErrorGroups.of(*error_groups.count_groups(degrees), np.arange(600), errors)
        return [groups.excess(group) > 0 for group in range(6)]

    assert excesses(np.where(degrees == 0, 0.6, 0.2)) == [True] + [False] * 5
    assert sum(any(excesses(0.3)) for _ in range(100)) <= 3


def test_each_task_gets_the_findings_that_apply():
    amounts = CLASSES + np.random.default_rng(1).random(COUNT)
    of_all = {"fit", "edges", "ceiling"}
    for data, task, expected in (
        (
            planted(0.8, 1, 0, amounts),
            None,
            of_all | {"homophily", "degree", "distance", "smoothing"},
        ),
        (planted(0.8, 1), "links", {"edges", "smoothing"}),
        (planted(0.8, 1), "unsupervised", {"smoothing"}),
        (explorer.load("shapes"), None, of_all | {"size"}),
    ):
        run, found, topics = diagnosed(data, "gin", task=task, epochs=2)
        assert set(topics) == expected
        assert str(found).endswith(found.scope)
        assert found.scope
    with pytest.raises(InputError, match="was not trained on"):
        explorer.diagnose(run, explorer.load("karate"))
