"""A confusion matrix as a picture, and its largest mistakes as a list."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Colors, Ints
from explorer.looks.colors import blend, rgba
from explorer.looks.theme import Theme
from explorer.runs.results import Confusion
from explorer.runs.task import Task
from explorer.runs.trace import Trace

_MOST_MISTAKES = 30
_FAINTEST = 0.08  # so that a single mistake still shows


@dataclass(frozen=True, eq=False)
class ConfusionPicture:
    confusion: Confusion
    counts: Ints
    colors: Colors  # (classes, classes, 4)
    mistakes: tuple[tuple[int, int], ...]  # the fullest cells off the diagonal, fullest first


def confusion_picture(task: Task, trace: Trace, part: int, theme: Theme) -> ConfusionPicture:
    """A cell's strength grows with its share of its row. Mistakes are tinted as warnings."""
    confusion = Confusion.of(task, trace, part)
    counts = confusion.counts
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    strength = np.where(counts > 0, _FAINTEST + (1 - _FAINTEST) * np.sqrt(shares), 0)[..., None]
    right = np.eye(len(counts), dtype=bool)
    tints = np.where(right[..., None], rgba(theme.muted), rgba(theme.warning))
    wrong = np.flatnonzero((counts > 0) & ~right)
    fullest = wrong[np.argsort(-counts.flat[wrong], kind="stable")[:_MOST_MISTAKES]]
    mistakes = tuple(divmod(cell, len(counts)) for cell in fullest.tolist())
    colors = blend(rgba(theme.card), tints, strength)  # type: ignore[arg-type]
    return ConfusionPicture(confusion, counts, colors, mistakes)
