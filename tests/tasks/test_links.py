import pickle
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from sklearn.metrics import roc_auc_score

import explorer
from explorer import Graph, InputError
from explorer.files.project import Project
from explorer.graph.edits import append
from explorer.graph.roles import TEST, TRAIN, VALIDATION
from explorer.graph.toy_collections import shapes
from explorer.runs import training
from explorer.runs.plan import Plan
from explorer.runs.verdicts import verdict
from explorer.work import finish
from tests.support import graphs, random_graph


def as_set(pairs, directed=False):
    return {tuple(pair if directed else sorted(pair)) for pair in np.asarray(pairs).tolist()}


def task_of(graph, seed=0):
    return Plan.for_data(graph, "gcn", task="links", seed=seed).task(graph)


def held_out(task):
    return as_set(task.edges_of(VALIDATION)) | as_set(task.edges_of(TEST))


@pytest.fixture(scope="module")
def cliques():
    edges = list(nx.planted_partition_graph(8, 15, 0.6, 0.005, seed=0).edges)
    weights = np.random.default_rng(0).uniform(1, 2, len(edges))
    return Graph.from_edges(edges, 120, edge_attributes={"weight": weights})


@pytest.fixture(scope="module")
def run(cliques):
    return explorer.train(cliques, "gcn", task="links", epochs=20)


@given(graphs(min_nodes=2, max_nodes=24))
def test_the_pairs_are_the_edges_and_distinct_non_edges(graph):
    edges = as_set(np.delete(graph.edges, graph.structure.loops, 0), graph.directed)
    possible = graph.node_count * (graph.node_count - 1) // (1 if graph.directed else 2)
    if len(edges) in (0, possible):
        with pytest.raises(InputError):
            task_of(graph)
        return
    task = task_of(graph)
    gaps = as_set(task.pairs[~task.linked], graph.directed)
    assert as_set(task.pairs[task.linked], graph.directed) == edges
    assert len(gaps) == (~task.linked).sum()
    assert all(u != v and (u, v) not in edges for u, v in gaps)
    assert as_set(task.message_graph(graph).edges) == as_set(graph.edges) - held_out(task)


