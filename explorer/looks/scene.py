"""One description of the picture, from which the screen and every export are made."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from explorer.arrays import Bools, Colors, Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.camera import PLAIN_RADIUS, Camera
from explorer.looks.colors import blend, rgba
from explorer.looks.detours import can_detour, detours
from explorer.looks.edge_styles import PLAIN
from explorer.looks.links import RADIUS_FOR_TIPS, Detours, Routes, edges_in_view, tipped
from explorer.looks.look import Arrows, Legend, Look
from explorer.looks.names import FEW_SELECTED, RADIUS_FOR_NAMES, names_to_try, place_names
from explorer.looks.node_text import MOST_LABELS, atom_symbols, has_signs, node_labels
from explorer.looks.shapes import BEND, Curves, Discs, Shapes, Text, link_curves
from explorer.looks.theme import Theme

_SMALLEST_RADIUS = 1.0
_RADIUS_FOR_LABELS = 8.5
_CROWD = 1500  # edges in view among which one cannot follow a single one
_MOST_IN_FRONT = 20  # edges drawn across nodes; more would bury them
FADED_OPACITY = 0.15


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
    is_cut: bool = False  # the drawing goes on beyond the picture
    line_width: float = 1.0  # of a plain edge
    detours: Detours = field(default_factory=Detours)
    arrow_curves: Floats | None = None  # the ways of the look's arrows


def node_radius(camera: Camera, spacing: float, node_count: int) -> float:
    """Nodes grow with the zoom, and are never smaller than their share of the picture allows."""
    room = np.sqrt(camera.area / max(node_count, 1))
    least = np.clip(0.22 * room, _SMALLEST_RADIUS, 4.0 * camera.magnification)
    return float(max(camera.radius_for(spacing), least))


def edge_opacity(edge_count: int) -> float:
    """The more edges, the lighter each, so that their density shows."""
    return float(np.clip(12 / max(edge_count, 1) ** 0.4, 0.05, 0.85))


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
    width = max(radius / camera.node_size / 10, 0.8 * camera.magnification)
    sides = _sides(points, camera, 3 * radius)
    order, edges = np.flatnonzero(sides == 0), edges_in_view(graph, sides, radius)
    if look.edge_colors is not None:
        edges = edges[look.edge_colors[edges, 3] > 0]
    lit = None
    if lit_nodes is not None:
        lit = np.zeros(graph.node_count, dtype=bool)
        lit[lit_nodes] = True

    stride = max(1, math.ceil(len(edges) / detail.most_edges)) if detail.most_edges else 1
    edges = edges[::stride]
    bendable, obstacles = _to_keep_apart(graph, edges, order, lit, radius)
    routes, styles = (
        Routes(graph, points, radius).around(bendable, obstacles),
        look.styles_on(graph),
    )
    if styles.widths is not None and len(edges) * stride > _CROWD:
        width /= 2  # or the heavy edges would fill the picture
    shapes = routes.shapes(selected_edges, rgba(theme.accent), width + 2.5, PLAIN)
    front: list[Shapes] = []
    for which, colors in _edge_layers(graph, edges, stride, look, theme, sides, lit, selected):
        if 0 < len(routes.detours.stuck) <= _MOST_IN_FRONT and lit is None and look.arrows is None:
            stuck, colors = np.isin(which, routes.detours.stuck), _each(colors, len(which))
            front += routes.rim_to_rim(which[stuck], colors[stuck], width, styles)
            which, colors = which[~stuck], colors[~stuck]
        shapes += routes.shapes(which, colors, width, styles)
    arrow_curves = None
    if (arrows := look.arrows) is not None:
        arrow_curves = _arrow_curves(arrows, points, obstacles, radius)
        colors = arrows.colors if lit is None else _lit_only(arrows.colors, arrows.pairs, lit)
        shapes += tipped(Curves(arrow_curves, colors, arrows.widths * width), radius)

    fills, rings = look.node_colors, look.rings
    if lit is not None:
        fills = np.where(lit[:, None], fills, blend(fills, rgba(theme.canvas), 1 - FADED_OPACITY))
        rings = None if rings is None else rings * lit[:, None]
        order = np.r_[order[~lit[order]], order[lit[order]]]
    selected = selected[sides[selected] == 0]
    shown = order if lit is None else order[lit[order]]
    label, meaning, symbols = look.label, look.label_meaning, None
    if radius >= RADIUS_FOR_NAMES or len(selected):
        symbols = atom_symbols(graph)
    if label is None and symbols is not None:
        label, meaning = symbols, "its element"
    elif label is None and has_signs(graph):
        label, meaning = graph.node_name, "what it holds"
    labels: list[Text] = []
    if label is not None and radius >= _RADIUS_FOR_LABELS and len(shown) <= MOST_LABELS:
        labels = node_labels(label, shown, points, fills, radius)
    names: list[Text] = []
    if detail.has_names:
        named = shown if look.named is None else np.intersect1d(shown, look.named)
        wanted = names_to_try(graph, named, selected, radius, symbols, labels)
        covered = shown if radius >= RADIUS_FOR_NAMES else selected
        names = place_names(wanted, points, covered, shapes + front, radius, camera, theme)
    shapes += _nodes(points, order, selected, fills, rings, radius, theme) + front
    legend = replace(
        look.counted_legend,
        subtitle=_subtitle(meaning if labels else "", bool(names)),
        edge_keys=styles.keys,
    )
    return Scene(
        *(camera, theme, tuple(shapes), (*names, *labels), legend, radius, edges),
        is_complete=stride == 1,
        is_cut=not camera.shows(positions, radius),
        line_width=width,
        detours=routes.detours,
        arrow_curves=arrow_curves,
    )


def _subtitle(meaning: str, has_names: bool) -> str:
    if not meaning:
        return "Beside a node: its name." if has_names else ""
    return f"In a node: {meaning}." + (" Beside it: its name." if has_names else "")


def _to_keep_apart(
    graph: Graph, edges: Ints, nodes: Ints, lit: Bools | None, radius: float
) -> tuple[Ints, Ints]:
    """Which edges bend around which nodes, given those in view."""
    if can_detour(graph.edge_count, graph.node_count, radius):
        return edges, np.arange(graph.node_count)  # so that panning moves no edge
    if lit is None or not can_detour(0, int(lit[nodes].sum()), radius):
        return edges, nodes
    return edges[lit.take(graph.edges.take(edges, axis=0)).all(axis=1)], nodes[lit[nodes]]


def _arrow_curves(arrows: Arrows, points: Floats, obstacles: Ints, radius: float) -> Floats:
    bends = BEND * arrows.bent
    if can_detour(len(bends), len(obstacles), radius):
        bends, _ = detours(points, arrows.pairs, bends, obstacles, radius)
    return link_curves(points, arrows.pairs, bends, radius)


def _lit_only(colors: Colors, pairs: Ints, lit: Bools) -> Colors:
    """The colors of these edges or arrows, faded where an end is."""
    faded = _each(colors, len(pairs)).copy()
    faded[:, 3] = faded[:, 3] * np.where(lit[pairs].all(axis=1), 1, FADED_OPACITY)
    return faded


def _each(colors: Colors, count: int) -> Colors:
    return np.broadcast_to(colors, (count, 4))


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
        opacity = edge_opacity(len(which) * stride)
        color = blend(rgba(theme.edge), rgba(theme.canvas), 0.72 * is_faded)
        color[3] = round(255 * (1 - (1 - opacity) ** stride))
        return which, color

    def ends_among(nodes: Bools) -> Ints:
        first, second = graph.edges.take(edges, axis=0).T
        return nodes.take(first).view(np.uint8) + nodes.take(second)

    is_crowded = len(edges) > _CROWD
    if look.edge_colors is not None:
        colors = look.edge_colors.take(edges, axis=0)
        yield edges, colors if lit is None else _lit_only(colors, graph.edges[edges], lit)
    elif look.arrows is not None:
        yield plain(edges, is_faded=True)
    elif lit is not None or (is_crowded and sides.any()):
        # In a crowd, edges that merely cross the picture would bury those of the nodes in it.
        is_front = ends_among(sides == 0) > 0 if lit is None else ends_among(lit) == 2
        yield plain(edges[~is_front], is_faded=True)
        yield plain(edges[is_front])
    else:
        yield plain(edges)
    if is_crowded and look.arrows is None and 0 < len(selected) <= FEW_SELECTED:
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
    rim, centers = min(radius / 7, 2.0 * max(radius / PLAIN_RADIUS, 1)), points.take(order, axis=0)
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
    if radius >= RADIUS_FOR_NAMES or len(selected) == 0:
        return marks + shapes
    # Among small nodes the selected ones would be lost: they come to the front, enlarged if few.
    size = RADIUS_FOR_NAMES if len(selected) <= FEW_SELECTED else radius
    return [
        *shapes,
        _discs(points[selected], rgba(theme.accent), 1.5 * size + 1),
        _discs(points[selected], rgba(theme.canvas), 1.25 * size),
        _discs(points[selected], fills[selected], size),
    ]


def _discs(centers: Floats, colors: Colors, radius: float) -> Discs:
    return Discs(centers, _each(colors, len(centers)), radius)
