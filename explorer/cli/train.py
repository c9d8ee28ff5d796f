import inspect
from pathlib import Path
from typing import Annotated, Any

import typer

from explorer.cli.common import AsJson, Source, Undirected, open_source, report, with_progress
from explorer.errors import InputError
from explorer.files.project import SUFFIX, Project, check_name, write_project
from explorer.runs.recipe import INPUT_KINDS
from explorer.runs.results import Score
from explorer.runs.settings import MODELS, OPTIONS, Settings
from explorer.runs.targets import NO_TARGET, STRUCTURAL_TARGETS
from explorer.runs.task import Task
from explorer.wording import counted, listed

_TARGETS = f"An attribute; {listed(STRUCTURAL_TARGETS)}; or {NO_TARGET}, to learn without labels."

_OUTPUT = f"Save the graph and the run of the first seed and fold as a {SUFFIX} project."


def command(
    source: Source,
    model: Annotated[str, typer.Option(metavar="|".join(MODELS))] = "gat",
    target: Annotated[str | None, typer.Option(metavar="ATTR", help=_TARGETS)] = None,
    inputs: Annotated[str | None, typer.Option(metavar="|".join(INPUT_KINDS))] = None,
    attribute: Annotated[
        list[str] | None,
        typer.Option(metavar="ATTR", help="A node attribute to take as input. May be repeated."),
    ] = None,
    seeds: Annotated[
        int, typer.Option(min=1, max=1000, help="How many runs, with successive seeds.")
    ] = 1,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PROJECT", help=_OUTPUT)
    ] = None,
    undirected: Undirected = False,
    as_json: AsJson = False,
    **choices: Any,
) -> None:
    """Train a model and report its test accuracy. A collection is cross-validated."""
    if attribute and inputs not in (None, "attributes"):
        raise InputError(f"--attribute chooses the inputs, so it cannot go with --inputs {inputs}.")
    if output is not None:  # now, rather than after an hour of training
        check_name(output)
        if not output.expanduser().parent.is_dir():
            raise InputError(f"There is no folder {output.parent} to save {output.name} in.")
    data = open_source(source, undirected)
    given = {name: value for name, value in choices.items() if value is not None}
    settings = Settings.for_data(model, data, target, attribute or inputs, **given)
    from explorer.gnn.comparison import compare_models

    board = with_progress(compare_models(data, [settings], target, attribute or inputs, seeds))
    task, (score,) = board.task, board.scores
    if output is not None:
        with_progress(write_project(Project(data, (board.first_run,)), output))
    facts = {
        "test_accuracy": score.test,
        "validation_accuracy": score.validation,
        "target": task.target,
        "inputs": score.inputs,
    }
    goal = f"'{task.target}'" if task.has_labels else "embeddings"
    heading = f"{settings.title} on {data.name}: {goal} from {score.inputs_title}"
    saved = [] if output is None else [f"Saved {output}."]
    report(as_json, facts, [heading, task.summary(), *_verdict(score, task, seeds), *saved])


def _verdict(score: Score, task: Task, seeds: int) -> list[str]:
    folds = f", {counted(score.settings.folds, 'fold')}" if task.whole_graphs else ""
    line = f"Test accuracy: {score.summary()} ({counted(seeds, 'seed')}{folds})"
    return [line] if score.test else []


def _with_an_option_per_setting(signature: inspect.Signature) -> inspect.Signature:
    fixed = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    settings = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=typer.Option(
                None, help=option.help, metavar="|".join(option.choices or ()) or None
            ),
            annotation=type(getattr(Settings, name)),
        )
        for name, option in OPTIONS.items()
    ]
    return signature.replace(parameters=fixed + settings)


command.__signature__ = _with_an_option_per_setting(inspect.signature(command))  # type: ignore[attr-defined]
