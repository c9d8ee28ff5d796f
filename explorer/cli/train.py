import inspect
import statistics
from dataclasses import replace
from typing import Annotated, Any

import typer

from explorer.cli.common import AsJson, Source, Undirected, open_source, report, with_progress
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.runs.recipe import INPUT_KINDS
from explorer.runs.settings import MODELS, OPTIONS, Settings
from explorer.wording import counted


def command(
    source: Source,
    model: Annotated[str, typer.Option(metavar="|".join(MODELS))] = "gat",
    target: Annotated[
        str | None, typer.Option(metavar="ATTR", help="An attribute, 'community' or 'degree'.")
    ] = None,
    inputs: Annotated[str | None, typer.Option(metavar="|".join(INPUT_KINDS))] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many runs, with successive seeds.")] = 1,
    undirected: Undirected = False,
    as_json: AsJson = False,
    **choices: Any,
) -> None:
    """Train a model and report its test accuracy."""
    settings = Settings.for_model(model, **{k: v for k, v in choices.items() if v is not None})
    graph = open_source(source, undirected)
    if not isinstance(graph, Graph):
        raise InputError(f"{source} is a collection. Name one graph of it, such as {source}#0.")
    from explorer.gnn.training import train

    accuracies = []
    for seed in range(settings.seed, settings.seed + seeds):
        run = with_progress(train(graph, replace(settings, seed=seed), target, inputs))
        if run.test_accuracy is not None:
            accuracies.append(run.test_accuracy)
    facts = {"test_accuracy": accuracies, "target": run.task.target, "inputs": run.recipe.kind}
    heading = f"{settings.title} on {graph.name}: '{run.task.target}' from {run.recipe.title}"
    report(as_json, facts, [heading, _verdict(accuracies)])


def _verdict(accuracies: list[float]) -> str:
    if not accuracies:
        return "No test accuracy: there are too few labeled nodes to hold any out."
    spread = f" ± {statistics.stdev(accuracies):.1%}" if len(accuracies) > 1 else ""
    mean = statistics.mean(accuracies)
    return f"Test accuracy: {mean:.1%}{spread} ({counted(len(accuracies), 'seed')})"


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
