"""The scores. They are measured at every epoch, so each is a few numpy calls."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.wording import amount

type Scores = dict[str, float]  # by the metric's name

# Among an epoch's validation scores, this key marks it as one to pick only if all are so marked.
ONE_SIDED = "one_sided"


@dataclass(frozen=True)
class Metric:
    name: str  # in JSON and in Python
    is_share: bool = True  # from 0 to 1, and written in percent
    is_error: bool = False  # lower is better
    label: str = ""  # in a sentence, where the name will not do

    @property
    def title(self) -> str:
        return self.label or self.name

    @property
    def heading(self) -> str:
        return self.title[0].upper() + self.title[1:]

    def text(self, value: float, digits: int = 1) -> str:
        if self.is_share:
            return f"{value:.{digits}%}"
        return amount(value, digits + 2) if self.is_error else f"{value:z.{digits + 2}f}"

    def merit(self, value: float) -> float:
        """Higher for the better of two values."""
        return -value if self.is_error else value


ACCURACY = Metric("accuracy")
MACRO_F1 = Metric("macro_f1", is_share=False, label="macro F1")
ROC_AUC = Metric("roc_auc", is_share=False, label="ROC AUC")
AVERAGE_PRECISION = Metric("average_precision", is_share=False, label="average precision")
MAE = Metric("mae", is_share=False, is_error=True, label="MAE")
RMSE = Metric("rmse", is_share=False, is_error=True, label="RMSE")
R2 = Metric("r2", is_share=False, label="R²")


def class_scores(actual: Ints, predicted: Ints, classes: int) -> Scores:
    """Macro F1 is the mean over the classes that occur or are predicted."""
    right = np.bincount(actual[actual == predicted], minlength=classes)
    totals = np.bincount(actual, minlength=classes) + np.bincount(predicted, minlength=classes)
    f1 = (2 * right / np.maximum(totals, 1)).sum() / np.count_nonzero(totals)
    return {ACCURACY.name: float(right.sum() / len(actual)), MACRO_F1.name: float(f1)}


def ranking_scores(is_positive: Bools, values: Floats) -> Scores:
    """How well high values pick out the positives. Nothing unless both kinds occur."""
    if is_positive.all() or not is_positive.any():
        return {}
    order = np.argsort(-values)
    cuts = np.append(np.flatnonzero(np.diff(values[order])), len(order) - 1)  # after equal values
    hits = is_positive[order].cumsum()[cuts]
    misses = cuts + 1 - hits
    new_hits, new_misses = np.diff(hits, prepend=0), np.diff(misses, prepend=0)
    return {
        ROC_AUC.name: float((new_misses * (hits - new_hits / 2)).sum() / hits[-1] / misses[-1]),
        AVERAGE_PRECISION.name: float((new_hits * hits / (cuts + 1)).sum() / hits[-1]),
    }


def amount_scores(actual: Floats, predicted: Floats) -> Scores:
    """There is no R² unless the actual values vary."""
    errors = predicted - actual
    squared = float(np.square(errors).mean())
    scores = {RMSE.name: squared**0.5, MAE.name: float(np.abs(errors).mean())}
    return scores | ({R2.name: 1 - squared / float(actual.var())} if np.ptp(actual) else {})


def auc_error(positives: int, negatives: int) -> float:
    """The standard error of the ROC AUC of a random ranking."""
    return float(np.sqrt((positives + negatives + 1) / (12 * max(positives * negatives, 1))))
