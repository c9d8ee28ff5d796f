from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy

import explorer
from explorer.analysis.confusion import Confusion
from explorer.gnn.feed import Feed
from explorer.gnn.machine import Place
from explorer.graph.edits import append
from explorer.graph.roles import TEST, TRAIN, VALIDATION
from explorer.graph.toy_collections import shapes
from explorer.models.kinds import KINDS, settings_for
from explorer.runs.comparison import compare_models
from explorer.runs.plan import Plan
from explorer.runs.training import train
from explorer.work import finish
from tests.support import random_graph


@pytest.fixture(scope="module")
def karate():
    return explorer.load("karate")


@pytest.mark.parametrize("model", ["sage", "gat", "gin", "gcn"])
def test_each_model_learns_the_karate_club(karate, model):
    run = explorer.train(karate, model, epochs=80)
    assert run.curves.loss[-1, TRAIN] < run.curves.loss[0, TRAIN]
    right = run.trace.predictions == run.task.labels
    assert right.mean() > 0.85
    assert run.test_accuracy == pytest.approx(right[run.task.parts == TEST].mean())
    assert run.curves.score[run.best_epoch, VALIDATION] == run.curves.score[:, VALIDATION].max()


@pytest.mark.parametrize(
    "choices", [{}, {"model": "sage", "aggregator": "lstm", "fan_out": 3, "batch_size": 8}]
)
def test_the_same_seed_gives_the_same_run(karate, choices):
    first, again, other = (explorer.train(karate, epochs=3, seed=s, **choices) for s in (1, 1, 2))
    np.testing.assert_array_equal(first.curves.loss, again.curves.loss)
    assert not np.array_equal(first.curves.loss, other.curves.loss)


def test_a_trace_has_the_documented_shapes(karate):
    trace = explorer.train(karate, "gat", epochs=3).trace
    assert [rows.shape for rows in trace.embeddings] == [(34, 34), (34, 64), (34, 2)]
    first = trace.attention[0]
    assert first.weight.shape == (2 * 78 + 34, 8)
    for head in first.weight.T:
        np.testing.assert_allclose(np.bincount(first.target, head), 1, rtol=1e-5)


@pytest.mark.parametrize("model", KINDS)
def test_a_bare_graph_trains_on_its_communities_without_a_test_set(model):
    barbell = explorer.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)])
    run = explorer.train(barbell, model, epochs=40)
    assert (run.task.target, run.recipe.kind, run.test_accuracy) == ("community", "identity", None)
    assert run.trace.predictions.tolist() in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])


def test_a_run_outlives_an_edit_where_its_inputs_carry_over(karate):
    larger = append(karate, [(0, 0)], [(0, 34)]).apply(karate)[0]
    by_degree = explorer.train(karate, "sage", inputs="degree", epochs=2)
    assert len(explorer.apply(by_degree, larger).predictions) == 35
    with pytest.raises(explorer.InputError, match="no input for node 34"):
        explorer.apply(explorer.train(karate, "sage", epochs=2), larger)


def test_a_diverging_loss_ends_with_a_message(karate):
    with pytest.raises(explorer.InputError, match="lower learning rate"):
        explorer.train(karate, "gin", layers=4, learning_rate=1000, epochs=5)


def test_too_large_a_model_is_refused_before_it_is_built(karate):
    with pytest.raises(explorer.InputError, match="GB of memory"):
        explorer.train(karate, "gat", width=4096, heads=64, layers=4)


def test_training_yields_a_run_per_epoch_and_leaves_torch_as_it_was(karate):
    threads, state = torch.get_num_threads(), torch.get_rng_state()
    steps = train(karate, Plan.for_data(karate, "gat", epochs=3))
    assert [step.partial.last_epoch for step in steps if step.partial] == [0, 1, 2, 3]
    assert torch.get_num_threads() == threads
    assert torch.equal(torch.get_rng_state(), state)


