"""What runs achieved, in sentences that claim no more than was measured."""

from collections.abc import Sequence

import numpy as np

from explorer.runs.results import Scoreboard
from explorer.runs.run import Run
from explorer.runs.settings import OPTIONS
from explorer.runs.task import TEST, TRAIN, VALIDATION, Task
from explorer.wording import counted, listed

_FEWEST_FOR_PERCENT = 100  # with fewer, a percentage would look more exact than it is
_SMALLEST_LEAD = 0.0005  # a smaller one would be written as 0.0 points


def subject(run: Run) -> str:
    """'target' from one-hot identity."""
    goal = f"‘{run.task.target}’" if run.task.has_labels else "embeddings"
    return f"{goal} from {run.recipe.title}"


def peculiarities(run: Run, runs: Sequence[Run]) -> list[str]:
    """The choices in which this run differs from some other: enough to tell runs apart."""
    found = []
    if any(other.task.target != run.task.target for other in runs):
        found.append(run.task.target if run.task.has_labels else "no labels")
    if any(other.recipe.title != run.recipe.title for other in runs):
        found.append(run.recipe.title)
    peers = [other.settings for other in runs if other.settings.model == run.settings.model]
    peers = [peer for peer in peers if peer != run.settings]
    for name, option in OPTIONS.items() if peers else ():
        value = getattr(run.settings, name)
        if any(getattr(peer, name) != value for peer in peers):
            text = ("off", "on")[value] if isinstance(value, bool) else value
            found.append(f"{option.label.lower()} {text}")
    return found


def verdict(run: Run) -> str:
    """Of a run that has ended. Test accuracy is given for the picked epoch and no other."""
    task, title = run.task, run.settings.title
    if run.last_epoch == 0:
        return f"This {title} is untrained: its weights are random."
    accuracy = run.curves.accuracy[run.best_epoch]
    if not task.has_labels:
        if np.isnan(accuracy[TRAIN]):
            return f"With neither labels nor edges, {title} has nothing to learn."
        return (
            f"{title} puts a node nearer a neighbor than a random node {accuracy[TRAIN]:.0%} of "
            "the time, on the edges it trained on. With no labels there is no test."
        )
    if len(np.unique(task.labels[task.labels >= 0])) == 1:
        return task.summary()
    if run.test_accuracy is None:
        return (
            f"{title} fits {_right(task, TRAIN, accuracy[TRAIN], 'training')}. There are too few "
            "labels for a test set, so there is no test accuracy."
        )
    one_fold = f" This is one fold of {run.settings.folds}." if task.whole_graphs else ""
    picked = "picked by validation" if len(task.members(VALIDATION)) else "the last"
    return (
        f"{title} gets {_right(task, TEST, run.test_accuracy, 'test')} right at epoch "
        f"{run.best_epoch:,}, {picked}. Guessing the commonest class gets "
        f"{_share(task, TEST, _guessing(task))}.{one_fold}"
    )


def standing(board: Scoreboard) -> str:
    """Which model leads, and whether the lead is larger than the spread."""
    ranked = sorted(board.scores, key=lambda score: -(score.mean or 0))
    first = ranked[0]
    if first.mean is None:
        return "There are too few labels for a test set, so there is nothing to compare."
    if len(ranked) == 1:
        return f"{first.settings.title} gets {first.summary()} on the test sets."
    second = ranked[1]
    lead = first.mean - (second.mean or 0)
    level = [s.settings.title for s in ranked if first.mean - (s.mean or 0) < _SMALLEST_LEAD]
    if len(level) > 1:
        return f"{listed(level[:-1])} and {level[-1]} are level on the test sets."
    opening = f"{first.settings.title} leads {second.settings.title} by {100 * lead:.1f} points"
    if first.spread is None or second.spread is None:
        return f"{opening}, but one run each cannot tell that from luck."
    if lead <= max(first.spread, second.spread):
        return f"{opening}, which is within the spread: it may be luck."
    return f"{opening}, which is more than the spread of either."


def _guessing(task: Task) -> float:
    """The best test accuracy that one answer for all can get."""
    labels = task.labels[task.members(TEST)]
    return float(np.bincount(labels).max() / len(labels))


def _share(task: Task, part: int, accuracy: float) -> str:
    count = len(task.members(part))
    return f"{accuracy:.1%}" if count >= _FEWEST_FOR_PERCENT else str(round(accuracy * count))


def _right(task: Task, part: int, accuracy: float, kind: str) -> str:
    noun = f"{kind} {'graph' if task.whole_graphs else 'node'}"
    return f"{_share(task, part, accuracy)} of {counted(len(task.members(part)), noun)}"
