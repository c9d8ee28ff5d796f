"""Pictures without a window, from the same looks and scenes as the screen's."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from explorer.analysis.projection import SteadyProjection
from explorer.arrays import Floats
from explorer.errors import InputError
from explorer.explaining.examination import Examination, examine
from explorer.graph.geometry import ring, typical_spacing
from explorer.graph.graph import Graph
from explorer.graph.layout import positions_of
from explorer.looks.attention import attention_look
from explorer.looks.camera import Camera
from explorer.looks.drawing import Drawing, Framing
from explorer.looks.embedding import embedding_look
from explorer.looks.explanation import explanation_look
from explorer.looks.look import Look
from explorer.looks.theme import Theme
from explorer.looks.wl import draw_round
from explorer.models.model import Model
from explorer.models.trace import Trace
from explorer.ui.application import application
from explorer.ui.export.figures import Figure, ViewFigure
from explorer.ui.export.pictures import (
    GIF,
    PDF,
    gif_frame,
    spread,
    write_gif,
    write_pages,
    write_still,
)
from explorer.ui.export.wl_figures import table_figure, trees_figure
from explorer.wl.refinement import Refinement, refine
from explorer.wording import counted, listed
from explorer.work import Progress, Work, finish

_PLAIN_SIZE = 880, 600

Shot = Callable[[], Look]  # made when its turn comes, so that a film holds one at a time
Page = Callable[[], Figure]


def wl_rounds(
    graph: Graph, start: str | None, edges: str | None, depth: int | None, is_series: bool
) -> Work[tuple[Refinement, list[int]]]:
    """By default the stable round. A series leads up to it."""
    refinement = yield from refine(graph, depth, start, edges)
    last = refinement.rounds if depth is None or is_series else depth
    return refinement, spread(range(last + 1)) if is_series else [last]


def wl_pages(
    graph: Graph, refinement: Refinement, depths: list[int], root: int | None, theme: Theme
) -> list[Page]:
    """The rounds' tables, or with `root` its unfolding trees. Round 0 has no table."""

    def page(depth: int) -> Figure:
        sides = (slice(0, graph.node_count),)
        picture = draw_round(graph, refinement, depth, sides, (), (), theme)
        if root is None:
            return table_figure(picture, theme)
        return trees_figure(picture, {root: graph.node_name(root)}, theme)

    shown = depths[1:] if root is None and len(depths) > 1 else depths
    return [partial(page, depth) for depth in shown]


def embedding_shots(
    graph: Graph, model: Model, layers: Sequence[int], epochs: Sequence[int]
) -> list[Shot]:
    trace, project = _tracer(graph, model), SteadyProjection(3)

    def shoot(epoch: int, layer: int) -> Look:
        return embedding_look(trace(epoch), layer, project)

    return [partial(shoot, epoch, layer) for epoch in epochs for layer in layers]


def attention_shots(
    graph: Graph,
    model: Model,
    layers: Sequence[int],
    head: int | None,
    node: int | None,
    theme: Theme,
    epochs: Sequence[int],
) -> list[Shot]:
    """`head` counts from 0; None is the mean of all."""
    trace = _tracer(graph, model)

    def shoot(epoch: int, layer: int) -> Look:
        found = trace(epoch)
        places = {found.layer_of(at): at for at in range(1, len(found.attention) + 1)}
        if layer not in places:
            raise InputError(
                f"Layer {layer} has no attention. These have: {listed(map(str, places))}."
            )
        if (head or 0) >= (heads := found.attention[places[layer] - 1].heads):
            raise InputError(f"Layer {layer} has only {counted(heads, 'head')}, counted from 1.")
        return attention_look(found, places[layer], head, node, theme)

    return [partial(shoot, epoch, layer) for epoch in epochs for layer in layers]


def view_pages(graph: Graph, shots: list[Shot], theme: Theme) -> Work[list[Page]]:
    positions = yield from positions_of(graph)
    spacing = typical_spacing(positions)

    def page(shot: Shot) -> Figure:
        drawing = Drawing(graph, positions, spacing, shot(), Camera(*_PLAIN_SIZE), theme)
        return ViewFigure((drawing.fitted(),))

    return [partial(page, shot) for shot in shots]


def explanation_pages(
    model: Model,
    graph: Graph,
    nodes: Sequence[int],
    epochs: Sequence[int],
    against: str | None,
    framing: Framing,
    theme: Theme,
) -> Work[list[Page]]:
    def page(found: Examination, whole: Floats) -> Figure:
        spacing, look = typical_spacing(whole), explanation_look(graph, found, theme)
        positions = found.positions(whole, spacing)
        camera = replace(
            Camera(*framing.size or _PLAIN_SIZE),
            magnification=framing.magnification,
            key_rows=look.key_rows_on(graph),
            node_size=look.node_size,
        )
        shown = positions if found.close_up is None else positions[found.close_up]
        return ViewFigure(
            (Drawing(graph, positions, spacing, look, camera.fitted(shown, spacing), theme),)
        )

    examined = []
    for epoch in epochs:
        examined.append((yield from examine(model, graph, nodes, epoch, against)))
    if examined[0].close_up is None:
        whole = yield from positions_of(graph)
    else:  # the other nodes lie out of sight, so they need no layout
        whole = ring(graph.node_count)
    return [partial(page, found, whole) for found in examined]


def write_figures(pages: list[Page], framing: Framing, path: Path, scale: float) -> Work[None]:
    # Fonts need a platform. Windows's offscreen one has none, and its own needs no display.
    application("-platform", "windows" if sys.platform == "win32" else "offscreen")
    figures = (page().framed(framing) for page in pages)
    if path.suffix.lower() == PDF:
        return (yield from write_pages(figures, path))
    if path.suffix.lower() != GIF:
        return (yield from write_still(next(figures), path, scale))
    frames = []
    for done, figure in enumerate(figures):
        yield Progress("Drawing", done / len(pages))
        frames.append(finish(gif_frame(figure, scale, len(pages))))
    return (yield from write_gif(frames, path))


def _tracer(graph: Graph, model: Model) -> Callable[[int], Trace]:
    """The trace of an epoch, kept for the next layer's picture."""
    return lru_cache(maxsize=1)(lambda epoch: finish(model.apply(graph, epoch)))
