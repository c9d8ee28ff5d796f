"""Train a model, one epoch per step of the generator."""

import time
from dataclasses import replace

from explorer.errors import InputError
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.graph.roles import TRAIN
from explorer.inputs.structure import count_ahead
from explorer.models.footprint import check_fits
from explorer.runs.history import History
from explorer.runs.plan import Plan
from explorer.runs.run import Run
from explorer.work import Work

_LONGEST_SILENCE = 0.2  # seconds
_DIVERGED = 1e6  # times the untrained loss


def train(data: Graph | Collection, plan: Plan, fold: int = 0) -> Work[Run]:
    """Each epoch's progress carries the Run so far, starting with the untrained model.

    A long epoch also reports on the way, without a Run. On a collection, `fold` is the test fold.
    """
    from explorer.gnn.machine import GpuError

    try:
        return (yield from _train(data, plan, fold))
    except GpuError as error:
        remark = f"The GPU failed ({error}), so the CPU did the training."
    return (yield from _train(data, replace(plan, device="cpu"), fold, remark))


def _train(data: Graph | Collection, plan: Plan, fold: int, remark: str = "") -> Work[Run]:
    from explorer.gnn.machine import computed, training_place
    from explorer.gnn.training import epochs

    settings, graph = plan.settings, nodes_of(data)
    task = plan.task(data, fold)
    yield from count_ahead(plan.inputs, task.message_graph(graph))
    recipe = plan.recipe(data, task)
    if isinstance(plan.inputs, str):  # whoever names the inputs has seen them
        remark = f"{remark} {recipe.remark}".strip()
    check_fits(settings, graph, recipe, task)
    history, place = History(settings.epochs, task.metrics), training_place(graph, plan.device)
    reported = time.monotonic()
    start = {} if plan.start is None else plan.start.weights
    for progress in computed(epochs(data, settings, task, recipe, place, start), graph):
        if progress.partial is not None:
            history.record(*progress.partial)
            curves = history.curves
            run = Run(settings, recipe, task, curves, history.weights, history.best_epoch, remark)
            _check_loss(run)
            yield replace(progress, partial=run)
        elif time.monotonic() - reported >= _LONGEST_SILENCE:
            yield progress
        else:
            continue
        reported = time.monotonic()
    return replace(run, trace=(yield from run.apply(data)))


def _check_loss(run: Run) -> None:
    losses = run.curves.loss[:, TRAIN]
    if not losses[-1] < _DIVERGED * max(losses[0], 1):
        raise InputError(
            f"The loss grew without bound at epoch {run.last_epoch}. Try a lower learning rate."
            if run.last_epoch
            else "The loss is too large to compute, even untrained. Try fewer layers."
        )