def test_scores_and_the_baseline_against_sklearn_and_networkx(cliques, run):
    table = explorer.table(cliques, "predictions", run)
    tested = table["split"] == "test"
    actual = table["actual"][tested]
    assert run.scores["roc_auc"] == pytest.approx(roc_auc_score(actual, table["score"][tested]))
    assert run.scores["roc_auc"] > 0.85
    seen = nx.empty_graph(120)
    seen.add_edges_from(run.trace.graph.edges.tolist())
    pairs = np.column_stack([table["source"], table["target"]])[tested].astype(int).tolist()
    theirs = np.round([score for _, _, score in nx.adamic_adar_index(seen, pairs)], 9)
    assert run.baseline["roc_auc"] == pytest.approx(roc_auc_score(actual, theirs), abs=1e-3)
    count = cliques.edge_count
    assert run.task.split_sizes[1:] == (count // 20, count // 10)


@pytest.mark.parametrize(("model", "inputs"), [("gat", "degree"), ("sage", "identity")])
@pytest.mark.parametrize("directed", [False, True])
def test_a_random_graph_gives_chance(model, inputs, directed):
    pairs = np.random.default_rng(1).integers(1000, size=(4000, 2))
    graph = Graph.from_edges(np.vstack([pairs, pairs[:, ::-1]]), 1000, directed=directed)
    run = explorer.train(graph, model, task="links", inputs=inputs, epochs=12)
    assert run.scores["roc_auc"] == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(("model", "inputs"), [("gcn", "degree"), ("gat", "walks")])
def test_moving_the_test_edges_changes_nothing_that_is_learned(cliques, model, inputs):
    """The same task, but its test edges are other pairs, with other weights."""
    plan = Plan.for_data(cliques, model, task="links", inputs=inputs, epochs=4)
    task = plan.task(cliques)
    tested = np.flatnonzero(task.pair_parts == TEST)
    edges, gaps = tested[task.linked[tested]], tested[~task.linked[tested]]
    pairs, weights = task.pairs.copy(), cliques.edge_attributes["weight"].copy()
    pairs[edges], pairs[gaps], weights[edges] = task.pairs[gaps], task.pairs[edges], 50
    moved = Graph.from_edges(pairs[task.linked], 120, edge_attributes={"weight": weights})

    class Moved(Plan):
        def task(self, data, fold=0):
            return replace(task, pairs=pairs)

    first = finish(training.train(cliques, plan))
    second = finish(training.train(moved, Moved(**vars(plan))))
    np.testing.assert_array_equal(first.trace.outputs, second.trace.outputs)
    np.testing.assert_array_equal(first.curves.loss[:, :TEST], second.curves.loss[:, :TEST])


def test_an_arrows_direction_is_learned():
    """Arrows go from each group to the next, and never back."""
    random = np.random.default_rng(0)
    source = random.integers(200, size=1500)
    target = (source + 1) % 4 + 4 * random.integers(50, size=1500)
    groups = {"group": list("abcd") * 50}
    graph = Graph.from_edges(np.c_[source, target], 200, directed=True, node_attributes=groups)
    run = explorer.train(graph, "sage", task="links", inputs=["group"], epochs=30)
    edges = run.task.edges_of(TEST)
    forward, back = (run.task.pair_logits(run.trace.outputs, e) for e in (edges, edges[:, ::-1]))
    assert (forward > 0).all()
    assert (back < 0).all()
    assert (explorer.likely_links(run, graph, 6).nodes % 4 == 3).all()


def test_the_likeliest_links_are_missing_ones_of_the_same_group(cliques, run):
    node = int(run.task.edges_of(TEST)[0, 0])
    likely = explorer.likely_links(run, cliques, node, 2)
    neighbors = set(cliques.structure.neighbors(node).tolist())
    assert (likely.nodes // 15 == node // 15).all()
    assert not {node, *neighbors} & set(likely.nodes.tolist())
    assert likely.candidates == 119 - len(neighbors)
    assert as_set([(node, other) for other in likely.held_out]) <= held_out(run.task)
    rows = run.trace.outputs[[[node, other] for other in likely.nodes]]
    logits = run.task.answer_scores(run.task.example_outputs(rows), 1)
    np.testing.assert_allclose(1 / (1 + np.exp(-logits)), likely.scores, rtol=1e-5)


def test_edges_stay_hidden_after_edits_but_not_in_another_graph(cliques):
    run = explorer.train(cliques, "gcn", task="links", inputs="degree", epochs=1)
    fewer = cliques.subgraph(np.arange(119, 9, -1)).with_positions(np.zeros((110, 2)))
    edited, _ = append(fewer, [(0, 0)], [(110, 3)]).apply(fewer)

    def by_id(graph):
        return as_set(graph.ids[graph.edges].astype(int))

    assert by_id(explorer.apply(run, edited).graph) == by_id(edited) - held_out(run.task)
    other = random_graph(120, 2000)
    assert as_set(other.edges) & held_out(run.task)
    assert explorer.apply(run, other).graph.edge_count == other.edge_count


def test_a_saved_run_hides_the_same_edges(cliques, run, tmp_path):
    explorer.save_project(Project(cliques, (run,)), tmp_path / "p.gnnx")
    project = explorer.load_project(tmp_path / "p.gnnx")
    (opened,) = project.runs
    assert (opened.scores, opened.baseline) == (run.scores, run.baseline)
    np.testing.assert_array_equal(explorer.apply(opened, project.data).outputs, run.trace.outputs)
    assert pickle.loads(pickle.dumps(run.task)).split_sizes == run.task.split_sizes


def test_sampled_batches_learn_too(cliques):
    run = explorer.train(cliques, "sage", task="links", fan_out=5, batch_size=128, epochs=4)
    assert run.scores["roc_auc"] > 0.8


def test_beating_a_baseline_that_is_worse_than_chance_is_no_success():
    task = task_of(Graph.from_edges(list(nx.star_graph(400).edges)))
    assert task.baseline["roc_auc"] < 0.2
    assert "no better than guessing" in task.shortfall(task.metric, 0.5, task.baseline["roc_auc"])
    assert not task.shortfall(task.metric, 0.9, task.baseline["roc_auc"])


def test_few_edges_all_train_and_the_sentence_says_so():
    run = explorer.train(random_graph(10, 12), task="links", epochs=1)
    assert (run.scores, run.baseline) == ({}, {})
    assert (run.task.pair_parts == TRAIN).all()
    assert "too few edges" in verdict(run)


def test_what_cannot_be_learned_is_refused_with_the_cause(cliques):
    with pytest.raises(InputError, match="collection"):
        explorer.train(shapes(8), task="links")
    with pytest.raises(InputError, match="takes no target"):
        explorer.train(cliques, task="links", target="degree")
    with pytest.raises(InputError, match="predicts no links"):
        explorer.likely_links(explorer.train(cliques, epochs=0), cliques, 0)
