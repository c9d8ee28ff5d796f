"""`train --sweep`."""

import sys

from explorer.cli.common import report, with_progress
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.runs.plan import Plan
from explorer.runs.sweep import sweep, sweep_story, sweep_table


def report_sweep(
    data: Graph | Collection, plan: Plan, request: str, seeds: int, cores: int | None, as_json: bool
) -> None:
    name, _, values = request.partition("=")
    setting = name.strip().replace("-", "_")
    board = with_progress(sweep(data, [plan], setting, values or None, seeds, cores))
    if board.first_run is not None and board.first_run.remark:
        print(board.first_run.remark, file=sys.stderr)
    facts = {
        "task": plan.task_type.name,
        "target": plan.target,
        "sweep": setting,
        "values": [getattr(score.settings, setting) for score in board.scores],
        "scores": [score.scores for score in board.scores],
        "validation": [score.validation_scores for score in board.scores],
        "baseline": [score.baseline for score in board.scores],
        "failures": board.failures,
    }
    rows = [row[1:] for row in sweep_table(board)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows]
    report(as_json, facts, [*table, sweep_story(board)])
