"""Train several models on the same splits, over seeds and folds."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import product

import numpy as np

from explorer.gnn.training import train
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.recipe import Inputs
from explorer.runs.results import Score, Scoreboard
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.targets import NO_TARGET, default_target
from explorer.runs.task import TEST, VALIDATION
from explorer.work import Progress, Work


def compare_models(
    data: Graph | Collection,
    models: Sequence[Settings],
    target: str | None = None,
    inputs: Inputs = None,
    seeds: int = 5,
) -> Work[Scoreboard]:
    """The first model's settings choose the splits. Progress carries the table so far, if any.

    A collection is cross-validated: each seed trains once per fold.
    """
    first, target = models[0], target or default_target(data)
    split = {name: getattr(first, name) for name in ("split", "labels_per_class", "folds")}
    folds = first.folds if isinstance(data, Collection) and target != NO_TARGET else 1
    rounds = list(product(range(first.seed, first.seed + seeds), range(folds), range(len(models))))
    scores: dict[int, Score] = {}
    board, first_run = None, None
    for done, (seed, fold, index) in enumerate(rounds):
        work = train(data, replace(models[index], seed=seed, **split), target, inputs, fold)
        run = yield from _as_part(work, done, len(rounds), board)
        scores[index] = _with_run(scores.get(index), run)
        first_run = first_run or replace(run, trace=None)
        board = Scoreboard(run.task, tuple(scores.values()), first_run)
    assert board is not None
    return board


def _with_run(score: Score | None, run: Run) -> Score:
    score = score or Score(run.settings, run.recipe.kind, run.recipe.title)
    accuracy = run.curves.accuracy[run.best_epoch]
    validation, test = (
        () if np.isnan(accuracy[part]) else (float(accuracy[part]),) for part in (VALIDATION, TEST)
    )
    return replace(score, validation=score.validation + validation, test=score.test + test)


def _as_part[Result](work: Work[Result], done: int, total: int, partial: object) -> Work[Result]:
    fraction = 0.0
    with closing(work):
        while True:
            try:
                step = next(work)
            except StopIteration as stop:
                return stop.value
            fraction = step.fraction or fraction
            message = (
                f"Run {done + 1:,} of {total:,}. {step.message}" if total > 1 else step.message
            )
            yield Progress(message, (done + fraction) / total, partial)
