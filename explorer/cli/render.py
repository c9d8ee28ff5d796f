import re
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from explorer.cli.common import AsJson, Source, Undirected, report, with_progress
from explorer.cli.explain import AGAINST
from explorer.cli.projects import graph_on_show, node_number, open_project
from explorer.errors import InputError
from explorer.files.project import Project
from explorer.looks.drawing import Framing
from explorer.looks.theme import DARK, LIGHT
from explorer.models.kinds import DEFAULT_MODEL, KINDS, first_kind
from explorer.models.model import Model
from explorer.models.traits import Traits
from explorer.runs.plan import Plan
from explorer.runs.training import train
from explorer.wording import counted, listed

_DEPTH = (
    "The WL round or the layer. Default: the stable round, the last layer's embeddings, the first "
    "layer's attention."
)
_HEAD = "The attention head, counted from 1 as in the window, or 'mean' for the mean of all."
_MODEL = f"Train this model with its defaults. Default: a project's own, else {DEFAULT_MODEL}."
_ATTENTIVE = first_kind(lambda traits: traits.has_attention)
_OUTPUT = "A .png, .svg, .pdf or .tex (TikZ) file; or a .gif of the WL rounds, or of the epochs."
_NODE = "The node to explain (two for a link), or whose attention or unfolding tree to draw."
_PAGES = "A page of the PDF for each round or layer, up to --depth."
_PICTURE = "The graph, or of a WL round its table or a node's unfolding tree."
_TITLE = "In place of the picture's own title. '' leaves it out."
_MAGNIFY = "Enlarge nodes, lines and text, as for a slide."
_SMALLEST_SIDE = 200


class Color(StrEnum):
    wl = "wl"
    embedding = "embedding"
    attention = "attention"
    explanation = "explanation"


_OF_LAYERS = [Color.embedding, Color.attention]


class Picture(StrEnum):
    graph = "graph"
    table = "table"
    tree = "tree"


def command(
    source: Source,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)],
    color: Annotated[Color, typer.Option(help="What the colors show.")] = Color.wl,
    picture: Annotated[Picture, typer.Option(help=_PICTURE)] = Picture.graph,
    pages: Annotated[bool, typer.Option("--pages", help=_PAGES)] = False,
    depth: Annotated[int | None, typer.Option(min=0, metavar="K", help=_DEPTH)] = None,
    head: Annotated[str | None, typer.Option(metavar="H", help=_HEAD)] = None,
    node: Annotated[list[str] | None, typer.Option(metavar="ID", help=_NODE)] = None,
    against: Annotated[str | None, typer.Option(metavar="CLASS", help=AGAINST)] = None,
    start: Annotated[
        str | None, typer.Option(metavar="ATTR", help="Start WL from this attribute.")
    ] = None,
    edges: Annotated[
        str | None, typer.Option(metavar="ATTR", help="Let WL read this edge attribute.")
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
    magnify: Annotated[float, typer.Option(min=0.5, max=3, help=_MAGNIFY)] = 1.0,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help=_TITLE)] = None,
    legend: Annotated[bool, typer.Option(help="Say what the colors and lines mean.")] = True,
    crop: Annotated[bool, typer.Option("--crop", help="Cut off the empty room.")] = False,
    dark: Annotated[bool, typer.Option("--dark", help="Use the dark theme.")] = False,
    undirected: Undirected = False,
    as_json: AsJson = False,
) -> None:
    """Draw a graph to a file, with no display. A project brings its positions and its model."""
    from explorer.looks.wl import wl_look
    from explorer.ui.export import rendering
    from explorer.ui.export.pictures import GIF, spread

    _check_output(output, picture, pages)
    for option, is_given, colors in (
        ("--start", start is not None, [Color.wl]),
        ("--edges", edges is not None, [Color.wl]),
        (f"--picture {picture}", picture is not Picture.graph, [Color.wl]),
        ("--head", head is not None, [Color.attention]),
        (
            "--node",
            node is not None and picture is not Picture.tree,
            [Color.attention, Color.explanation],
        ),
        ("--against", against is not None, [Color.explanation]),
        ("--depth", depth is not None, [Color.wl, *_OF_LAYERS]),
        ("--pages", pages, [Color.wl, *_OF_LAYERS]),
        ("--model", model is not None, [*_OF_LAYERS, Color.explanation]),
        ("--epoch", epoch is not None, [*_OF_LAYERS, Color.explanation]),
    ):
        if is_given and color not in colors:
            raise InputError(f"{option} goes with --color {' or '.join(colors)}.")
    if picture is Picture.tree and node is None:
        raise InputError("--picture tree needs --node, for the node that it unfolds.")
    is_film, theme = output.suffix.lower() == GIF, DARK if dark else LIGHT
    framing = Framing(_sides(size), magnify, title, legend, crop)
    project = open_project(source, undirected)
    graph = graph_on_show(project)
    nodes = [node_number(graph, each) for each in node or ()]
    chosen = nodes[-1] if nodes else None
    shots: list[rendering.Shot]
    if color is Color.wl:
        rounds = rendering.wl_rounds(graph, start, edges, depth, is_film or pages)
        refinement, depths = with_progress(rounds)
        shots = [partial(wl_look, refinement, each) for each in depths]
    else:
        run = None if model else _own_run(project, color)
        plan = Plan.for_data(project.data, model or DEFAULT_MODEL)
        drawn = run or plan.settings
        layers = _layers(color, depth, run.depth if run else plan.settings.layers, pages)
        shown_head = None
        if color is Color.attention:
            shown_head = _head(head or "1", layers[-1], drawn.title, drawn.traits)
        run = run or with_progress(train(project.data, plan))
        last = run.best_epoch if epoch is None else run.kept_epoch_near(epoch)
        kept = [at for at in run.kept_epochs if epoch is None or at <= last]
        epochs = spread(kept) if is_film else [last]
        if color is Color.attention:
            shots = rendering.attention_shots(graph, run, layers, shown_head, chosen, theme, epochs)
        elif color is Color.embedding:
            shots = rendering.embedding_shots(graph, run, layers, epochs)
    if color is Color.explanation:
        assert run is not None
        subject = run, graph, nodes
        figures = with_progress(
            rendering.explanation_pages(*subject, epochs, against, framing, theme)
        )
    elif picture is Picture.graph:
        figures = with_progress(rendering.view_pages(graph, shots, theme))
    else:
        figures = rendering.wl_pages(graph, refinement, depths, chosen, theme)
    scale = scale or (1 if is_film else 2)
    with_progress(rendering.write_figures(figures, framing, output, scale))
    count = f", {counted(len(figures), 'page' if pages else 'frame')}" if is_film or pages else ""
    report(as_json, {"file": str(output), "frames": len(figures)}, [f"Wrote {output}{count}."])


