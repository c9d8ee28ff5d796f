"""Small pictures for the side panel: a scatter plot, and one head's attention."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.camera import Camera
from explorer.looks.look import Look
from explorer.looks.scene import Detail, Emphasis, Scene, build_scene
from explorer.looks.shapes import BEND, Curves, Discs, link_curves
from explorer.looks.theme import Theme

_MOST_ARROWS, _MOST_DOTS = 4000, 3000


def snug_camera(points: Floats, width: int, height: int, margin: int) -> Camera:
    """One that takes in all the points, and leaves no room for a legend."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.maximum(np.array([width, height]) - 2 * margin, 1)
    scale = 1 / (float(((high - low) / room).max()) or 1)
    return Camera(width, height, float(low[0] + high[0]) / 2, float(low[1] + high[1]) / 2, scale)


def scatter_scene(
    points: Floats, look: Look, size: tuple[int, int], theme: Theme, shown: Emphasis
) -> Scene:
    camera = snug_camera(points, *size, margin=16)
    bare = _edgeless(len(points))
    spacing = min(0.4 * np.sqrt(size[0] * size[1] / len(points)), 16) / camera.scale
    dots = Look(look.node_colors, look.counted_legend, rings=look.rings)
    detail = Detail(has_names=False)
    return build_scene(bare, points, spacing, dots, camera, _on_card(theme), shown, detail)


def encircled(points: Floats, corners: Floats) -> Ints:
    """The points inside a polygon: those from which a ray to the left crosses it an odd time."""
    inside = np.zeros(len(points), dtype=bool)
    x, y = points.T
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        level = np.flatnonzero((y < y0) != (y < y1))
        inside[level] ^= x[level] > x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)
    return np.flatnonzero(inside)


def thumbnail_scene(
    look: Look, positions: Floats, size: tuple[int, int], theme: Theme, is_whole: bool
) -> Scene:
    """The look's arrows, of very many the last, with all nodes or just those that they join."""
    arrows = look.arrows
    assert arrows is not None
    last = slice(-_MOST_ARROWS, None)
    backdrop = np.arange(0, len(positions), 1 + len(positions) // _MOST_DOTS)
    ends = arrows.pairs[last].ravel()
    nodes = np.union1d(ends, backdrop) if is_whole or not len(ends) else np.unique(ends)
    pairs = np.searchsorted(nodes, ends)
    radius = float(np.clip(size[0] / 9 / np.sqrt(len(nodes)), 0.6, size[0] / 28))
    margin = round(6 + 3 * radius)  # for self-loops
    camera = snug_camera(positions if is_whole else positions[nodes], *size, margin)
    points = camera.to_pixels(positions[nodes])
    controls = link_curves(points, pairs.reshape(-1, 2), BEND * arrows.bent[last], radius)
    widths = arrows.widths[last] * np.clip(radius / 3, 0.45, 1.6)
    shapes = (
        Curves(controls, arrows.colors[last], widths),
        Discs(points, look.node_colors[nodes], radius),
    )
    shown = shapes if radius > 1 else shapes[::-1]
    return Scene(camera, _on_card(theme), shown, (), look.legend, radius)


@lru_cache(maxsize=2)
def _edgeless(count: int) -> Graph:
    return Graph.from_edges([], count)


def _on_card(theme: Theme) -> Theme:
    return replace(theme, canvas=theme.card)
