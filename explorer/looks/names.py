"""Nodes' names: always beside them and in italics, wherever there is room."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.camera import PLAIN_RADIUS, Camera
from explorer.looks.node_text import text_width
from explorer.looks.shapes import Curves, Lines, Shapes, Text, along, as_complex, bezier_weights
from explorer.looks.theme import Theme

RADIUS_FOR_NAMES = 5.0
FEW_SELECTED = 20  # so few are marked and named however small the nodes are
_RADIUS_FOR_NUMBERS = 8.5  # names that are mere numbers say less, and wait for more room
_MOST_NAMES, _MOST_EDGES_TO_AVOID = 300, 500
_SIZE = 12.5
_LONGEST = 24
_SELECTED_RIM = 1.2  # radii
_CELL = 3  # pixels: the grain of the map of what is taken
_AS_BAD_AS_AMBIGUOUS = 15  # cells of a name that edges cross
# Where a name may stand, the best first: below, above, to the sides, and at the corners.
_PLACES = (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)


class Name(NamedTuple):
    node: int
    text: str
    is_selected: bool


def names_to_try(
    graph: Graph,
    nodes: Ints,
    selected: Ints,
    radius: float,
    symbols: Callable[[int], str] | None,
    labels: list[Text],
) -> list[Name]:
    """The selected nodes', then the hubs'. An atom whose symbol is not in it goes by both: C4."""
    first = selected.tolist() if len(selected) <= FEW_SELECTED else []
    others = []
    if radius >= RADIUS_FOR_NAMES:
        degrees = np.bincount(graph.edges.ravel(), minlength=graph.node_count)[nodes]
        others = nodes[np.argsort(-degrees, kind="stable")[:_MOST_NAMES]].tolist()
    wanted = list(dict.fromkeys(first + others))
    inside, names = {label.node: label.text for label in labels}, []
    for node in wanted:
        name = graph.node_name(node)
        symbol = "" if symbols is None else symbols(node)
        name = str(graph.ids[node]) if name == symbol else name
        if not name.isdecimal() and inside.get(node) == name:
            continue  # it would stand twice
        if name.isdecimal() and inside.get(node) != symbol:
            name = symbol + name
        if node in first or radius >= _RADIUS_FOR_NUMBERS or not name.isdecimal():
            names.append(Name(node, name, node in first))
    return names


def place_names(
    names: list[Name],
    points: Floats,
    covered: Ints,
    edges: list[Shapes],
    radius: float,
    camera: Camera,
    theme: Theme,
) -> list[Text]:
    """Set each name by its node, first come first served, clear of all others and the legend.

    No name covers one of the `covered` nodes or a self-loop, and it avoids the edges if it can.
    """
    if not names:
        return []
    size = _SIZE * max(radius / camera.node_size / PLAIN_RADIUS, 1) ** 0.7
    size = max(size, _SIZE * camera.magnification)
    radius = 1.1 * radius + 1  # with its ring
    taken = _map(np.vstack([points[covered], *_loop_middles(edges)]), radius, camera)
    crossed = _map(_points_along(edges), 0, camera)
    rivals = as_complex(points[covered if len(covered) <= _MOST_NAMES else covered[:0]])
    backdrop = f"#c8{theme.canvas[1:]}"  # edges show faintly through it
    (first_row, last_row), half_height, texts = camera.clear_rows, 0.55 * size, []
    for node, name, is_selected in names:
        name = " ".join(name[: 4 * _LONGEST].split())
        name = name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1]}…"
        half, (center_x, center_y) = size * text_width(name) / 2 + 1, points[node].tolist()
        best, rim = None, radius * (_SELECTED_RIM if is_selected else 1)
        for right, down in _PLACES:
            gap = (0.71 * rim if right and down else rim) + _CELL + 0.1
            x, y = center_x + right * (gap + half), center_y + down * (gap + half_height)
            top, bottom = y - half_height, y + half_height
            if not right and 0 < x < camera.width:  # under a node at the side, it slides into view
                x = min(max(x, half), camera.width - half)
            if not half <= x <= camera.width - half or top < first_row or bottom > last_row:
                continue
            box = (
                slice(int(top // _CELL), int(bottom // _CELL) + 1),
                slice(int((x - half) // _CELL), int((x + half) // _CELL) + 1),
            )
            if not taken[box].any():
                faults = np.count_nonzero(crossed[box])
                # Between two nodes, a name could be either's.
                reach = math.hypot(x - center_x, y - center_y) + size
                if np.count_nonzero(np.abs(rivals - complex(x, y)) < reach) > 1:
                    faults += _AS_BAD_AS_AMBIGUOUS
                if best is None or faults < best[0]:
                    best = faults, x, y, box
                if not faults:
                    break
        if best is not None:
            _, x, y, box = best
            taken[box] = True
            ink = theme.accent if is_selected else theme.muted if name.isdecimal() else theme.text
            texts.append(Text(x, y, name, size, ink, backdrop, node))
    return texts


def _map(centers: Floats, radius: float, camera: Camera) -> Bools:
    """The cells of the picture that these discs touch."""
    cells = np.zeros((camera.height // _CELL + 3, camera.width // _CELL + 3), dtype=bool)
    reach = np.linspace(-radius, radius, int(2 * radius / _CELL) + (2 if radius else 1))
    offsets = np.stack(np.meshgrid(reach, reach), axis=-1).reshape(-1, 2)
    lengths = np.maximum(np.hypot(*offsets.T), 1e-9)
    offsets *= np.minimum(radius / lengths, 1)[:, None]  # the square's corners fold onto the rim
    xs, ys = ((centers[:, None] + offsets).reshape(-1, 2) // _CELL).T
    # What lies outside goes into the last row or column, which no name reaches.
    rows, columns = cells.shape
    cells[np.clip(ys, -1, rows - 1).astype(int), np.clip(xs, -1, columns - 1).astype(int)] = True
    return cells


def _loop_middles(shapes: list[Shapes]) -> list[Floats]:
    curves = [each.controls for each in shapes if isinstance(each, Curves)]
    loops = [c[_span(c, 0, 3) < _span(c, 1, 2)] for c in curves]  # these widen beyond their ends
    return [along(each, 0.5) for each in loops]


def _points_along(shapes: list[Shapes]) -> Floats:
    """Points on the edges, or none if there are too many edges to avoid."""
    shares, found = np.linspace(0, 1, 64), [np.empty((0, 2))]
    if sum(len(each.colors) for each in shapes) <= _MOST_EDGES_TO_AVOID:
        for each in shapes:
            if isinstance(each, Lines):
                found.append(np.column_stack([shares, 1 - shares]) @ each.points[each.pairs])
            elif isinstance(each, Curves):
                found.append(bezier_weights(shares) @ each.controls)
    return np.vstack([each.reshape(-1, 2) for each in found])


def _span(controls: Floats, first: int, second: int) -> Floats:
    """How far apart two control points of each curve are."""
    return np.abs(controls[:, first] - controls[:, second]).sum(axis=1)
