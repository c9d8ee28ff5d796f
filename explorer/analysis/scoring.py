"""Scores measured by applying a model, for one that brings no curves from its training."""

import numpy as np

from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.graph.roles import TEST, TRAIN, UNUSED, part_name
from explorer.models.model import Model
from explorer.tasks.metrics import Scores
from explorer.tasks.supervised import SupervisedTask
from explorer.tasks.task import Task
from explorer.work import Progress, Work

type PartScores = dict[int, Scores]  # of the task's `scored_parts`


def part_scores(task: Task, outputs: Floats) -> PartScores:
    """`outputs` are a Trace's, on the data that the task's labels are of."""
    if not isinstance(task, SupervisedTask):
        return {}
    members = {part: task.members(part) for part in task.scored_parts}
    return {part: task.scores(outputs[examples], examples) for part, examples in members.items()}


def score_curves(model: Model, data: Graph | Collection) -> Work[dict[int, Floats]]:
    """For each part, the main score by epoch: NaN at those that were not kept, or that fail."""
    task, epochs = model.task, model.kept_epochs
    curves = {part: np.full(model.last_epoch + 1, np.nan) for part in task.scored_parts}
    for done, epoch in enumerate(epochs):
        yield Progress(f"Scoring epoch {epoch:,}", done / len(epochs))
        try:
            outputs = yield from model.predictor(epoch)(data)
        except InputError:  # as when training diverged; choosing that epoch shows the cause
            continue
        for part, scores in part_scores(task, outputs).items():
            curves[part][epoch] = scores.get(task.metric.name, np.nan)
    return dict(curves)


def score_line(task: Task, scores: PartScores) -> str:
    """Of the part that says the most: 'Test accuracy 81.2%'."""
    part = max(scores)
    metric = task.main_among(scores[part])
    value = metric.text(scores[part][metric.name])
    if part == UNUSED:
        return f"{metric.heading} {value} on all"
    return f"{part_name(part).capitalize()} {metric.title} {value}"


def score_rows(task: Task, scores: PartScores) -> list[list[str]]:
    """A table with its headings."""
    named = {part_name(part).capitalize(): each for part, each in scores.items()}
    if TEST in scores and TRAIN in scores:
        named["Test baseline"] = task.baseline
    metrics = [m for m in task.metrics if any(m.name in each for each in named.values())]
    rows = [
        [name, *(m.text(each[m.name]) if m.name in each else "–" for m in metrics)]
        for name, each in named.items()
    ]
    return [["", *(metric.title for metric in metrics)], *rows] if rows else []


def story(model: Model) -> str:
    """What the scores are of."""
    task = model.task
    if not task.scored_parts:
        lack = "has no labels here" if task.has_labels else "predicts no labels"
        return f"{model.title} {lack}, so there is nothing to score."
    opening = f"{model.title}, scored against {task.goal}"
    if UNUSED not in task.scored_parts:
        return f"{opening} on the data's own split."
    return (
        f"{opening} on all {task.examples_text(UNUSED)}. The data has no split, so they may "
        "include those that it was trained on."
    )
