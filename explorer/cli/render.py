import re
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from explorer.cli.common import AsJson, Source, Undirected, open_source, report, with_progress
from explorer.errors import InputError
from explorer.files.project import Project, is_project, read_project
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.looks.theme import DARK, LIGHT
from explorer.models.kind import ModelKind
from explorer.models.kinds import DEFAULT_MODEL, KINDS, first_kind
from explorer.runs.plan import Plan
from explorer.runs.run import Run
from explorer.runs.training import train
from explorer.wording import counted, listed

_DEPTH = (
    "The WL round or the layer. Default: the stable round, the last layer's embeddings, the first "
    "layer's attention."
)
_HEAD = "The attention head, counted from 1 as in the window, or 'mean' for the mean of all."
_MODEL = f"Train this model with its defaults. Default: a project's own, else {DEFAULT_MODEL}."
_ATTENTIVE = first_kind(lambda traits: traits.has_attention)
_OUTPUT = "A .png, .svg or .pdf file; or a .gif of the WL rounds, or of the training's epochs."
_SMALLEST_SIDE = 200


class Color(StrEnum):
    wl = "wl"
    embedding = "embedding"
    attention = "attention"


def command(
    source: Source,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)],
    color: Annotated[Color, typer.Option(help="What the colors show.")] = Color.wl,
    depth: Annotated[int | None, typer.Option(min=0, metavar="K", help=_DEPTH)] = None,
    head: Annotated[str | None, typer.Option(metavar="H", help=_HEAD)] = None,
    node: Annotated[
        str | None, typer.Option(metavar="ID", help="Only the attention that this node gives.")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="ATTR", help="Start WL from this attribute.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="|".join(KINDS), help=_MODEL)] = None,
    epoch: Annotated[
        int | None, typer.Option(min=0, help="The nearest kept epoch is used. Default: the best.")
    ] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="In screen pixels.")] = "880x600",
    scale: Annotated[
        float | None,
        typer.Option(min=0.1, max=100, help="Pixels per screen pixel. Default: PNG 2, GIF 1."),
    ] = None,
    dark: Annotated[bool, typer.Option("--dark", help="Use the dark theme.")] = False,
    undirected: Undirected = False,
    as_json: AsJson = False,
) -> None:
    """Draw a graph to a file, with no display. A project brings its positions and its model."""
    from explorer.ui.export import rendering
    from explorer.ui.export.pictures import GIF, STILLS, spread

    if output.suffix.lower() not in (*STILLS, GIF):
        raise InputError(f"{output.name}: the name must end in one of {listed([*STILLS, GIF])}.")
    for option, value, colors in (
        ("--start", start, [Color.wl]),
        ("--head", head, [Color.attention]),
        ("--node", node, [Color.attention]),
        ("--model", model, [Color.embedding, Color.attention]),
        ("--epoch", epoch, [Color.embedding, Color.attention]),
    ):
        if value is not None and color not in colors:
            raise InputError(f"{option} goes with --color {' or '.join(colors)}.")
    is_film, theme, sides = output.suffix.lower() == GIF, DARK if dark else LIGHT, _sides(size)
    project = _open(source, undirected)
    graph = _graph_to_draw(project)
    if color is Color.wl:
        shots = with_progress(rendering.wl_shots(graph, start, depth, is_film))
    else:
        run = None if model else _own_run(project, color)
        plan = Plan.for_data(project.data, model or DEFAULT_MODEL)
        settings = run.settings if run else plan.settings
        if (depth or 0) > settings.layers:
            raise InputError(f"The model has {counted(settings.layers, 'layer')}, not {depth}.")
        if color is Color.attention:
            depth = 1 if depth is None else depth
            chosen = _head(head or "1", depth, settings), _node(node, graph)
        run = run or with_progress(train(project.data, plan))
        last = run.best_epoch if epoch is None else run.kept_epoch_near(epoch)
        kept = [at for at in run.kept_epochs if epoch is None or at <= last]
        epochs = spread(kept) if is_film else [last]
        if color is Color.attention:
            shots = rendering.attention_shots(graph, run, depth or 1, *chosen, theme, epochs)
        else:
            shots = rendering.embedding_shots(graph, run, depth, epochs)
    scale = scale or (1 if is_film else 2)
    with_progress(rendering.write_shots(graph, shots, output, sides, scale, theme))
    frames = f", {counted(len(shots), 'frame')}" if is_film else ""
    report(as_json, {"file": str(output), "frames": len(shots)}, [f"Wrote {output}{frames}."])


def _sides(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})[x×](\d{1,5})", size.lower())
    if match is None or min(int(match[1]), int(match[2])) < _SMALLEST_SIDE:
        raise InputError(f"--size must be like 880x600, and at least {_SMALLEST_SIDE} a side.")
    return int(match[1]), int(match[2])


def _open(source: str, undirected: bool) -> Project:
    whole, _, number = source.rpartition("#")
    if is_project(whole) and number.isdecimal():
        project = replace(with_progress(read_project(whole)), member=int(number))
        if not isinstance(project.data, Collection):
            raise InputError(f"{whole} is a single graph, so it has no graph #{number}.")
    elif is_project(source):
        project = with_progress(read_project(source))
    else:
        data = open_source(source, undirected)
        if isinstance(data, Collection):
            raise InputError(f"{data.name} holds many graphs. Choose one, as in {source}#0.")
        return Project(data)
    return replace(project, data=project.data.as_undirected()) if undirected else project


def _graph_to_draw(project: Project) -> Graph:
    graph = project.data[project.member] if isinstance(project.data, Collection) else project.data
    if graph.node_count == 0:
        raise InputError(f"{graph.name} has no nodes to draw.")
    return graph


def _own_run(project: Project, color: Color) -> Run | None:
    """The one on show if it will do, else the latest that will."""
    runs = [run for run in (project.run, *project.runs[::-1]) if run is not None]
    fitting = [run for run in runs if color is Color.embedding or run.traits.has_attention]
    if runs and not fitting:
        raise InputError(
            f"The project holds no {_ATTENTIVE.title}, so no attention. "
            f"--model {_ATTENTIVE.model} trains one."
        )
    return fitting[0] if fitting else None


def _head(head: str, layer: int, settings: ModelKind) -> int | None:
    if not settings.traits.has_attention:
        raise InputError(
            f"{settings.title} has no attention. Only --model {_ATTENTIVE.model} does."
        )
    if layer == 0:
        raise InputError("Depth 0 is the input, which has no attention. Layers count from 1.")
    if head == "mean":
        return None
    if not head.isdecimal() or int(head) == 0:
        raise InputError(f"--head must be 'mean' or a number from 1, and '{head}' is neither.")
    return int(head) - 1


def _node(node_id: str | None, graph: Graph) -> int | None:
    if node_id is None:
        return None
    found = np.flatnonzero(graph.ids == node_id)
    if not len(found):
        raise InputError(f"{graph.name} has no node with the id '{node_id}'.")
    return int(found[0])
