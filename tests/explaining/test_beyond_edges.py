"""Other tasks, models that are not local, the search for a flip, attention, and patterns."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy import special, stats

import explorer
from explorer import Collection, Graph, InputError
from explorer.explaining import patterns, sentences
from explorer.explaining.agreement import agreement
from explorer.explaining.counterfactual import counterfactual
from explorer.explaining.explanation import explain
from explorer.explaining.subject import Subject
from explorer.graph.collection import nodes_of
from explorer.graph.edits import Remove
from explorer.graph.planted_motif import planted_motif
from explorer.models.intervention import Intervention
from explorer.runs.run import Run
from explorer.work import finish, in_one_step
from tests.explaining.test_effects import tangle


def without(graph, pairs):
    edges = [graph.structure.find_edge(*pair) for pair in pairs]
    return Remove(edges=np.array(edges, dtype=int)).apply(graph)[0]


def by_formula(graph, score):
    """A model of unknown reach, whose log-odds of class 0 are `score(graph)`, one for each node."""

    class Formula(Run):
        blueprint = None

        def predictor(self, epoch):
            def outputs(data):
                scores = score(nodes_of(data))
                return np.column_stack([scores, np.zeros(len(scores))])

            return lambda data: in_one_step(outputs, data)

    labeled = replace(graph, node_attributes={"target": np.arange(graph.node_count) % 2.0})
    return Formula(**vars(explorer.train(labeled, "gin", inputs="constant", epochs=0)))


def walks(graph, length):
    counts = np.ones(graph.node_count)
    for _ in range(length):
        counts = graph.structure.incoming @ counts
    return counts


def rigid(graph):
    if graph.node_count != 22:
        raise InputError("It takes 22 nodes.")
    return walks(graph, 2)


@pytest.mark.parametrize(
    ("score", "in_copies"),
    [
        (lambda graph: walks(graph, 4), True),  # further than its two layers
        (lambda graph: 1.0 + graph.structure.outgoing.sum(axis=1), True),  # against the arrows
        (lambda graph: walks(graph, 1) + graph.edge_count, False),  # copies disturb each other
        (rigid, False),
    ],
)
@pytest.mark.parametrize("directed", [False, True])
def test_a_model_of_unknown_reach_is_measured_exactly_too(score, in_copies, directed):
    graph = tangle(directed)
    why = explorer.explain(by_formula(graph, score), graph, 4)
    assert why.trials.in_copies == in_copies
    effects = dict(zip(map(tuple, why.edges.tolist()), why.effects, strict=True))
    for pair in graph.edges.tolist():
        assert effects.get(tuple(pair), 0) == score(graph)[4] - score(without(graph, [pair]))[4]


def test_of_a_large_graph_that_is_heard_whole_only_the_near_edges_are_measured_and_it_says_so():
    path = Graph.from_edges([(at, at + 1) for at in range(400)])
    why = explorer.explain(by_formula(path, lambda g: walks(g, 1) + g.edge_count), path, 200)
    assert sorted(why.effects) == [1, 1, 2, 2]
    assert "Only edges within 2 hops" in sentences.caveat(why)


@pytest.mark.parametrize("inputs", ["walks", "cycles", "spectral"])
def test_inputs_made_from_the_structure_are_made_anew(inputs):
    graph = tangle()
    run = explorer.train(graph, "gin", inputs=f"features+{inputs}", epochs=1, layers=1, width=6)
    why = explorer.explain(run, graph, 4, against="1")
    assert len(why.features) == 3
    effects = dict(zip(map(tuple, why.edges.tolist()), why.effects, strict=True))
    for pair in graph.edges.tolist():
        after = why.claim.scores(explorer.apply(run, without(graph, [pair])).scores[4:5])[0]
        assert effects.get(tuple(pair), 0) == pytest.approx(why.score - after, abs=1e-4)


def test_an_amounts_effects_are_in_its_own_units():
    graph = replace(tangle(), node_attributes={"pay": np.linspace(30_000, 90_000, 22)})
    run = explorer.train(graph, "sage", target="pay", task="regression", epochs=3)
    why, before = explorer.explain(run, graph, 4), explorer.apply(run, graph).predictions[4]
    after = explorer.apply(run, without(graph, why.edges[:1])).predictions[4]
    assert why.prediction == pytest.approx(before, rel=1e-5)
    assert why.effects[0] == pytest.approx(before - after, abs=0.1)
    assert "cannot flip" in sentences.counterfactual_sentence(finish(counterfactual(why)))


@pytest.mark.parametrize("directed", [False, True])
def test_a_links_effects_leave_out_the_edges_that_are_hidden_from_the_model(directed):
    graph = tangle(directed, count=40)
    run = explorer.train(graph, "gcn", task="links", epochs=3)
    hidden = graph.edges[run.task.held_out(graph)]
    why = explorer.explain(run, graph, link=hidden[0])

    def logit(edited):
        return run.task.pair_logits(explorer.apply(run, edited).outputs, hidden[:1])[0]

    sign = np.sign(logit(graph))
    assert why.prediction == ("linked" if sign > 0 else "not linked")
    assert why.effects.any()
    assert not set(map(tuple, why.edges.tolist())) & set(map(tuple, hidden.tolist()))
    for pair, effect in zip(why.edges, why.effects, strict=True):
        fall = sign * (logit(graph) - logit(without(graph, [pair])))
        assert effect == pytest.approx(fall, abs=1e-4)


def test_edges_that_back_each_other_up_are_found_together():
    star = Graph.from_edges([(0, 1), (0, 2), (0, 3), (3, 4)])
    why = explorer.explain(by_formula(star, lambda g: 2.0 * (walks(g, 1) > 0) - 1), star, 0)
    assert not why.effects.any()
    assert "they do together" in sentences.summary(why)
    found = finish(counterfactual(why))
    assert (found.is_flipped, sorted(found.off.edges)) == (True, [0, 1, 2])
    assert "may not be the smallest. None of them" in sentences.counterfactual_sentence(found)


def test_a_flip_holds_on_the_whole_graph_and_needs_each_of_its_edges():
    graph = explorer.load("karate")
    run, flips = explorer.train(graph, "gcn", epochs=30), 0
    for node in (2, 8, 13, 30):
        why = explorer.explain(run, graph, node)
        found = finish(counterfactual(why))
        pairs = why.pairs(found.off.edges)

        def changes(pairs, node=node, why=why):
            return explorer.apply(run, without(graph, pairs)).predictions[node] != why.claim.label

        assert changes(pairs) == found.is_flipped
        if found.is_flipped:
            assert not any(changes(np.delete(pairs, at, axis=0)) for at in range(len(pairs)))
        flips += found.is_flipped
    assert flips >= 2


def test_a_search_that_finds_nothing_says_so():
    pair = Graph.from_edges([(0, 1)])
    why = explorer.explain(by_formula(pair, lambda graph: 5 + walks(graph, 1)), pair, 0)
    assert "found no edges" in sentences.counterfactual_sentence(finish(counterfactual(why)))


def test_a_hub_reports_progress_and_its_nearest_edges_first():
    edges = [(0, 1), *((1, leaf) for leaf in range(2, 3000))]
    graph = Graph.from_edges(edges)
    work = explain(Subject.of(by_formula(graph, lambda g: walks(g, 2)), graph, [0]))
    first, second = islice((step for step in work if step.partial), 2)
    assert 0 < first.fraction < second.fraction < 0.01
    assert (first.partial.edges[0].tolist(), first.partial.effects[0]) == ([0, 1], 2999)


def test_attention_along_an_edge_is_summed_over_the_paths_through_it():
    graph = tangle(directed=True)
    run = explorer.train(graph, "gat", epochs=2, heads=2)
    trace, why = explorer.apply(run, graph), explorer.explain(run, graph, 3)
    first, second = np.zeros((2, graph.node_count, graph.node_count))
    for matrix, layer in zip((first, second), trace.attention, strict=True):
        matrix[layer.target, layer.source] = layer.weight.mean(axis=1)
    flows = [second[3, t] * first[t, s] + (t == 3) * second[t, s] for s, t in why.edges]
    found = agreement(why, trace)
    np.testing.assert_allclose(found.attention, flows, atol=1e-6)
    peers = (each(flows, abs(why.effects)).statistic for each in (stats.pearsonr, stats.spearmanr))
    assert found.correlations == pytest.approx(tuple(peers), abs=1e-3)


def test_the_planted_motif_leads_the_patterns_with_its_true_mean():
    molecules = planted_motif(count=40)
    run = explorer.train(molecules, "gin", layers=2, epochs=60)
    top = finish(patterns.rank(finish(patterns.measure(run, molecules, run.best_epoch, True)), 1))[
        0
    ]
    assert (top.name, top.count, top.graph_count) == ("N(C, O) – O", 40, 20)

    def odds(graph):
        return special.logit(
            special.softmax(explorer.apply(run, graph).outputs[0].astype(float))[0]
        )

    falls = [
        odds(graph) - odds(without(graph, [pair]))
        for graph in islice(molecules, 0, None, 2)
        for pair in graph.edges
        if graph.attribute("element")[pair].tolist() == ["N", "O"]
    ]
    assert top.effect == pytest.approx(np.mean(falls), abs=1e-3)
    for example in top.examples:
        assert sorted(molecules[example.graph].attribute("element")[example.ends]) == ["N", "O"]


def test_patterns_cope_with_graphs_without_labels_or_edges():
    graphs = [Graph.from_edges([], 1), Graph.from_edges([(0, 1), (1, 2)])] * 2
    data = Collection.of(graphs, {"target": [0, 1, 0, 1]})
    run = explorer.train(data, "gin", epochs=1)
    for of_edges, names in ((True, {"degree 1 – degree 2"}), (False, {"degree 1", "degree 2"})):
        found = finish(patterns.rank(finish(patterns.measure(run, data, 1, of_edges)), 2))
        assert {each.name for each in found} == names


def test_a_model_takes_deleted_nodes_from_the_right_graphs_of_a_collection():
    graphs = [tangle(count=6, seed=at) for at in range(4)]
    run = explorer.train(data := Collection.of(graphs, {"target": [0, 1] * 2}), "gin", epochs=1)
    graphs[1] = Remove(np.array([0, 5])).apply(graphs[1])[0]
    found = finish(run.apply(data, intervention=Intervention(nodes=(6, 11)))).outputs
    np.testing.assert_allclose(found, explorer.apply(run, Collection.of(graphs)).outputs, atol=1e-5)
