import numpy as np
import pytest
from sklearn import metrics as reference

from explorer.tasks.metrics import RMSE, ROC_AUC, amount_scores, class_scores, ranking_scores


@pytest.mark.parametrize("seed", range(5))
def test_every_metric_against_sklearn(seed):
    random = np.random.default_rng(seed)
    actual, predicted = random.integers(4, size=40), random.integers(1, 5, size=40)
    assert class_scores(actual, predicted, 7) == pytest.approx(
        {
            "accuracy": reference.accuracy_score(actual, predicted),
            "macro_f1": reference.f1_score(actual, predicted, average="macro"),
        }
    )
    values = (actual + random.normal(size=40)).round(seed - 1)  # with ties, down to all alike
    assert ranking_scores(actual > 1, values) == pytest.approx(
        {
            "roc_auc": reference.roc_auc_score(actual > 1, values),
            "average_precision": reference.average_precision_score(actual > 1, values),
        }
    )
    assert amount_scores(actual * 1.0, values) == pytest.approx(
        {
            "rmse": reference.root_mean_squared_error(actual, values),
            "mae": reference.mean_absolute_error(actual, values),
            "r2": reference.r2_score(actual, values),
        }
    )


def test_what_is_not_defined_is_left_out():
    assert ranking_scores(np.ones(3, bool), np.arange(3.0)) == {}
    assert amount_scores(np.ones(3), np.zeros(3)) == {"rmse": 1, "mae": 1}


def test_scores_are_written_as_people_would():
    assert [RMSE.text(value) for value in (12345.6, 0.012345, 0)] == ["12,346", "0.0123", "0"]
    assert ROC_AUC.text(0.5) == "0.500"