@pytest.mark.parametrize("model", KINDS)
def test_without_dropout_training_follows_plain_adam(karate, model):
    settings = settings_for(model, epochs=4, dropout=0, input_dropout=0)
    run = finish(
        train(karate, replace(Plan.for_data(karate, model, inputs="random"), settings=settings))
    )
    network = run.network(0).requires_grad_()
    if model == "gin":
        for layer in network.layers:
            layer.eps.requires_grad_(False)
    feed = Feed(run.recipe.inputs(karate), karate.structure.incoming, Place())
    optimizer = torch.optim.Adam(
        network.parameters(), settings.learning_rate, weight_decay=settings.weight_decay
    )
    nodes = run.task.members(TRAIN)
    for expected in run.curves.loss[:, TRAIN]:
        scores = network(feed.rows, [feed.neighbors] * settings.layers)[-1]
        loss = cross_entropy(scores[nodes], torch.tensor(run.task.labels[nodes]))
        assert loss.item() == pytest.approx(expected, rel=1e-3)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


def test_the_test_labels_pick_nothing(karate):
    run = explorer.train(karate, "sage", epochs=15)
    split = np.array(["train", "validation", "test"])[run.task.parts]
    flipped = np.where(run.task.parts == TEST, 1 - run.task.labels, run.task.labels)
    other = explorer.Graph.from_edges(
        karate.edges, node_attributes={"target": flipped, "split": split}
    )
    again = explorer.train(other, "sage", epochs=15)
    np.testing.assert_array_equal(again.trace.scores, run.trace.scores)
    assert again.test_accuracy == pytest.approx(1 - run.test_accuracy)


@pytest.mark.parametrize("aggregator", ["mean", "max", "lstm"])
def test_sampled_batches_learn(karate, aggregator):
    run = explorer.train(karate, "sage", aggregator=aggregator, fan_out=3, batch_size=12, epochs=25)
    assert (run.trace.predictions == run.task.labels).mean() > 0.85


def test_only_a_sum_learns_degrees_from_a_constant(karate):
    sums, means = (
        explorer.train(karate, "gin", target="degree", aggregation=how, epochs=60, dropout=0)
        for how in ("sum", "mean")
    )
    assert len(set(means.trace.predictions)) == 1
    assert sums.curves.loss[-1, TRAIN] < 0.7 * means.curves.loss[-1, TRAIN]


@pytest.mark.parametrize("choices", [{"model": "gat"}, {"model": "sage", "fan_out": 3}])
def test_without_labels_neighbors_end_up_near_each_other(karate, choices):
    run = explorer.train(karate, target="none", epochs=60, **choices)
    z, (source, target) = run.trace.embeddings[-1], karate.edges.T
    products = z @ z.T
    assert (products[source, target] > products.mean(axis=1)[source]).mean() > 0.8
    assert run.curves.loss[-1, TRAIN] < run.curves.loss[0, TRAIN]
    assert (run.test_accuracy, run.trace.classifies_nodes) == (None, False)


@pytest.mark.parametrize("readout", ["sum", "mean", "max"])
def test_graphs_are_classified_alike_together_and_alone(readout):
    graphs = shapes(80)
    run = explorer.train(graphs, "gin", readout=readout, epochs=25, folds=4, width=16)
    assert run.test_accuracy > 0.6  # by chance: a quarter
    alone = explorer.apply(run, graphs[5])
    np.testing.assert_allclose(alone.graph_scores[0], run.trace.graph_scores[5], atol=1e-3)
    pooled = [getattr(np, readout)(rows, axis=0) for rows in alone.embeddings[1:]]
    np.testing.assert_allclose(alone.graph_embeddings[0], np.concatenate(pooled), atol=1e-3)
    confusion = Confusion.of(run.task, run.trace)
    assert confusion.counts.trace() / 20 == pytest.approx(run.test_accuracy)


def test_a_confusion_matrix_names_the_nodes_of_each_cell(karate):
    run = explorer.train(karate, "mlp", target="community", epochs=0)
    confusion = Confusion.of(run.task, run.trace, TRAIN)
    for (actual, predicted), count in np.ndenumerate(confusion.counts):
        cell = (run.task.labels == actual) & (run.trace.predictions == predicted)
        expected = np.flatnonzero(cell & (run.task.parts == TRAIN)).tolist()
        assert confusion.members(actual, predicted).tolist() == expected
        assert count == len(expected)


