import numpy as np
import pytest

import explorer
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST
from explorer.models.kinds import settings_for
from explorer.runs.inductive import agreement
from explorer.runs.results import Score, Scoreboard
from explorer.runs.verdicts import peculiarities, standing, verdict
from explorer.tasks.task import Metric


@pytest.fixture(scope="module")
def karate():
    return explorer.load("karate")


def test_a_small_test_set_is_counted_and_set_against_guessing(karate):
    run = explorer.train(karate, "gcn", target="triangle", epochs=5, balance="off")
    tested = run.task.members(TEST)
    labels = run.task.labels[tested].tolist()
    right = (run.trace.predictions[tested] == labels).sum()
    assert f"{right} of {len(tested)} test nodes right at epoch {run.best_epoch}," in verdict(run)
    assert f"commonest class gets {max(map(labels.count, labels))}." in verdict(run)


def test_runs_are_named_by_what_differs(karate):
    choices = {"model": "gat"}, {"model": "gat", "gatv2": True}, {"model": "gcn", "layers": 3}
    runs = [explorer.train(karate, epochs=0, **each) for each in choices]
    assert [peculiarities(run, runs) for run in runs] == [["gatv2 off"], ["gatv2 on"], []]


@pytest.mark.parametrize(
    ("gat", "gcn", "claim"),
    [
        ((0.8,), (0.7,), "cannot tell that from luck"),
        ((0.9, 0.7), (0.75, 0.75), "within the spread"),
        ((0.6, 0.62), (0.8, 0.82), "GCN leads GAT by 20.0 points, which is more than"),
        ((0.6, 0.8), (0.7, 0.7), "level"),
        ((), (), "too few labels"),
    ],
)
def test_a_lead_is_set_against_the_spread(gat, gcn, claim):
    scores = [
        Score(settings_for(model), Metric("accuracy"), test=test)
        for model, test in (("gat", gat), ("gcn", gcn))
    ]
    assert claim in standing(Scoreboard(tuple(scores)))


def test_another_graphs_labels_are_matched_by_name(karate):
    run = explorer.train(karate, "gcn", inputs="degree", epochs=5)
    labels = ["Officer", "Officer", "", "Other"]
    other = Graph.from_edges([(0, 1), (1, 2), (2, 3)], node_attributes={"target": labels})
    trace = explorer.apply(run, other)
    right = (np.array(run.task.class_names)[trace.predictions] == labels).sum()
    assert f"{right} of 3 nodes" in agreement(run.task, trace)
