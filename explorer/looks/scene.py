"""One description of the picture, from which the screen and every export are made."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.arrays import Bools, Colors, Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.camera import Camera
from explorer.looks.colors import blend, ink_on, rgba
from explorer.looks.look import Arrows, Legend, Look
from explorer.looks.shapes import Curves, Discs, Lines, Shapes, Text, along, link_curves, with_tips
from explorer.looks.theme import Theme

_SMALLEST_RADIUS, _LARGEST_RADIUS = 1.0, 17.0
_RADIUS_FOR_TIPS, _RADIUS_FOR_LABELS = 3.5, 8.5
_MOST_LABELS = 600
_MOST_ARROW_LABELS = 40


class Emphasis(NamedTuple):
    """What the user is pointing at, which is no part of a result."""

    selected_nodes: Ints
    selected_edges: Ints
    lit_nodes: Ints | None = None  # when set, all other nodes fade


@dataclass(frozen=True, eq=False)
class Scene:
    camera: Camera
    theme: Theme
    shapes: tuple[Shapes, ...]  # from back to front
    texts: tuple[Text, ...]
    legend: Legend
    radius: float


def node_radius(camera: Camera, spacing: float, node_count: int) -> float:
    """Nodes grow with the zoom, and are never smaller than their share of the picture allows."""
    room = np.sqrt(camera.width * camera.height / max(node_count, 1))
    smallest = np.clip(0.22 * room, _SMALLEST_RADIUS, 4.0)
    return float(np.clip(0.36 * spacing * camera.scale, smallest, _LARGEST_RADIUS))


def build_scene(
    graph: Graph,
    positions: Floats,
    spacing: float,
    look: Look,
    camera: Camera,
    theme: Theme,
    emphasis: Emphasis | None = None,
) -> Scene:
    points = camera.to_pixels(positions)
    radius = node_radius(camera, spacing, graph.node_count)
    width = float(np.clip(radius / 10, 0.8, 1.7))
    shapes: list[Shapes] = []
    texts: list[Text] = []
    faded = look.arrows is not None or (emphasis is not None and emphasis.lit_nodes is not None)
    colors = _edge_color(graph, theme, faded) if look.edge_colors is None else look.edge_colors
    if emphasis is not None and len(emphasis.selected_edges):
        chosen = emphasis.selected_edges
        shapes += _edges(graph, chosen, points, rgba(theme.accent), width + 2.5, radius)
    shapes += _edges(graph, slice(None), points, colors, width, radius)
    if look.arrows is not None:
        arrows = look.arrows
        controls = link_curves(points, arrows.pairs, arrows.bent, radius)
        shapes += _tipped(Curves(controls, arrows.colors, arrows.widths * width), radius)
        texts += _arrow_labels(arrows, controls, theme)

    fills, rings = look.node_colors, look.rings
    order = _in_view(points, camera, radius)
    if emphasis is not None and emphasis.lit_nodes is not None:
        lit = np.zeros(graph.node_count, dtype=bool)
        lit[emphasis.lit_nodes] = True
        fills = np.where(lit[:, None], fills, blend(fills, rgba(theme.canvas), 0.85))
        rings = None if rings is None else rings * lit[:, None]
        order = np.r_[order[~lit[order]], order[lit[order]]]
    rim = min(radius / 7, 2.0)
    if emphasis is not None:
        selected = points[emphasis.selected_nodes]
        shapes.append(_discs(selected, rgba(theme.accent), radius + 2 * rim + 2))
        shapes.append(_discs(selected, rgba(theme.canvas), radius + rim + 0.5))
    if radius >= _RADIUS_FOR_TIPS:
        shapes.append(_discs(points[order], rgba(theme.canvas), radius + rim / 2))
    if rings is not None:
        ringed = order[rings[order, 3] > 0]
        shapes.append(_discs(points[ringed], rings[ringed], radius + 1.25 * rim + 0.4))
    shapes.append(_discs(points[order], fills[order], radius))
    if look.label is not None and radius >= _RADIUS_FOR_LABELS and len(order) <= _MOST_LABELS:
        for node in order.tolist():
            if label := look.label(node):
                size = radius * min(1.0, 2.7 / max(len(label), 2.7) * 0.98)
                texts.append(
                    Text(points[node, 0], points[node, 1], label, size, ink_on(fills[node]))
                )
    return Scene(camera, theme, tuple(shapes), tuple(texts), look.legend, radius)


def _in_view(points: Floats, camera: Camera, margin: float) -> Ints:
    x, y = points.T
    inside = (
        (x > -margin) & (x < camera.width + margin) & (y > -margin) & (y < camera.height + margin)
    )
    return np.flatnonzero(inside)


def _edge_color(graph: Graph, theme: Theme, faded: bool) -> Colors:
    """The more edges, the lighter each, so that their density shows."""
    opacity = float(np.clip(12 / max(graph.edge_count, 1) ** 0.4, 0.05, 0.85))
    return rgba(theme.edge, max(opacity * 0.3, 0.02) if faded else opacity)


def _edges(
    graph: Graph, which: Ints | slice, points: Floats, colors: Colors, width: float, radius: float
) -> list[Shapes]:
    pairs = graph.edges[which]
    colors = np.broadcast_to(colors, (len(pairs), 4))
    widths = np.broadcast_to(width, len(pairs))
    if graph.directed and radius >= _RADIUS_FOR_TIPS:
        controls = link_curves(points, pairs, two_way(graph)[which], radius)
        return _tipped(Curves(controls, colors, widths), radius)
    shapes: list[Shapes] = [Lines(points, pairs, colors, widths)]
    loops = np.flatnonzero(pairs[:, 0] == pairs[:, 1])
    if len(loops):
        # A loop finds its direction from the node's other edges.
        near = np.flatnonzero(np.isin(pairs, pairs[loops, 0]).any(axis=1))
        controls = link_curves(points, pairs[near], np.zeros(len(near), dtype=bool), radius)
        shapes.append(Curves(controls[np.searchsorted(near, loops)], colors[loops], widths[loops]))
    return shapes


def two_way(graph: Graph) -> Bools:
    """Which edges of a directed graph have one running the other way."""
    source, target = graph.edges.astype(np.int64).T
    return np.isin(source << 32 | target, target << 32 | source)


def _tipped(curves: Curves, radius: float) -> list[Shapes]:
    return list(with_tips(curves, 0.42 * radius + 1)) if radius >= _RADIUS_FOR_TIPS else [curves]


def _arrow_labels(arrows: Arrows, controls: Floats, theme: Theme) -> list[Text]:
    if arrows.label is None or len(controls) > _MOST_ARROW_LABELS:
        return []
    return [
        Text(x, y, arrows.label(index), 12, theme.text, theme.canvas)
        for index, (x, y) in enumerate(along(controls, 0.5).tolist())
    ]


def _discs(centers: Floats, colors: Colors, radius: float) -> Discs:
    return Discs(centers, np.broadcast_to(colors, (len(centers), 4)), radius)