def test_compared_models_share_their_splits(karate):
    models = [
        Plan.for_data(karate, "gcn", epochs=5),
        Plan.for_data(karate, "mlp", epochs=5, seed=9),
    ]
    board = finish(compare_models(karate, models, seeds=3))
    for score in board.scores:
        runs = [explorer.train(karate, score.settings.model, epochs=5, seed=s) for s in range(3)]
        assert list(score.test) == [run.test_accuracy for run in runs]
        assert score.spread == pytest.approx(np.std(score.test, ddof=1))


def test_a_run_depends_neither_on_torchs_threads_nor_on_runs_beside_it():
    graph = random_graph(1500, 6000)

    def losses(_=None):
        return explorer.train(graph, "gat", target="triangle", dropout=0.5, epochs=4).curves.loss

    alone, before = losses(), torch.get_num_threads()
    torch.set_num_threads(4)
    try:
        with ThreadPoolExecutor(3) as pool:
            together = list(pool.map(losses, range(3)))
    finally:
        torch.set_num_threads(before)
    np.testing.assert_array_equal(together, [alone] * 3)


@pytest.mark.parametrize("model", ["sage", "gat", "gin", "gcn"])
def test_a_few_painted_labels_spread_over_their_communities(model):
    edges = [(a + at, b + at) for at in (0, 4, 8) for a, b in combinations(range(4), 2)]
    painted = ["", "a", "", "", "", "b", "", "", "", "c", "", ""]
    graph = explorer.Graph.from_edges(
        [*edges, (3, 4), (7, 8), (11, 0)], node_attributes={"target": painted}
    )
    predictions = explorer.train(graph, model).trace.predictions
    assert (predictions == np.arange(12) // 4).mean() > 0.9


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("inputs", ["degree", "random"])
@pytest.mark.parametrize(
    "choices",
    [
        *({"model": model, "input_dropout": 0.3, "dropout": 0.3} for model in KINDS),
        {"model": "gat", "gatv2": True, "target": "none"},
        {"model": "gin", "aggregation": "max", "train_epsilon": True},
        {"model": "sage", "aggregator": "lstm", "fan_out": 3},
    ],
)
def test_cuda_follows_the_cpu(karate, inputs, choices):
    on_cpu = explorer.train(karate, inputs=inputs, epochs=3, **choices)
    on_cuda = explorer.train(karate, device="cuda", inputs=inputs, epochs=3, **choices)
    np.testing.assert_allclose(on_cuda.curves.loss, on_cpu.curves.loss, rtol=1e-2)
    assert not on_cuda.remark


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (RuntimeError("CUDA error: no kernel image is available\nmore"), "no kernel image"),
        (torch.OutOfMemoryError("Tried to allocate 2 GiB"), "ran out of memory"),
    ],
)
def test_a_failing_gpu_gives_way_to_the_cpu_and_says_so(karate, monkeypatch, error, cause):
    move = torch.nn.Module.to

    def refuse_cuda(module, place):
        if place == "cuda":
            raise error
        return move(module, place)

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.nn.Module, "to", refuse_cuda)
    with pytest.warns(UserWarning, match=f"GPU failed .*{cause}.* the CPU"):
        run = explorer.train(karate, epochs=3, device="cuda")
    np.testing.assert_array_equal(run.curves.loss, explorer.train(karate, epochs=3).curves.loss)


def test_a_device_that_is_not_there_is_refused(karate, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(explorer.InputError, match="finds no CUDA device"):
        explorer.train(karate, device="cuda")


@pytest.mark.parametrize("model", KINDS)
def test_asking_for_the_gradient_of_sparse_inputs_fails(karate, model):
    run = explorer.train(karate, model, epochs=0)
    feed = Feed(run.recipe.inputs(karate), karate.structure.incoming, Place())
    feed.rows.values.requires_grad_()
    with pytest.raises(RuntimeError, match="Sparse inputs have no gradient"):
        feed.whole(run.network(0))
