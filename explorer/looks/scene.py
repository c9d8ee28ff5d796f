"""One description of the picture, from which the screen and every export are made."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from explorer.arrays import Bools, Colors, Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.camera import Camera
from explorer.looks.colors import blend, ink_on, rgba
from explorer.looks.links import RADIUS_FOR_TIPS, edge_shapes, edges_in_view, tipped
from explorer.looks.look import Legend, Look
from explorer.looks.names import place_names
from explorer.looks.shapes import Curves, Discs, Shapes, Text, along, link_curves
from explorer.looks.theme import Theme

_SMALLEST_RADIUS = 1.0
_RADIUS_FOR_NAMES, _RADIUS_FOR_LABELS = 5.0, 8.5
_MOST_LABELS, _MOST_NAMES = 600, 300
_CROWD = 1500  # edges in view among which one cannot follow a single one
_FEW_SELECTED = 20  # so few are marked and named however small the nodes are


class Emphasis(NamedTuple):
    """What the user is pointing at, which is no part of a result."""

    selected_nodes: Ints
    selected_edges: Ints
    lit_nodes: Ints | None = None  # when set, all other nodes fade


class Detail(NamedTuple):
    has_names: bool = True
    most_edges: int | None = None  # for a view in motion: an even sample stands for the rest


_FULL_DETAIL = Detail()
_NONE = np.empty(0, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Scene:
    camera: Camera
    theme: Theme
    shapes: tuple[Shapes, ...]  # from back to front
    texts: tuple[Text, ...]
    legend: Legend
    radius: float
    edges: Ints = field(default_factory=_NONE.copy)  # those of the graph that are drawn
    is_complete: bool = True  # no edge that crosses the picture is left out


def node_radius(camera: Camera, spacing: float, node_count: int) -> float:
    """Nodes grow with the zoom, and are never smaller than their share of the picture allows."""
    room = np.sqrt(camera.width * camera.height / max(node_count, 1))
    return float(max(camera.radius_for(spacing), np.clip(0.22 * room, _SMALLEST_RADIUS, 4.0)))


def build_scene(
    graph: Graph,
    positions: Floats,
    spacing: float,
    look: Look,
    camera: Camera,
    theme: Theme,
    emphasis: Emphasis | None = None,
    detail: Detail = _FULL_DETAIL,
) -> Scene:
    selected, selected_edges, lit_nodes = emphasis or Emphasis(_NONE, _NONE)
    points = camera.to_pixels(positions)
    radius = node_radius(camera, spacing, graph.node_count)
    width = float(np.clip(radius / 10, 0.8, 1.7))
    sides = _sides(points, camera, 3 * radius)
    order, edges = np.flatnonzero(sides == 0), edges_in_view(graph, sides, radius)
    lit = None
    if lit_nodes is not None:
        lit = np.zeros(graph.node_count, dtype=bool)
        lit[lit_nodes] = True

    stride = max(1, math.ceil(len(edges) / detail.most_edges)) if detail.most_edges else 1
    edges = edges[::stride]
    shapes = edge_shapes(graph, selected_edges, points, rgba(theme.accent), width + 2.5, radius)
    for which, colors in _edge_layers(graph, edges, stride, look, theme, sides, lit, selected):
        shapes += edge_shapes(graph, which, points, colors, width, radius)
    texts: list[Text] = []
    if look.arrows is not None:
        arrows = look.arrows
        controls = link_curves(points, arrows.pairs, arrows.bent, radius)
        shapes += tipped(Curves(controls, arrows.colors, arrows.widths * width), radius)

    fills, rings = look.node_colors, look.rings
    if lit is not None:
        fills = np.where(lit[:, None], fills, blend(fills, rgba(theme.canvas), 0.85))
        rings = None if rings is None else rings * lit[:, None]
        order = np.r_[order[~lit[order]], order[lit[order]]]
    selected = selected[sides[selected] == 0]
    if detail.has_names:
        named = order if lit is None else order[lit[order]]
        names = _names(graph, look, named, selected, points, radius)
        if names:
            covered = order if radius >= _RADIUS_FOR_NAMES else selected
            obstacles = _obstacles(points[covered], shapes)
            texts += place_names(names, obstacles, radius + 2, camera, theme)
    shapes += _nodes(points, order, selected, fills, rings, radius, theme)
    if look.label is not None and radius >= _RADIUS_FOR_LABELS and len(order) <= _MOST_LABELS:
        texts += _node_labels(look.label, order, points, fills, radius)
    return Scene(
        camera, theme, tuple(shapes), tuple(texts), look.legend, radius, edges, stride == 1
    )


def _sides(points: Floats, camera: Camera, margin: float) -> Ints:
    """A bit for each side of the picture that a point lies beyond: 0 for a point in view."""
    x, y = points.T
    beyond = x < -margin, x > camera.width + margin, y < -margin, y > camera.height + margin
    return np.bitwise_or.reduce([side.view(np.uint8) << bit for bit, side in enumerate(beyond)])


def _edge_layers(
    graph: Graph,
    edges: Ints,
    stride: int,
    look: Look,
    theme: Theme,
    sides: Ints,
    lit: Bools | None,
    selected: Ints,
) -> Iterator[tuple[Ints, Colors]]:
    """Groups of edges with their colors, from back to front. Each edge stands for `stride`."""

    def plain(which: Ints, is_faded: bool = False) -> tuple[Ints, Colors]:
        # The more edges, the lighter each, so that their density shows.
        opacity = np.clip(12 / max(len(which) * stride, 1) ** 0.4, 0.05, 0.85)
        color = blend(rgba(theme.edge), rgba(theme.canvas), 0.72 * is_faded)
        color[3] = round(255 * (1 - (1 - opacity) ** stride))
        return which, color

    def ends_among(nodes: Bools) -> Ints:
        first, second = graph.edges.take(edges, axis=0).T
        return nodes.take(first).view(np.uint8) + nodes.take(second)

    is_crowded = len(edges) > _CROWD
    if look.edge_colors is not None:
        yield edges, look.edge_colors.take(edges, axis=0)
    elif look.arrows is not None:
        yield plain(edges, is_faded=True)
    elif lit is not None or (is_crowded and sides.any()):
        # In a crowd, edges that merely cross the picture would bury those of the nodes in it.
        is_front = ends_among(sides == 0) > 0 if lit is None else ends_among(lit) == 2
        yield plain(edges[~is_front], is_faded=True)
        yield plain(edges[is_front])
    else:
        yield plain(edges)
    if is_crowded and look.arrows is None and 0 < len(selected) <= _FEW_SELECTED:
        is_selected = np.zeros(graph.node_count, dtype=bool)
        is_selected[selected] = True
        yield edges[ends_among(is_selected) > 0], rgba(theme.accent)


def _nodes(
    points: Floats,
    order: Ints,
    selected: Ints,
    fills: Colors,
    rings: Colors | None,
    radius: float,
    theme: Theme,
) -> list[Shapes]:
    rim, centers = min(radius / 7, 2.0), points.take(order, axis=0)
    marks: list[Shapes] = [
        _discs(points[selected], rgba(theme.accent), radius + 2 * rim + 2),
        _discs(points[selected], rgba(theme.canvas), radius + rim + 0.5),
    ]
    shapes: list[Shapes] = []
    if radius >= RADIUS_FOR_TIPS:
        shapes.append(_discs(centers, rgba(theme.canvas), radius + rim / 2))
    if rings is not None:
        ringed = order[rings[order, 3] > 0]
        shapes.append(_discs(points[ringed], rings[ringed], radius + 1.25 * rim + 0.4))
    shapes.append(_discs(centers, fills.take(order, axis=0), radius))
    if radius >= _RADIUS_FOR_NAMES or len(selected) == 0:
        return marks + shapes
    # Among small nodes the selected ones would be lost: they come to the front, enlarged if few.
    size = _RADIUS_FOR_NAMES if len(selected) <= _FEW_SELECTED else radius
    return [
        *shapes,
        _discs(points[selected], rgba(theme.accent), 1.5 * size + 1),
        _discs(points[selected], rgba(theme.canvas), 1.25 * size),
        _discs(points[selected], fills[selected], size),
    ]


def _names(
    graph: Graph, look: Look, nodes: Ints, selected: Ints, points: Floats, radius: float
) -> list[tuple[Floats, str]]:
    """Which names to try, with their nodes' points: the selected nodes', then the hubs'."""
    first = selected.tolist() if len(selected) <= _FEW_SELECTED else []
    others = []
    if radius >= _RADIUS_FOR_NAMES:
        degrees = np.bincount(graph.edges.ravel(), minlength=graph.node_count)[nodes]
        others = nodes[np.argsort(-degrees, kind="stable")[:_MOST_NAMES]].tolist()
    label = look.label if radius >= _RADIUS_FOR_LABELS else None
    names = []
    for node in dict.fromkeys(first + others):
        name = graph.node_name(node)
        is_own_label = look.groups is None or not name.isdecimal()  # else a class's number
        if label is not None and is_own_label and label(node) == name:
            continue  # it stands inside the node
        if look.shows_numbers or not name.isdecimal():
            names.append((points[node], name))
        elif node in first and look.arrows is None:
            names.append((points[node], f"node {name}"))  # a bare number would pass for a class
    return names


def _node_labels(
    label_of: Callable[[int], str], nodes: Ints, points: Floats, fills: Colors, radius: float
) -> Iterator[Text]:
    """What stands inside the nodes. From three characters on, it shrinks to fit."""
    for node in nodes.tolist():
        if label := label_of(node):
            size = 0.98 * radius * min(1.0, 2.7 / len(label))
            yield Text(points[node, 0], points[node, 1], label, size, ink_on(fills[node]))


def _obstacles(centers: Floats, shapes: list[Shapes]) -> Floats:
    """The nodes and the middles of the self-loops."""
    curves = [each.controls for each in shapes if isinstance(each, Curves)]
    loops = [c[_span(c, 0, 3) < _span(c, 1, 2)] for c in curves]  # these widen beyond their ends
    return np.vstack([centers, *(along(each, 0.5) for each in loops)])


def _span(controls: Floats, first: int, second: int) -> Floats:
    """How far apart two control points of each curve are."""
    return np.abs(controls[:, first] - controls[:, second]).sum(axis=1)


def _discs(centers: Floats, colors: Colors, radius: float) -> Discs:
    return Discs(centers, np.broadcast_to(colors, (len(centers), 4)), radius)
