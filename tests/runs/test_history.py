import numpy as np

from explorer.runs.history import History
from explorer.tasks.task import Metric


def test_kept_weights_are_bounded_and_include_the_first_best_and_last():
    history = History(5000, [Metric("accuracy")])
    for epoch in range(5001):
        scores = [{"accuracy": value} for value in (1, epoch == 777, epoch == 999)]
        history.record(np.ones(3), scores, {"w": np.array([epoch])})
    assert history.best_epoch == 777
    assert {0, 777, 5000} <= history.weights.keys()
    assert 60 < len(history.weights) < 135
    assert all(weights["w"] == epoch for epoch, weights in history.weights.items())
