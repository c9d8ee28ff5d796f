"""Train several models on the same splits, over seeds and folds."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import product

from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.plan import Plan
from explorer.runs.results import Score, Scoreboard
from explorer.runs.training import train
from explorer.work import Progress, Work


def compare_models(
    data: Graph | Collection, plans: Sequence[Plan], seeds: int = 5
) -> Work[Scoreboard]:
    """The first plan chooses the task and the splits. Progress carries the table so far, if any.

    A collection is cross-validated: each seed trains once per fold.
    """
    first = plans[0].settings
    split = {
        name: getattr(first, name) for name in ("split", "labels_per_class", "folds", "balance")
    }
    folds = plans[0].fold_count(data)
    rounds = list(product(range(first.seed, first.seed + seeds), range(folds), range(len(plans))))
    scores: dict[int, Score] = {}
    board, first_run = None, None
    for done, (seed, fold, index) in enumerate(rounds):
        plan = replace(plans[0], settings=replace(plans[index].settings, seed=seed, **split))
        run = yield from _as_part(train(data, plan, fold), done, len(rounds), board)
        scores[index] = scores.get(index, Score(run.settings, run.task.metric)).with_run(run)
        first_run = first_run or replace(run, trace=None)
        board = Scoreboard(tuple(scores.values()), done + 1 == len(rounds), first_run)
    assert board is not None
    return board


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
