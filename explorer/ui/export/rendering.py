"""Pictures without a window, from the same looks and scenes as the screen's."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from explorer.analysis.projection import SteadyProjection
from explorer.errors import InputError
from explorer.graph.geometry import typical_spacing
from explorer.graph.graph import Graph
from explorer.graph.layout import positions_of
from explorer.looks.attention import attention_look
from explorer.looks.camera import Camera
from explorer.looks.embedding import embedding_look
from explorer.looks.look import Look
from explorer.looks.scene import build_scene
from explorer.looks.theme import Theme
from explorer.looks.wl import wl_look
from explorer.models.model import Model
from explorer.ui.application import application
from explorer.ui.export.figures import ViewFigure
from explorer.ui.export.pictures import GIF, gif_frame, spread, write_gif, write_still
from explorer.wl.refinement import refine
from explorer.wording import counted
from explorer.work import Progress, Work, finish

Shot = Callable[[], Look]  # made when its turn comes, so that a film holds one at a time


def wl_shots(graph: Graph, start: str | None, depth: int | None, is_film: bool) -> Work[list[Shot]]:
    """By default the stable round. A film leads up to it."""
    refinement = yield from refine(graph, depth, start)
    last = refinement.rounds if depth is None or is_film else depth
    depths = spread(range(last + 1)) if is_film else [last]
    return [partial(wl_look, refinement, each) for each in depths]


def embedding_shots(
    graph: Graph, model: Model, depth: int | None, epochs: Sequence[int]
) -> list[Shot]:
    layer, project = model.depth if depth is None else depth, SteadyProjection(3)
    return [
        partial(lambda at: embedding_look(finish(model.apply(graph, at)), layer, project), epoch)
        for epoch in epochs
    ]


def attention_shots(
    graph: Graph,
    model: Model,
    layer: int,
    head: int | None,
    node: int | None,
    theme: Theme,
    epochs: Sequence[int],
) -> list[Shot]:
    """`head` counts from 0; None is the mean of all."""

    def shoot(epoch: int) -> Look:
        trace = finish(model.apply(graph, epoch))
        if (head or 0) >= (heads := trace.attention[layer - 1].heads):
            raise InputError(f"Layer {layer} has only {counted(heads, 'head')}, counted from 1.")
        return attention_look(trace, layer, head, node, theme)

    return [partial(shoot, epoch) for epoch in epochs]


def write_shots(
    graph: Graph, shots: list[Shot], path: Path, size: tuple[int, int], scale: float, theme: Theme
) -> Work[None]:
    # Fonts need a platform. Windows's offscreen one has none, and its own needs no display.
    application("-platform", "windows" if sys.platform == "win32" else "offscreen")
    positions = yield from positions_of(graph)
    spacing = typical_spacing(positions)
    camera = Camera(*size).fitted(positions, spacing)
    frames = []
    for done, shot in enumerate(shots):
        yield Progress("Drawing", done / len(shots))
        figure = ViewFigure((build_scene(graph, positions, spacing, shot(), camera, theme),))
        if path.suffix.lower() != GIF:
            return (yield from write_still(figure, path, scale))
        frames.append(finish(gif_frame(figure, scale, len(shots))))
    return (yield from write_gif(frames, path))
