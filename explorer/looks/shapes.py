"""The few kinds of shape that a picture of a graph is made of, in pixels."""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Colors, Floats, Ints

BEND = 0.13  # of a two-way pair: how far the control points stand aside, per unit of length
_LOOP_SPREAD, _LOOP_REACH = 0.5, 3.4  # radians to each side; radii


class Dashes(NamedTuple):
    lengths: tuple[int, ...] = ()  # with and without ink by turns; none for a solid line
    unit: float = 1.0  # pixels


_UNBROKEN = Dashes()


class Lines(NamedTuple):
    points: Floats  # (n, 2)
    pairs: Ints  # (m, 2) indices of points
    colors: Colors
    widths: Floats
    dashes: Dashes = _UNBROKEN


class Curves(NamedTuple):
    controls: Floats  # (k, 4, 2) cubic Bezier curves
    colors: Colors
    widths: Floats
    dashes: Dashes = _UNBROKEN


class Triangles(NamedTuple):
    corners: Floats  # (k, 3, 2)
    colors: Colors


class Discs(NamedTuple):
    centers: Floats
    colors: Colors
    radius: float


Shapes = Lines | Curves | Triangles | Discs


class Text(NamedTuple):
    x: float  # of its center
    y: float
    text: str
    size: float
    color: str
    backdrop: str | None = None  # only a name has one, and is set in italics
    node: int | None = None  # the one that it belongs to


def link_curves(points: Floats, pairs: Ints, bends: Floats, radius: float) -> Floats:
    """A curve from rim to rim for each pair: straight, bent to its right, or a loop."""
    nodes = as_complex(points)
    start, end = nodes[pairs[:, 0]], nodes[pairs[:, 1]]
    aside = (end - start) * (1j * bends)
    first, second = (2 * start + end) / 3 + aside, (start + 2 * end) / 3 + aside
    loops = np.flatnonzero(pairs[:, 0] == pairs[:, 1])
    if len(loops):
        outward = _away_from_links(nodes, pairs)[pairs[loops, 0]] * _LOOP_REACH * radius
        first[loops] += outward * np.exp(-1j * _LOOP_SPREAD)
        second[loops] += outward * np.exp(1j * _LOOP_SPREAD)
    start, end = start + radius * _unit(first - start), end + radius * _unit(second - end)
    return _pixels(np.column_stack([start, first, second, end]))


def shifted(controls: Floats, aside: Floats, radius: float) -> Floats:
    """Curves moved so many pixels to their right, and made longer to meet the rims again."""
    points = as_complex(controls)
    way = _unit(points[:, 3] - points[:, 0])
    points = points + (1j * way * aside)[:, None]
    longer = radius - np.sqrt(np.maximum(radius**2 - aside**2, 0))
    points[:, 0] -= longer * way
    points[:, 3] += longer * way
    return _pixels(points)


def with_tips(curves: Curves, length: float) -> tuple[Curves, Triangles]:
    """Arrowheads at the curves' ends, and the curves cut back so as not to blunt them."""
    controls = as_complex(curves.controls).copy()
    tip = controls[:, 3].copy()
    back = _unit(controls[:, 2] - tip) * (length + 1.3 * curves.widths)
    controls[:, 3] += 0.8 * back
    corners = np.column_stack([tip, tip + back * (1 + 0.42j), tip + back * (1 - 0.42j)])
    return curves._replace(controls=_pixels(controls)), Triangles(_pixels(corners), curves.colors)


def along(controls: Floats, share: float) -> Floats:
    """The point of each curve at this share of its way."""
    return bezier_weights(np.array(share)) @ controls


def bezier_weights(shares: Floats) -> Floats:
    """How much each of the four control points counts at these shares of a curve's way."""
    rest = 1 - shares
    return np.stack([rest**3, 3 * rest**2 * shares, 3 * rest * shares**2, shares**3], axis=-1)


def _away_from_links(nodes: Floats, pairs: Ints) -> Floats:
    """For each node, the direction in which a loop is least in the way."""
    toward = _unit(nodes[pairs[:, 1]] - nodes[pairs[:, 0]])
    away = np.full(len(nodes), -0.01j)
    np.add.at(away, pairs[:, 0], -toward)
    np.add.at(away, pairs[:, 1], toward)
    return _unit(away)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.abs(vectors), 1e-9)


# Points as complex numbers turn and scale by plain multiplication.
def as_complex(points: Floats) -> Floats:
    return np.ascontiguousarray(points, dtype=float).view(complex)[..., 0]


def _pixels(points: Floats) -> Floats:
    return points[..., None].view(float)
