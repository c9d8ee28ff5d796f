"""What runs achieved, in sentences that claim no more than was measured."""

from collections.abc import Sequence
from statistics import mean

from explorer.runs.results import Score, Scoreboard, mean_text
from explorer.runs.run import Run
from explorer.tasks.task import Task
from explorer.wording import counted, listed

_SMALLEST_LEAD = 0.0005  # a smaller one would be written as 0.0 points


def subject(run: Run) -> str:
    """'target' from one-hot identity."""
    return f"{run.task.goal} from {run.recipe.title}"


def peculiarities(run: Run, runs: Sequence[Run]) -> list[str]:
    """The choices in which this run differs from some other: enough to tell runs apart."""
    if run.is_by_hand:
        return []
    runs = [other for other in runs if not other.is_by_hand]
    found = []
    task = run.task
    if any(other.task.goal != task.goal for other in runs):
        found.append(task.target if task.has_labels else task.goal)
    if any(other.task.goal == task.goal and other.task.name != task.name for other in runs):
        found.append(task.name)
    if any(other.recipe.title != run.recipe.title for other in runs):
        found.append(run.recipe.title)
    peers = [other.settings for other in runs if type(other.settings) is type(run.settings)]
    peers = [peer for peer in peers if peer != run.settings]
    for name in run.settings.options():
        value = getattr(run.settings, name)
        if any(getattr(peer, name) != value for peer in peers):
            found.append(run.settings.wording(name))
    return found


def verdict(run: Run) -> str:
    """Of a run that has ended. The test score is given for the picked epoch and no other."""
    if run.is_by_hand:
        return "This model is untrained: its weights were set by hand."
    if run.last_epoch == 0:
        return f"This {run.title} is untrained: its weights are random."
    task = run.task
    sentences = [task.verdict(run.title, run.scores_by_part, run.best_epoch)]
    if task.whole_graphs and run.scores and not task.own_split:
        sentences.append(f"This is one fold of {run.settings.folds}.")
    return " ".join([*sentences, run.remark]).strip()


def score_rows(run: Run) -> list[list[str]]:
    """A table of the test scores with its headings, or nothing without a test set."""
    metrics = [metric for metric in run.task.metrics if metric.name in run.scores]
    if not metrics:
        return []
    return [
        ["Test", *(metric.title for metric in metrics)],
        [run.title, *(metric.text(run.scores[metric.name]) for metric in metrics)],
        ["Baseline", *(metric.text(run.baseline[metric.name]) for metric in metrics)],
    ]


def score_lines(task: Task, score: Score, seeds: int, folds: int) -> list[str]:
    """A line per metric, beside the baseline's, and whether the model is any better."""
    if not score.scores:
        return []
    runs = counted(seeds, "seed") + (f", {folds} folds" if folds > 1 else "")
    main, lines = task.main_among(score.scores), []
    for metric in (each for each in task.metrics if each.name in score.scores):
        own = mean_text(metric, score.scores[metric.name])
        if metric == main:
            own += f" ({runs})"
        baseline = metric.text(mean(score.baseline[metric.name]))
        lines.append(f"Test {metric.title}: {own}, baseline {baseline}")
    means = mean(score.scores[main.name]), mean(score.baseline[main.name])
    shortfall = (
        task.shortfall(main, means[0], means[1], folds) if main.name in task.baseline else ""
    )
    return [*lines, f"The baseline is {task.baseline_title.rstrip(',')}. {shortfall}".strip()]


def standing(board: Scoreboard) -> str:
    """Which model leads, and whether the lead is larger than the spread."""
    if not board.is_complete:
        return "The comparison ended early, so the models have had different numbers of runs."
    metric = board.scores[0].metric
    ranked = sorted(board.scores, key=lambda score: -metric.merit(score.mean or 0))
    first = ranked[0]
    if first.mean is None:
        return "There are too few labels for a test set, so there is nothing to compare."
    if len(ranked) == 1:
        return f"{first.settings.title} gets {first.summary()} on the test sets."
    second = ranked[1]
    lead = abs(first.mean - (second.mean or 0))
    smallest = _SMALLEST_LEAD * (1 if metric.is_share else abs(first.mean))
    level = [s.settings.title for s in ranked if abs(first.mean - (s.mean or 0)) <= smallest]
    if len(level) > 1:
        return f"{listed(level[:-1])} and {level[-1]} are level on the test sets."
    by = f"{100 * lead:.1f} points" if metric.is_share else metric.text(lead)
    opening = f"{first.settings.title} leads {second.settings.title} by {by}"
    if first.spread is None or second.spread is None:
        return f"{opening}, but one run each cannot tell that from luck."
    if lead <= max(first.spread, second.spread):
        return f"{opening}, which is within the spread: it may be luck."
    return f"{opening}, which is more than the spread of either."


def baseline_story(board: Scoreboard, task: Task) -> str:
    """What the baseline gets on the leader's test sets, and whether the leader is any better."""
    metric = board.scores[0].metric
    scores = [each for each in board.scores if each.test and each.baseline.get(metric.name)]
    if not scores or metric.name not in task.baseline:
        return ""
    best = max(scores, key=lambda score: metric.merit(mean(score.test)))
    baseline, folds = mean(best.baseline[metric.name]), best.settings.folds
    test_sets = min(len(best.test), folds) if task.whole_graphs and not task.own_split else 1
    shortfall = task.shortfall(metric, mean(best.test), baseline, test_sets)
    verdict = f" No model is clearly better than {task.baseline_short}." if shortfall else ""
    return f"The baseline gets {metric.text(baseline)}.{verdict}"
