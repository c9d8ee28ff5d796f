"""Move nodes off each other and off foreign edges, and undo crossings where that is cheap.

A random search over a cost of the kind that Davidson and Harel (1996) proposed.
"""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats, Ints
from explorer.compiled import compiled
from explorer.graph.layout.plane import Points, length, scaled, square

_NODE_ROOM, _NODE_WEIGHT = 0.9, 30.0
_EDGE_ROOM, _EDGE_WEIGHT = 0.42, 25.0


class Sketch(NamedTuple):
    points: Points
    hops: Floats
    unit: float  # the length of a hop on paper
    edges: Ints
    crossing: float  # the cost of one


def cost_of_drawing(sketch: Sketch) -> float:
    return sum(_totals(sketch))


def faults_of_drawing(sketch: Sketch) -> float:
    return _totals(sketch)[1]


def tidy(sketch: Sketch, sweeps: int) -> bool:
    """Returns whether there was anything to tidy."""
    if faults_of_drawing(sketch) < 1e-3:
        return False
    for sweep in range(sweeps):
        left = 1 - sweep / sweeps
        _sweep(sketch, sketch.unit * (0.02 + 2 * left**3), min(sketch.crossing, 0.4) * left**3)
    return True


@compiled
def _totals(sketch: Sketch) -> tuple[float, float]:
    stress = faults = 0.0
    for node, point in enumerate(sketch.points):
        stress += _stress(sketch, node, point)
        faults += _faults(sketch, node, point, np.inf)
    return stress, faults / 2


@compiled
def _sweep(sketch: Sketch, reach: float, heat: float) -> None:
    for node, point in enumerate(sketch.points):
        cost = _stress(sketch, node, point) + _faults(sketch, node, point, np.inf)
        for attempt in range(6):
            draw = complex(np.random.random() - 0.5, np.random.random() - 0.5)  # noqa: NPY002
            trial = sketch.points[node] + scaled(draw, 2 * reach / (1 + attempt))
            allowed = cost - heat * np.log(np.random.random())  # noqa: NPY002
            new_cost = _stress(sketch, node, trial)
            new_cost += _faults(sketch, node, trial, allowed - new_cost)
            if new_cost < allowed:
                sketch.points[node], cost = trial, new_cost


@compiled
def _stress(sketch: Sketch, node: int, point: complex) -> float:
    total = 0.0
    for other, place in enumerate(sketch.points):
        if other != node:
            total += (length(point - place) / (sketch.unit * sketch.hops[node, other]) - 1) ** 2
    return total


@compiled
def _faults(sketch: Sketch, node: int, point: complex, enough: float) -> float:
    """The cost of what the node and its edges would touch or cross, were it at this point."""
    points, edges, total = sketch.points, sketch.edges, 0.0
    for other, place in enumerate(points):
        if other != node and square(point - place) < _NODE_ROOM**2:
            total += _NODE_WEIGHT * (_NODE_ROOM - length(point - place)) ** 2
    for edge in range(len(edges)):
        a, b = edges[edge, 0], edges[edge, 1]
        if node != a and node != b:
            total += _touch(point, points[a], points[b])
    for neighbor, end in enumerate(points):
        if total > enough:
            break
        if sketch.hops[node, neighbor] != 1:
            continue
        for other, place in enumerate(points):
            if other != node and other != neighbor:
                total += _touch(place, point, end)
        crossings = 0
        for edge in range(len(edges) if sketch.crossing else 0):
            a, b = edges[edge, 0], edges[edge, 1]
            crossings += (
                (_side(point, end, points[a]) * _side(point, end, points[b]) < -1e-12)
                & (_side(points[a], points[b], point) * _side(points[a], points[b], end) < -1e-12)
                & (a != node)
                & (b != node)
            )
        total += sketch.crossing * crossings
    return total


@compiled
def _side(start: complex, end: complex, point: complex) -> float:
    """Twice the triangle's area: positive when the point lies to the left of the line."""
    return ((end - start).conjugate() * (point - start)).imag


@compiled
def _touch(point: complex, start: complex, end: complex) -> float:
    relative, span = (end - start).conjugate() * (point - start), square(end - start)
    if relative.imag**2 >= _EDGE_ROOM**2 * span or not 0 < relative.real < span:
        return 0.0
    return _EDGE_WEIGHT * (_EDGE_ROOM - abs(relative.imag) / np.sqrt(span)) ** 2
