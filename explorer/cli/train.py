import inspect
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from explorer.cli.common import AsJson, Source, Undirected, open_source, report, with_progress
from explorer.cli.sweep import report_sweep
from explorer.errors import InputError
from explorer.files.project import (
    SUFFIX,
    Project,
    check_name,
    is_project,
    read_project,
    write_project,
)
from explorer.graph.collection import Collection, nodes_of
from explorer.graph.graph import Graph
from explorer.inputs.recipe import INPUT_KINDS
from explorer.models.kinds import DEFAULT_MODEL, KINDS, all_options
from explorer.runs.comparison import compare_models
from explorer.runs.plan import DEVICES, Plan
from explorer.runs.run import Run
from explorer.runs.verdicts import score_lines, subject
from explorer.tasks import TASKS
from explorer.tasks.targets import NO_TARGET, STRUCTURAL_TARGETS
from explorer.wording import listed

_TARGETS = f"An attribute; {listed(STRUCTURAL_TARGETS)}; or {NO_TARGET}, to learn without labels."
_PLAIN_QUOTES = str.maketrans("‘’", "''")
_TASK = "What kind of answer to learn. Default: the one that suits the target."
_EDGES = (
    "An edge attribute that the model reads. May be repeated. Default: the edges' weight, label "
    "and features."
)
_SWEEP = "Try several values of one setting, such as layers=1,2,4,8."
_CORES = "The most cores that seeds, folds and sweeps may use. Default: all."
_DEVICE = "Where to train. auto takes a GPU for a large graph, if there is one."
_OUTPUT = (
    f"Save the graph and the run of the first seed and fold as a {SUFFIX} project. If that "
    "project is the source, the run is added to it."
)


def command(
    source: Source,
    model: Annotated[str, typer.Option(metavar="|".join(KINDS))] = DEFAULT_MODEL,
    target: Annotated[str | None, typer.Option(metavar="ATTR", help=_TARGETS)] = None,
    task: Annotated[str | None, typer.Option(metavar="|".join(TASKS), help=_TASK)] = None,
    inputs: Annotated[str | None, typer.Option(metavar="|".join(INPUT_KINDS))] = None,
    attribute: Annotated[
        list[str] | None,
        typer.Option(metavar="ATTR", help="A node attribute to take as input. May be repeated."),
    ] = None,
    edges: Annotated[list[str] | None, typer.Option(metavar="ATTR|none", help=_EDGES)] = None,
    seeds: Annotated[
        int, typer.Option(min=1, max=1000, help="How many runs, with successive seeds.")
    ] = 1,
    sweep: Annotated[str | None, typer.Option(metavar="SETTING[=VALUES]", help=_SWEEP)] = None,
    cores: Annotated[int | None, typer.Option(min=1, help=_CORES)] = None,
    device: Annotated[str, typer.Option(metavar="|".join(DEVICES), help=_DEVICE)] = "auto",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PROJECT", help=_OUTPUT)
    ] = None,
    undirected: Undirected = False,
    as_json: AsJson = False,
    **choices: Any,
) -> None:
    """Train a model and score it beside a baseline. A collection is cross-validated."""
    if attribute and inputs not in (None, "attributes"):
        raise InputError(f"--attribute chooses the inputs, so it cannot go with --inputs {inputs}.")
    if sweep and output is not None:
        raise InputError("A sweep keeps no run to save, so it cannot go with --output.")
    if output is not None:  # now, rather than after an hour of training
        check_name(output)
        if not output.expanduser().parent.is_dir():
            raise InputError(f"There is no folder {output.parent} to save {output.name} in.")
    data = open_source(source, undirected)
    given = {name: value for name, value in choices.items() if value is not None}
    plan = Plan.for_data(
        data, model, target, attribute or inputs, task, device, edges or None, **given
    )
    if sweep:
        report_sweep(data, plan, sweep, seeds, cores, as_json)
        return
    board = with_progress(compare_models(data, [plan], seeds, cores=cores))
    run, (score,) = board.first_run, board.scores
    assert run is not None
    if output is not None:
        with_progress(write_project(_project_with(run, data, source, output, undirected), output))
    facts: dict[str, object] = {
        "task": run.task.name,
        "target": run.task.target,
        "inputs": run.recipe.kind,
        "edges": run.recipe.edges.names,
        "split_sizes": run.task.split_sizes,
        "scores": score.scores,
        "baseline": score.baseline,
    }
    for metric in run.task.metrics:
        facts[f"test_{metric.name}"] = score.scores.get(metric.name, ())
        facts[f"validation_{metric.name}"] = score.validation_scores.get(metric.name, ())
    on_edges = plan.edge_use(data)
    if on_edges.warning and as_json:
        print(on_edges.warning, file=sys.stderr)
    if run.remark:
        print(run.remark, file=sys.stderr)
    lines = [f"{run.title} on {data.name}: {subject(run)}", on_edges.summary, run.task.summary()]
    lines += score_lines(run.task, score, seeds, plan.fold_count(data))
    saved = [] if output is None else [f"Saved {output}."]
    report(as_json, facts, [*(line.translate(_PLAIN_QUOTES) for line in lines if line), *saved])


def _project_with(
    run: Run, data: Graph | Collection, source: str, output: Path, undirected: bool
) -> Project:
    """A project that is both the source and the output keeps all that it held."""
    file, _, member = source.rpartition("#") if not is_project(source) else (source, "", "")
    opened, output = Path(file).expanduser(), output.expanduser()
    if not (opened.is_file() and output.exists() and opened.samefile(output)):
        return Project(data, (run,))
    project = with_progress(read_project(output))
    if member or (undirected and nodes_of(project.data).directed):  # it learned other data
        project = replace(project, stale_runs=(*project.stale_runs, len(project.runs)))
    return project.with_runs(run)


def _with_an_option_per_setting(signature: inspect.Signature) -> inspect.Signature:
    fixed = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    settings = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=typer.Option(
                None, help=option.help, metavar="|".join(option.choices or ()) or None
            ),
            annotation=type(option.default),
        )
        for name, option in all_options().items()
    ]
    return signature.replace(parameters=fixed + settings)


command.__signature__ = _with_an_option_per_setting(inspect.signature(command))  # type: ignore[attr-defined]
