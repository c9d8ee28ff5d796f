from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer.graph.edits import append
from explorer.runs.task import TEST, TRAIN, VALIDATION


@pytest.fixture(scope="module")
def karate():
    return explorer.load("karate")


@pytest.mark.parametrize("model", ["sage", "gat", "gin"])
def test_each_model_learns_the_karate_club(karate, model):
    run = explorer.train(karate, model, epochs=80)
    assert run.curves.loss[-1, TRAIN] < run.curves.loss[0, TRAIN]
    right = run.trace.predictions == run.task.labels
    assert right.mean() > 0.85
    assert run.test_accuracy == pytest.approx(right[run.task.parts == TEST].mean())
    assert (
        run.curves.accuracy[run.best_epoch, VALIDATION] == run.curves.accuracy[:, VALIDATION].max()
    )


def test_the_same_seed_gives_the_same_run(karate):
    first, again, other = (explorer.train(karate, epochs=5, seed=seed) for seed in (1, 1, 2))
    np.testing.assert_array_equal(first.curves.loss, again.curves.loss)
    assert not np.array_equal(first.curves.loss, other.curves.loss)


def test_a_trace_has_the_documented_shapes(karate):
    trace = explorer.train(karate, "gat", epochs=3).trace
    assert [rows.shape for rows in trace.embeddings] == [(34, 34), (34, 64), (34, 2)]
    first = trace.attention[0]
    assert first.weight.shape == (2 * 78 + 34, 8)
    for head in first.weight.T:
        np.testing.assert_allclose(np.bincount(first.target, head), 1, rtol=1e-5)


def test_a_bare_graph_trains_on_its_communities_without_a_test_set():
    barbell = explorer.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)])
    run = explorer.train(barbell, "gin", epochs=40)
    assert (run.task.target, run.recipe.kind, run.test_accuracy) == ("community", "identity", None)
    assert run.trace.predictions.tolist() in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])


def test_a_run_outlives_an_edit_where_its_inputs_carry_over(karate):
    larger = append(karate, [(0, 0)], [(0, 34)]).apply(karate)[0]
    by_degree = explorer.train(karate, "sage", inputs="degree", epochs=2)
    assert len(explorer.apply(by_degree, larger).predictions) == 35
    with pytest.raises(explorer.InputError, match="no input for node 34"):
        explorer.apply(explorer.train(karate, "sage", epochs=2), larger)


def test_a_loss_that_is_no_number_ends_with_a_message(karate):
    huge = replace(karate, features=np.full((34, 2), 3e38, dtype=np.float32))
    with pytest.raises(explorer.InputError, match="loss"):
        explorer.train(huge, "gin", epochs=3)
