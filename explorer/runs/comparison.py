"""Train several models on the same splits, over seeds and folds, on all cores."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from explorer.errors import InputError
from explorer.graph.arguments import check_range
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.models.footprint import bytes_needed, machine_memory
from explorer.models.kinds import KINDS
from explorer.models.model import Blueprint
from explorer.models.threads import is_large, thread_count
from explorer.runs.parallel import in_parallel
from explorer.runs.plan import Plan
from explorer.runs.results import Score, Scoreboard
from explorer.runs.run import Run
from explorer.runs.training import train
from explorer.tasks.task import Task
from explorer.work import Progress, Work

_SPLIT_SETTINGS = "split", "labels_per_class", "folds", "balance"
_PROCESS_BYTES = 800 * 2**20  # the libraries, and the epochs that a run keeps
_COPIES_OF_DATA = 4  # as it is sent, as it arrives, as inputs, and as tensors
_MEMORY_SHARE = 0.5
_MOST_SEEDS = 1000
_SURELY_LONG = 2000  # epochs in all, which take seconds on the smallest graph


class _Trial(NamedTuple):
    row: int  # of the table
    plan: Plan
    fold: int
    keeps_run: bool


class _Outcome(NamedTuple):
    score: Score | None
    run: Run | None = None
    failure: str = ""


def compare_models(
    data: Graph | Collection,
    plans: Sequence[Plan],
    seeds: int = 5,
    swept: str = "",
    cores: int | None = None,
) -> Work[Scoreboard]:
    """The first plan chooses the task and the splits. Progress carries the table so far, if any.

    A collection is cross-validated: each seed trains once per fold. If the plans differ in the
    setting `swept`, one that fails is reported and the others go on. The results are the same on
    any number of `cores` (default: all).
    """
    check_range("The number of seeds", seeds, (1, _MOST_SEEDS), True)
    if cores is not None:
        check_range("The number of cores", cores, (1, 4096), True)
    first = plans[0].settings
    split = {name: getattr(first, name) for name in _SPLIT_SETTINGS if name != swept}
    shared = [replace(plans[0], settings=replace(plan.settings, **split)) for plan in plans]
    trials = [
        _Trial(index, replace(plan, settings=replace(plan.settings, seed=seed)), fold, False)
        for seed in range(first.seed, first.seed + seeds)
        for fold in range(plans[0].fold_count(data))
        for index, plan in enumerate(shared)
    ]
    trials[0] = trials[0]._replace(keeps_run=True)
    room = partial(_spare_processes, data, shared, cores or os.process_cpu_count() or 1)
    is_long = sum(trial.plan.settings.epochs for trial in trials) >= _SURELY_LONG
    board: Scoreboard | None = None
    outcomes: Mapping[int, _Outcome] = {}
    with closing(in_parallel(partial(_tried, data), trials, room, is_long)) as work:
        for step in work:
            if len(step.results) > len(outcomes):
                outcomes = step.results
                board = _board(trials, outcomes, swept)
            number = f"Run {min(len(outcomes) + 1, len(trials)):,} of {len(trials):,}. "
            message = number + step.message if len(trials) > 1 else step.message
            yield Progress(message, step.fraction, board)
    if board is None:
        raise InputError(next(each.failure for each in outcomes.values() if each.failure))
    return board


def plan_without_edges(like: Blueprint, task: Task, data: Graph | Collection) -> Plan:
    """For the same task, split and inputs: the kind of model that reads no edges."""
    model = next(name for name, kind in KINDS.items() if not kind.of().traits.uses_edges)
    plan = Plan.for_data(data, model, task.target, like.inputs, task.name)
    names: tuple[str, ...] = *_SPLIT_SETTINGS, "seed", "input_coding"
    if not like.settings.traits.fan_out:  # with sampling, an epoch has many more steps
        names += ("epochs",)
    same = {name: getattr(like.settings, name) for name in names}
    return replace(plan, settings=replace(plan.settings, **same))


def _tried(data: Graph | Collection, trial: _Trial) -> Work[_Outcome]:
    try:
        run = yield from train(data, trial.plan, trial.fold)
    except InputError as error:
        return _Outcome(None, failure=str(error))
    return _Outcome(Score.of(run), replace(run, trace=None) if trial.keeps_run else None)


def _board(
    trials: Sequence[_Trial], outcomes: Mapping[int, _Outcome], swept: str
) -> Scoreboard | None:
    """In the order of the trials, whichever ended first. None while nothing has a score."""
    scores: dict[int, list[Score]] = {}
    failures: dict[int, str] = {}
    for place, (score, _, failure) in sorted(outcomes.items()):
        index, settings = trials[place].row, trials[place].plan.settings
        if score is not None:
            scores.setdefault(index, []).append(score)
        elif swept:
            failures.setdefault(index, f"{settings.title}, {settings.wording(swept)}: {failure}")
        else:
            raise InputError(failure)
    # The seeds that did not fail would flatter a setting under which others did.
    kept = [scores[index] for index in sorted(scores) if index not in failures]
    if not kept:
        return None
    return Scoreboard(
        tuple(Score.joined(each, kept[0][0].metric) for each in kept),
        len(outcomes) == len(trials),
        outcomes[0].run if 0 in outcomes else None,
        swept,
        tuple(failures[index] for index in sorted(failures)),
    )


def _spare_processes(data: Graph | Collection, plans: Sequence[Plan], cores: int) -> int:
    """How many can train beside this one, each with its usual threads and within the memory."""
    graph, device = nodes_of(data), plans[0].device
    if device == "cuda" or is_large(graph):  # otherwise, the others need not wait for torch
        from explorer.gnn.machine import training_place

        if training_place(graph, device).device != "cpu":
            return 0
    task = plans[0].task(data)
    recipe = plans[0].recipe(data, task)
    largest = max(bytes_needed(plan.settings, graph, recipe, task) for plan in plans)
    each = _PROCESS_BYTES + largest + _COPIES_OF_DATA * _bytes_of(graph)
    return min(cores // thread_count(graph), int(_MEMORY_SHARE * machine_memory() / each)) - 1


def _bytes_of(graph: Graph) -> int:
    columns = graph.ids, *graph.node_attributes.values(), *graph.edge_attributes.values()
    features = 0 if graph.features is None else 8 * graph.features.size
    return features + 4 * graph.edges.nbytes + sum(column.nbytes for column in columns)
