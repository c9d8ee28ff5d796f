from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as reference

import explorer
from explorer.arrays import softmax
from explorer.files.project import Project
from explorer.graph.roles import TEST, VALIDATION
from explorer.runs.inductive import agreement
from explorer.runs.plan import Plan
from explorer.runs.verdicts import verdict
from tests.support import CASES, random_graph


@pytest.fixture(scope="module")
def rare():
    """A tenth of the nodes are of class 1, which shows faintly in a feature."""
    random = np.random.default_rng(0)
    labels = (np.arange(1500) % 10 == 0) * 1
    features = random.normal(size=(1500, 1)) + 0.9 * labels[:, None]
    graph = random_graph(1500, 0, features=features, node_attributes={"target": labels})
    return replace(graph, value_names={("node", "target"): {"0": "well", "1": "ill"}})


def test_the_defaults_do_not_settle_on_the_majority(rare):
    run, plain = (
        explorer.train(rare, "mlp", epochs=40, **choices) for choices in ({}, {"balance": "off"})
    )
    ill = (run.task.parts == TEST) & (run.task.labels == 1)
    assert plain.trace.predictions[ill].mean() < 0.1 < 0.5 < run.trace.predictions[ill].mean()
    assert (run.task.metric.name, plain.task.metric.name) == ("roc_auc", "accuracy")
    assert "no better" not in verdict(run)
    assert "no better than guessing" in verdict(plain)
    tested = run.task.members(TEST)
    actual, predicted = run.task.labels[tested], run.trace.predictions[tested]
    assert run.test_accuracy == run.scores["accuracy"]
    assert run.scores == pytest.approx(
        {
            "accuracy": reference.accuracy_score(actual, predicted),
            "macro_f1": reference.f1_score(actual, predicted, average="macro"),
            "roc_auc": reference.roc_auc_score(actual, run.trace.probabilities[tested, 1]),
        }
    )
    assert run.baseline == pytest.approx({"accuracy": 0.9, "macro_f1": 9 / 19, "roc_auc": 0.5})


@pytest.mark.parametrize("seed", range(4))
def test_the_picked_epoch_does_not_rank_well_yet_give_all_one_class(rare, seed):
    """With one feature, a nearly untrained model may already rank as well as any."""
    run = explorer.train(rare, "mlp", epochs=30, layers=1, learning_rate=0.1, seed=seed)
    for label in (0, 1):
        members = (run.task.parts == VALIDATION) & (run.task.labels == label)
        assert (run.trace.predictions[members] == label).mean() >= 0.25


def test_churn_is_said_to_be_no_better_than_guessing():
    run = explorer.train(explorer.load(CASES / "staff"), target="churn", epochs=30)
    assert "no better than guessing" in verdict(run)
    assert "92.4%" not in verdict(run)


def test_the_baseline_knows_only_the_training_set():
    columns = {"target": list("aababbb"), "split": ["train"] * 3 + ["test"] * 4}
    graph = random_graph(7, 9, node_attributes=columns)
    assert explorer.train(graph, epochs=0).baseline["accuracy"] == 1 / 4


def test_sets_without_the_rare_class_fall_back_on_what_can_be_measured():
    columns = {"target": ["b"] + ["a"] * 19, "split": ["train"] * 10 + ["val", "test"] * 5}
    run = explorer.train(random_graph(20, 40, node_attributes=columns), epochs=5)
    assert "roc_auc" not in run.scores
    assert run.best_epoch == run.curves.loss[:, 1].argmin()
    assert "macro F1" in verdict(run)


def test_classes_show_their_names_and_are_exported_and_matched_by_their_codes(rare, tmp_path):
    explorer.save_project(Project(rare, (explorer.train(rare, epochs=1),)), tmp_path / "p.gnnx")
    (run,) = explorer.load_project(tmp_path / "p.gnnx").runs
    assert (run.task.class_names, run.task.balanced) == (("well", "ill"), True)
    trace, table = explorer.apply(run, rare), explorer.table(rare, "predictions", run)
    assert table["predicted"].tolist() == list(map(str, trace.predictions))
    assert table["predicted_name"].tolist() == [("well", "ill")[at] for at in trace.predictions]
    np.testing.assert_array_equal(table["p_1"], trace.probabilities[:, 1])
    right = (trace.predictions == rare.attribute("target")).sum()
    assert f"{right:,} of 1,500" in agreement(run.task, trace)


def test_an_answers_score_is_the_log_of_its_odds():
    graph = random_graph(9, 9, node_attributes={"target": list("abc") * 3})
    task = Plan.for_data(graph, "gcn").task(graph)
    outputs = np.random.default_rng(0).normal(size=(5, 3))
    a, b, c = softmax(outputs).T
    np.testing.assert_allclose(task.answer_scores(outputs, 1), np.log(b / (a + c)))
    np.testing.assert_allclose(task.answer_scores(outputs, 2, against=0), np.log(c / a))


def test_a_lead_within_luck_is_not_denied_and_an_untrained_pick_is_named(rare):
    task = Plan.for_data(rare, "mlp").task(rare)
    lucky = 0.5 + task.luck(task.metric) / 2
    assert "may be no better" in task.shortfall(task.metric, lucky, 0.5)
    assert "is no better" in task.shortfall(task.metric, 0.5, 0.5)
    scores = [{"roc_auc": 0.9}] * 3
    assert "before any training" in task.verdict("MLP", scores, 0)
    assert "before any training" not in task.verdict("MLP", scores, 1)