def _check_output(output: Path, picture: Picture, has_pages: bool) -> None:
    from explorer.ui.export.pictures import GIF, PDF, PLOT_FORMATS, STILLS

    suffixes = [*STILLS, GIF] if picture is Picture.graph else list(PLOT_FORMATS)
    if output.suffix.lower() not in suffixes:
        raise InputError(f"{output.name}: the name must end in one of {listed(suffixes)}.")
    if has_pages and output.suffix.lower() != PDF:
        raise InputError(f"--pages needs a {PDF} file, and {output.name} is none.")


def _layers(color: Color, depth: int | None, count: int, has_pages: bool) -> range:
    if (depth or 0) > count:
        raise InputError(f"The model has {counted(count, 'layer')}, not {depth}.")
    first = 1 if color is Color.attention else 0
    if depth is None:
        depth = first if color is Color.attention and not has_pages else count
    return range(min(first, depth) if has_pages else depth, depth + 1)


def _sides(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})[x×](\d{1,5})", size.lower())
    if match is None or min(int(match[1]), int(match[2])) < _SMALLEST_SIDE:
        raise InputError(f"--size must be like 880x600, and at least {_SMALLEST_SIDE} a side.")
    return int(match[1]), int(match[2])


def _own_run(project: Project, color: Color) -> Model | None:
    """The one on show if it will do, else the latest that will."""
    runs = [run for run in (project.run, *project.runs[::-1]) if run is not None]
    fitting = [run for run in runs if color is not Color.attention or run.traits.has_attention]
    if runs and not fitting:
        raise InputError(
            f"The project holds no {_ATTENTIVE.title}, so no attention. "
            f"--model {_ATTENTIVE.model} trains one."
        )
    return fitting[0] if fitting else None


def _head(head: str, layer: int, title: str, traits: Traits) -> int | None:
    if not traits.has_attention:
        raise InputError(f"{title} has no attention. Only --model {_ATTENTIVE.model} does.")
    if layer == 0:
        raise InputError("Depth 0 is the input, which has no attention. Layers count from 1.")
    if head == "mean":
        return None
    if not head.isdecimal() or int(head) == 0:
        raise InputError(f"--head must be 'mean' or a number from 1, and '{head}' is neither.")
    return int(head) - 1
