"""Nodes' names: always beside them and in italics, wherever there is room."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from explorer.arrays import Bools, Floats, Ints
from explorer.graph.graph import Graph
from explorer.looks.camera import PLAIN_RADIUS, Camera
from explorer.looks.node_text import text_width
from explorer.looks.shapes import Curves, Lines, Shapes, Text, along, bezier_weights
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
_PLACES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
_SHARES = np.linspace(0, 1, 64)
_ALONG_A_LINE, _ALONG_A_CURVE = np.column_stack([_SHARES, 1 - _SHARES]), bezier_weights(_SHARES)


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
    words = [_shortened(name.text) for name in names]
    # A row for each name, and a column for each place.
    half = np.array([[size * text_width(word) / 2 + 1] for word in words])
    half_height, (right, down) = 0.55 * size, _PLACES.T
    center_x, center_y = points[[name.node for name in names]].T[..., None]
    rim = radius * np.array([[_SELECTED_RIM if name.is_selected else 1] for name in names])
    gap = np.where(right * down, 0.71, 1) * rim + _CELL + 0.1
    x, y = center_x + right * (gap + half), center_y + down * (gap + half_height)
    slides = (right == 0) & (x > 0) & (x < camera.width)  # into view, under a node at the side
    x = np.where(slides, np.minimum(np.maximum(x, half), camera.width - half), x)
    first_row, last_row = camera.clear_rows
    fits = (x >= half) & (x <= camera.width - half)
    fits &= (y - half_height >= first_row) & (y + half_height <= last_row)

    # From here on, an entry for each place that is still possible.
    owners = np.nonzero(fits)[0]
    x, y, half = x[fits], y[fits], half[owners, 0]
    boxes = (np.array([y - half_height, y + half_height, x - half, x + half]) / _CELL).astype(int)
    boxes[1::2] += 1
    taken = _map(np.vstack([points[covered], *_loop_middles(edges)]), radius, camera)
    free = np.flatnonzero(_count_in(taken, boxes) == 0)
    owners, x, y, boxes = owners[free], x[free], y[free], boxes[:, free]
    faults = np.zeros(len(free), dtype=np.int64)
    if len(on_edges := _points_along(edges)):
        faults += _count_in(_map(on_edges, 0, camera), boxes)
    if len(covered) <= _MOST_NAMES:  # between two nodes, a name could be either's
        reach = np.hypot(x - center_x[owners, 0], y - center_y[owners, 0]) + size
        rival_x, rival_y = points[covered].T[..., None]
        is_near = (rival_x - x) ** 2 + (rival_y - y) ** 2 < reach**2
        faults += _AS_BAD_AS_AMBIGUOUS * (is_near.sum(axis=0) > 1)

    backdrop = f"#c8{theme.canvas[1:]}"  # edges show faintly through it
    texts: dict[int, Text] = {}
    best = np.lexsort((faults, owners))
    for at, owner, top, bottom, left, end in zip(
        best.tolist(), owners[best].tolist(), *boxes[:, best].tolist(), strict=True
    ):
        if owner not in texts and not np.count_nonzero(taken[top:bottom, left:end]):
            taken[top:bottom, left:end] = True
            word, (node, _, is_selected) = words[owner], names[owner]
            ink = theme.accent if is_selected else theme.muted if word.isdecimal() else theme.text
            texts[owner] = Text(x.item(at), y.item(at), word, size, ink, backdrop, node)
    return list(texts.values())


def _shortened(name: str) -> str:
    name = " ".join(name[: 4 * _LONGEST].split())
    return name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1]}…"


def _map(centers: Floats, radius: float, camera: Camera) -> Bools:
    """The cells of the picture that these discs touch."""
    cells = np.zeros((camera.height // _CELL + 3, camera.width // _CELL + 3), dtype=bool)
    reach = np.linspace(-radius, radius, int(2 * radius / _CELL) + (2 if radius else 1))
    offsets = (reach + 1j * reach[:, None]).ravel()
    # The square's corners fold onto the rim.
    offsets *= np.minimum(radius / np.maximum(np.abs(offsets), 1e-9), 1)
    # What lies outside goes into the last row or column, which no name reaches.
    rows, columns = (
        np.floor((along_axis[:, None] + aside) / _CELL).clip(-1, count - 1).astype(int)
        for along_axis, aside, count in zip(
            centers.T[::-1], (offsets.imag, offsets.real), cells.shape, strict=True
        )
    )
    cells[rows, columns] = True
    return cells


def _count_in(cells: Bools, boxes: Ints) -> Ints:
    """How many cells are set in each box. Boxes are wide and low, so this goes row by row."""
    top, bottom, left, right = boxes
    rows = top + np.arange((bottom - top).max(initial=0))[:, None]
    marks, starts = np.flatnonzero(cells), rows * cells.shape[1]
    counts = marks.searchsorted(starts + right) - marks.searchsorted(starts + left)
    return (counts * (rows < bottom)).sum(axis=0)


def _loop_middles(shapes: list[Shapes]) -> list[Floats]:
    curves = [each.controls for each in shapes if isinstance(each, Curves)]
    loops = [c[_span(c, 0, 3) < _span(c, 1, 2)] for c in curves]  # these widen beyond their ends
    return [along(each, 0.5) for each in loops]


def _points_along(shapes: list[Shapes]) -> Floats:
    """Points on the edges, or none if there are too many edges to avoid."""
    found = [np.empty((0, 2))]
    if sum(len(each.colors) for each in shapes) <= _MOST_EDGES_TO_AVOID:
        for each in shapes:
            if isinstance(each, Lines):
                found.append(_ALONG_A_LINE @ each.points[each.pairs])
            elif isinstance(each, Curves):
                found.append(_ALONG_A_CURVE @ each.controls)
    return np.vstack([each.reshape(-1, 2) for each in found])


def _span(controls: Floats, first: int, second: int) -> Floats:
    """How far apart two control points of each curve are."""
    return np.abs(controls[:, first] - controls[:, second]).sum(axis=1)
